//! Receiving a request's body.

use actix_web::HttpRequest;
use actix_web::http::header;
use actix_web::web::Payload;
use futures_util::StreamExt;

use super::patience::Patience;
use super::{SMALL_BYTES, gzip};
use crate::api::admission::Permit;
use crate::api::failure::{Failure, Result};
use crate::api::service::{Allowance, Service};
use crate::error::Error;

/// What is read from a body can outweigh it: `1,` becomes 8 bytes, and is in the cache key too.
const WEIGHT_PER_BYTE: usize = 6;

/// Receives and inflates a body, and gives it to `read`: here if it is small, else off the worker.
/// A large body comes with its share of the body memory, to be held as long as what was read.
pub(crate) async fn read_body<T: Send + 'static>(
    service: &Service,
    request: &HttpRequest,
    payload: Payload,
    allowance: &mut Allowance,
    read: impl FnOnce(Vec<u8>) -> Result<T, Error> + Send + 'static,
) -> Result<(T, Option<Permit>)> {
    let limit = service.limits.body_bytes as usize;
    let gzipped = gzip::is_gzipped(request)?;
    let declared = declared_length(request);
    if declared.is_some_and(|length| length > limit) {
        return Err(Failure::body_too_large(limit));
    }

    let small = SMALL_BYTES.min(limit);
    let patience = Patience::new(service.limits.read_timeout());
    let mut upload = Upload { payload, patience, bytes: Vec::new() };
    if upload.ends_within(small).await? {
        if !gzipped {
            return Ok((read(upload.bytes)?, None));
        }
        if let Some(inflated) = gzip::inflate(&upload.bytes, small)? {
            return Ok((read(inflated)?, None));
        }
    }

    let weight = match declared {
        Some(length) if !gzipped => length.saturating_mul(WEIGHT_PER_BYTE).min(limit),
        _ => limit,
    };
    let full = || Failure::busy("Too many large bodies are in flight.");
    let entry = async { service.body_memory.enter(weight).await.ok_or_else(full) };
    let share = allowance.spend(entry).await?;
    upload.bytes.reserve_exact(capacity_for(declared.unwrap_or(limit)));
    if !upload.ends_within(limit).await? {
        return Err(Failure::body_too_large(limit));
    }

    let mut bytes = upload.bytes;
    let work = move || {
        if gzipped {
            bytes = gzip::inflate(&bytes, limit)?.ok_or_else(|| Failure::body_too_large(limit))?;
        }
        Ok((read(bytes)?, Some(share)))
    };
    allowance.spend(service.chores.run(work)).await?
}

/// glibc keeps a freed block of up to 32 MiB for its own thread, so that every worker would come
/// to hold a few bodies' worth. A larger one goes back to the system, and costs only what is used.
fn capacity_for(length: usize) -> usize {
    let wanted_back = cfg!(all(target_os = "linux", target_env = "gnu")) && length > 1 << 20;
    if wanted_back { length.max(33 << 20) } else { length }
}

fn declared_length(request: &HttpRequest) -> Option<usize> {
    request.headers().get(header::CONTENT_LENGTH)?.to_str().ok()?.trim().parse().ok()
}

struct Upload {
    payload: Payload,
    patience: Patience,
    bytes: Vec<u8>,
}

impl Upload {
    /// Reads on until the body ends, or passes `size`.
    async fn ends_within(&mut self, size: usize) -> Result<bool> {
        while self.bytes.len() <= size {
            let next = self.patience.wait(self.payload.next()).await;
            let Some(chunk) = next.ok_or_else(Failure::request_timeout)? else { return Ok(true) };
            let chunk = chunk.map_err(|_| {
                Failure::unreadable_body("The body broke off before its end. Send it again.")
            })?;
            self.patience.moved(chunk.len());
            self.bytes.extend_from_slice(&chunk);
        }
        Ok(false)
    }
}
