//! Each entry of a reply says what solving its position says, on every rung of the ladder.
//!
//! A reply judges its moves from the parts of the position before them. Solving the position after
//! a move starts afresh, so the two check each other at sizes that the reference cannot search.

use proptest::prelude::*;
use serde_json::{Value, json};

use crate::client::{Client, list, page};
use crate::reference::{Game, Play};
use crate::samples::{self, draw, runner};

/// A ring of three edges on a stalk. Its pieces can be numbered in several ways.
const RING_ON_A_STALK: [[u64; 2]; 6] = [[3, 4], [2, 3], [5, 3], [1, 2], [0, 1], [3, 0]];

fn misere_sum(parts: [Value; 2]) -> Value {
    json!({"game": "sum", "play": "misere", "parts": parts})
}

/// Checks the first winning moves and the first others, and says how many there were. A refusal
/// of `position` says nothing, but a position that is answered must stay so after any move.
fn check_entries(client: &Client, position: &Value) -> usize {
    let Ok(first) = client.try_moves(position, &page(0, 4)) else { return 0 };
    let winning = first["winning_move_count"].as_u64().map_or(0, u128::from);
    let others = client.moves(position, &page(winning.max(4), 8));
    let entries = [list(&first["moves"]), list(&others["moves"])].concat();
    for entry in &entries {
        let solved = client.judge(&entry["position"]);
        assert_eq!(entry["wins"], solved["outcome"] == "P", "{position}: {entry}");
        assert_eq!(entry["draws"] == true, solved["outcome"] == "D", "{position}: {entry}");
        for key in ["grundy", "normal_grundy", "remoteness"] {
            let are_known = !entry[key].is_null() && !solved[key].is_null();
            assert!(!are_known || entry[key] == solved[key], "{key} of {position}: {entry}");
        }
    }
    entries.len()
}

/// Checks every game beside `partner`, which decides the rung.
fn check_beside(partner: Value, play: Play) {
    let client = Client::with_limits(|limits| limits.search_states = 40_000);
    let games = prop_oneof![3 => samples::impartial(5), 1 => samples::hackenbush(7)];
    let (mut runner, mut checked) = (runner(1), 0);
    for _ in 0..80 {
        let game: Game = draw(&mut runner, &games);
        let parts = [game.json(play), partner.clone()];
        checked +=
            check_entries(&client, &json!({"game": "sum", "play": play.name(), "parts": parts}));
    }
    assert!(checked > 200, "only {checked} entries were checked");
}

#[test]
fn with_the_games_own_values() {
    check_beside(json!({"game": "kayles", "heaps": [1_000_000]}), Play::Normal);
}

#[test]
fn with_infinite_values() {
    let edges = [[0, 1], [1, 0], [0, 2], [1, 2], [2, 3]];
    check_beside(json!({"game": "graph", "edges": edges, "tokens": [0]}), Play::Normal);
}

#[test]
fn by_backward_induction() {
    let edges = [[0, 1], [1, 0], [1, 2], [2, 3]];
    check_beside(json!({"game": "graph", "edges": edges, "tokens": [0]}), Play::Misere);
}

#[test]
fn by_search() {
    check_beside(json!({"game": "kayles", "heaps": [5]}), Play::Misere);
}

#[test]
fn by_the_tame_rule() {
    let partner = json!({"game": "subtraction", "takes": [1, 3, 4], "heaps": [1_000_000]});
    check_beside(partner, Play::Misere);
}

#[test]
fn by_a_quotient() {
    check_beside(json!({"game": "octal", "code": "0.123", "heaps": [1_000_000]}), Play::Misere);
}

#[test]
fn a_piece_with_a_cycle_keeps_its_class_after_a_cut() {
    let picture = json!({"game": "hackenbush", "ground": 0, "edges": RING_ON_A_STALK});
    let position =
        misere_sum([picture, json!({"game": "octal", "code": "0.123", "heaps": [1_000_000]})]);
    let client = Client::new();
    let solved = client.judge(&position);
    assert_eq!(solved["winning_move_count"], 1);
    assert_eq!(solved["best_move"]["move"]["part"], 1);
    assert_eq!(check_entries(&client, &position), 8);
}

#[test]
fn the_position_after_the_best_move_in_eight_such_pieces_is_answered() {
    let copy = |index: u64| {
        RING_ON_A_STALK.map(|ends| ends.map(|node| if node == 0 { 0 } else { node + 5 * index }))
    };
    let edges = Vec::from_iter((0..8).flat_map(copy).chain([[0, 99]]));
    let position = json!({"game": "hackenbush", "play": "misere", "ground": 0, "edges": edges});
    let client = Client::new();
    let solved = client.judge(&position);
    assert_eq!(solved["outcome"], "N");
    assert_eq!(client.judge(&solved["best_move"]["position"])["outcome"], "P");
}
