//! The routes that ask the solver one question.

use actix_web::http::header::{HeaderName, HeaderValue};
use actix_web::web::Payload;
use actix_web::{HttpRequest, HttpResponse};

use crate::api::answers::{Key, Lookup};
use crate::api::failure::Result;
use crate::api::service::{Allowance, Service};
use crate::api::transfer::{Reply, read_body};
use crate::solver::{Request, Route};

const X_CACHE: HeaderName = HeaderName::from_static("x-cache");

/// An answer never goes stale, but its wording can change with a new version.
const KEEP_FOR_AN_HOUR: &str = "public, max-age=3600";

/// A question in the body.
pub(super) async fn posted(
    service: &Service,
    request: &HttpRequest,
    payload: Payload,
    route: Route,
) -> Result<HttpResponse> {
    let query = request.query_string().to_owned();
    let read = move |body: Vec<u8>| Request::from_body(route, &body, &query).map(Question::from);
    let mut allowance = service.allowance();
    let (question, _share) = read_body(service, request, payload, &mut allowance, read).await?;
    answer(service, request, question, allowance, |reply| reply).await
}

/// A question in the address.
pub(super) async fn linked(
    service: &Service,
    request: &HttpRequest,
    question: Request,
) -> Result<HttpResponse> {
    let cacheable = |reply: Reply| reply.cacheable(KEEP_FOR_AN_HOUR);
    answer(service, request, question.into(), service.allowance(), cacheable).await
}

/// A request with its key, which for a large one is also made off the worker.
struct Question {
    key: Key,
    request: Request,
}

impl From<Request> for Question {
    fn from(request: Request) -> Self {
        Self { key: request.cache_key().into(), request }
    }
}

async fn answer(
    service: &Service,
    request: &HttpRequest,
    question: Question,
    mut allowance: Allowance,
    dress: fn(Reply) -> Reply,
) -> Result<HttpResponse> {
    let solver = service.solver.clone();
    let compute = move |pace| solver.answer(&question.request, pace);
    let answering = async { Ok(service.answers.get(question.key, compute).await) };
    let (answer, lookup) = allowance.spend(answering).await?;
    let mut response = match answer {
        Ok(json) => dress(Reply::json(json)).send(service, request).await?,
        Err(failure) => failure.into_response(),
    };
    let lookup = match lookup {
        Lookup::Hit => const { HeaderValue::from_static("hit") },
        Lookup::Miss => const { HeaderValue::from_static("miss") },
    };
    response.headers_mut().insert(X_CACHE, lookup);
    Ok(response)
}
