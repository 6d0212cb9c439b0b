//! An illegal move is refused with its reason, in the game's own words.

use nim_solver::ErrorCode;
use serde_json::json;

use crate::client::Client;

#[test]
fn the_reason_names_what_is_wrong() {
    let nim = json!({"game": "nim", "heaps": [3, 17]});
    let ring = json!({"game": "circular_nim", "circles": ["o.oooo.ooooo"], "rows": [14]});
    let poker = json!({"game": "poker_nim", "heaps": [0, 4], "left_cache": 13, "right_cache": 20});
    let board = json!({"game": "northcott", "board": [".B...R.."]});
    let kayles = json!({"game": "kayles", "heaps": [19]});
    let sum = json!({"game": "sum", "parts": [{"game": "nim", "heaps": [17]}]});
    let cases = [
        (&nim, json!({"heap": 1, "take": 18}), &["heap 1", "17"][..]),
        (&nim, json!({"heap": 2, "take": 1}), &["heap 2"]),
        (&ring, json!({"circle": 0, "start": 4, "take": 3}), &["slot 6", "gap"]),
        (&ring, json!({"circle": 0, "start": 11, "take": 3}), &["slot 1 ", "gap"]),
        (&ring, json!({"circle": 0, "start": 7, "take": 4}), &["3"]),
        (&ring, json!({"circle": 0, "start": 12, "take": 1}), &["slot", "12"]),
        (&ring, json!({"row": 0, "start": 13, "take": 2}), &["row 0", "ends"]),
        (&json!({"game": "21", "max_step": 7}), json!({"add": 8}), &["7"]),
        (&json!({"game": "21", "total": 21}), json!({"add": 1}), &["over"]),
        (&poker, json!({"heap": 1, "add": 14}), &["cache", "13"]),
        (&poker, json!({"heap": 0, "add": 1}), &["heap 0", "emptied"]),
        (&board, json!({"row": 0, "from": 1, "to": 6}), &["red", "5"]),
        (&board, json!({"row": 0, "from": 5, "to": 4}), &["blue", "1"]),
        (
            &json!({"game": "subtraction", "heaps": [30], "takes": [2, 11]}),
            json!({"heap": 0, "take": 3}),
            &["3"],
        ),
        (&kayles, json!({"heap": 0, "take": 3, "leave": [16]}), &["3"]),
        (&kayles, json!({"heap": 0, "take": 2, "leave": [8, 8]}), &["17"]),
        (
            &json!({"game": "grundys_game", "heaps": [8]}),
            json!({"heap": 0, "leave": [4, 4]}),
            &["differ"],
        ),
        (
            &json!({"game": "staircase_nim", "steps": [1, 17]}),
            json!({"step": 1, "take": 18}),
            &["step 1", "17"],
        ),
        (&json!({"game": "wythoff", "heaps": [5, 9]}), json!({"take": [1, 2]}), &["both"]),
        (
            &json!({"game": "fibonacci_nim", "heap": 40, "max_take": 13}),
            json!({"take": 14}),
            &["13"],
        ),
        (
            &json!({"game": "euclid", "heaps": [13, 40]}),
            json!({"heap": 1, "take": 14}),
            &["multiple", "13"],
        ),
        (&sum, json!({"part": 1, "move": {"heap": 0, "take": 1}}), &["part 1"]),
        (&sum, json!({"part": 0, "move": {"heap": 0, "take": 18}}), &["heap 0", "17"]),
    ];
    let client = Client::new();
    for (position, step, words) in cases {
        let error = client.try_play(position, &step).unwrap_err();
        assert_eq!(error.code(), ErrorCode::IllegalMove, "{step} in {position}");
        let reason = error.to_string().to_lowercase();
        assert!(words.iter().all(|word| reason.contains(word)), "{step} in {position}: {error}");
    }
}

#[test]
fn a_move_holds_exactly_the_keys_of_its_game() {
    let nim = json!({"game": "nim", "heaps": [3]});
    let poker = json!({"game": "poker_nim", "heaps": [3], "left_cache": 2});
    let ring = json!({"game": "circular_nim", "circles": [5], "rows": [5]});
    let wythoff = json!({"game": "wythoff", "heaps": [3, 3]});
    let cases = [
        (&nim, json!({"heap": 0})),
        (&nim, json!({"heap": 0, "add": 1})),
        (&nim, json!({"heap": 0, "take": 1, "leave": [2]})),
        (&nim, json!({"heap": 0, "take": -1})),
        (&nim, json!([0, 1])),
        (&poker, json!({"heap": 0, "take": 1, "add": 1})),
        (&ring, json!({"circle": 0, "row": 0, "start": 0, "take": 1})),
        (&ring, json!({"start": 0, "take": 1})),
        (&wythoff, json!({"take": [1, 1, 1]})),
    ];
    let client = Client::new();
    for (position, step) in cases {
        let error = client.try_play(position, &step).unwrap_err();
        assert_eq!(error.code(), ErrorCode::IllegalMove, "{step} in {position}: {error}");
    }
}
