//! Each route passes its parameters on and gives its reply.

use serde_json::{Value, json};

use crate::support::{NIM, Server, many_heaps};

#[test]
fn solve_gives_the_whole_analysis() {
    let analysis = Server::start().post("/v1/solve", NIM).ok();
    assert_eq!(
        analysis["position"],
        json!({"game": "nim", "play": "misere", "heaps": [5, 4, 3, 4]})
    );
    assert_eq!(analysis["outcome"], "N");
    assert_eq!(analysis["grundy"], 6);
    assert_eq!(analysis["remoteness"], 14);
    assert_eq!(analysis["best_move"]["move"], json!({"heap": 0, "take": 2}));
    assert_eq!(analysis["winning_move_count"], 3);
}

#[test]
fn options_shape_the_reply() {
    let server = Server::start();
    let all = server.post("/v1/solve?positions=false", NIM).ok();
    let page = server.post("/v1/solve?limit=1&offset=1&positions=false&explain=true", NIM).ok();
    assert_eq!(page["winning_moves"], json!([all["winning_moves"][1]]));
    assert!(page["winning_moves"][0].get("position").is_none());
    assert_eq!(page["next_offset"], 2);
    assert_eq!(page["explanation"]["nim_sum"]["binary"], "110");
}

#[test]
fn an_integer_that_javascript_would_round_is_a_string_on_every_route() {
    const BIG: u64 = 1 << 53;
    let server = Server::with(&["--request-work", &BIG.to_string()]);
    let nim = json!({"game": "nim", "play": "normal", "heaps": [BIG, BIG - 1]});
    let take = json!({"heap": 1, "take": 1});
    let rules = format!("game=nim&max_take={BIG}&");
    for (route, query, body, pointer) in [
        ("solve", "", nim.clone(), "/position/heaps/0"),
        ("moves", "", nim.clone(), "/position/heaps/0"),
        ("line", "limit=1&", nim.clone(), "/position/heaps/0"),
        ("batch", "", json!([nim]), "/0/position/heaps/0"),
        ("play", "", json!({"position": nim, "move": take}), "/played/position/heaps/0"),
        ("review", "", json!({"position": nim, "moves": [take]}), "/moves/0/position/heaps/0"),
        ("positions", "", json!({"position": nim}), "/positions/0/position/heaps/0"),
        ("solve", &format!("game=nim&heaps={BIG}&"), Value::Null, "/grundy"),
        ("sequence", &format!("game=nim&from={BIG}&"), Value::Null, "/values/0"),
        ("quotient", &format!("{rules}heap=2&"), Value::Null, "/max_take"),
    ] {
        for (big, expected) in [("", json!(BIG.to_string())), ("big=number", json!(BIG))] {
            let target = format!("/v1/{route}?{query}{big}");
            let reply = match &body {
                Value::Null => server.get(&target),
                body => server.post(&target, body.to_string()),
            };
            assert_eq!(reply.ok().pointer(pointer), Some(&expected), "{target}");
        }
    }
    assert_eq!(server.post("/v1/solve", nim.to_string()).ok()["position"]["heaps"][1], BIG - 1);
    assert!(server.get("/v1/games").text().contains(&format!(r#""value":"{BIG}""#)));
    assert!(server.get("/v1/games?big=number").text().contains(&format!(r#""value":{BIG}"#)));
}

#[test]
fn a_winning_move_with_large_numbers_still_wins_when_it_is_sent_back() {
    let (server, huge) = (Server::start(), 1_000_000_000_000_000_000_i64);
    let constants = json!({"k": [-huge - 1]});
    for position in [
        json!({"game": "nim", "play": "normal", "heaps": [huge, 1]}),
        json!({"game": "graph", "edges": [[huge + 1, -huge - 1]], "tokens": [huge + 1]}),
        json!({"game": "custom", "rules": "n + k[0]", "constants": constants, "heaps": [2 * huge]}),
    ] {
        let analysis = server.post("/v1/solve", position.to_string()).ok();
        let play = json!({"position": analysis["position"], "move": analysis["best_move"]["move"]});
        let reply = server.post("/v1/play", play.to_string()).ok();
        assert_eq!(reply["played"]["position"], analysis["best_move"]["position"], "{position}");
        assert_eq!(reply["played"]["wins"], true, "{position}");
    }
}

#[test]
fn a_link_gives_the_same_body_as_a_post() {
    let server = Server::start();
    let linked = server.get("/v1/solve?game=nim&heaps=5%2C4,3,4&limit=2");
    assert_eq!(linked.text(), server.post("/v1/solve?limit=2", NIM).text());
}

#[test]
fn playing_each_best_move_follows_the_line() {
    let server = Server::start();
    let line = server.post("/v1/line", NIM).ok();
    assert_eq!(line["complete"], true);
    assert_eq!(line["line"].as_array().unwrap().len(), 14);
    let mut analysis = server.post("/v1/solve", NIM).ok();
    for entry in line["line"].as_array().unwrap() {
        let play = json!({"position": analysis["position"], "move": analysis["best_move"]["move"]});
        let reply = server.post("/v1/play", play.to_string()).ok();
        assert_eq!(reply["played"]["move"], entry["move"]);
        analysis = reply["analysis"].clone();
    }
    assert_eq!(analysis["game_over"], true);
}

#[test]
fn moves_and_sequence_answer() {
    let server = Server::start();
    assert_eq!(server.post("/v1/moves", NIM).ok()["move_count"], 16);
    let kayles = server.get("/v1/sequence?game=octal&code=0.77&from=1&count=5").ok();
    assert_eq!(kayles["values"], json!([1, 2, 3, 1, 4]));
    assert_eq!(kayles["period"], 12);
}

#[test]
fn a_page_ends_early_rather_than_pass_8_mib() {
    let response = Server::start().post("/v1/moves", many_heaps(100_000));
    let page = response.ok();
    let entries = page["moves"].as_array().unwrap().len();
    assert!((1..100).contains(&entries) && response.body.len() <= 8 << 20);
    assert_eq!(page["next_offset"], entries);
}

#[test]
fn no_reply_passes_8_mib() {
    let server = Server::start();
    // One copy of this position fits in a reply, and two do not.
    let drawing = "o".to_owned() + &".".repeat(5 << 20);
    let large = json!({"game": "circular_nim", "play": "normal", "circles": [drawing]});
    let take = json!({"circle": 0, "start": 0, "take": 1});
    for (route, body, entry) in [
        ("solve", large.clone(), "/winning_moves/0"),
        ("moves", large.clone(), "/moves/0"),
        ("line", large.clone(), "/line/0"),
        ("batch", json!([large]), "/0/best_move"),
        ("play", json!({"position": large, "move": take}), "/played"),
        ("review", json!({"position": large, "moves": [take]}), "/moves/0"),
    ] {
        let response = server.post(&format!("/v1/{route}"), body.to_string());
        let entry = response.ok().pointer_mut(entry).unwrap().take();
        assert!(response.body.len() <= 8 << 20, "{route}");
        assert_eq!((&entry["move"], entry.get("position")), (&take, None), "{route}");
    }

    // A drawn row takes 6 bytes, and 19 in a reply.
    let board = json!({"game": "northcott", "board": vec!["B.R"; 499_999]});
    for response in [
        server.post("/v1/solve", board.to_string()),
        server.get("/v1/sequence?game=nim&max_take=1&from=1000000000000&count=600000&format=csv"),
    ] {
        assert_eq!(response.problem(422, "limit_exceeded")["limit"], "page_bytes");
    }
}

#[test]
fn a_large_position_in_an_entry_is_written_as_a_small_one_is() {
    let server = Server::start();
    for ones in [2, 200] {
        let heaps = |first: Value| [vec![first], vec![json!(1); ones]].concat();
        let position = |first| json!({"game": "nim", "play": "normal", "heaps": heaps(first)});
        let start = position(json!(1_u64 << 60)).to_string();
        let page = server.post("/v1/moves?limit=2", &start).ok();
        assert_eq!(page["moves"][0]["position"], position(json!(0)));
        assert_eq!(page["moves"][1]["position"], position(json!(((1_u64 << 60) - 1).to_string())));
        let bare = server.post("/v1/moves?limit=1&positions=false", &start).ok();
        assert_eq!(bare["moves"][0].get("position"), None);
    }
}

#[test]
fn head_gives_the_headers_of_get_and_no_body() {
    let server = Server::start();
    let mut connection = server.connect();
    for path in [
        "/v1/solve?game=nim&heaps=3,4,5",
        "/v1/sequence?game=kayles&count=50000",
        "/v1/games",
        "/healthz",
        "/openapi.json",
        "/docs/",
        "/",
        "/missing",
    ] {
        // A body after this head would spoil the next reply on the connection.
        connection.send_head("HEAD", path, &[]);
        let head = connection.receive_head();
        connection.send_head("GET", path, &[]);
        let get = connection.receive();
        assert_eq!(head.status, get.status, "{path}");
        for name in ["content-type", "content-length", "etag"] {
            assert_eq!(head.header(name), get.header(name), "{name} of {path}");
        }
    }
}
