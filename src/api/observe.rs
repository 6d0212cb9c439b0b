//! What the service tells its operator about each request.

use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;
use std::time::{Duration, Instant};

use actix_web::body::MessageBody;
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::http::header::{self, HeaderName, HeaderValue};
use actix_web::middleware::Next;

use super::failure::{Failure, FailureCode};
use super::service::Service;

const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");

/// The target of the lines that `--access-log` asks for.
pub(crate) const ACCESS_LOG: &str = "nim_solver::access";

const MAX_LOGGED_CHARACTERS: usize = 500;

/// Gives a request an id, counts it and logs it.
pub(super) async fn middleware(
    service: Arc<Service>,
    request: ServiceRequest,
    next: Next<impl MessageBody + 'static>,
) -> actix_web::Result<ServiceResponse> {
    let started = Instant::now();
    let id = request_id(&request);
    let mut response = next.call(request).await?.map_into_boxed_body();
    // The routes return problems, so an actix error can only be a refused preflight.
    if let Some(refusal) = response.response().error().map(Failure::cors_refused) {
        response = response.into_response(refusal.into_response());
    }

    let elapsed = started.elapsed();
    let status = response.status();
    let code = response.response().extensions().get::<FailureCode>().copied();
    let route = response.request().match_name().unwrap_or("other");
    service.metrics.record(route, response.request().method(), status, code, elapsed);
    if status.as_u16() == 500 {
        log::error!("{}", log_line(&response, &id, elapsed));
    } else if service.access_log {
        log::info!(target: ACCESS_LOG, "{}", log_line(&response, &id, elapsed));
    }

    let headers = response.headers_mut();
    headers.insert(REQUEST_ID, id);
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, const { HeaderValue::from_static("nosniff") });
    Ok(response)
}

/// The client's id if it is safe to put in a header and a log, else a random one.
fn request_id(request: &ServiceRequest) -> HeaderValue {
    let is_safe = |id: &&HeaderValue| {
        let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || b"-_.".contains(byte);
        (1..=64).contains(&id.len()) && id.as_bytes().iter().all(is_plain)
    };
    request.headers().get(REQUEST_ID).filter(is_safe).cloned().unwrap_or_else(|| {
        format!("{:016x}", RandomState::new().hash_one(())).try_into().expect("an id is ASCII")
    })
}

fn log_line(response: &ServiceResponse, id: &HeaderValue, elapsed: Duration) -> String {
    let request = response.request();
    let peer = request.peer_addr().map_or_else(|| "-".into(), |peer| peer.ip().to_string());
    let line = format!("{} {}", request.method(), request.uri());
    let line: String = line.chars().take(MAX_LOGGED_CHARACTERS).collect();
    let (status, id) = (response.status().as_u16(), id.to_str().unwrap_or("-"));
    // `{line:?}` escapes what the client wrote.
    format!("{peer} {line:?} {status} {:.3}ms id={id}", elapsed.as_secs_f64() * 1000.0)
}
