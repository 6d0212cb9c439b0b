//! From a request for one answer to its response, through the reply cache.

use actix_web::http::header::{HeaderName, HeaderValue};
use actix_web::web::{Bytes, Payload};
use actix_web::{HttpRequest, HttpResponse};

use crate::api::deadline::Deadline;
use crate::api::failure::Result;
use crate::api::replies::{CacheKey, CacheStatus};
use crate::api::service::Service;
use crate::api::transfer::{Content, read_body};
use crate::error::Error;
use crate::solver::{Request, Route};

const X_CACHE: HeaderName = HeaderName::from_static("x-cache");

/// An answer never goes stale, but its wording can change with a new version.
const KEEP_FOR_AN_HOUR: &str = "public, max-age=3600";

/// A body up to this size is looked up by its bytes, before it is parsed.
const SHORT_BODY_BYTES: usize = 1024;

enum Body {
    Short(Vec<u8>),
    Parsed(KeyedRequest),
}

/// Answers the question in the body.
pub(super) async fn to_body(
    service: &Service,
    request: &HttpRequest,
    payload: Payload,
    route: Route,
) -> Result<HttpResponse> {
    let query = request.query_string();
    let owned_query = query.to_owned();
    let read = move |body: Vec<u8>| match body.len() {
        ..=SHORT_BODY_BYTES => Ok(Body::Short(body)),
        _ => Ok(Body::Parsed(Request::from_body(route, &body, &owned_query)?.into())),
    };
    let mut deadline = service.deadline();
    let (body, _share) = read_body(service, request, payload, &mut deadline, read).await?;
    let (question, raw) = match body {
        Body::Parsed(question) => (question, None),
        Body::Short(body) => {
            // A query string holds no space, so this can be split in one way only.
            let raw = CacheKey::from([&[route as u8], query.as_bytes(), b" ", &body].concat());
            if let Some(known) = service.replies.get_verbatim(&raw) {
                return send(service, request, known.map(Content::json), CacheStatus::Hit).await;
            }
            (Request::from_body(route, &body, query)?.into(), Some(raw))
        }
    };
    let (answer, status) = question.ask(service, deadline).await?;
    if let (Some(raw), Ok(json), CacheStatus::Hit) = (raw, &answer, status) {
        service.replies.put_verbatim(&raw, json);
    }
    send(service, request, answer.map(Content::json), status).await
}

/// Answers the question that `read` finds in the query string.
pub(super) async fn to_query(
    service: &Service,
    request: &HttpRequest,
    read: fn(&str) -> Result<Request, Error>,
) -> Result<HttpResponse> {
    let question = read(request.query_string())?;
    let (answer, status) = KeyedRequest::from(question).ask(service, service.deadline()).await?;
    let reply = answer.map(|json| Content::json(json).cacheable(KEEP_FOR_AN_HOUR));
    send(service, request, reply, status).await
}

/// A request with its key, which for a large one is also made off the worker.
struct KeyedRequest {
    key: CacheKey,
    request: Request,
}

impl From<Request> for KeyedRequest {
    fn from(request: Request) -> Self {
        Self { key: request.cache_key().into(), request }
    }
}

impl KeyedRequest {
    async fn ask(
        self,
        service: &Service,
        mut deadline: Deadline,
    ) -> Result<(Result<Bytes>, CacheStatus)> {
        let (Self { key, request }, solver) = (self, service.solver.clone());
        let compute = move |cutoff| solver.answer(&request, cutoff);
        deadline.wait(async { Ok(service.replies.get(key, compute).await) }).await
    }
}

async fn send(
    service: &Service,
    request: &HttpRequest,
    reply: Result<Content>,
    status: CacheStatus,
) -> Result<HttpResponse> {
    let mut response = match reply {
        Ok(reply) => reply.send(service, request).await?,
        Err(failure) => failure.into_response(),
    };
    let status = match status {
        CacheStatus::Hit => const { HeaderValue::from_static("hit") },
        CacheStatus::Miss => const { HeaderValue::from_static("miss") },
    };
    response.headers_mut().insert(X_CACHE, status);
    Ok(response)
}
