//! Sending a finished reply: conditionally, compressed, and within the reply memory.

use actix_web::http::StatusCode;
use actix_web::http::header::{self, EntityTag, HeaderValue, IfNoneMatch, TryIntoHeaderValue};
use actix_web::web::{self, Bytes};
use actix_web::{HttpMessage, HttpRequest, HttpResponse};
use xxhash_rust::xxh3::xxh3_128;

use super::gzip::{Deflater, accepts_gzip};
use crate::api::config::SMALL_BYTES;
use crate::api::failure::Result;
use crate::api::service::Service;

/// For what changes with the version or the configuration: a client must ask before reusing it.
pub(crate) const REVALIDATE: &str = "no-cache";

/// Below this, compressing takes longer than sending.
const GZIP_FROM_BYTES: usize = 8 << 10;

/// The body of a 200, and its headers.
pub(crate) struct Content {
    body: Bytes,
    content_type: HeaderValue,
    cache_control: Option<&'static str>,
}

impl Content {
    pub fn new(body: impl Into<Bytes>, content_type: HeaderValue) -> Self {
        Self { body: body.into(), content_type, cache_control: None }
    }

    pub fn json(body: impl Into<Bytes>) -> Self {
        Self::new(body, const { HeaderValue::from_static("application/json") })
    }

    /// Adds `Cache-Control` and an `ETag`, and gives 304 to a client that has the body already.
    pub fn cacheable(self, cache_control: &'static str) -> Self {
        Self { cache_control: Some(cache_control), ..self }
    }

    pub async fn send(self, service: &Service, request: &HttpRequest) -> Result<HttpResponse> {
        let Self { mut body, content_type, cache_control } = self;
        let mut response = HttpResponse::new(StatusCode::OK);
        let headers = response.headers_mut();
        let compressible = body.len() >= GZIP_FROM_BYTES;
        let compress = compressible && accepts_gzip(request);
        if compressible {
            headers.insert(header::VARY, HeaderValue::from_static("Accept-Encoding"));
        }

        if let Some(cache_control) = cache_control {
            // A hash of the body, so that every replica gives the same tag.
            let tag = EntityTag::new(compress, format!("{:032x}", xxh3_128(&body)));
            let unchanged = request.get_header().is_some_and(|known| match known {
                IfNoneMatch::Any => true,
                IfNoneMatch::Items(known) => known.iter().any(|known| known.weak_eq(&tag)),
            });
            headers.insert(header::ETAG, tag.try_into_value().expect("a tag is ASCII"));
            headers.insert(header::CACHE_CONTROL, HeaderValue::from_static(cache_control));
            if unchanged {
                *response.status_mut() = StatusCode::NOT_MODIFIED;
                return Ok(response);
            }
        }

        headers.insert(header::CONTENT_TYPE, content_type);
        if compress {
            headers.insert(header::CONTENT_ENCODING, HeaderValue::from_static("gzip"));
            body = compressed(service, body).await?;
        }
        if body.len() > SMALL_BYTES {
            body = service.reply_memory.hold(body)?;
        }
        Ok(response.set_body(body).map_into_boxed_body())
    }
}

async fn compressed(service: &Service, body: Bytes) -> Result<Bytes> {
    if body.len() <= SMALL_BYTES {
        return Ok(Deflater::new().finish(&body).into());
    }
    let body = service.reply_memory.hold(body)?;
    Ok(web::block(move || Deflater::new().finish(&body).into_boxed_slice().into()).await?)
}
