//! The routes. To add one, write a handler with `#[utoipa::path]` and list it in `operations!`.

mod batch;
mod monitoring;
mod pages;
mod respond;
mod router;
mod solver;

use std::sync::LazyLock;

use actix_web::web::{Data, ServiceConfig};
use actix_web::{HttpRequest, HttpResponse};
use utoipa::OpenApi;

use self::router::Router;
use super::failure::Result;
use super::openapi;
use super::service::Service;
use super::transfer::{Content, REVALIDATE};

/// Puts each handler in both the spec and the router, at the path and method that it declares.
macro_rules! operations {
    ($($module:ident::$handler:ident,)*) => {
        #[derive(OpenApi)]
        #[openapi(paths($($module::$handler),*))]
        struct Operations;

        fn add_operations(router: &mut Router) {
            pastey::paste! {
                $(router.operation($module::[<__path_ $handler>], $module::$handler);)*
            }
        }
    };
}

operations! {
    solver::solve,
    solver::solve_by_link,
    solver::list_moves,
    solver::play,
    solver::line,
    solver::review,
    solver::find_positions,
    solver::strategy,
    batch::batch,
    solver::sequence,
    solver::quotient,
    solver::list_games,
    monitoring::health,
    monitoring::metrics,
}

pub(super) fn configure(app: &mut ServiceConfig) {
    let mut router = Router::default();
    add_operations(&mut router);
    router.get("/openapi.json", spec);
    router.get("/docs", pages::redirect_to_docs);
    router.get("/docs/*", pages::docs);
    router.get("/", pages::playground);
    router.get("/assets/*", pages::playground);
    router.register(app);
}

/// The text of `/openapi.json`.
pub(crate) fn spec_json() -> String {
    openapi::to_json(Operations::openapi())
}

async fn spec(service: Data<Service>, request: HttpRequest) -> Result<HttpResponse> {
    static SPEC: LazyLock<String> = LazyLock::new(spec_json);
    Content::json(SPEC.as_str()).cacheable(REVALIDATE).send(&service, &request).await
}
