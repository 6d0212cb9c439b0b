//! `/v1/strategy` on the wire. `tests/games` checks its answers.

use serde_json::json;

use crate::support::Server;

const TAKE_ONE_OR_TWO: &str = r#"{"game":"custom","rules":"n - 1; n - 2","heaps":[5]}"#;

fn with_claim(claim: &str) -> String {
    format!(r#"{{"position":{TAKE_ONE_OR_TWO},"claim":{}}}"#, json!(claim))
}

#[test]
fn the_position_may_stand_beside_the_claim_or_be_a_form() {
    let server = Server::start();
    let expected = server.post("/v1/strategy", with_claim("n % 3 == 0")).ok();
    assert_eq!(expected["claim"]["holds"], true);
    for body in [
        TAKE_ONE_OR_TWO.replace('}', r#","Claim":"n % 3 == 0"}"#),
        "game=custom&rules=n-1%3Bn-2&heaps=5&claim=n+%25+3+%3D%3D+0".to_owned(),
        with_claim("\r\n  n % 3 == 0  # as I believe\r\n"),
    ] {
        assert_eq!(server.post("/v1/strategy", &body).ok(), expected, "{body}");
    }
    for body in [TAKE_ONE_OR_TWO.to_owned(), with_claim(" ")] {
        let reply = server.post("/v1/strategy", body).ok();
        assert_eq!((reply.get("claim"), &reply["lost"]), (None, &expected["lost"]));
    }
}

#[test]
fn a_large_counterexample_is_a_string_unless_asked_otherwise() {
    let (server, body) = (Server::start(), with_claim("n % 3 == 0 or n == 10**18"));
    let counterexample = |path| server.post(path, &body).ok()["claim"]["counterexample"].take();
    assert_eq!(counterexample("/v1/strategy"), "1000000000000000000");
    assert_eq!(counterexample("/v1/strategy?big=number"), 10u64.pow(18));
    let text = server.post("/v1/strategy?format=text", &body);
    assert!(text.text().contains("\nLost when      n % 3 == 0\n"), "{}", text.text());
}

#[test]
fn a_refusal_points_at_what_is_wrong() {
    let server = Server::start();
    let misspelt = TAKE_ONE_OR_TWO.replace("n - 2", "m - 2");
    for (body, code, pointer) in [
        (with_claim("n % 3 = 0"), "invalid_position", "/claim"),
        (with_claim("n % 3"), "invalid_position", "/claim"),
        (with_claim("x % 3 == 0"), "invalid_position", "/claim"),
        (with_claim("n[0] == 0"), "invalid_position", "/claim"),
        (with_claim("n == k for k in (0, 3)"), "invalid_position", "/claim"),
        (with_claim(&"n + ".repeat(1_001)), "limit_exceeded", "/claim"),
        (format!(r#"{{"position":{misspelt}}}"#), "invalid_position", "/position/rules"),
        (misspelt, "invalid_position", "/rules"),
        (r#"{"claim":"n == 0"}"#.into(), "invalid_position", "/position"),
        (
            r#"{"position":{"game":"grundys_game","heaps":[5]}}"#.into(),
            "unsupported",
            "/position/game",
        ),
    ] {
        let response = server.post("/v1/strategy", &body);
        response.problem(422, code);
        assert_eq!(response.json()["pointer"], pointer, "{body}");
        assert!(!response.text().contains("`valid`"), "{}", response.text());
    }
    for query in ["limit=1", "format=csv"] {
        server
            .post(&format!("/v1/strategy?{query}"), TAKE_ONE_OR_TWO)
            .problem(400, "invalid_query");
    }
}
