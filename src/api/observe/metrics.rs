//! Prometheus metrics. Every label's value comes from a fixed list, never from the client.

use std::time::Duration;

use actix_web::http::{Method, StatusCode};
use prometheus_client::encoding::{EncodeLabelSet, text};
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::ConstGauge;
use prometheus_client::metrics::histogram::Histogram;
use prometheus_client::registry::Registry;

use crate::api::failure::FailureCode;
use crate::api::service::Service;

const PREFIX: &str = "nim_solver";
const BUCKET_SECONDS: [f64; 11] =
    [0.0001, 0.00025, 0.001, 0.0025, 0.01, 0.025, 0.1, 0.25, 1.0, 2.5, 10.0];

type Label = [(&'static str, &'static str); 1];

#[derive(Debug, Clone, PartialEq, Eq, Hash, EncodeLabelSet)]
struct RequestLabels {
    route: &'static str,
    method: &'static str,
    status: u16,
}

/// Where answers came from.
#[derive(Debug, Clone, Default)]
pub(crate) struct AnswerCounters {
    pub cache_hits: Counter,
    pub shared: Counter,
    pub on_worker: Counter,
    pub on_express: Counter,
    pub on_pool: Counter,
}

pub(crate) struct Metrics {
    pub answers: AnswerCounters,
    registry: Registry,
    requests: Family<RequestLabels, Counter>,
    latency: Family<Label, Histogram>,
    refusals: Family<Label, Counter>,
}

impl Metrics {
    pub fn new() -> Self {
        let mut registry = Registry::with_prefix(PREFIX);
        let requests = Family::default();
        registry.register("requests", "Requests answered", requests.clone());
        let latency: Family<_, _> = Family::new_with_constructor(|| Histogram::new(BUCKET_SECONDS));
        let help = "Time from a request's head to its reply's head";
        registry.register("request_duration_seconds", help, latency.clone());
        let refusals = Family::default();
        registry.register("refusals", "Problems sent, by their code", refusals.clone());

        let computations = Family::<Label, Counter>::default();
        let answers = AnswerCounters {
            on_worker: computations.get_or_create_owned(&[("place", "worker")]),
            on_express: computations.get_or_create_owned(&[("place", "express")]),
            on_pool: computations.get_or_create_owned(&[("place", "pool")]),
            ..AnswerCounters::default()
        };
        registry.register("computations", "Cache misses that were computed", computations);
        registry.register("cache_hits", "Answers from the cache", answers.cache_hits.clone());
        let help = "Requests that joined an equal one in flight";
        registry.register("shared_answers", help, answers.shared.clone());
        Self { answers, registry, requests, latency, refusals }
    }

    pub fn record(
        &self,
        route: &'static str,
        method: &Method,
        status: StatusCode,
        code: Option<FailureCode>,
        elapsed: Duration,
    ) {
        let known = ["GET", "POST", "HEAD", "OPTIONS"];
        let method = known.into_iter().find(|name| method == name).unwrap_or("other");
        let labels = RequestLabels { route, method, status: status.as_u16() };
        self.requests.get_or_create(&labels).inc();
        self.latency.get_or_create(&[("route", route)]).observe(elapsed.as_secs_f64());
        if let Some(FailureCode(code)) = code {
            self.refusals.get_or_create(&[("code", code)]).inc();
        }
    }

    /// The counters, and the levels that `service` is at now, as OpenMetrics text.
    pub fn render(&self, service: &Service) -> String {
        let (cache_bytes, cache_entries) = service.answers.cache_size();
        let (pool, bodies) = (service.pool.gate(), &service.body_memory);
        let mut levels = Registry::with_prefix(PREFIX);
        for (name, help, level) in [
            ("cache_bytes", "Weight of the reply cache", cache_bytes as usize),
            ("cache_entries", "Replies in the cache", cache_entries as usize),
            ("pool_running", "Costly jobs running", pool.in_use()),
            ("pool_queued", "Costly jobs waiting", pool.waiting()),
            ("body_memory_bytes", "Memory set aside for large bodies", bodies.in_use()),
            ("bodies_queued", "Large bodies waiting for memory", bodies.waiting()),
            ("reply_memory_bytes", "Memory held by large replies", service.reply_memory.in_use()),
        ] {
            levels.register(name, help, ConstGauge::new(level as i64));
        }
        let mut page = String::new();
        text::encode_registry(&mut page, &self.registry)
            .and_then(|()| text::encode(&mut page, &levels))
            .expect("writing to memory does not fail");
        page
    }
}
