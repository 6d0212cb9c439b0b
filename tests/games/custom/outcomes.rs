//! Positions that are answered without their values, or without holding all their moves.

use std::collections::HashMap;

use nim_solver::ErrorCode;
use serde_json::{Value, json};

use super::{custom, with};
use crate::client::{Client, bare, explained, list, number};
use crate::reference::mex;

/// Players add unused numbers from 1 to `last`, and the game ends once the total reaches `goal`.
/// The heap is a bit for each used number, and the total.
fn adding_game(last: u64, goal: u64, play: &str) -> Value {
    let rules = "(used | 1 << k, total + k) for k in range(1, last + 1) \
                 if total < goal and not used >> k & 1";
    json!({"game": "custom", "state": "used, total", "rules": rules, "heaps": [[0, 0]],
           "constants": {"last": last, "goal": goal}, "play": play})
}

/// The first numbers that win that game.
fn winning_numbers(last: u64, goal: u64, play: &str) -> Vec<u64> {
    fn wins(used: u64, left: i64, game: (u64, bool), known: &mut HashMap<u64, bool>) -> bool {
        if let Some(&wins) = known.get(&used) {
            return wins;
        }
        let mut free = (1..=game.0).rev().filter(|k| left > 0 && used >> k & 1 == 0).peekable();
        let result = match free.peek() {
            None => game.1,
            Some(_) => free.any(|k| !wins(used | 1 << k, left - k as i64, game, known)),
        };
        known.insert(used, result);
        result
    }
    let (game, known) = ((last, play == "misere"), &mut HashMap::new());
    (1..=last).filter(|k| !wins(1 << k, goal as i64 - *k as i64, game, known)).collect()
}

fn winning_totals(reply: &Value) -> Vec<u64> {
    list(&reply["winning_moves"])
        .iter()
        .map(|entry| number(&entry["move"]["leave"][0][1]))
        .collect()
}

#[test]
fn the_numbers_to_20_and_a_total_of_170() {
    let reply = Client::new().solve(&adding_game(20, 170, "normal"), &bare(0, 20));
    assert_eq!(winning_totals(&reply), winning_numbers(20, 170, "normal"));
}

#[test]
fn a_search_for_the_outcome_gives_every_winning_move() {
    // The values need 2^13 heaps or nearly, and these bytes hold fewer.
    let client = Client::with_limits(|limits| limits.position_bytes = 85_000);
    let (mut options, mut outcomes) = (explained(), Vec::new());
    options.limit = 20;
    for (goal, play) in (76..=91).step_by(3).flat_map(|it| [(it, "normal"), (it, "misere")]) {
        let (position, expected) = (adding_game(13, goal, play), winning_numbers(13, goal, play));
        let reply = match client.try_solve(&position, &options) {
            Err(error) if error.limit() == Some("position_bytes") => continue,
            reply => reply.unwrap(),
        };
        assert_eq!(reply["explanation"]["method"], "search", "{position}");
        assert_eq!(winning_totals(&reply), expected, "{position}");
        assert_eq!(reply["grundy"], if expected.is_empty() { json!(0) } else { Value::Null });
        outcomes.push((play, expected.is_empty()));
    }
    outcomes.sort_unstable();
    outcomes.dedup();
    assert_eq!(outcomes.len(), 4, "{outcomes:?}");
}

/// Any even heap wins at once, and no search could value what else it reaches.
const SHORT_CUT: &str = "1 if n == 2; 0 if n > 2 and n % 2 == 0; 2 * n + 2 if n > 2 and n < 10**15; \
                         2 * n + 4 + isqrt(n) * 2 if n > 2 and n < 10**15";

