//! Formulas that a person can play by, and the games that sorted counts show to end.

use serde_json::{Value, json};

use super::strategy::{accepts, linked, strategy};
use super::{custom, recipe, with};
use crate::client::{Client, list};

fn stepping(steps: &[[usize; 2]]) -> Value {
    linked("a, b", &format!("(a - i, b - j) for i, j in {steps:?}"), json!([0, 0]))
}

/// The evaluator runs each formula, as the condition of a move, and a brute force says who wins.
#[test]
fn games_of_fixed_steps_get_formulas_that_agree_with_a_brute_force() {
    const SIDE: usize = 30;
    for steps in [
        &[[3, 2], [2, 0]][..],
        &[[2, 2], [3, 2]],
        &[[0, 2], [1, 1]],
        &[[1, 0], [2, 1]],
        &[[1, 0], [2, 3], [3, 3]],
        &[[2, 1], [2, 3], [3, 2]],
    ] {
        let reply = strategy(&stepping(steps));
        let formula = reply["lost"]["formula"].as_str().unwrap_or_else(|| panic!("{steps:?}"));
        let (mut is_lost, mut expected) = ([[false; SIDE]; SIDE], Vec::new());
        for (a, b) in (0..SIDE).flat_map(|a| (0..SIDE).map(move |b| (a, b))) {
            is_lost[a][b] = !steps.iter().any(|&[i, j]| i <= a && j <= b && is_lost[a - i][b - j]);
            expected.extend(is_lost[a][b].then_some(json!([a * SIDE + b])));
        }
        let rules = format!(
            "a * {SIDE} + b for a in range({SIDE}) for b in range({SIDE}) if n == 1000 and ({formula})"
        );
        let moves =
            Client::new().moves(&custom(&rules, json!([1000])), &crate::client::bare(0, 1000));
        let found = list(&moves["moves"]).iter().map(|entry| entry["move"]["leave"].clone());
        assert_eq!(Vec::from_iter(found), expected, "{formula}");
    }
}

#[test]
fn two_regions_are_put_into_words_by_their_sides() {
    let reply = strategy(&stepping(&[[2, 2], [3, 2]]));
    assert_eq!(reply["lost"]["formula"], "b % 4 in (0, 1) if 4 * a > 5 * b else a % 5 in (0, 1)");
    assert_eq!(
        reply["summary"],
        "In normal play with one heap, the player to move loses exactly when (4 * a is more than \
         5 * b and b % 4 is 0 or 1) or (4 * a is at most 5 * b and a % 5 is 0 or 1)."
    );
}

#[test]
fn a_count_is_compared_with_numbers_before_any_trick() {
    // A token on a line, beside a count that never changes.
    for (condition, formula) in [
        ("1 <= b <= 3", "a == 0 or b == 0 or b > 3"),
        ("1 <= b <= 4", "a == 0 or b == 0 or b > 4"),
        ("b % 7 in (1, 2, 4)", "a == 0 or b % 7 in (0, 3, 5, 6)"),
    ] {
        let position = linked("a, b", &format!("(0, b) if a > 0 and {condition}"), json!([1, 1]));
        assert_eq!(strategy(&position)["lost"]["formula"], formula);
    }
}

#[test]
fn operators_on_bits_are_left_as_code() {
    assert_eq!(
        strategy(&recipe("at_most_half", json!([10])))["summary"],
        "In normal play with one heap, the player to move loses exactly when `n & (n + 1) == 0`."
    );
}

#[test]
fn a_game_that_evens_out_two_of_three_heaps_is_proved() {
    let rules = "tuple((h[i] + h[j]) // 2 if k in (i, j) else h[k] for k in range(3)) \
                 for i, j in combinations(range(3), 2) if h[i] == h[j] + 2 or h[j] == h[i] + 2";
    let (client, position) = (Client::new(), linked("h", rules, json!([0, 0, 0])));
    let automaton = &strategy(&position)["lost"]["automaton"];
    for heap in (0..216).map(|n| [n % 6, n / 6 % 6, n / 36]) {
        let solved = client.judge(&with(position.clone(), "heaps", json!([heap])));
        assert_eq!(accepts(automaton, &heap), solved["outcome"] == "P", "{heap:?}");
    }
}
