//! The routes that ask the solver one question.

use actix_web::http::header::{HeaderName, HeaderValue};
use actix_web::web::Payload;
use actix_web::{HttpRequest, HttpResponse};

use crate::api::answers::{Answer, Key, Lookup};
use crate::api::failure::Result;
use crate::api::service::{Allowance, Service};
use crate::api::transfer::{Reply, read_body};
use crate::solver::{Request, Route};

const X_CACHE: HeaderName = HeaderName::from_static("x-cache");

/// An answer never goes stale, but its wording can change with a new version.
const KEEP_FOR_AN_HOUR: &str = "public, max-age=3600";

/// A body up to this size is looked up as it is written, before it is read.
const SHORT_BODY_BYTES: usize = 1024;

enum Body {
    Short(Vec<u8>),
    Read(Question),
}

/// A question in the body.
pub(super) async fn posted(
    service: &Service,
    request: &HttpRequest,
    payload: Payload,
    route: Route,
) -> Result<HttpResponse> {
    let query = request.query_string();
    let owned_query = query.to_owned();
    let read = move |body: Vec<u8>| match body.len() {
        ..=SHORT_BODY_BYTES => Ok(Body::Short(body)),
        _ => Ok(Body::Read(Request::from_body(route, &body, &owned_query)?.into())),
    };
    let mut allowance = service.allowance();
    let (body, _share) = read_body(service, request, payload, &mut allowance, read).await?;
    let (question, written) = match body {
        Body::Read(question) => (question, None),
        Body::Short(body) => {
            // A query string holds no space, so this can be split in one way only.
            let written = Key::from([&[route as u8], query.as_bytes(), b" ", &body].concat());
            if let Some(known) = service.answers.recall(&written) {
                return send(service, request, known.map(Reply::json), Lookup::Hit).await;
            }
            (Request::from_body(route, &body, query)?.into(), Some(written))
        }
    };
    let (answer, lookup) = question.ask(service, allowance).await?;
    if let (Some(written), Ok(json), Lookup::Hit) = (written, &answer, lookup) {
        service.answers.remember(&written, json);
    }
    send(service, request, answer.map(Reply::json), lookup).await
}

/// A question in the address.
pub(super) async fn linked(
    service: &Service,
    request: &HttpRequest,
    question: Request,
) -> Result<HttpResponse> {
    let (answer, lookup) = Question::from(question).ask(service, service.allowance()).await?;
    let reply = answer.map(|json| Reply::json(json).cacheable(KEEP_FOR_AN_HOUR));
    send(service, request, reply, lookup).await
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

impl Question {
    async fn ask(self, service: &Service, mut allowance: Allowance) -> Result<(Answer, Lookup)> {
        let (Self { key, request }, solver) = (self, service.solver.clone());
        let compute = move |cutoff| solver.answer(&request, cutoff);
        allowance.spend(async { Ok(service.answers.get(key, compute).await) }).await
    }
}

async fn send(
    service: &Service,
    request: &HttpRequest,
    reply: Result<Reply>,
    lookup: Lookup,
) -> Result<HttpResponse> {
    let mut response = match reply {
        Ok(reply) => reply.send(service, request).await?,
        Err(failure) => failure.into_response(),
    };
    let lookup = match lookup {
        Lookup::Hit => const { HeaderValue::from_static("hit") },
        Lookup::Miss => const { HeaderValue::from_static("miss") },
    };
    response.headers_mut().insert(X_CACHE, lookup);
    Ok(response)
}
