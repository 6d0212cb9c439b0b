//! Every way in which a request fails, as `application/problem+json`.

use std::fmt::Display;

use actix_web::HttpResponse;
use actix_web::error::BlockingError;
use actix_web::http::StatusCode;
use actix_web::http::header::{self, HeaderValue};
use actix_web::web::Bytes;

use crate::error::{Error, ErrorCode};
use crate::solver::Problem;

pub(crate) type Result<T, E = Failure> = std::result::Result<T, E>;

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

    fn of(problem: &Problem) -> Self {
        let json = serde_json::to_string(problem).expect("a problem is plain data");
        Self {
            status: StatusCode::from_u16(problem.status).expect("a problem has an HTTP status"),
            code: FailureCode(problem.code),
            json: [json.as_bytes(), b"\n"].concat().into(),
        }
    }

    pub fn unreadable_body(cause: impl Display) -> Self {
        Self::new(StatusCode::BAD_REQUEST, ErrorCode::MalformedJson.as_str(), cause)
    }

    pub fn cors_refused(cause: impl Display) -> Self {
        let detail = format!(
            "{cause}. Pages may use GET, HEAD and POST, from the origins in `--cors-origins`."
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

    pub fn request_timeout() -> Self {
        let detail = "The body stalled or came too slowly. Send it again, and check that it is \
                      as long as its Content-Length says.";
        Self::new(StatusCode::REQUEST_TIMEOUT, "request_timeout", detail)
    }

    pub fn body_too_large(limit: usize) -> Self {
        let code = "body_too_large";
        let detail = format!(
            "The body is too large, as sent or once inflated. Send less at a time. \
             (The limit `body_bytes` is {limit}.)"
        );
        let mut problem = Problem::new(StatusCode::PAYLOAD_TOO_LARGE.as_u16(), code, detail);
        problem.limit = Some("body_bytes".into());
        Self::of(&problem)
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

    pub fn busy(cause: &str) -> Self {
        Self::new(StatusCode::SERVICE_UNAVAILABLE, "busy", format!("{cause} Try again shortly."))
    }

    pub fn queue_full() -> Self {
        Self::busy("The queue for costly work is full.")
    }

    pub fn deadline_exceeded() -> Self {
        let detail = "The answer was not ready within `deadline_ms`, waiting included. \
                      Try again shortly, or ask about less at a time.";
        Self::new(StatusCode::SERVICE_UNAVAILABLE, ErrorCode::Interrupted.as_str(), detail)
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
        match error.code() {
            ErrorCode::Interrupted => Self::deadline_exceeded(),
            _ => Self::of(&Problem::from(&error)),
        }
    }
}
