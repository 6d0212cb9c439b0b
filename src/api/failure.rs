//! Every way in which a request fails, as `application/problem+json`.

use std::fmt::Display;
use std::time::Duration;

use actix_web::HttpResponse;
use actix_web::error::BlockingError;
use actix_web::http::StatusCode;
use actix_web::http::header::{self, HeaderValue};
use actix_web::web::Bytes;

use super::cors::ALLOWED_HEADERS;
use crate::error::{Error, ErrorCode};
use crate::prose::listed_names;
use crate::solver::Problem;

pub(crate) type Result<T, E = Failure> = std::result::Result<T, E>;

/// Each problem's status, code and cause. The spec and the page that `type` points to show them.
#[rustfmt::skip]
pub(super) const PROBLEM_CODES: [(u16, &str, &str); 15] = [
    (400, "malformed_json", "the body is not UTF-8, is not JSON, or is broken gzip."),
    (400, "invalid_query", "a parameter is unknown, repeated, out of range or wrongly encoded."),
    (403, "cors_refused", "a browser's preflight names an origin, method or header that is not allowed."),
    (404, "not_found", "nothing is served at the path."),
    (405, "method_not_allowed", "the path takes only the methods in `Allow`."),
    (408, "request_timeout", "the body stalled."),
    (413, "body_too_large", "the body is past `body_bytes`, as sent or inflated."),
    (415, "unsupported_encoding", "only gzip is inflated."),
    (422, "invalid_position", "the value at `pointer` is wrong."),
    (422, "illegal_move", "the rules forbid the move."),
    (422, "unsupported", "the question has no answer."),
    (422, "limit_exceeded", "an exact answer would pass the limit named in `limit`."),
    (500, "internal_error", "a fault in the service."),
    (503, "busy", "there is no room for the request now. Try again after `Retry-After` seconds."),
    (503, "deadline_exceeded", "it was not answered within `deadline_ms`."),
];

/// A problem, ready to send.
#[derive(Debug, Clone)]
pub(crate) struct Failure {
    status: StatusCode,
    code: FailureCode,
    json: Bytes,
}

/// A problem's `code`. It is put in the response's extensions, for the metrics and the log.
#[derive(Debug, Clone, Copy)]
pub(crate) struct FailureCode(pub &'static str);

impl Failure {
    fn new(status: StatusCode, code: &'static str, detail: impl Display) -> Self {
        Self::of(&Problem::new(status.as_u16(), code, detail.to_string()))
    }

    /// A failure that names the limit behind it, and that limit's value.
    fn past_limit(
        status: StatusCode,
        code: &'static str,
        detail: impl Display,
        (name, value): (&str, impl Display),
    ) -> Self {
        let detail = format!("{detail} (The limit `{name}` is {value}.)");
        let problem = Problem::new(status.as_u16(), code, detail);
        Self::of(&Problem { limit: Some(name.into()), ..problem })
    }

    fn of(problem: &Problem) -> Self {
        Self {
            status: StatusCode::from_u16(problem.status).expect("a problem has an HTTP status"),
            code: FailureCode(problem.code),
            json: (problem.json() + "\n").into(),
        }
    }

    pub fn unreadable_body(cause: impl Display) -> Self {
        Self::new(StatusCode::BAD_REQUEST, ErrorCode::MalformedJson.as_str(), cause)
    }

    pub fn cors_refused(cause: impl Display) -> Self {
        let detail = format!(
            "{cause}. Pages may use GET, HEAD and POST, from the origins in `--cors-origins`, \
             with the headers {}.",
            listed_names(ALLOWED_HEADERS, "and")
        );
        Self::new(StatusCode::FORBIDDEN, "cors_refused", detail)
    }

    pub fn not_found(nearest_path: Option<&str>) -> Self {
        let guess = nearest_path.map(|path| format!(" Did you mean {path}?")).unwrap_or_default();
        let detail = format!("Nothing is served at this path.{guess} /docs lists the routes.");
        Self::new(StatusCode::NOT_FOUND, "not_found", detail)
    }

    pub fn method_not_allowed(allowed: &str) -> Self {
        let detail = format!("This path does not take that method. Use one of: {allowed}.");
        Self::new(StatusCode::METHOD_NOT_ALLOWED, "method_not_allowed", detail)
    }

    pub fn request_timeout(limit: Duration) -> Self {
        let detail = "The body stalled or came too slowly. Send it again, and check that it is \
                      as long as its Content-Length says.";
        let limit = ("read_timeout_ms", limit.as_millis());
        Self::past_limit(StatusCode::REQUEST_TIMEOUT, "request_timeout", detail, limit)
    }

    pub fn body_too_large(limit: usize) -> Self {
        let detail = "The body is too large, as sent or once inflated. Send less at a time.";
        let limit = ("body_bytes", limit);
        Self::past_limit(StatusCode::PAYLOAD_TOO_LARGE, "body_too_large", detail, limit)
    }

    pub fn unsupported_encoding() -> Self {
        let detail = "The body's Content-Encoding is unknown here. Send it plain, or as gzip.";
        Self::new(StatusCode::UNSUPPORTED_MEDIA_TYPE, "unsupported_encoding", detail)
    }

    pub fn internal() -> Self {
        let detail =
            "The service met a fault of its own. Please report the request that caused it.";
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, "internal_error", detail)
    }

    pub fn shutting_down() -> Self {
        let detail = "This instance is shutting down. Try again shortly.";
        Self::new(StatusCode::SERVICE_UNAVAILABLE, "busy", detail)
    }

    /// `limit` is the name and value of the limit that has no room left.
    pub fn busy(cause: &str, limit: (&str, usize)) -> Self {
        let detail = format_args!("{cause} Try again shortly.");
        Self::past_limit(StatusCode::SERVICE_UNAVAILABLE, "busy", detail, limit)
    }

    pub fn queue_full(length: usize) -> Self {
        Self::busy("The queue for costly work is full.", ("queue_length", length))
    }

    pub fn deadline_exceeded(limit: Duration) -> Self {
        let detail = "The answer was not ready in time, waiting included. Try again shortly, or \
                      ask about less at a time.";
        let (code, limit) = ("deadline_exceeded", ("deadline_ms", limit.as_millis()));
        Self::past_limit(StatusCode::SERVICE_UNAVAILABLE, code, detail, limit)
    }

    pub fn json(&self) -> &[u8] {
        &self.json
    }

    pub fn into_response(self) -> HttpResponse {
        let mut response = HttpResponse::with_body(self.status, self.json);
        response.extensions_mut().insert(self.code);
        let mut set =
            |name, value| response.headers_mut().insert(name, HeaderValue::from_static(value));
        set(header::CONTENT_TYPE, "application/problem+json");
        match self.status {
            StatusCode::SERVICE_UNAVAILABLE => drop(set(header::RETRY_AFTER, "1")),
            StatusCode::UNSUPPORTED_MEDIA_TYPE => drop(set(header::ACCEPT_ENCODING, "gzip")),
            _ => {}
        }
        response.map_into_boxed_body()
    }
}

/// The work panicked.
impl From<BlockingError> for Failure {
    fn from(_: BlockingError) -> Self {
        Self::internal()
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::of(&Problem::from(&error))
    }
}
