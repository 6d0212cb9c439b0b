//! A game reaches as far in a sum as alone, at sizes that the reference cannot search.

use nim_solver::ErrorCode;
use proptest::collection::vec;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::client::{Client, bare, list, to_json};
use crate::samples::{draw, runner};

const KAYLES: &str = "[a, n-k-a] for k in (1,2) for a in range(n-k+1)";

/// Rules, the field that holds their heaps, and the largest heap to try.
fn heap_games() -> Vec<(Value, &'static str, u64)> {
    const HUGE: u64 = 1 << 60;
    vec![
        (json!({"game": "nim"}), "heaps", HUGE),
        (json!({"game": "nim", "min_take": 2, "max_take": 7}), "heaps", HUGE),
        (json!({"game": "subtraction", "takes": [1, 3, 4]}), "heaps", HUGE),
        (json!({"game": "kayles"}), "heaps", HUGE),
        (json!({"game": "octal", "code": "0.123"}), "heaps", HUGE),
        (json!({"game": "octal", "code": "0.75"}), "heaps", HUGE),
        (json!({"game": "circular_nim", "max_take": 1}), "rows", HUGE),
        (json!({"game": "circular_nim", "max_take": 3}), "rows", 3_000),
        (json!({"game": "circular_nim", "max_take": 4}), "circles", 3_000),
        (json!({"game": "custom", "rules": "n - 1; n - 4"}), "heaps", 2_000),
        (json!({"game": "custom", "rules": KAYLES}), "heaps", 14),
    ]
}

/// Each is small or large, since the rules change between the two.
fn sizes(largest: u64) -> impl Strategy<Value = Vec<u64>> {
    vec(prop_oneof![0..=5u64, largest / 2..=largest], 1..=4)
}

fn position(rules: &Value, field: &str, heaps: &[u64], play: &str) -> Value {
    let mut position = rules.clone();
    (position[field], position["play"]) = (json!(heaps), json!(play));
    position
}

fn sum(parts: &[Value], play: &str) -> Value {
    json!({"game": "sum", "play": play, "parts": parts})
}

/// With few states, a search soon gives way to the rules, which is what these tests are about.
fn client() -> Client {
    Client::with_limits(|limits| limits.search_states = 20_000)
}

fn evaluation(client: &Client, position: &Value) -> [Value; 4] {
    let reply = client.judge(position);
    ["outcome", "grundy", "normal_grundy", "winning_move_count"].map(|key| reply[key].clone())
}

fn for_each_sample(mut check: impl FnMut(&Value, &str, &[u64], &str)) {
    let runner = &mut runner(1);
    for (rules, field, largest) in heap_games() {
        for play in ["normal", "misere"] {
            (0..6).for_each(|_| check(&rules, field, &draw(runner, &sizes(largest)), play));
        }
    }
}

#[test]
fn a_position_is_the_same_alone_as_a_sum_of_one_and_heap_by_heap() {
    let client = client();
    for_each_sample(|rules, field, heaps, play| {
        let whole = position(rules, field, heaps, play);
        let each: Vec<_> = heaps.iter().map(|&n| position(rules, field, &[n], play)).collect();
        let nested = sum(&[sum(&each[..1], play), sum(&each[1..], play)], play);
        let alone = evaluation(&client, &whole);
        for same in [sum(&[whole], play), sum(&each, play), nested] {
            assert_eq!(evaluation(&client, &same), alone, "{same}");
        }
    });
}

#[test]
fn the_position_after_the_best_move_is_answered_too() {
    let client = client();
    let others = [
        json!({"game": "wythoff", "heaps": [700, 90]}),
        json!({"game": "euclid", "heaps": [1_000_000_007, 12]}),
        json!({"game": "staircase_nim", "steps": [400, 3, 77]}),
        json!({"game": "graph", "edges": [[0, 1], [1, 2], [0, 2]], "tokens": [0]}),
    ];
    let (mut answered, mut other) = (0, others.iter().cycle());
    for_each_sample(|rules, field, heaps, play| {
        let alone = position(rules, field, heaps, play);
        let beside = sum(&[alone.clone(), other.next().unwrap().clone()], play);
        // A wild game beside a large one is often refused, and slowly.
        let is_tame =
            play == "normal" || ["nim", "subtraction"].map(Value::from).contains(&rules["game"]);
        for position in [Some(alone), is_tame.then_some(beside)].into_iter().flatten() {
            let reply = client.judge(&position);
            if let Some(after) = reply["best_move"].get("position") {
                assert_ne!(client.judge(after)["outcome"], reply["outcome"], "{position}");
                answered += 1;
            }
        }
    });
    assert!(answered > 170, "{answered}");
}

#[test]
fn a_circle_is_answered_at_a_size_where_the_row_that_it_leaves_is_not() {
    let client = Client::new();
    let reply = client.judge(&json!({"game": "circular_nim", "circles": [5_000_000]}));
    let refusal = client.refusal(&reply["best_move"]["position"], ErrorCode::LimitExceeded);
    assert_eq!(refusal.limit(), Some("row_tokens"));
}

#[test]
fn a_search_that_fails_leaves_room_for_the_tame_rule() {
    let client = client();
    let edge = json!({"game": "graph", "edges": [["a", "b"]], "tokens": ["a"]});
    // Around these sizes the bounds let a search begin, and its list of components overflows.
    let stairs = (2..=6).map(|n| json!({"game": "staircase_nim", "steps": vec![n; 5]}));
    let heaps = [4_000, 8_000, 9_000, 12_000]
        .map(|n| json!({"game": "subtraction", "takes": [1, 3, 4], "heaps": [n]}));
    for game in stairs.chain(heaps) {
        let beside =
            |other: &Value| evaluation(&client, &sum(&[game.clone(), other.clone()], "misere"));
        assert_eq!(beside(&edge), beside(&json!({"game": "nim", "heaps": [1]})), "{game}");
    }
}

#[test]
fn tame_rules_of_ones_own_reach_as_far_in_a_sum() {
    let (client, rules) = (Client::new(), json!({"game": "custom", "recipe": "subtract_a_square"}));
    let at = |heaps: &[u64]| position(&rules, "heaps", heaps, "misere");
    let parts = sum(&[at(&[100_000]), at(&[1])], "misere");
    assert_eq!(evaluation(&client, &parts), evaluation(&client, &at(&[100_000, 1])));
}

#[test]
fn wild_rules_of_ones_own_have_the_sequence_of_the_built_in_game() {
    let client = client();
    let values = |game: &str| {
        let query = format!("game={game}&play=misere&count=61");
        to_json(client.0.sequence(&query).unwrap())["values"].take()
    };
    let typed = format!("custom&rules={}", KAYLES.replace('+', "%2B").replace(' ', "+"));
    let built_in = values("kayles");
    assert_eq!(values(&typed), built_in);
    assert!(list(&built_in)[..=30].iter().all(Value::is_u64) && built_in[60].is_null());
}

#[test]
fn a_move_to_a_small_position_has_its_remoteness() {
    let client = Client::new();
    let at = |heap: u64| json!({"game": "custom", "rules": "n-1; n//100 if n>0", "heaps": [heap]});
    let reply = client.moves(&at(40_000), &bare(0, 10));
    let to_400 = list(&reply["moves"]).iter().find(|entry| entry["move"]["leave"] == json!([400]));
    assert_eq!(to_400.unwrap()["remoteness"], 302);
    assert_eq!(client.judge(&at(400))["remoteness"], 302);
}
