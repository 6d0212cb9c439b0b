//! Pipelining, and what particular HTTP clients do.

use crate::support::{NIM, Server, UNLIMITED_WORK, endless, many_heaps};

#[test]
fn pipelined_requests_of_every_kind_are_answered_in_order() {
    let server = Server::start();
    let (large, half) = (many_heaps(10_000), NIM.len() / 2);
    let post = "POST /v1/solve?limit=0 HTTP/1.1\r\nHost: x\r\n";
    let sized = |body: &str| format!("{post}Content-Length: {}\r\n\r\n{body}", body.len());
    let (start, end) = NIM.split_at(half);
    let chunks = format!("{half:x}\r\n{start}\r\n{:x}\r\n{end}\r\n0\r\n\r\n", end.len());
    let solved = |body: &str| server.post("/v1/solve?limit=0", body).body;
    let exchanges = [
        (sized(r#"{"game":"kayles","heaps":[99999]}"#), None),
        ("HEAD /v1/games HTTP/1.1\r\nHost: x\r\n\r\n".into(), Some(Vec::new())),
        (format!("{post}Transfer-Encoding: chunked\r\n\r\n{chunks}"), Some(solved(NIM))),
        ("\r\nGET /healthz HTTP/1.1\nHost: x\n\n".into(), Some(server.get("/healthz").body)),
        (sized(&large), Some(solved(&large))),
        ("HEAD / HTTP/1.1\r\nHost: x\r\n\r\n".into(), Some(Vec::new())),
    ];
    let all: String = exchanges.iter().map(|(request, _)| request.as_str()).collect();
    for piece_length in [all.len(), 1000, 7] {
        let mut connection = server.connect();
        for piece in all.as_bytes().chunks(piece_length) {
            connection.write(piece).unwrap();
        }
        for (request, expected) in &exchanges {
            let is_head = request.starts_with("HEAD");
            let reply = if is_head { connection.receive_head() } else { connection.receive() };
            assert_eq!(reply.status, 200);
            assert!(expected.as_ref().is_none_or(|body| *body == reply.body), "{request:.40}");
        }
    }
}

#[test]
fn a_request_that_is_not_http_is_refused_after_those_before_it() {
    let server = Server::start();
    let huge_head = format!("GET / HTTP/1.1\r\nCookie: {}\r\n\r\n", "x".repeat(300_000));
    for (bad, status) in [("what is this\r\n\r\n", 400), (&huge_head, 431)] {
        let mut connection = server.connect();
        connection.write(format!("GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n{bad}")).unwrap();
        connection.receive().ok();
        assert_eq!(connection.receive().status, status);
        assert!(connection.closes());
    }
}

#[test]
fn a_later_head_that_stalls_times_out_like_the_first() {
    let server = Server::with(&["--read-timeout-ms", "2000"]);
    let mut connection = server.connect();
    connection.write("GET /healthz HTTP/1.1\r\nHost: x\r\n\r\nGET /hea").unwrap();
    connection.receive().ok();
    assert_eq!(connection.receive().status, 408);
}

#[test]
fn an_idle_connection_is_closed_after_the_time_that_is_set() {
    let [mut brief, mut lasting] = ["1000", "600000"].map(|time| {
        let server = Server::with(&["--keep-alive-ms", time]);
        let mut connection = server.begin("/v1/solve", NIM);
        connection.receive().ok();
        (server, connection)
    });
    assert!(brief.1.closes());
    // This outlasts the HTTP library's own default.
    std::thread::sleep(std::time::Duration::from_secs(5));
    lasting.1.send("POST", "/v1/solve", &[], NIM.as_bytes());
    lasting.1.receive().ok();
}

#[test]
fn an_offer_to_upgrade_is_ignored_and_the_connection_stays_open() {
    let server = Server::start();
    let mut connection = server.connect();
    for (protocol, body) in [("h2c", NIM), ("websocket", ""), ("h2c", NIM)] {
        let offer = [("Connection", "Upgrade, HTTP2-Settings"), ("Upgrade", protocol)];
        connection.send("POST", "/v1/batch", &offer, body.as_bytes());
        let reply = connection.receive();
        assert_eq!((reply.status, reply.header("connection")), (200, None));
    }
}

#[test]
fn an_http_1_0_batch_is_not_chunked() {
    let (server, body) = (Server::start(), format!("{NIM}\n").repeat(500));
    let mut connection = server.connect();
    let head = format!("Connection: keep-alive\r\nContent-Length: {}", body.len());
    connection.write(format!("POST /v1/batch HTTP/1.0\r\n{head}\r\n\r\n{body}")).unwrap();
    assert_eq!(connection.receive_head().header("transfer-encoding"), None);
    assert!(connection.read_to_end() == server.post("/v1/batch", body).body);
}

#[test]
fn a_client_that_has_closed_its_sending_half_gets_its_whole_reply() {
    let server = Server::with(&[&UNLIMITED_WORK[..], &["--deadline-ms", "300"]].concat());
    let mut slow = server.begin("/v1/solve", endless(1));
    slow.stop_sending();
    slow.receive().problem(503, "deadline_exceeded");
    assert!(slow.closes());

    let (server, body) = (Server::start(), format!("{NIM}\n").repeat(5000));
    let mut batch = server.begin("/v1/batch", &body);
    batch.stop_sending();
    assert!(batch.receive().body == server.post("/v1/batch", body).body);
}

#[test]
fn an_upload_past_the_limit_can_finish_and_then_read_its_413() {
    let server = Server::with(&["--body-bytes", "100000"]);
    let megabyte = " ".repeat(1 << 20);
    for (header, piece) in [
        (("Content-Length", "41943040"), megabyte.clone()),
        (("Transfer-Encoding", "chunked"), format!("100000\r\n{megabyte}\r\n")),
    ] {
        let mut connection = server.connect();
        connection.send_head("POST", "/v1/solve", &[header]);
        for _ in 0..40 {
            connection.write(&piece).unwrap();
            std::thread::sleep(std::time::Duration::from_millis(40));
        }
        let refusal = connection.receive();
        refusal.problem(413, "body_too_large");
        assert_eq!(refusal.header("connection"), Some("close"));
    }
}
