//! Groups handlers into actix resources, with problems for a wrong path or method, or a panic.

use std::collections::BTreeMap;
use std::future::ready;
use std::panic::AssertUnwindSafe;

use actix_web::http::Method;
use actix_web::http::header::{Allow, TryIntoHeaderValue as _};
use actix_web::web::{self, ServiceConfig};
use actix_web::{FromRequest, Handler, HttpRequest, HttpResponse, Route};
use futures_util::FutureExt;
use utoipa::openapi::HttpMethod;

use crate::api::failure::{Failure, Result};

/// The routes of each path. A final `*` in a path matches the rest of it, as `file`.
#[derive(Default)]
pub(super) struct Router(BTreeMap<String, Vec<(Method, Route)>>);

impl Router {
    /// Adds a handler at the path and method of its `#[utoipa::path]`.
    pub fn operation<P: utoipa::Path, Args: FromRequest + 'static>(
        &mut self,
        _: P,
        handler: impl Handler<Args, Output = Result<HttpResponse>>,
    ) {
        match P::methods()[..] {
            [HttpMethod::Get] => self.get(&P::path(), handler),
            [HttpMethod::Post] => self.add(&P::path(), Method::POST, handler),
            _ => unreachable!("an operation is a GET or a POST"),
        }
    }

    /// Adds a handler for GET and HEAD.
    pub fn get<Args: FromRequest + 'static>(
        &mut self,
        path: &str,
        handler: impl Handler<Args, Output = Result<HttpResponse>>,
    ) {
        self.add(path, Method::GET, handler.clone());
        self.add(path, Method::HEAD, handler);
    }

    fn add<Args: FromRequest + 'static>(
        &mut self,
        path: &str,
        method: Method,
        handler: impl Handler<Args, Output = Result<HttpResponse>>,
    ) {
        // A route of the API may end in a slash. A page may not, as its links are relative. Each
        // spelling is a resource, since actix matches a list of them by regular expression.
        let slashed = path.starts_with("/v1/").then(|| format!("{path}/"));
        for path in [path.to_owned()].into_iter().chain(slashed) {
            let handler = handler.clone();
            let route = web::method(method.clone()).to(move |args| respond(handler.call(args)));
            self.0.entry(path).or_default().push((method.clone(), route));
        }
    }

    pub fn register(self, app: &mut ServiceConfig) {
        let plain = self.0.keys().filter(|path| !path.ends_with('*') && name(path) == *path);
        let paths: Vec<_> = plain.cloned().collect();
        app.default_service(web::to(move |request| ready(not_found(request, &paths))));
        // In reverse, so that the routes under /v1 are tried first.
        for (path, mut routes) in self.0.into_iter().rev() {
            routes.sort_by_key(|(method, _)| method.to_string());
            let (allowed, routes): (Vec<_>, Vec<_>) = routes.into_iter().unzip();
            let resource = web::resource(path.replace('*', "{file:.*}")).name(name(&path));
            let resource = routes.into_iter().fold(resource, |all, route| all.route(route));
            app.service(resource.default_service(web::to(move || ready(not_allowed(&allowed)))));
        }
    }
}

/// A route's label in the metrics.
fn name(path: &str) -> &str {
    path.strip_suffix('/').filter(|name| !name.is_empty()).unwrap_or(path)
}

/// A handler's response, its failure, or a 500 if it panics.
async fn respond(handler: impl Future<Output = Result<HttpResponse>>) -> HttpResponse {
    let result = AssertUnwindSafe(handler).catch_unwind().await;
    result.unwrap_or_else(|_| Err(Failure::internal())).unwrap_or_else(Failure::into_response)
}

fn not_found(request: HttpRequest, paths: &[String]) -> HttpResponse {
    let path: String = request.path().chars().take(40).flat_map(char::to_lowercase).collect();
    let distances = paths.iter().map(|known| (strsim::levenshtein(&path, known), known.as_str()));
    let nearest = distances.filter(|(distance, known)| 2 * distance < known.len()).min();
    Failure::not_found(nearest.map(|(_, known)| known)).into_response()
}

fn not_allowed(allowed: &[Method]) -> HttpResponse {
    let allow = Allow(allowed.to_vec());
    let mut response = Failure::method_not_allowed(&allow.to_string()).into_response();
    let value = allow.try_into_value().expect("methods are ASCII");
    response.headers_mut().insert(actix_web::http::header::ALLOW, value);
    response
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_panic_on_the_worker_is_a_500_problem() {
        let response = respond(async { panic!("on purpose") }).await;
        assert_eq!(response.status(), 500);
        assert_eq!(response.headers().get("content-type").unwrap(), "application/problem+json");
    }
}
