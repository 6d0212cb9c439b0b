//! Sending a finished reply: conditionally, compressed, and within the reply memory.

use actix_web::body::BodySize;
use actix_web::http::StatusCode;
use actix_web::http::header::{self, HeaderValue};
use actix_web::web::Bytes;
use actix_web::{HttpRequest, HttpResponse};
use xxhash_rust::xxh3::xxh3_128;

use super::{Deflater, SMALL_BYTES, accepts_gzip, feed};
use crate::api::failure::Result;
use crate::api::service::Service;

/// Below this, compressing takes longer than sending.
const GZIP_FROM_BYTES: usize = 8 << 10;

/// The body of a 200, and what to say about it.
pub(crate) struct Reply {
    body: Bytes,
    content_type: HeaderValue,
    cache_control: Option<&'static str>,
}

impl Reply {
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
            let tag = format!("\"{:032x}\"", xxh3_128(&body));
            let unchanged = client_has(request, &tag);
            let etag = if compress { format!("W/{tag}") } else { tag };
            headers.insert(header::ETAG, etag.try_into().expect("a tag is ASCII"));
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
        if body.len() <= SMALL_BYTES {
            return Ok(response.set_body(body).map_into_boxed_body());
        }

        let held = service.reply_memory.hold(&body)?;
        let size = BodySize::Sized(body.len() as u64);
        let (mut feeder, feed) = feed(size, service.limits.write_timeout());
        actix_web::rt::spawn(async move {
            let _held = held;
            feeder.send(&body).await?;
            feeder.finish().await
        });
        Ok(response.set_body(feed).map_into_boxed_body())
    }
}

async fn compressed(service: &Service, body: Bytes) -> Result<Bytes> {
    if body.len() <= SMALL_BYTES {
        return Ok(Deflater::new().finish(&body).into());
    }
    let held = service.reply_memory.hold(&body)?;
    let work = move || {
        let _held = held;
        Deflater::new().finish(&body).into_boxed_slice().into()
    };
    service.chores.run(work).await
}

/// Whether `If-None-Match` lists `tag`, weak or strong.
fn client_has(request: &HttpRequest, tag: &str) -> bool {
    let values = request.headers().get_all(header::IF_NONE_MATCH);
    let mut tags = values.filter_map(|value| value.to_str().ok()).flat_map(|list| list.split(','));
    tags.any(|known| known.trim() == "*" || known.trim().trim_start_matches("W/") == tag)
}
