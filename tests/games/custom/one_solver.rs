//! One solver answers every question about typed rules, so a heap has one evaluation on every route.

use nim_solver::ErrorCode;
use serde_json::{Value, json};

use super::{custom, recipe, with};
use crate::client::{Client, bare, explained, list, number, read, to_json};
use crate::samples::{draw, runner};

const HUGE: u64 = 1_000_000_000_000_000_000;

/// Whether a binary automaton of a strategy accepts these numbers.
fn accepts(automaton: &Value, numbers: &[u64]) -> bool {
    let digits = (0..u64::BITS).rev().flat_map(|place| numbers.iter().map(move |n| n >> place & 1));
    let next = |state, digit| number(&automaton["transitions"][state as usize][digit as usize]);
    list(&automaton["accepting"]).contains(&digits.fold(number(&automaton["start"]), next).into())
}

#[test]
fn a_heap_has_one_value_alone_in_a_sum_in_a_sequence_in_a_table_and_in_a_strategy() {
    let (client, runner) = (Client::new(), &mut runner(1));
    for (rules, play) in [
        // Its values take a long proof, and its outcomes a short one.
        ("n - 8; n - 27; n - 35; n - 62", "normal"),
        ("n - 1; n - 3; n - 4", "normal"),
        ("n - 2; n - 5; n - 7", "misere"),
        ("n - 1; n // 2 if n > 0", "normal"),
        ("m for m in range(n)", "misere"),
    ] {
        let at = |heaps: Value| with(custom(rules, heaps), "play", json!(play));
        let strategy = to_json(client.0.strategy(&read(&at(json!([1]))).unwrap(), None).unwrap());
        for sizes in [0..300, 1 << 30..1 << 31, HUGE..2 * HUGE] {
            let heap = draw(runner, &sizes);
            let alone = client.judge(&at(json!([heap])))["grundy"].clone();
            let context = format!("{rules} at {heap} in {play} play");
            assert!(accepts(&strategy["value"]["automaton"], &[heap, number(&alone)]), "{context}");

            // Two single tokens change no value of a tame game, under either convention.
            let parts = [at(json!([heap])), json!({"game": "nim", "heaps": [1, 1]})];
            let sum = json!({"game": "sum", "play": play, "parts": parts});
            assert_eq!(client.judge(&sum)["grundy"], alone, "{context}");

            let typed = rules.replace(' ', "+");
            let query = format!("game=custom&rules={typed}&play={play}&from={heap}&count=1");
            assert_eq!(
                to_json(client.0.sequence(&query).unwrap())["values"][0],
                alone,
                "{context}"
            );

            let search = json!({"position": at(json!([{"min": heap, "max": heap + 1}]))});
            let table = to_json(client.0.positions(search.to_string(), &bare(0, 1)).unwrap());
            assert_eq!(table["positions"][0]["grundy"], alone, "{context}");
        }
    }
}

#[test]
fn a_refusal_says_what_to_try_and_has_the_provers_reason_apart() {
    let client = Client::with_limits(|limits| limits.position_bytes = 1 << 20);
    let position = custom("n - 1; n - isqrt(n) - 1", json!([HUGE]));
    let refusal = client.refusal(&position, ErrorCode::LimitExceeded);
    let (detail, reason) = (refusal.to_string(), refusal.why_no_proof().unwrap().to_owned());
    assert!(detail.contains("Use smaller heaps") && !detail.contains(&reason), "{detail}");

    let squares = read(&recipe("subtract_a_square", json!([5]))).unwrap();
    let refusal = client.0.strategy(&squares, None).unwrap_err();
    assert!(refusal.to_string().contains("does not mean that the rules have a mistake"));
    assert!(refusal.why_no_proof().unwrap().contains("`rules`"), "{refusal:?}");
    assert_eq!(
        client.refusal(&custom("n +", json!([1])), ErrorCode::InvalidPosition).why_no_proof(),
        None
    );
}

#[test]
fn an_explanation_opens_with_how_the_rules_were_read() {
    let client = Client::new();
    let first = |position: Value| {
        client.solve(&position, &explained())["explanation"]["sentences"][0].clone()
    };
    let steps = custom("n - 1; n - 3; n - 4", json!([2, HUGE]));
    for (position, opening) in [
        (steps.clone(), "As the rules were read, from 7 a move may leave 6, 4 or 3."),
        (
            custom("n - (3 << i) for i in range(8) if n >> i & 3 == 3", json!([31])),
            "As the rules were read, from 7 a move may leave 4 or 1 (in binary, from 111 to 100 or 1).",
        ),
        (custom("n - 20", json!([100])), "As the rules were read, from 30 a move may leave 10."),
        (custom("n - 20", json!([5])), "As the rules were read, from 5 there is no move."),
        (
            custom("[] if n == 3; [a, n - a] for a in range(1, n)", json!([3])),
            "As the rules were read, from 3 a move may leave nothing or [1 and 2].",
        ),
        (
            recipe("corner_the_king", json!([[9, 1]])),
            "As the rules were read, from (3, 1) a move may leave (2, 1), (3, 0) or (2, 0).",
        ),
        (
            json!({"game": "sum", "parts": [{"game": "nim", "heaps": [1]}, steps]}),
            "As the rules of part 1 were read, from 7 a move may leave 6, 4 or 3.",
        ),
    ] {
        assert_eq!(first(position), opening);
    }
}

#[test]
fn a_sum_keeps_the_moves_of_its_parts_only_while_they_fit() {
    let part = |index: u64| recipe("split_in_three", json!([HUGE + 2 * index]));
    let sum = json!({"game": "sum", "parts": Value::from_iter((0..40).map(part))});
    let small = Client::with_limits(|limits| {
        (limits.request_bytes, limits.position_bytes, limits.held_values) = (1 << 20, 1 << 19, 0);
    });
    assert_eq!(small.solve(&sum, &bare(0, 5)), Client::new().solve(&sum, &bare(0, 5)));
}
