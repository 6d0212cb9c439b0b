//! The first position past each limit is refused, and never answered by a guess.

use nim_solver::ErrorCode::{InvalidPosition, LimitExceeded, Unsupported};
use serde_json::json;

use super::sums::nested;
use super::{HUGE, MAX};
use crate::client::{Client, bare};
use crate::reference::{Game, Play};
use crate::samples::circular;

#[test]
fn a_count_past_2_to_the_63_is_invalid() {
    let client = Client::new();
    let cases = [
        json!({"game": "nim", "heaps": [MAX + 1]}),
        json!({"game": "circular_nim", "circles": [MAX + 1]}),
        json!({"game": "twenty_one", "target": MAX - 2, "max_step": 3}),
        json!({"game": "poker_nim", "heaps": [MAX - 1], "left_cache": 1, "right_cache": 1}),
        json!({"game": "poker_nim", "heaps": [MAX, MAX, 2]}),
        json!({"game": "staircase_nim", "steps": [MAX, 1]}),
        json!({"game": "staircase_nim", "steps": [MAX, MAX, 2]}),
        json!({"game": "wythoff", "heaps": [1, MAX + 1]}),
        json!({"game": "fibonacci_nim", "heap": MAX + 1}),
    ];
    for position in cases {
        let error = client.try_solve(&position, &bare(0, 1)).unwrap_err();
        assert!([InvalidPosition, LimitExceeded].contains(&error.code()), "{position}: {error}");
    }
}

#[test]
fn what_the_rules_exclude_is_refused() {
    let client = Client::new();
    let invalid = [
        json!({"game": "circular_nim", "rows": [3], "max_take": 0}),
        json!({"game": "twenty_one", "max_step": 0}),
        json!({"game": "northcott", "rows": [{"blue": 3, "red": 3}]}),
        json!({"game": "northcott", "rows": [{"blue": 3, "red": 8}]}),
        json!({"game": "subtraction", "heaps": [3], "takes": [0, 1]}),
        json!({"game": "octal", "heaps": [3], "code": "0.8"}),
        json!({"game": "octal", "heaps": [3], "code": "2.7"}),
        json!({"game": "wythoff", "heaps": [3]}),
        json!({"game": "euclid", "heaps": [1, 2, 3]}),
        json!({"game": "sum", "parts": [{"game": "nim", "play": "misere", "heaps": [1]}]}),
    ];
    for position in invalid {
        client.refusal(&position, InvalidPosition);
    }
    let board = json!({"game": "northcott", "rows": [{"blue": 0, "red": 3}]});
    let unsupported = [
        json!({"game": "sum", "parts": [board]}),
        json!({"game": "sum", "parts": [{"game": "poker_nim", "heaps": [1]}]}),
    ];
    for position in unsupported {
        client.refusal(&position, Unsupported);
    }
}

#[test]
fn a_part_of_a_sum_that_is_past_a_limit_is_pointed_to() {
    let parts = json!([{"game": "nim", "heaps": [1]}, {"game": "wythoff", "heaps": [5000, 7]}]);
    let error = Client::new().refusal(&json!({"game": "sum", "parts": parts}), LimitExceeded);
    assert!(error.pointer().is_some_and(|pointer| pointer.starts_with("/parts/1")), "{error:?}");
}

#[test]
fn one_past_a_size_limit_is_refused() {
    let client = Client::new();
    let one = || Game::Nim(vec![1]);
    let games = [
        Game::Nim(vec![1; 500_001]),
        Game::Staircase(vec![1; 500_001]),
        circular(&vec![5; 250_001], &vec![1; 250_000], 3),
        circular(&[], &[5], 33),
        Game::Subtraction { heaps: vec![5], takes: (1..=10_001).collect() },
        Game::Subtraction { heaps: vec![5], takes: vec![1_000_001] },
        Game::Octal { heaps: vec![5], code: format!("0.{}", "7".repeat(33)) },
        Game::Sum(vec![one(); 10_001]),
        nested(one(), 11),
        circular(&[], &[2_000_001], 3),
    ];
    for game in games {
        client.refusal(&game.json(Play::Normal), LimitExceeded);
    }
    assert_eq!(client.judge(&nested(one(), 10).json(Play::Normal))["grundy"], 1);
    assert_eq!(client.judge(&Game::Sum(vec![one(); 10_000]).json(Play::Normal))["grundy"], 0);
}

#[test]
fn what_needs_an_unknown_value_is_refused() {
    let client = Client::with_limits(|limits| {
        limits.table_work = 50_000_000;
        limits.search_states = 5_000;
    });
    let beside_nim = |game| Game::Sum(vec![game, Game::Nim(vec![3])]);
    let cases = [
        (circular(&[], &[HUGE], 3), Play::Misere),
        (circular(&[HUGE], &[2], 3), Play::Normal),
        (circular(&[10], &[60], 2), Play::Misere),
        (Game::Octal { heaps: vec![HUGE], code: "0.007".into() }, Play::Normal),
        (Game::Grundy(vec![HUGE]), Play::Normal),
        (Game::Grundy(vec![HUGE]), Play::Misere),
        (Game::DawsonsKayles(vec![MAX]), Play::Misere),
        (beside_nim(Game::Wythoff([HUGE, HUGE])), Play::Misere),
        (beside_nim(Game::Fibonacci { heap: HUGE, max_take: 1 }), Play::Misere),
        (beside_nim(Game::Wythoff([HUGE, HUGE])), Play::Normal),
        (beside_nim(Game::Fibonacci { heap: HUGE, max_take: HUGE }), Play::Normal),
        (beside_nim(Game::Grundy(vec![HUGE])), Play::Misere),
    ];
    for (game, play) in cases {
        client.refusal(&game.json(play), LimitExceeded);
    }
}
