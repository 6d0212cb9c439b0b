//! Every error is a problem that names its cause.

use crate::support::{NIM, Server, many_heaps};

#[test]
fn malformed_json_has_a_line_and_column() {
    let server = Server::start();
    let problem = server.post("/v1/solve", "{\"game\":\n  nim}").problem(400, "malformed_json");
    assert_eq!((problem["line"].as_u64(), problem["column"].as_u64()), (Some(2), Some(4)));
    for body in ["", &format!("{NIM} x"), "nim 3 4 5"] {
        server.post("/v1/solve", body).problem(400, "malformed_json");
    }
}

#[test]
fn a_bad_query_is_refused_on_every_route() {
    let server = Server::start();
    for query in ["limit=10001", "limit=-1", "limit=1&limit=2", "limt=5", "big=yes", "positions=2"]
    {
        for route in ["solve", "moves", "line", "batch"] {
            server.post(&format!("/v1/{route}?{query}"), NIM).problem(400, "invalid_query");
        }
    }
    server.get("/v1/sequence?game=kayles&count=x").problem(400, "invalid_query");
}

#[test]
fn an_unknown_path_is_a_404_with_a_guess() {
    let server = Server::start();
    for path in ["/solve", "/v1/solv", "/V1/Solve"] {
        let problem = server.post(path, NIM).problem(404, "not_found");
        assert!(problem["detail"].as_str().unwrap().contains("/v1/solve?"), "{problem}");
    }
    for path in ["/nothing/like/it", "/docs/none.js", "/assets/", "/assets/../Cargo.toml"] {
        server.get(path).problem(404, "not_found");
    }
}

#[test]
fn a_wrong_method_is_a_405_with_allow() {
    let server = Server::start();
    for (method, path, allowed) in [
        ("PUT", "/v1/solve", "GET, HEAD, POST"),
        ("GET", "/v1/moves", "POST"),
        ("OPTIONS", "/v1/batch", "POST"),
        ("POST", "/v1/sequence", "GET, HEAD"),
        ("BREW", "/", "GET, HEAD"),
    ] {
        let response = server.request(method, path, &[], "");
        response.problem(405, "method_not_allowed");
        assert_eq!(response.header("allow"), Some(allowed));
    }
}

#[test]
fn a_body_may_have_8_mib_and_no_more() {
    let server = Server::start();
    let padded = |length: usize| NIM.to_owned() + &" ".repeat(length - NIM.len());
    server.post("/v1/solve", padded(8 << 20)).ok();

    let mut connection = server.connect();
    connection.send_head("POST", "/v1/solve", &[("Content-Length", "8388609")]);
    assert_eq!(connection.receive().problem(413, "body_too_large")["limit"], "body_bytes");
}

#[test]
fn a_chunked_body_is_cut_off_at_the_limit() {
    for limit in [100, 100_000] {
        let server = Server::with(&["--body-bytes", &limit.to_string()]);
        let mut connection = server.connect();
        connection.send_head("POST", "/v1/solve", &[("Transfer-Encoding", "chunked")]);
        connection.write(format!("{:x}\r\n{}\r\n", limit + 1, " ".repeat(limit + 1))).unwrap();
        connection.receive().problem(413, "body_too_large");
        assert!(connection.closes());
    }
}

#[test]
fn each_kind_of_refusal_has_its_code() {
    let server = Server::start();
    server.post("/v1/solve", r#"["nim",[1,2]]"#).problem(422, "invalid_position");
    let play = format!(r#"{{"position":{NIM},"move":{{"heap":0,"take":6}}}}"#);
    server.post("/v1/play", play).problem(422, "illegal_move");
    let sum = r#"{"game":"sum","parts":[{"game":"northcott","rows":[{"blue":0,"red":5}]}]}"#;
    server.post("/v1/solve", sum).problem(422, "unsupported");

    let problem = server.post("/v1/solve", many_heaps(500_001)).problem(422, "limit_exceeded");
    let limit = problem["limit"].as_str().unwrap();
    assert!(problem["detail"].as_str().unwrap().contains(limit));
    assert!(server.get("/v1/games").text().contains(&format!(r#""name":"{limit}""#)));
}
