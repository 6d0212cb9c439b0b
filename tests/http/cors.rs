//! Calls from web pages.

use crate::support::{NIM, Response, Server, command};

const APP: &str = "https://app.example";

fn preflight(server: &Server, origin: &str) -> Response {
    let headers = [
        ("Origin", origin),
        ("Access-Control-Request-Method", "POST"),
        ("Access-Control-Request-Headers", "content-type"),
    ];
    server.request("OPTIONS", "/v1/solve", &headers, "")
}

fn allowed_origin(response: &Response) -> Option<&str> {
    response.header("access-control-allow-origin")
}

#[test]
fn any_page_may_read_answers_errors_and_headers_by_default() {
    let server = Server::start();
    let asked = preflight(&server, APP);
    assert_eq!((asked.status, allowed_origin(&asked)), (200, Some("*")));
    let allowed = asked.header("access-control-allow-headers").unwrap();
    for name in ["content-type", "content-encoding", "if-none-match", "x-request-id"] {
        assert!(allowed.contains(name), "{allowed}");
    }
    for (path, body) in [("/v1/solve", NIM), ("/v1/solve", "{"), ("/missing", "")] {
        let response = server.request("POST", path, &[("Origin", APP)], body);
        assert_eq!(allowed_origin(&response), Some("*"));
        let exposed = response.header("access-control-expose-headers").unwrap();
        for name in ["x-cache", "etag", "x-request-id", "retry-after"] {
            assert!(exposed.contains(name), "{exposed}");
        }
    }
}

#[test]
fn a_page_may_send_the_headers_of_tracing_libraries() {
    let headers = [
        ("Origin", APP),
        ("Access-Control-Request-Method", "POST"),
        ("Access-Control-Request-Headers", "baggage,sentry-trace,traceparent,tracestate"),
    ];
    assert_eq!(Server::start().request("OPTIONS", "/v1/solve", &headers, "").status, 200);
}

#[test]
fn a_preflights_list_of_headers_is_never_echoed() {
    let long = "x".repeat(4500);
    let headers = [
        ("Origin", APP),
        ("Access-Control-Request-Method", "POST"),
        ("Access-Control-Request-Headers", &long),
    ];
    let response = Server::start().request("OPTIONS", "/v1/solve", &headers, "");
    let problem = response.problem(403, "cors_refused");
    assert!(problem["detail"].as_str().unwrap().contains("`content-type`"), "{problem}");
    assert_eq!(response.header("access-control-allow-headers"), None);
}

#[test]
fn a_list_admits_its_origins_only() {
    let server = Server::with(&["--cors-origins", "http://localhost:3000, https://App.example/"]);
    assert_eq!(allowed_origin(&preflight(&server, APP)), Some(APP));
    preflight(&server, "https://other.example").problem(403, "cors_refused");
    let other = server.request("POST", "/v1/solve", &[("Origin", "https://other.example")], NIM);
    assert_eq!(allowed_origin(&other), None);
    assert!(other.header("vary").unwrap().contains("Origin"));
}

#[test]
fn a_default_port_may_be_written_out() {
    let server =
        Server::with(&["--cors-origins", "https://app.example:443,http://b:80,http://c:443"]);
    for origin in [APP, "http://b", "http://c:443"] {
        assert_eq!(allowed_origin(&preflight(&server, origin)), Some(origin));
    }
}

#[test]
fn none_still_serves_the_playground_its_own_requests() {
    let empty = Server::of(command().env("NIM_SOLVER_CORS_ORIGINS", ""));
    preflight(&empty, APP).problem(403, "cors_refused");
    let server = Server::with(&["--cors-origins", "none"]);
    preflight(&server, APP).problem(403, "cors_refused");
    let own = server.request("POST", "/v1/solve", &[("Origin", "http://localhost")], NIM);
    assert_eq!((own.status, allowed_origin(&own)), (200, None));
}
