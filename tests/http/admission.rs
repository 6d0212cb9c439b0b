//! Costly work is bounded, and cheap work does not wait for it.

use crate::support::{NIM, Server, UNLIMITED_WORK, endless};

fn server(flags: &[&str]) -> Server {
    Server::with(&[&UNLIMITED_WORK[..], &["--pool-threads", "1"], flags].concat())
}

#[test]
fn a_full_queue_gives_busy_while_small_requests_get_through() {
    let server = server(&["--queue-length", "2"]);
    let _admitted = [1, 2, 4].map(|variant| server.begin("/v1/solve", endless(variant)));
    server.wait_for("pool_running", 1);
    server.wait_for("pool_queued", 2);

    server.post("/v1/solve", endless(3)).problem(503, "busy");
    server.post("/v1/batch", endless(3)).problem(503, "busy");
    assert_eq!(server.metric(r#"refusals_total{code="busy"}"#), 2);
    for example in &server.examples()[..3] {
        server.post("/v1/solve", example.to_string()).ok();
    }
    server.post("/v1/batch", format!("[{NIM}]")).ok();
    server.get("/healthz").ok();
}

#[test]
fn work_stops_and_leaves_the_queue_when_its_client_hangs_up() {
    let server = server(&[]);
    for route in ["/v1/solve", "/v1/batch"] {
        let running = server.begin(route, endless(1));
        server.wait_for("pool_running", 1);
        let queued = server.begin(route, endless(2));
        server.wait_for("pool_queued", 1);
        drop(queued);
        server.wait_for("pool_queued", 0);
        drop(running);
        server.wait_for("pool_running", 0);
    }
}

#[test]
fn the_deadline_ends_work_and_waiting_alike() {
    let server = server(&["--deadline-ms", "300"]);
    for mut client in [1, 2, 3].map(|variant| server.begin("/v1/solve", endless(variant))) {
        client.receive().problem(503, "deadline_exceeded");
    }
    server.wait_for("pool_running", 0);
    assert_eq!(server.metric("cache_entries"), 0);
}
