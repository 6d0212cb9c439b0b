//! The handlers for load balancers and Prometheus.

use actix_web::http::header::HeaderValue;
use actix_web::web::Data;
use actix_web::{HttpRequest, HttpResponse};

use crate::api::failure::Result;
use crate::api::metrics::Metrics;
use crate::api::openapi::Health;
use crate::api::service::Service;
use crate::api::transfer::Content;

const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

/// Check that the service is up
///
/// It never waits for costly work.
#[utoipa::path(
    get, path = "/healthz", tag = "operations",
    responses((
        status = 200, description = "It is up.", body = Health, example = json!({"status": "ok"}),
    )),
)]
pub(super) async fn health(service: Data<Service>, request: HttpRequest) -> Result<HttpResponse> {
    Content::json("{\"status\":\"ok\"}\n").send(&service, &request).await
}

/// Read the Prometheus metrics
///
/// Counts of requests, refusals and cache hits, and the levels of the queues and memory budgets.
#[utoipa::path(
    get, path = "/metrics", tag = "operations",
    responses((
        status = 200, description = "The metrics.", body = String,
        content_type = "application/openmetrics-text", example = json!(sample_metrics()),
    )),
)]
pub(super) async fn metrics(service: Data<Service>, request: HttpRequest) -> Result<HttpResponse> {
    let (cache_bytes, cache_entries) = service.replies.cache_size();
    let ((running, queued), bodies) = (service.scheduler.load(), &service.body_memory);
    let page = service.metrics.render(
        service.solver.billed(),
        &[
            ("cache_bytes", "Weight of the reply cache", cache_bytes as usize),
            ("cache_entries", "Replies in the cache", cache_entries as usize),
            ("pool_running", "Costly jobs running", running),
            ("pool_queued", "Costly jobs waiting", queued),
            ("body_memory_bytes", "Memory held by large bodies", bodies.in_use()),
            ("bodies_queued", "Large bodies waiting for memory", bodies.waiting()),
            ("reply_memory_bytes", "Memory held by large replies", service.reply_memory.in_use()),
        ],
    );
    Content::new(page, HeaderValue::from_static(OPEN_METRICS)).send(&service, &request).await
}

/// The page of a new service, less the series that come in no fixed order.
fn sample_metrics() -> String {
    let page = Metrics::new().render(0, &[]);
    page.split_inclusive('\n').filter(|line| !line.contains("computations")).collect()
}
