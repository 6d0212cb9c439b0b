//! SIGTERM.

use crate::support::{Connection, NIM, Server, UNLIMITED_WORK, endless, wait_until};

#[test]
fn requests_in_flight_finish_and_idle_connections_do_not_delay_the_exit() {
    let mut server = Server::start();
    let mut idle = server.connect();
    idle.send_head("GET", "/healthz", &[]);
    idle.receive().ok();

    let body = " ".repeat(50_000) + r#"{"game":"grundys_game","heaps":[100000]}"#;
    let mut in_flight = server.connect();
    in_flight.send_head("POST", "/v1/solve", &[("Content-Length", &body.len().to_string())]);
    in_flight.write(&body[..50_000]).unwrap();
    wait_until("the body is being read", || server.metric("body_memory_bytes") > 0);

    server.send_sigterm();
    assert!(idle.closes());
    wait_until("it stops listening", || Connection::open(server.port).is_err());
    in_flight.write(&body[50_000..]).unwrap();
    in_flight.receive().ok();
    assert!(server.exit_status().success());
}

#[test]
fn work_that_outlasts_the_grace_gets_a_503() {
    let mut server =
        Server::with(&[&UNLIMITED_WORK[..], &["--shutdown-grace-ms", "1100"]].concat());
    let mut late = server.begin("/v1/solve", endless(1));
    let mut stalled = server.connect();
    stalled.send_head("POST", "/v1/solve", &[("Content-Length", "1000")]);
    stalled.write(NIM).unwrap();
    server.wait_for("pool_running", 1);

    server.send_sigterm();
    late.receive().problem(503, "busy");
    assert!(server.exit_status().success());
}
