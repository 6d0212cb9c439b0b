//! Receiving a request's body.

use std::time::Duration;

use actix_web::http::header::ContentLength;
use actix_web::web::{self, Payload};
use actix_web::{HttpMessage, HttpRequest};
use futures_util::StreamExt;

use super::gzip;
use crate::api::admission::BodyShare;
use crate::api::config::SMALL_BYTES;
use crate::api::connection::MinRate;
use crate::api::deadline::Deadline;
use crate::api::failure::{Failure, Result};
use crate::api::service::Service;
use crate::error::Error;

/// What is read from a body can outweigh it: `1,` becomes 8 bytes, and is in the cache key too.
const WEIGHT_PER_BYTE: usize = 6;

/// Receives and inflates a body, and gives it to `read`: here if it is small, else off the worker.
/// A large body comes with its share of the body memory, to be held as long as what was read.
pub(crate) async fn read_body<T: Send + 'static>(
    service: &Service,
    request: &HttpRequest,
    payload: Payload,
    deadline: &mut Deadline,
    read: impl FnOnce(Vec<u8>) -> Result<T, Error> + Send + 'static,
) -> Result<(T, Option<BodyShare>)> {
    let limit = service.limits.body_bytes as usize;
    let gzipped = gzip::is_gzipped(request)?;
    let declared = request.get_header().map(|length: ContentLength| length.into_inner());
    if declared.is_some_and(|length| length > limit) {
        return Err(Failure::body_too_large(limit));
    }

    let small = SMALL_BYTES.min(limit);
    let timeout = service.limits.read_timeout();
    let mut upload =
        Upload { payload, timeout, min_rate: MinRate::new(timeout), bytes: Vec::new() };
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
    let (memory, mut share) = (&service.body_memory, service.body_memory.share(weight));
    loop {
        let arrived = upload.bytes.len();
        if arrived > limit {
            return Err(Failure::body_too_large(limit));
        }
        deadline.wait(memory.grow(&mut share, arrived)).await?;
        if upload.ends_within(arrived).await? {
            break;
        }
    }
    deadline.wait(memory.grow(&mut share, weight)).await?;

    let mut bytes = upload.bytes;
    let work = move || {
        if gzipped {
            bytes = gzip::inflate(&bytes, limit)?.ok_or_else(|| Failure::body_too_large(limit))?;
        }
        Ok((read(bytes)?, Some(share)))
    };
    deadline.wait(async { web::block(work).await? }).await
}

struct Upload {
    payload: Payload,
    timeout: Duration,
    min_rate: MinRate,
    bytes: Vec<u8>,
}

impl Upload {
    /// Reads on until the body ends, or passes `size`.
    async fn ends_within(&mut self, size: usize) -> Result<bool> {
        while self.bytes.len() <= size {
            let next = self.min_rate.wait(self.payload.next()).await;
            let Some(chunk) = next.map_err(|_| Failure::request_timeout(self.timeout))? else {
                return Ok(true);
            };
            let chunk = chunk.map_err(|_| {
                Failure::unreadable_body("The body broke off before its end. Send it again.")
            })?;
            self.min_rate.moved(chunk.len());
            self.bytes.extend_from_slice(&chunk);
        }
        Ok(false)
    }
}