#[test]
fn only_a_heap_that_is_alone_can_do_without_its_value() {
    let client = Client::with_limits(|limits| limits.position_bytes = 50_000);
    let position = custom(SHORT_CUT, json!([0, 4, 1]));
    let moves = client.moves(&position, &bare(0, 10));
    assert_eq!((&moves["move_count"], &moves["winning_move_count"]), (&json!(3), &json!(1)));
    assert_eq!(moves["moves"][0]["move"], json!({"heap": 1, "leave": [0]}));
    assert_eq!(client.line(&position, &bare(0, 10))["complete"], true);
    let splitting = format!("[2, 2] if n == 4; {SHORT_CUT}");
    for position in [custom(SHORT_CUT, json!([2, 4])), custom(&splitting, json!([4]))] {
        let error = client.refusal(&position, ErrorCode::LimitExceeded);
        assert_eq!(error.limit(), Some("position_bytes"), "{error}");
    }
}

#[test]
fn a_search_for_the_outcome_never_recommends_going_round() {
    // Each has a winning move that can be undone, and after it one that ends the game.
    let undone = "(n - 1, 0) if s == 0; (n, 1 - s); [] if s == 0";
    let round = "(n - 1, 0) if s == 0; (n, (s + 1) % 4); [] if s % 2 == 0";
    let client = Client::with_limits(|limits| limits.table_work = 300_000);
    let position = |rules: &str| {
        let rules = format!("[] for p in partitions(-1); {rules}");
        with(custom(&rules, json!([[10u64.pow(12), 0]])), "state", json!("n, s"))
    };
    for rules in [undone, round, "(n - 1, 0); (n, s); [] if n > 0"] {
        client.refusal(&position(rules), ErrorCode::LimitExceeded);
    }
    // Here the move that ends the game comes first, and the cycles lie past a later one.
    let ends_first = position("[] if s == 0; (n - 1, 0) if s == 0; (n, 1 - s) if n < 10**12");
    assert_eq!(client.solve(&ends_first, &bare(0, 1))["best_move"]["move"]["leave"], json!([]));
}

#[test]
fn a_heap_cut_into_equal_heaps() {
    fn value(n: u64, known: &mut HashMap<u64, u64>) -> u64 {
        if !known.contains_key(&n) {
            let options = options(n, known);
            known.insert(n, mex(options));
        }
        known[&n]
    }
    fn options(n: u64, known: &mut HashMap<u64, u64>) -> Vec<u64> {
        (2..=n).filter(|d| n.is_multiple_of(*d)).map(|d| d % 2 * value(n / d, known)).collect()
    }
    let (heaps, known) = (Vec::from_iter(99_950..100_050), &mut HashMap::new());
    let total = heaps.iter().fold(0, |sum, &heap| sum ^ value(heap, known));
    let winning = heaps.iter().map(|&heap| {
        let wanted = total ^ value(heap, known);
        options(heap, known).into_iter().filter(|&left| left == wanted).count()
    });
    let position = custom("[n // d] * d for d in divisors(n) if d > 1", json!(heaps));
    let reply = Client::new().solve(&position, &bare(0, 0));
    assert_eq!(reply["grundy"], total);
    assert_eq!(reply["winning_move_count"], winning.sum::<usize>());
}

#[test]
fn a_run_of_equal_heaps_is_the_same_move_however_it_is_written() {
    let rules = "[1] * 3 + [2] if n == 5; [1, 2, 1, 1] if n == 5; [2] * 2 if n == 5; \
                 [2, 2] if n == 5; [1, 2] * 2 if n == 5; [2] * 3 if n == 5";
    let position = custom(rules, json!([5]));
    assert_eq!(super::leaves(&position), json!([[1, 1, 1, 2], [2, 2], [1, 2, 1, 2], [2, 2, 2]]));
    let coins = with(position, "coins", json!(true));
    assert_eq!(super::leaves(&coins), json!([[1, 2], [], [2]]));
}

#[test]
fn moves_that_do_not_fit_together_are_listed_a_heap_at_a_time() {
    let rules = "n - k for k in range(1, n + 1) if gcd(k, 6) == 1";
    let position = custom(rules, json!(Vec::from_iter((300..340).chain([301, 300]))));
    let tight = Client::with_limits(|limits| limits.listed_bytes = 8_000);
    for page in [bare(0, 50), bare(4_000, 400)] {
        assert_eq!(tight.moves(&position, &page), Client::new().moves(&position, &page));
    }
}
