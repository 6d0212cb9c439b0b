//! A position given in brief is answered as the same position given in full.

use serde_json::json;

use crate::client::{Client, everything};
use crate::reference::Play::{Misere, Normal};
use crate::reference::{Game, Side};
use crate::samples::circular;

#[test]
fn every_default_is_filled_in() {
    let (heaps, mover) = (|| vec![3, 8], Side::Left);
    let cases = [
        (json!({"game": "nim", "heaps": [3, 8]}), Game::Nim(heaps()), Misere),
        (json!({"game": "circular_nim", "rows": [5]}), circular(&[], &[5], 3), Misere),
        (json!({"game": "circular_nim", "circles": [5]}), circular(&[5], &[], 3), Misere),
        (
            json!({"game": "twenty_one"}),
            Game::TwentyOne { total: 0, target: 21, max_step: 3 },
            Misere,
        ),
        (
            json!({"game": "poker_nim", "heaps": [3, 8]}),
            Game::Poker { heaps: heaps(), caches: [0, 0], mover },
            Normal,
        ),
        (
            json!({"game": "northcott", "rows": [{"blue": 1, "red": 4}]}),
            Game::Northcott { rows: vec![[1, 4]], width: 8, mover },
            Normal,
        ),
        (
            json!({"game": "northcott", "board": [".B..R"], "to_move": "blue"}),
            Game::Northcott { rows: vec![[1, 4]], width: 5, mover },
            Normal,
        ),
        (
            json!({"game": "subtraction", "heaps": [3, 8], "takes": [4, 1, 3]}),
            Game::Subtraction { heaps: heaps(), takes: vec![1, 3, 4] },
            Normal,
        ),
        (
            json!({"game": "octal", "heaps": [3, 8], "code": "4.07"}),
            Game::Octal { heaps: heaps(), code: "4.07".into() },
            Normal,
        ),
        (json!({"game": "kayles", "heaps": [3, 8]}), Game::Kayles(heaps()), Normal),
        (json!({"game": "dawsons_kayles", "heaps": [3, 8]}), Game::DawsonsKayles(heaps()), Normal),
        (json!({"game": "dawsons_chess", "heaps": [3, 8]}), Game::DawsonsChess(heaps()), Normal),
        (json!({"game": "grundys_game", "heaps": [3, 8]}), Game::Grundy(heaps()), Normal),
        (json!({"game": "staircase_nim", "steps": [3, 8]}), Game::Staircase(heaps()), Normal),
        (json!({"game": "wythoff", "heaps": [3, 8]}), Game::Wythoff([3, 8]), Normal),
        (json!({"game": "euclid", "heaps": [3, 8]}), Game::Euclid([3, 8]), Normal),
        (
            json!({"game": "fibonacci_nim", "heap": 8}),
            Game::Fibonacci { heap: 8, max_take: 7 },
            Normal,
        ),
        (
            json!({"game": "fibonacci_nim", "heap": 0}),
            Game::Fibonacci { heap: 0, max_take: 0 },
            Normal,
        ),
        (
            json!({"game": "fibonacci_nim", "heap": 8, "max_take": 99}),
            Game::Fibonacci { heap: 8, max_take: 8 },
            Normal,
        ),
        (
            json!({"game": "sum", "parts": [{"game": "nim", "heaps": [3, 8]}]}),
            Game::Sum(vec![Game::Nim(heaps())]),
            Normal,
        ),
        (
            json!({"game": "sum", "play": "misere", "parts": [{"game": "kayles", "heaps": [8]}]}),
            Game::Sum(vec![Game::Kayles(vec![8])]),
            Misere,
        ),
    ];
    let client = Client::new();
    for (brief, game, play) in cases {
        let reply = client.solve(&brief, &everything());
        assert_eq!(reply["position"], game.json(play));
        assert_eq!(reply, client.solve(&game.json(play), &everything()));
    }
}
