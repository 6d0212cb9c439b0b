//! Stalled bodies and slow readers hold bounded memory, for a bounded time.

use std::time::Duration;

use crate::support::{Connection, NIM, Server, many_heaps, wait_until};

/// Sends `sent` bytes of a body of a million.
fn stalled(server: &Server, sent: usize) -> Connection {
    let mut connection = server.connect();
    connection.send_head("POST", "/v1/solve", &[("Content-Length", "1000000")]);
    connection.write(" ".repeat(sent)).unwrap();
    connection
}

/// Asks for more than the sockets' buffers hold, and reads only the head.
fn slow_reader(server: &Server, offset: u32) -> (Connection, crate::support::Response) {
    let mut connection = server.begin(&format!("/v1/moves?offset={offset}"), many_heaps(20_000));
    let head = connection.receive_head();
    assert_eq!(head.status, 200);
    (connection, head)
}

#[test]
fn a_stalled_body_times_out() {
    let server = Server::with(&["--read-timeout-ms", "1000"]);
    let mut chunked = server.connect();
    chunked.send_head("POST", "/v1/solve", &[("Transfer-Encoding", "chunked")]);
    for mut connection in [chunked, stalled(&server, 0), stalled(&server, 50_000)] {
        connection.receive().problem(408, "request_timeout");
        assert!(connection.closes());
    }
    assert_eq!(server.metric("body_memory_bytes"), 0);
}

#[test]
fn a_trickle_is_no_better_than_a_stall() {
    let server = Server::with(&["--read-timeout-ms", "1000"]);
    let mut connection = stalled(&server, 0);
    wait_until("the server hangs up", || {
        std::thread::sleep(Duration::from_millis(20));
        connection.write(" ").is_err()
    });
    assert_eq!(server.metric(r#"refusals_total{code="request_timeout"}"#), 1);
}

#[test]
fn large_bodies_queue_for_memory_while_small_ones_get_through() {
    let server = Server::with(&["--body-memory-bytes", "500000", "--queue-length", "1"]);
    let padded = NIM.to_owned() + &" ".repeat(40_000);
    let hog = stalled(&server, 50_000);
    server.wait_for("body_memory_bytes", 50_000);
    let mut queued = server.begin("/v1/solve", &padded);
    server.wait_for("bodies_queued", 1);

    server.post("/v1/solve", &padded).problem(503, "busy");
    server.post("/v1/solve", NIM).ok();
    drop(hog);
    queued.receive().ok();
    server.wait_for("body_memory_bytes", 0);
}

#[test]
fn stalled_uploads_are_charged_only_for_what_has_arrived() {
    let server = Server::start();
    let _stalled = [0; 60].map(|_| stalled(&server, 50_000));
    server.wait_for("body_memory_bytes", 60 * 50_000);
    server.post("/v1/solve", NIM.to_owned() + &" ".repeat(40_000)).ok();
}

#[test]
fn slow_readers_fill_only_the_reply_memory() {
    let server = Server::with(&["--reply-memory-bytes", "10000000"]);
    let readers = [slow_reader(&server, 0), slow_reader(&server, 0)];
    let one_reply: u64 = readers[0].1.header("content-length").unwrap().parse().unwrap();
    assert_eq!(server.metric("reply_memory_bytes"), one_reply, "an equal reply is charged once");

    server.post("/v1/moves?offset=1", many_heaps(20_000)).problem(503, "busy");
    server.post("/v1/solve", NIM).ok();
    drop(readers);
    server.wait_for("reply_memory_bytes", 0);
    server.post("/v1/moves?offset=1", many_heaps(20_000)).ok();
}

#[test]
fn a_client_that_pipelines_and_never_reads_is_made_to_wait() {
    let server = Server::start();
    let not_modified = "GET /v1/solve?game=21 HTTP/1.1\r\nHost: x\r\nIf-None-Match: *\r\n\r\n";
    let preflight = "OPTIONS / HTTP/1.1\r\nHost: x\r\nOrigin: http://x\r\n\
                     Access-Control-Request-Method: GET\r\n\r\n";
    for (request, status) in [(not_modified, 304), (preflight, 200)] {
        let mut connection = server.connect();
        connection.give_up_writing_after(Duration::from_millis(500));
        // Far more than the sockets' buffers hold.
        let blocked = (0..2000).any(|_| connection.write(request.repeat(1000)).is_err());
        assert!(blocked, "the server took every request");
        for _ in 0..3 {
            assert_eq!(connection.receive().status, status);
        }
    }
}

#[test]
fn a_stalled_reader_is_cut_off() {
    let server = Server::with(&["--write-timeout-ms", "1000"]);
    let (mut connection, head) = slow_reader(&server, 0);
    server.wait_for("reply_memory_bytes", 0);
    assert!(connection.receive_body(&head).is_err(), "a part must not look like the whole");
}
