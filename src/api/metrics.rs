//! Prometheus metrics. Every label's value comes from a fixed list, never from the client.

use std::time::Duration;

use actix_web::http::{Method, StatusCode};
use prometheus_client::encoding::{EncodeLabelSet, text};
use prometheus_client::metrics::counter::{ConstCounter, Counter};
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::ConstGauge;
use prometheus_client::metrics::histogram::Histogram;
use prometheus_client::registry::Registry;

use super::failure::FailureCode;

const PREFIX: &str = "nim_solver";
const BUCKET_SECONDS: [f64; 11] =
    [0.0001, 0.00025, 0.001, 0.0025, 0.01, 0.025, 0.1, 0.25, 1.0, 2.5, 10.0];

type Label = [(&'static str, &'static str); 1];

#[derive(Debug, Clone, PartialEq, Eq, Hash, EncodeLabelSet)]
struct RequestLabels {
    route: String,
    method: &'static str,
    status: u16,
}

/// Where replies came from.
#[derive(Debug, Clone, Default)]
pub(crate) struct ReplyCounters {
    pub cache_hits: Counter,
    pub shared: Counter,
    pub on_worker: Counter,
    pub on_express: Counter,
    pub on_pool: Counter,
}

pub(crate) struct Metrics {
    pub replies: ReplyCounters,
    registry: Registry,
    requests: Family<RequestLabels, Counter>,
    latency: Family<[(&'static str, String); 1], Histogram>,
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
        let replies = ReplyCounters {
            on_worker: computations.get_or_create_owned(&[("place", "worker")]),
            on_express: computations.get_or_create_owned(&[("place", "express")]),
            on_pool: computations.get_or_create_owned(&[("place", "pool")]),
            ..ReplyCounters::default()
        };
        registry.register("computations", "Cache misses that were computed", computations);
        registry.register("cache_hits", "Answers from the cache", replies.cache_hits.clone());
        let help = "Requests that joined an equal one in flight";
        registry.register("shared_answers", help, replies.shared.clone());
        Self { replies, registry, requests, latency, refusals }
    }

    pub fn record(
        &self,
        route: &str,
        method: &Method,
        status: StatusCode,
        code: Option<FailureCode>,
        elapsed: Duration,
    ) {
        let known = ["GET", "POST", "HEAD", "OPTIONS"];
        let method = known.into_iter().find(|name| method == name).unwrap_or("other");
        let labels = RequestLabels { route: route.into(), method, status: status.as_u16() };
        self.requests.get_or_create(&labels).inc();
        self.latency.get_or_create(&[("route", labels.route)]).observe(elapsed.as_secs_f64());
        if let Some(FailureCode(code)) = code {
            self.refusals.get_or_create(&[("code", code)]).inc();
        }
    }

    /// OpenMetrics text. Each of `gauges` is a name, a help text and a level.
    pub fn render(&self, billed_work: u64, gauges: &[(&str, &str, usize)]) -> String {
        let mut levels = Registry::with_prefix(PREFIX);
        levels.register("billed_work", "Units of work billed", ConstCounter::new(billed_work));
        for &(name, help, level) in gauges {
            levels.register(name, help, ConstGauge::new(level as i64));
        }
        let mut page = String::new();
        text::encode_registry(&mut page, &self.registry)
            .and_then(|()| text::encode(&mut page, &levels))
            .expect("writing to memory does not fail");
        page
    }
}
