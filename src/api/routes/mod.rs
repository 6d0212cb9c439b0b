//! Which path and method does what.

mod batch;
mod catalogue;
mod pages;
mod questions;

use std::panic::AssertUnwindSafe;
use std::sync::{Arc, LazyLock};

use actix_web::http::Method;
use actix_web::http::header::{self, HeaderValue};
use actix_web::web::{Data, Payload};
use actix_web::{HttpRequest, HttpResponse};
pub(super) use catalogue::{Catalogue, catalogue_json};
use futures_util::FutureExt;

use super::failure::{Failure, Result};
use super::openapi::spec_json;
use super::service::Service;
use super::transfer::Reply;
use crate::solver::{Request, Route};

/// For what changes with the version or the configuration: keep it, but ask before using it.
const REVALIDATE: &str = "no-cache";

const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

#[derive(Debug, Clone, Copy)]
enum Endpoint {
    Solve,
    Moves,
    Play,
    Line,
    Batch,
    Sequence,
    Games,
    Health,
    Metrics,
    Spec,
    DocsWithoutSlash,
    Docs,
    Playground,
    Assets,
}

/// A final `*` stands for the path of a file.
const PATHS: [(&str, Endpoint); 14] = [
    ("/v1/solve", Endpoint::Solve),
    ("/v1/moves", Endpoint::Moves),
    ("/v1/play", Endpoint::Play),
    ("/v1/line", Endpoint::Line),
    ("/v1/batch", Endpoint::Batch),
    ("/v1/sequence", Endpoint::Sequence),
    ("/v1/games", Endpoint::Games),
    ("/healthz", Endpoint::Health),
    ("/metrics", Endpoint::Metrics),
    ("/openapi.json", Endpoint::Spec),
    ("/docs", Endpoint::DocsWithoutSlash),
    ("/docs/*", Endpoint::Docs),
    ("/", Endpoint::Playground),
    ("/assets/*", Endpoint::Assets),
];

impl Endpoint {
    fn methods(self) -> &'static str {
        match self {
            Self::Solve => "GET, HEAD, POST",
            Self::Moves | Self::Play | Self::Line | Self::Batch => "POST",
            _ => "GET, HEAD",
        }
    }
}

/// The pattern that `path` fits, its endpoint, and the part of the path that `*` stands for.
fn find(path: &str) -> Option<(&'static str, Endpoint, &str)> {
    PATHS.into_iter().find_map(|(pattern, endpoint)| match pattern.strip_suffix('*') {
        Some(folder) => Some((pattern, endpoint, path.strip_prefix(folder)?)),
        None => (path == pattern).then_some((pattern, endpoint, "")),
    })
}

/// What the metrics call `path`.
pub(super) fn label(path: &str) -> &'static str {
    find(path).map_or("other", |(pattern, ..)| pattern)
}

pub(super) async fn handle(
    service: Data<Service>,
    request: HttpRequest,
    payload: Payload,
) -> HttpResponse {
    respond(dispatch(&service, &request, payload)).await
}

/// A handler's response, its failure, or a 500 if it panics.
async fn respond(handler: impl Future<Output = Result<HttpResponse>>) -> HttpResponse {
    let result = AssertUnwindSafe(handler).catch_unwind().await;
    result.unwrap_or_else(|_| Err(Failure::internal())).unwrap_or_else(Failure::into_response)
}

async fn dispatch(
    service: &Arc<Service>,
    request: &HttpRequest,
    payload: Payload,
) -> Result<HttpResponse> {
    static SPEC: LazyLock<String> = LazyLock::new(spec_json);

    let (_, endpoint, file) = find(request.path()).ok_or_else(|| not_found(request.path()))?;
    if !endpoint.methods().split(", ").any(|method| request.method() == method) {
        return Ok(method_not_allowed(endpoint.methods()));
    }
    let posted = |route, payload| questions::posted(service, request, payload, route);
    let linked = |read| questions::linked(service, request, read);
    let send = |reply: Reply| reply.send(service, request);
    match endpoint {
        Endpoint::Solve if request.method() == Method::POST => posted(Route::Solve, payload).await,
        Endpoint::Solve => linked(Request::solve_from_query(request.query_string())?).await,
        Endpoint::Moves => posted(Route::Moves, payload).await,
        Endpoint::Play => posted(Route::Play, payload).await,
        Endpoint::Line => posted(Route::Line, payload).await,
        Endpoint::Batch => Box::pin(batch::post(service, request, payload)).await,
        Endpoint::Sequence => linked(Request::sequence_from_query(request.query_string())?).await,
        Endpoint::Games => send(Reply::json(service.catalogue.clone()).cacheable(REVALIDATE)).await,
        Endpoint::Health => send(Reply::json("{\"status\":\"ok\"}\n")).await,
        Endpoint::Metrics => {
            let page = service.metrics.render(service);
            send(Reply::new(page, HeaderValue::from_static(OPEN_METRICS))).await
        }
        Endpoint::Spec => send(Reply::json(SPEC.as_str()).cacheable(REVALIDATE)).await,
        Endpoint::DocsWithoutSlash => Ok(pages::redirect_to_docs()),
        Endpoint::Docs => pages::docs(service, request, file).await,
        Endpoint::Playground => pages::playground(service, request, "index.html").await,
        Endpoint::Assets => pages::playground(service, request, file).await,
    }
}

fn not_found(path: &str) -> Failure {
    let path: String = path.chars().take(40).flat_map(char::to_lowercase).collect();
    let distances = PATHS.into_iter().map(|(known, _)| (strsim::levenshtein(&path, known), known));
    let close = |&(distance, known): &(usize, &str)| 2 * distance < known.len();
    let nearest = distances.filter(close).filter(|(_, known)| !known.ends_with('*')).min();
    Failure::not_found(nearest.map(|(_, known)| known))
}

fn method_not_allowed(allowed: &'static str) -> HttpResponse {
    let mut response = Failure::method_not_allowed(allowed).into_response();
    response.headers_mut().insert(header::ALLOW, HeaderValue::from_static(allowed));
    response
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_panic_on_the_worker_is_a_500_problem() {
        let response = respond(async { panic!("on purpose") }).await;
        assert_eq!(response.status(), 500);
        let content_type = response.headers().get(header::CONTENT_TYPE).unwrap();
        assert_eq!(content_type, "application/problem+json");
    }
}
