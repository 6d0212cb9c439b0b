//! The meter that estimates a request's memory, and the backstop that measures the service's.

use serde_json::{Value, json};

use crate::support::{NIM, Server, UNLIMITED_WORK, endless};

/// A sum whose parts each hold a graph of about 4 MiB.
fn sum_of_graphs(parts: u64) -> String {
    let rules = "(h[0], (h[1] + 1) % 500) + (0,) * 1000";
    let part = |i| json!({"game": "custom", "state": "h", "rules": rules, "heaps": [[i, 0]]});
    json!({"game": "sum", "parts": Value::from_iter((0..parts).map(part))}).to_string()
}

#[test]
fn the_parts_of_a_sum_share_one_meter() {
    let server = Server::start();
    assert_eq!(server.post("/v1/solve?limit=0", sum_of_graphs(3)).ok()["outcome"], "D");
    let refusal = server.post("/v1/solve", sum_of_graphs(60)).problem(422, "limit_exceeded");
    assert_eq!(refusal["limit"], "request_bytes");
}

#[test]
fn with_the_estimates_off_the_largest_request_is_stopped_and_small_ones_go_on() {
    let flags = ["--request-bytes", "1000000000000", "--memory-bytes", "200000000"];
    let server = Server::with(&[&UNLIMITED_WORK[..], &flags].concat());
    let _small = server.begin("/v1/solve", endless(1));
    server.wait_for("pool_running", 1);
    for route in ["/v1/solve", "/v1/batch"] {
        let refusal = server.post(route, sum_of_graphs(200)).problem(503, "busy");
        assert_eq!(refusal["limit"], "memory_bytes");
    }
    server.wait_for("pool_running", 1);
    assert_eq!(server.metric(r#"refusals_total{code="busy"}"#), 2);
    server.post("/v1/solve", NIM).ok();
    assert_eq!(server.post("/v1/solve?limit=0", sum_of_graphs(1)).ok()["outcome"], "D");
}
