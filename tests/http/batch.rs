//! `/v1/batch`.

use serde_json::{Value, json};

use crate::support::{NIM, Response, Server, UNLIMITED_WORK, endless, gunzip, gzip, wait_until};

fn positions(count: u64) -> Vec<Value> {
    (0..count).map(|n| json!({"game": "nim", "play": "misere", "heaps": [n, n % 7, 3]})).collect()
}

fn lines(response: &Response) -> Vec<Value> {
    assert_eq!(
        response.header("content-type"),
        Some("application/x-ndjson"),
        "{}",
        response.text()
    );
    response.text().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn twenty_thousand_come_back_in_order_and_in_the_same_format() {
    let (server, sent) = (Server::start(), positions(20_000));
    let array = server.post("/v1/batch?limit=0", json!(sent).to_string()).ok();
    let answers = array.as_array().unwrap();
    assert!(answers.iter().map(|answer| &answer["position"]).eq(&sent));
    assert_eq!(answers[777], server.post("/v1/solve?limit=0", sent[777].to_string()).ok());

    let json_lines: String = sent.iter().map(|position| format!("{position}\r\n\n")).collect();
    assert!(&lines(&server.post("/v1/batch?limit=0", json_lines)) == answers);
}

#[test]
fn a_bad_item_spoils_nothing_else() {
    let server = Server::start();
    let good = server.post("/v1/solve", NIM).ok();
    let replies = lines(&server.post("/v1/batch", format!("{{oops\n{NIM}\n{{\"game\":7}}\n{NIM}")));
    assert_eq!(replies[0]["error"]["code"], "malformed_json");
    assert_eq!(replies[2]["error"]["code"], "invalid_position");
    assert_eq!((replies.len(), &replies[1], &replies[3]), (4, &good, &good));

    let replies = server.post("/v1/batch", format!("[null,{NIM}]")).ok();
    assert_eq!((&replies[0]["error"]["status"], &replies[1]), (&json!(422), &good));
}

#[test]
fn an_empty_array_is_answered_and_a_broken_one_refused() {
    let server = Server::start();
    assert_eq!(server.post("/v1/batch", "[]").ok(), json!([]));
    server.post("/v1/batch", format!("[{NIM},")).problem(400, "malformed_json");
}

#[test]
fn the_items_share_one_work_budget() {
    let server = Server::with(&["--request-work", "1000000"]);
    let body = json!(positions(5000)).to_string();
    let response = server.post("/v1/batch", &body);
    let replies = response.ok();
    assert_eq!(replies[0]["outcome"], "N");
    assert_eq!(replies[4999]["error"]["limit"], "request_work");
    assert!(server.post("/v1/batch", &body).body == response.body, "a warm cache changes nothing");
}

#[test]
fn items_past_the_deadline_get_problems_in_their_places() {
    let server = Server::with(&[&UNLIMITED_WORK[..], &["--deadline-ms", "3000"]].concat());
    let body = format!("{NIM}\n").repeat(500) + &endless(1) + "\n" + NIM;
    let replies = lines(&server.post("/v1/batch", body));
    assert_eq!((replies.len(), &replies[0]["outcome"]), (502, &json!("N")));
    for late in &replies[500..] {
        assert_eq!(late["error"]["code"], "deadline_exceeded");
    }
}

#[test]
fn a_slow_reader_holds_no_thread_and_little_of_the_reply() {
    let server = Server::with(&["--pool-threads", "1"]);
    let mut reader = server.begin("/v1/batch?explain=true", json!(positions(20_000)).to_string());
    let head = reader.receive_head();
    server.post("/v1/solve", r#"{"game":"grundys_game","heaps":[100000]}"#).ok();
    wait_until("the pool is idle", || server.metric("pool_running") == 0);
    assert!((1..1 << 20).contains(&server.metric("reply_memory_bytes")));

    assert!(reader.receive_body(&head).unwrap().len() > 10 << 20);
    server.wait_for("reply_memory_bytes", 0);
    server.wait_for("body_memory_bytes", 0);
}

#[test]
fn it_takes_and_gives_gzip() {
    let (server, body) = (Server::start(), json!(positions(2000)).to_string());
    let headers = [("Content-Encoding", "gzip"), ("Accept-Encoding", "gzip")];
    let response = server.request("POST", "/v1/batch", &headers, gzip(&body));
    assert_eq!(response.header("content-encoding"), Some("gzip"));
    assert!(gunzip(&response.body) == server.post("/v1/batch", body).body);
}

#[test]
fn a_position_gets_the_same_verdict_alone_and_as_the_only_item() {
    let mut verdicts = std::collections::BTreeSet::new();
    for work in ["20000", "300000"] {
        let server = Server::with(&["--request-work", work]);
        let searched = json!({"game": "circular_nim", "circles": [24]});
        for position in server.examples().into_iter().chain([searched]) {
            let alone = server.post("/v1/solve", position.to_string());
            let item = server.post("/v1/batch", format!("[{position}]")).ok()[0].take();
            assert_eq!(item.get("error").unwrap_or(&item), &alone.json());
            verdicts.insert(alone.status);
        }
    }
    assert_eq!(verdicts, [200, 422].into());
}
