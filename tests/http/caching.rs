//! The reply cache, equal requests in flight, and `ETag`.

use crate::support::{NIM, Server, UNLIMITED_WORK, endless};

const COSTLY: &str = r#"{"game":"grundys_game","heaps":[100000]}"#;

#[test]
fn requests_that_mean_the_same_share_an_entry() {
    let server = Server::start();
    let first = server.post("/v1/solve", NIM);
    assert_eq!(first.header("x-cache"), Some("miss"));
    for again in [
        server.post("/v1/solve?limit=100", r#"{"Heaps":["5",4,3,4],"game":"NIM","play":"misere"}"#),
        server.get("/v1/solve?game=nim&heaps=5,4,3,4"),
    ] {
        assert_eq!(again.header("x-cache"), Some("hit"));
        assert_eq!(again.body, first.body);
    }
}

#[test]
fn requests_that_differ_do_not() {
    let server = Server::start();
    for target in [
        "solve",
        "moves",
        "line",
        "solve?limit=1",
        "solve?offset=1",
        "solve?positions=false",
        "solve?explain=true",
        "solve?big=number",
    ] {
        let response = server.post(&format!("/v1/{target}"), NIM);
        assert_eq!((response.status, response.header("x-cache")), (200, Some("miss")), "{target}");
        for _ in 0..2 {
            let again = server.post(&format!("/v1/{target}"), NIM);
            assert_eq!((again.text(), again.header("x-cache")), (response.text(), Some("hit")));
        }
    }
}

#[test]
fn no_cache_changes_a_body() {
    let cached = Server::start();
    let uncached = Server::with(&["--reply-cache-bytes", "0", "--table-cache-bytes", "0"]);
    for position in cached.examples().iter().map(ToString::to_string).chain([COSTLY.into()]) {
        let expected = uncached.post("/v1/solve", &position).ok();
        for _ in 0..2 {
            assert_eq!(cached.post("/v1/solve", &position).ok(), expected);
        }
    }
}

#[test]
fn a_costly_refusal_is_remembered() {
    let server = Server::with(&["--table-work", "50000000"]);
    for lookup in ["miss", "hit"] {
        let response = server.post("/v1/solve", endless(1));
        response.problem(422, "limit_exceeded");
        assert_eq!(response.header("x-cache"), Some(lookup));
    }
}

#[test]
fn equal_requests_in_flight_are_computed_once() {
    let server = Server::with(&[&UNLIMITED_WORK[..], &["--pool-threads", "1"]].concat());
    let blocker = server.begin("/v1/solve", endless(1));
    server.wait_for("pool_running", 1);
    let too_long_for_express = r#"{"game":"grundys_game","heaps":[1000000]}"#;
    let mut clients: Vec<_> =
        (0..64).map(|_| server.begin("/v1/solve", too_long_for_express)).collect();
    server.wait_for("shared_answers_total", 63);
    assert_eq!(server.metric("pool_queued"), 1);
    drop(blocker);

    let replies: Vec<_> = clients.iter_mut().map(|client| client.receive()).collect();
    assert!(replies.iter().all(|reply| reply.status == 200 && reply.body == replies[0].body));
    assert_eq!(server.metric(r#"computations_total{place="pool"}"#), 2, "one is the blocker");
}

#[test]
fn a_link_has_an_etag_that_any_replica_honours() {
    let (server, replica) = (Server::start(), Server::start());
    for link in ["/v1/solve?game=nim&heaps=3,4,5", "/v1/sequence?game=kayles"] {
        let response = server.get(link);
        assert_eq!(response.header("cache-control"), Some("public, max-age=3600"));
        let tag = response.header("etag").unwrap();
        for known in [tag, &format!("W/{tag}"), &format!("\"other\", {tag}"), "*"] {
            let again = replica.request("GET", link, &[("If-None-Match", known)], "");
            assert_eq!((again.status, again.body.len()), (304, 0), "{known}");
            assert_eq!(again.header("etag"), Some(tag));
            assert_eq!(again.header("cache-control"), response.header("cache-control"));
        }
        let other = format!("{link}&play=normal&big=string").replace("kayles", "nim");
        replica.request("GET", &other, &[("If-None-Match", tag)], "").ok();
    }
}

#[test]
fn a_post_or_an_error_is_never_a_304() {
    let server = Server::start();
    let any = [("If-None-Match", "*")];
    server.request("POST", "/v1/solve", &any, NIM).ok();
    let refused = server.request("GET", "/v1/solve?game=nim&heaps=1&limit=x", &any, "");
    refused.problem(400, "invalid_query");
    assert_eq!(refused.header("cache-control"), None);
}
