//! From a request for one answer to its response, through the reply cache.

use actix_web::http::Method;
use actix_web::http::header::{HeaderName, HeaderValue};
use actix_web::web::Payload;
use actix_web::{HttpRequest, HttpResponse};

use crate::api::admission::BodyShare;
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

/// Answers the question in the body.
pub(super) async fn to_body(
    service: &Service,
    request: &HttpRequest,
    payload: Payload,
    route: Route,
) -> Result<HttpResponse> {
    let query = request.query_string().to_owned();
    let read = move |body: Vec<u8>| {
        Ok(CacheKey::new(Request::from_body(route, &body, &query)?, body.len()))
    };
    let mut deadline = service.deadline();
    let (key, share) = read_body(service, request, payload, &mut deadline, read).await?;
    answer(service, request, key, share, deadline).await
}

/// Answers the question that `read` finds in the query string.
pub(super) async fn to_query(
    service: &Service,
    request: &HttpRequest,
    read: fn(&str) -> Result<Request, Error>,
) -> Result<HttpResponse> {
    let query = request.query_string();
    let key = CacheKey::new(read(query)?, query.len());
    answer(service, request, key, None, service.deadline()).await
}

async fn answer(
    service: &Service,
    request: &HttpRequest,
    key: CacheKey,
    share: Option<BodyShare>,
    mut deadline: Deadline,
) -> Result<HttpResponse> {
    let content_type = HeaderValue::from_static(key.request.options.format.content_type());
    let (question, solver) = (key.request.clone(), service.solver.clone());
    let compute = move |cutoff| {
        // The body's memory is charged for as long as its position is kept.
        let _share = &share;
        solver.answer(&question, cutoff)
    };
    let (reply, status) =
        deadline.wait(async { Ok(service.replies.get(key, compute).await) }).await?;
    let mut response = match reply.map(|body| Content::new(body, content_type)) {
        Ok(content) if request.method() == Method::POST => content.send(service, request).await?,
        Ok(content) => content.cacheable(KEEP_FOR_AN_HOUR).send(service, request).await?,
        Err(failure) => failure.into_response(),
    };
    let value = match status {
        CacheStatus::Hit => const { HeaderValue::from_static("hit") },
        CacheStatus::Miss => const { HeaderValue::from_static("miss") },
    };
    response.headers_mut().insert(X_CACHE, value);
    Ok(response)
}
