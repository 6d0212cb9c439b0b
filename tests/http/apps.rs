//! What the routes and parameters for apps add on the wire. `tests/games` checks their answers.

use serde_json::json;

use crate::support::{NIM, Server};

const LOST_TOTALS: &str =
    r#"{"position":{"game":"21","total":{"min":10,"max":17}},"where":{"outcome":"P"}}"#;

#[test]
fn text_is_the_command_lines_on_every_route() {
    let server = Server::start();
    let play = format!(r#"{{"position":{NIM},"move":{{"heap":0,"take":1}}}}"#);
    let review = format!(r#"{{"position":{NIM},"moves":[{{"heap":0,"take":1}}]}}"#);
    for (route, body, line) in [
        ("solve", NIM, "Best move      Take 2 from heap 1, leaving 3."),
        ("batch", &format!("[{NIM}]"), "Grundy value   6"),
        ("moves", NIM, "  wins   Take 2 from heap 2, leaving 2. Grundy value 0."),
        ("line", NIM, "Winner  Take 2 from heap 1, leaving 3."),
        ("play", &play, "Take 1 from heap 1, leaving 4. That loses."),
        ("review", &review, "     That threw a win away. Better: Take 2 from heap 1, leaving 3."),
        ("positions", LOST_TOTALS, "2 positions match."),
    ] {
        // The second reply comes from the cache.
        for _ in 0..3 {
            let response = server.post(&format!("/v1/{route}?format=text&count_from=1"), body);
            assert_eq!(response.header("content-type"), Some("text/plain; charset=utf-8"));
            assert!(response.text().lines().any(|shown| shown == line), "{}", response.text());
        }
    }
    let quotient = server.get("/v1/quotient?game=octal&code=0.123&format=text");
    assert!(quotient.status == 200 && !quotient.text().starts_with('{'), "{}", quotient.text());
    let linked = server.get("/v1/solve?game=nim&heaps=5,4,3,4&format=text");
    assert_eq!(linked.text(), server.post("/v1/solve?format=text", NIM).text());
    assert_eq!(linked.header("content-type"), Some("text/plain; charset=utf-8"));
    server.post("/v1/solve?format=text", "{").problem(400, "malformed_json");
}

#[test]
fn csv_has_numbers_and_fixed_words() {
    let server = Server::start();
    let response = server.post("/v1/positions?format=csv", LOST_TOTALS);
    assert_eq!(response.header("content-type"), Some("text/csv; charset=utf-8"));
    assert_eq!(
        response.text(),
        "range_1,outcome,grundy,winning_move_count,remoteness\n12,P,0,0,5\n16,P,0,0,3\n"
    );
    assert_eq!(
        server.get("/v1/sequence?game=kayles&from=3&count=2&format=csv").text(),
        "heap,value\n3,3\n4,1\n"
    );
    server.get("/v1/quotient?game=kayles&format=csv").problem(400, "invalid_query");
    for route in ["solve", "batch"] {
        server.post(&format!("/v1/{route}?format=csv"), NIM).problem(400, "invalid_query");
    }
}

#[test]
fn a_table_has_every_row_or_is_refused() {
    let server = Server::with(&["--request-work", "100000000"]);
    let totals =
        |max: u64| json!({"game": "21", "target": 20_000, "total": {"min": 1, "max": max}});
    let table = |query: &str, body| server.post(&format!("/v1/positions?format=csv&{query}"), body);
    let up_to = |max| json!({"position": totals(max)}).to_string();
    let draws = |test| json!({"position": totals(20_000), "where": test, "seed": "a"}).to_string();
    for (query, body, rows) in [
        ("", up_to(900), 900),
        ("", up_to(10_000), 10_000),
        ("offset=10000", up_to(10_002), 2),
        ("limit=7", up_to(10_001), 7),
        ("", draws(json!({})), 100),
    ] {
        assert_eq!(table(query, body).text().lines().count(), 1 + rows, "{query}");
    }
    let rare = json!({"game": "nim", "heaps": [{"min": 2, "max": 999}, {"min": 2, "max": 999}]});
    let rare = json!({"position": rare, "where": {"outcome": "P"}, "seed": "a"}).to_string();
    let wide = json!({"min": 1_u64 << 60, "max": (1_u64 << 60) + 1});
    let wide = json!({"position": {"game": "nim", "heaps": vec![wide; 50]}, "seed": "a"});
    for (response, limit) in [
        (table("", up_to(10_001)), "page_entries"),
        (table("limit=900", rare), "request_work"),
        (
            Server::start().post("/v1/positions?format=csv&limit=10000", wide.to_string()),
            "page_bytes",
        ),
    ] {
        assert_eq!(response.problem(422, "limit_exceeded")["limit"], limit);
    }
}

#[test]
fn refusals_count_from_where_the_request_does() {
    let server = Server::start();
    let row = |blue, red| json!({"game": "northcott", "rows": [{"blue": blue, "red": red}]});
    let sum = json!({"game": "sum", "parts": [{"game": "21"}]});
    let play = json!({"position": sum, "move": {"part": 1, "move": {"add": 1}}});
    for (route, body, sentences) in [
        ("solve", row(0, 8), ["Column 8 is off", "Column 9 is off"]),
        ("batch", json!([row(0, 8)]), ["the last is 7", "the last is 8"]),
        ("positions", json!({"position": row(3, 3)}), ["on column 3", "on column 4"]),
        ("play", play, ["no part 1: the only one is part 0", "no part 2: the only one is part 1"]),
    ] {
        for (first, sentence) in sentences.into_iter().enumerate() {
            let response =
                server.post(&format!("/v1/{route}?count_from={first}"), body.to_string());
            assert!(response.text().contains(sentence), "{}", response.text());
        }
    }
}

#[test]
fn the_new_parameters_have_bounds() {
    let server = Server::start();
    for query in ["skill=1.1", "skill=-0.1", "skill=NaN", "skill=", "count_from=2", "format=xml"] {
        server.post(&format!("/v1/solve?{query}"), NIM).problem(400, "invalid_query");
    }
    let analysis = server.post("/v1/solve?skill=1&seed=x", NIM).ok();
    assert_eq!(analysis["chosen_move"], analysis["best_move"]);
    assert!(server.post("/v1/solve", NIM).ok().get("chosen_move").is_none());
    let over = server.post("/v1/solve?skill=0.5", r#"{"game":"nim","heaps":[]}"#).ok();
    assert!(over.get("chosen_move").unwrap().is_null());
}
