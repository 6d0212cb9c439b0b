//! Input as people send it.

use crate::support::{NIM, Server};

#[test]
fn content_type_is_ignored() {
    let server = Server::start();
    let clean = server.post("/v1/solve", NIM).ok();
    for content_type in [
        "application/json",
        "application/json; charset=utf-16",
        "application/x-www-form-urlencoded",
        "text/plain",
        "not a type",
    ] {
        let response = server.request("POST", "/v1/solve", &[("Content-Type", content_type)], NIM);
        assert_eq!(response.ok(), clean, "{content_type}");
    }
}

#[test]
fn every_encoding_means_the_same() {
    let server = Server::start();
    let text = "{\r\n\"game\": \"nim\",\r\n\"play\": \"misère\",\r\n\"heaps\": [5,4,3,4]\r\n}\r\n";
    let marked = format!("\u{feff}{text}");
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let forms: [Vec<u8>; 5] = [
        text.into(),
        marked.clone().into(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16(text, u16::to_le_bytes),
    ];
    let clean = server.post("/v1/solve", NIM).ok();
    for form in forms {
        assert_eq!(server.post("/v1/solve", &form).ok(), clean, "{form:?}");
    }
}

#[test]
fn loose_spellings_mean_the_same() {
    let server = Server::start();
    let circle = r#"{"game":"circular_nim","circles":[9]}"#;
    for (loose, clean) in [
        (r#"{"GAME":"Nim","Heaps":[5,4,3,4],"Play":"MISERE"}"#, NIM),
        (r#"{"game":"nim","heaps":["5",4.0,3e0,"4"]}"#, NIM),
        (r#"{"heaps":[5,4,3,4],"play":null,"game":"nim"}"#, NIM),
        (r#"{"game":"circular-nim","circles":[9],"rows":null,"max_take":null}"#, circle),
        (r#"{"game":"Circular Nim","circles":[9]}"#, circle),
        (r#"{"game":"21"}"#, r#"{"game":"twenty_one"}"#),
        (r#"{"game":21}"#, r#"{"game":"twenty_one"}"#),
    ] {
        let expected = server.post("/v1/solve", clean).ok();
        assert_eq!(server.post("/v1/solve", loose).ok(), expected, "{loose}");
    }
}

#[test]
fn a_chunked_body_means_the_same() {
    let server = Server::start();
    let mut connection = server.connect();
    for padding in [0, 100_000] {
        connection.send_head("POST", "/v1/solve", &[("Transfer-Encoding", "chunked")]);
        for piece in [&NIM[..8], &" ".repeat(padding + 1), &NIM[8..], ""] {
            connection.write(format!("{:x}\r\n{piece}\r\n", piece.len())).unwrap();
        }
        assert_eq!(connection.receive().ok(), server.post("/v1/solve", NIM).ok());
    }
}

#[test]
fn an_unknown_key_is_refused_with_the_nearest_name() {
    let server = Server::start();
    for (body, hint) in [
        (r#"{"game":"nim","heap":[1]}"#, "heaps"),
        (r#"{"game":"nim","heaps":[1],"misere":false}"#, "play"),
        (r#"{"game":"nimm","heaps":[1]}"#, "nim"),
        (r#"{"game":"twenty_one","max_steps":4}"#, "max_step"),
    ] {
        let problem = server.post("/v1/solve", body).problem(422, "invalid_position");
        assert!(problem["detail"].as_str().unwrap().contains(&format!("`{hint}`")), "{problem}");
    }
}

#[test]
fn a_repeated_key_is_refused_in_any_case() {
    let server = Server::start();
    for second in ["heaps", "HEAPS"] {
        let body = format!(r#"{{"game":"nim","heaps":[1],"{second}":[2]}}"#);
        server.post("/v1/solve", body).problem(422, "invalid_position");
    }
    server.get("/v1/solve?game=nim&heaps=1&heaps=2").problem(400, "invalid_query");
}

#[test]
fn a_count_that_cannot_be_exact_is_refused_with_its_pointer() {
    let server = Server::start();
    for count in ["-1", "1.5", "9223372036854775808", "1e18", "9007199254740993.0", "true", "\"x\""]
    {
        let response = server.post("/v1/solve", format!(r#"{{"game":"nim","heaps":[1,{count}]}}"#));
        assert_eq!(response.problem(422, "invalid_position")["pointer"], "/heaps/1", "{count}");
    }
}
