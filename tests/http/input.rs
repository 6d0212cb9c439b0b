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
    let forms: [Vec<u8>; 4] = [
        text.into(),
        marked.clone().into(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
    ];
    let clean = server.post("/v1/solve", NIM).ok();
    for form in forms {
        assert_eq!(server.post("/v1/solve", &form).ok(), clean, "{form:?}");
    }
}

#[test]
fn text_in_another_encoding_is_refused_on_every_route() {
    let server = Server::start();
    let unmarked: Vec<u8> = NIM.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let problem = server.post("/v1/solve", unmarked).problem(400, "malformed_json");
    assert!(problem["detail"].as_str().unwrap().contains("byte-order mark"), "{problem}");
    for route in ["solve", "play", "positions", "batch"] {
        let latin_1 = b"{\"game\":\"kayl\xf6s\",\"heaps\":[3]}";
        let problem = server.post(&format!("/v1/{route}"), latin_1).problem(400, "malformed_json");
        assert!(problem["detail"].as_str().unwrap().contains("not UTF-8 at line 1 column 14"));
    }
    for route in ["solve", "sequence", "quotient"] {
        let problem =
            server.get(&format!("/v1/{route}?game=kayl%F6s")).problem(400, "invalid_query");
        assert!(problem["detail"].as_str().unwrap().contains("not UTF-8"), "{problem}");
    }
    server.get("/v1/solve?game=kayl%EF%BF%BDs&heaps=3").problem(422, "invalid_position");
}

#[test]
fn a_form_that_was_not_encoded_is_refused_and_an_encoded_one_is_read() {
    let server = Server::start();
    let solve =
        |rules: &str| server.post("/v1/solve", format!("game=custom&heaps=20&rules={rules}"));
    let problem = solve("n-1;n-2 if n%20==0").problem(400, "invalid_query");
    assert!(problem["detail"].as_str().unwrap().contains("--data-urlencode"), "{problem}");
    let analysis = solve("n-1%3Bn-2+if+n%2520%3D%3D0").ok();
    assert_eq!(analysis["position"]["rules"], "n-1;n-2 if n%20==0");
    assert_eq!(analysis["grundy"], 2);
    assert_eq!(solve("n - 1").ok()["position"]["rules"], "n - 1");
}

