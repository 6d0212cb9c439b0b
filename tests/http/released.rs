//! Requests that the first release answered, with its replies. Wording may change, fields may be
//! added, and a null may become a value. Nothing else may.

use serde_json::Value;

use crate::support::Server;

const PROSE: [&str; 8] =
    ["text", "summary", "sentences", "detail", "title", "label", "rules", "description"];

#[track_caller]
fn assert_holds(old: &Value, new: &Value, path: &str) {
    let name = path.rsplit('/').next().unwrap();
    match (old, new) {
        (Value::Null, _) if name != "next_offset" => {}
        _ if PROSE.contains(&name) => assert!(!new.is_null(), "{path} is gone"),
        (Value::Object(fields), Value::Object(_)) if !["position", "move"].contains(&name) => {
            // With a remoteness, the best move is the fastest win rather than any win.
            let learnt_remoteness = old["remoteness"].is_null() && !new["remoteness"].is_null();
            for (key, value) in
                fields.iter().filter(|(key, _)| !learnt_remoteness || *key != "best_move")
            {
                assert_holds(
                    value,
                    new.get(key).unwrap_or_else(|| panic!("{path}/{key} is gone")),
                    &format!("{path}/{key}"),
                );
            }
        }
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            for (index, (old, new)) in old.iter().zip(new).enumerate() {
                assert_holds(old, new, &format!("{path}/{index}"));
            }
        }
        _ => assert_eq!(old, new, "{path}"),
    }
}

#[test]
fn released_replies_hold() {
    let server = Server::start();
    for line in include_str!("released.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let [method, target, body] =
            [0, 1, 2].map(|index| case["request"][index].as_str().unwrap_or_default());
        // Each character of a recorded body is one byte.
        let bytes: Vec<_> =
            body.chars().map(|character| u8::try_from(character).unwrap()).collect();
        // The first release wrote every integer as a number unless it was asked not to.
        let big = match target {
            _ if target.contains("big=") => "",
            _ if target.contains('?') => "&big=number",
            _ => "?big=number",
        };
        let response = server.request(method, &format!("{target}{big}"), &[], bytes);
        let request = format!("{method} {target} {body} ");
        assert_eq!(response.status, case["status"], "{request}");
        let reply = match response.header("content-type") {
            Some("application/x-ndjson") => {
                response.text().lines().map(|line| line.parse::<Value>().unwrap()).collect()
            }
            _ => response.json(),
        };
        assert_holds(&case["reply"], &reply, &request);
    }
}
