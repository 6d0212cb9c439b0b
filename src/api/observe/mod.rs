//! What the service tells its operator about each request.

mod metrics;
mod request_id;

use std::sync::Arc;
use std::time::{Duration, Instant};

use actix_web::body::MessageBody;
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::http::header::{self, HeaderName, HeaderValue};
use actix_web::middleware::Next;
pub(super) use metrics::{AnswerCounters, Metrics};

use super::failure::{Failure, FailureCode};
use super::routes;
use super::service::Service;

const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");

/// The most of a request's target that goes into the log.
const LOGGED_CHARACTERS: usize = 500;

/// Names, counts and logs a request, and sees that every error is a problem.
pub(super) async fn middleware(
    service: Arc<Service>,
    request: ServiceRequest,
    next: Next<impl MessageBody + 'static>,
) -> actix_web::Result<ServiceResponse> {
    let started = Instant::now();
    let id = request_id::echoed_or_new(request.headers().get(REQUEST_ID));
    let mut response = next.call(request).await?.map_into_boxed_body();
    // The routes return problems, so an error of actix's kind is a refused preflight.
    if let Some(refusal) = response.response().error().map(Failure::cors_refused) {
        response = response.into_response(refusal.into_response());
    }

    let elapsed = started.elapsed();
    let status = response.status();
    let code = response.response().extensions().get::<FailureCode>().copied();
    let route = routes::label(response.request().path());
    service.metrics.record(route, response.request().method(), status, code, elapsed);
    if status.as_u16() == 500 {
        log::error!("{}", log_line(&response, &id, elapsed));
    } else if service.access_log {
        log::info!(target: "nim_solver::access", "{}", log_line(&response, &id, elapsed));
    }

    let headers = response.headers_mut();
    headers.insert(REQUEST_ID, id);
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, const { HeaderValue::from_static("nosniff") });
    Ok(response)
}

fn log_line(response: &ServiceResponse, id: &HeaderValue, elapsed: Duration) -> String {
    let request = response.request();
    let peer = request.peer_addr().map_or_else(|| "-".into(), |peer| peer.ip().to_string());
    let line = format!("{} {}", request.method(), request.uri());
    let line: String = line.chars().take(LOGGED_CHARACTERS).collect();
    let (status, id) = (response.status().as_u16(), id.to_str().unwrap_or("-"));
    // `{line:?}` escapes what the client wrote.
    format!("{peer} {line:?} {status} {:.3}ms id={id}", elapsed.as_secs_f64() * 1000.0)
}