#[test]
fn loose_spellings_mean_the_same() {
    let server = Server::start();
    let circle = r#"{"game":"circular_nim","circles":[9]}"#;
    for (loose, clean) in [
        (r#"{"GAME":"Nim","Heaps":[5,4,3,4],"Play":"MISERE"}"#, NIM),
        (r#"{"game":"nim","heaps":["5",4.000,3e0,"4.0"]}"#, NIM),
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
fn requests_as_people_first_type_them_mean_the_same() {
    let server = Server::start();
    let takes = r#"{"game":"subtraction","heaps":[10],"takes":[1,3,4]}"#;
    let circles = r#"{"game":"circular_nim","circles":[12],"rows":[5]}"#;
    for (loose, clean) in [
        (r#"{"game":"nim","piles":[5,4,3,4]}"#, NIM),
        (r#"{"game":"nim","Rows":[5,4,3,4]}"#, NIM),
        (r#"{"game":"nim","heaps":"5,4,3,4"}"#, NIM),
        (r#"{"game":"nim","heaps":" 5 4  3, 4"}"#, NIM),
        (r#"{"game":"nim","heaps":"[5,4,3,4]"}"#, NIM),
        (r#"{"game":"subtraction","heap":10,"takes":"{1, 3, 4}"}"#, takes),
        (r#"{"game":"subtraction","heaps":"10","takes":"(1,3,4)"}"#, takes),
        (r#"{"game":"circular_nim","circles":12,"rows":5}"#, circles),
        (r#"{"game":"fibonacci_nim","pile":20}"#, r#"{"game":"fibonacci_nim","heap":20}"#),
    ] {
        assert_eq!(
            server.post("/v1/solve", loose).ok(),
            server.post("/v1/solve", clean).ok(),
            "{loose}"
        );
    }
    for (form, clean) in [
        ("game=nim&heaps=5,4,3,4", NIM),
        ("game=nim&heaps=5+4+3+4", NIM),
        ("game=nim&heaps=5&heaps=4,3&heaps=4", NIM),
        ("heaps%5B%5D=5&heaps%5B%5D=4&heaps%5B%5D=3&heaps%5B%5D=4&game=nim", NIM),
        ("game=subtraction&heap=10&takes=%7B1,3,4%7D", takes),
    ] {
        let clean = server.post("/v1/solve", clean).ok();
        assert_eq!(server.get(&format!("/v1/solve?{form}")).ok(), clean, "{form}");
        assert_eq!(server.post("/v1/solve/", format!("{form}\r\n")).ok(), clean, "{form}");
    }
    let ones = server.get(&format!("/v1/solve?game=nim{}", "&heaps=1".repeat(501))).ok();
    assert_eq!(ones["position"]["heaps"].as_array().unwrap().len(), 501);
}

#[test]
fn a_move_in_21_may_say_its_number() {
    let server = Server::start();
    let play = |chosen: &str| {
        server.post(
            "/v1/play",
            format!(r#"{{"position":{{"game":"21","total":6}},"move":{chosen}}}"#),
        )
    };
    assert_eq!(play(r#"{"say":8}"#).ok(), play(r#"{"add":2}"#).ok());
    for say in [0, 6, 10] {
        let problem = play(&format!(r#"{{"say":{say}}}"#)).problem(422, "illegal_move");
        assert_eq!(problem["pointer"], "/move/say");
        assert_eq!(problem["detail"], format!("Cannot say {say}: after 6, a move says 7 to 9."));
    }
    let form = r#"position={"game":"21","total":6}&move={"say":8}"#;
    assert_eq!(server.post("/v1/play", form).ok(), play(r#"{"add":2}"#).ok());
}

#[test]
fn what_could_be_read_in_two_ways_is_refused() {
    let server = Server::start();
    for (body, pointer, cause) in [
        ("game=nim&heaps=1,000,000", "/heaps/1", "write a million as 1000000"),
        (r#"{"game":"nim","heaps":"1 000 000"}"#, "/heaps", "starts with a zero"),
        (r#"{"game":"circular_nim","circles":["0110"]}"#, "/circles/0", "`o` for a token"),
        (r#"{"game":"subtraction","heaps":[9],"takes":3}"#, "/takes", "a list"),
        ("game=nim&heaps=5.000", "/heaps/0", "may mean 5000"),
        (r#"{"game":"nim","heaps":[1,"5.000"]}"#, "/heaps/1", "may mean 5000"),
        ("game=circular_nim&circles=5.000", "/circles/0", "may mean 5000"),
        ("game=custom&rules=n-1&heaps=5.000", "/heaps/0", "may mean 5000"),
        (r#"{"game":"nim","heaps":"3,,4"}"#, "/heaps", "not a number"),
    ] {
        let problem = server.post("/v1/solve", body).problem(422, "invalid_position");
        assert_eq!(problem["pointer"], pointer, "{body}");
        assert!(problem["detail"].as_str().unwrap().contains(cause), "{problem}");
    }
    assert_eq!(server.post("/v1/solve", "game=nim&heaps=10,0,200").ok()["normal_grundy"], 10 ^ 200);
}

#[test]
fn a_name_is_suggested_only_when_it_is_close_or_a_synonym() {
    let server = Server::start();
    for (body, guess) in [
        (r#"{"game":"nim","haeps":[1]}"#, Some("heaps")),
        (r#"{"game":"nim","heaps":[1],"misere":false}"#, Some("play")),
        (r#"{"game":"nimm","heaps":[1]}"#, Some("nim")),
        (r#"{"game":"circular","circles":[1]}"#, Some("circular_nim")),
        (r#"{"gmae":"nim","heaps":[1]}"#, Some("game")),
        (r#"{"game":"twenty_one","max_steps":4}"#, Some("max_step")),
        (r#"{"game":"twenty_one","current":4}"#, Some("total")),
        (r#"{"game":"nim","heaps":[1],"zzzz":1}"#, None),
        (r#"{"game":"twenty_one","piles":[1]}"#, None),
        (r#"{"game":"chess"}"#, None),
    ] {
        let problem = server.post("/v1/solve", body).problem(422, "invalid_position");
        let guessed = problem["detail"].as_str().unwrap().split_once("Did you mean `");
        assert_eq!(guessed.and_then(|(_, rest)| rest.split('`').next()), guess, "{problem}");
    }
}

#[test]
fn what_is_in_the_wrong_place_is_told_where_it_goes() {
    let server = Server::start();
    for (target, body, advice) in [
        ("/v1/solve", r#"{"game":"nim","heaps":[1],"explain":true}"#, "goes in the query string"),
        ("/v1/solve", "game=nim&heaps=1&explain=true", "goes in the query string"),
        ("/v1/solve?play=normal", NIM, "go in the body"),
        ("/v1/solve", &format!("[{NIM}]"), "`/v1/batch`"),
        ("/v1/solve", &format!(r#"{{"position":{NIM}}}"#), "the position itself"),
        ("/v1/play", NIM, "inside `position`"),
        ("/v1/solve", "'{game:nim,heaps:[3,4,5]}'", "Windows shell"),
    ] {
        let problem = server.post(target, body).json();
        assert!(problem["detail"].as_str().unwrap().contains(advice), "{body}: {problem}");
    }
}

#[test]
fn a_fault_is_placed_exactly() {
    let server = Server::start();
    assert_eq!(server.post("/v1/solve", r#"{"play":"misère" x}"#).json()["column"], 18);
    let key = "k".repeat(100);
    let problem = server.post("/v1/solve", format!(r#"{{"game":"21","{key}":1}}"#)).json();
    assert_eq!(problem["pointer"], format!("/{key}"));
    let problem =
        server.post("/v1/batch", "{\n  \"game\": \"nim\",\n  \"heaps\": [1],\n}\n").json();
    assert_eq!(problem["error"]["line"], 4);
}

#[test]
fn a_repeated_key_is_refused_in_any_case() {
    let server = Server::start();
    for second in ["heaps", "HEAPS"] {
        let body = format!(r#"{{"game":"nim","heaps":[1],"{second}":[2]}}"#);
        server.post("/v1/solve", body).problem(422, "invalid_position");
    }
    server
        .post("/v1/solve", r#"{"game":"nim","heaps":[1],"piles":[2]}"#)
        .problem(422, "invalid_position");
    for link in
        ["game=21&total=1&total=2", "game=nim&game=nim&heaps=1", "game=nim&heaps=1&explain&explain"]
    {
        server.get(&format!("/v1/solve?{link}")).problem(400, "invalid_query");
    }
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
