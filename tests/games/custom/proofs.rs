//! Positions that only a proof reaches, through every route.

use nim_solver::ErrorCode;
use serde_json::{Value, json};

use super::{custom, leaves, recipe, with};
use crate::client::{Client, bare, explained, list, number, numbers, to_json, wide};
use crate::large::consistent;

const HUGE: u64 = 1_000_000_000_000_000_000;
const ONE_THREE_FOUR: &str = "n - 1; n - 3; n - 4";
const DAWSONS_KAYLES: &str = "[a, n - 2 - a] for a in range(n - 1)";

fn misere(position: Value) -> Value {
    with(position, "play", json!("misere"))
}

fn sum(parts: &[Value]) -> Value {
    json!({"game": "sum", "parts": parts})
}

#[test]
fn typed_rules_agree_with_the_games_that_have_code_of_their_own() {
    let client = Client::new();
    let heaps = json!([HUGE + 5, 1_000_000_000, 987_654_321_987u64, 6]);
    let pairs = [
        (ONE_THREE_FOUR, json!({"game": "subtraction", "takes": [1, 3, 4]}), true),
        ("m for m in range(n)", json!({"game": "nim"}), true),
        (DAWSONS_KAYLES, json!({"game": "dawsons_kayles"}), false),
    ];
    for (rules, own, is_tame) in pairs {
        for play in ["normal", "misere"].into_iter().take(1 + usize::from(is_tame)) {
            let typed = with(custom(rules, heaps.clone()), "play", json!(play));
            let own = with(with(own.clone(), "heaps", heaps.clone()), "play", json!(play));
            let (typed, own) = (consistent(&client, &typed), client.judge(&own));
            for key in ["grundy", "normal_grundy", "winning_move_count"] {
                assert_eq!(typed[key], own[key], "{key} of {rules} in {play} play");
            }
        }
    }
}

/// Two equal huge heaps cancel in normal play, and leave the prover to value the small ones.
#[test]
fn proved_values_of_small_heaps_are_those_of_a_search() {
    let client = Client::new();
    for name in ["laskers_nim", "one_two_or_half", "take_a_power_of_two", "split_in_three"] {
        for heap in 0..16 {
            let searched = client.judge(&recipe(name, json!([heap])));
            let proved = client.solve(&recipe(name, json!([heap, HUGE, HUGE])), &bare(0, 20));
            assert_eq!(proved["grundy"], searched["grundy"], "{name} {heap}");
            let winning = list(&proved["winning_moves"]).iter().filter(|e| e["move"]["heap"] == 0);
            assert_eq!(
                winning.count() as u128,
                wide(&searched["winning_move_count"]),
                "{name} {heap}"
            );
        }
    }
}

#[test]
fn half_of_a_huge_heaps_moves_are_counted_and_paged() {
    let client = Client::new();
    let position = custom("n - k for k in range(1, n + 1, 2)", json!([HUGE + 1]));
    let reply = client.solve(&position, &bare(HUGE as u128 / 4, 2));
    assert_eq!(wide(&reply["winning_move_count"]), HUGE as u128 / 2 + 1);
    let left = list(&reply["winning_moves"]).iter().map(|entry| number(&entry["move"]["leave"][0]));
    assert_eq!(Vec::from_iter(left), [HUGE / 2, HUGE / 2 + 2]);
    assert_eq!(
        client.play(&position, &json!({"heap": 0, "leave": [12]}))["analysis"]["outcome"],
        "P"
    );
    let error = client.try_play(&position, &json!({"heap": 0, "leave": [13]})).unwrap_err();
    assert_eq!(error.code(), ErrorCode::IllegalMove);
}

#[test]
fn moves_that_can_be_listed_keep_the_order_of_the_rules() {
    // A heap of 7k is lost, so no move comes first for winning.
    let heap = 7 * HUGE;
    let expected = json!([[heap - 3], [heap - 1], [heap - 4]]);
    assert_eq!(leaves(&custom("n - 3; n - 1; n - 4", json!([heap]))), expected);
    // These are few too, but the rule would try 10^18 amounts to find them.
    let powers = custom("n - k for k in range(1, n + 1) if k & (k - 1) == 0", json!([HUGE + 2]));
    let ascending = Vec::from_iter((0..60).rev().map(|power| [HUGE + 2 - (1 << power)]));
    assert_eq!(leaves(&powers), json!(ascending));
}

#[test]
fn recipes_are_solved_at_the_sizes_that_people_pose() {
    let client = Client::new();
    let coins = [999_999, 123_456, 654_321, 500_000, 777_777, 400_001];
    let nimble = client.judge(&recipe("nimble", json!(coins)));
    assert_eq!(nimble["grundy"], coins.into_iter().fold(0, |sum, coin| sum ^ coin));
    // A head is worth the one of 2n and 2n + 1 that has an odd number of ones.
    let odious = |n: u64| 2 * n + u64::from(n.count_ones().is_multiple_of(2));
    for heads in [[1_000, 999, 17], [i64::MAX as u64, HUGE, 3]] {
        let reply = client.judge(&recipe("mock_turtles", json!(heads)));
        assert_eq!(reply["grundy"], heads.into_iter().fold(0, |sum, n| sum ^ odious(n)));
    }
    consistent(&client, &recipe("mock_turtles", json!([HUGE, HUGE / 7, 3])));
    let lost = recipe("moores_nim", json!([[HUGE, HUGE, HUGE - 262_144, 262_144]]));
    assert_eq!(consistent(&client, &lost)["grundy"], 0);
    let won = consistent(&client, &recipe("moores_nim", json!([[HUGE, HUGE, HUGE / 3, 7]])));
    assert_eq!((&won["outcome"], &won["grundy"]), (&json!("N"), &Value::Null));
}

#[test]
fn typed_wythoff_has_the_winning_moves_of_the_real_one() {
    let client = Client::new();
    for (heaps, play) in [([HUGE, HUGE + HUGE / 3], "normal"), ([HUGE + 7, HUGE / 2], "misere")] {
        let typed = with(recipe("wythoff", json!([heaps])), "play", json!(play));
        consistent(&client, &typed);
        let left = |position: &Value, pointer| {
            let reply = client.solve(position, &crate::client::page(0, 10));
            let entries = list(&reply["winning_moves"]).iter();
            let mut left = Vec::from_iter(entries.map(|e| numbers(e.pointer(pointer).unwrap())));
            left.sort();
            left
        };
        let own = json!({"game": "wythoff", "heaps": heaps, "play": play});
        assert_eq!(left(&typed, "/position/heaps/0"), left(&own, "/position/heaps"));
    }
}

#[test]
fn outcomes_answer_for_one_heap_beside_finished_ones_only() {
    let client = Client::new();
    let lost = (1u64 << 60) - 1;
    assert_eq!(consistent(&client, &recipe("at_most_half", json!([1, lost, 0])))["outcome"], "P");
    let line = client.line(&recipe("at_most_half", json!([HUGE])), &bare(0, 40));
    assert_eq!(line["line"][0]["move"]["leave"], json!([lost / 2]));
    assert_eq!(list(&line["line"]).len(), 40);
    let nim = json!({"game": "nim", "heaps": [1]});
    for position in [
        recipe("at_most_half", json!([lost, 2])),
        sum(&[recipe("at_most_half", json!([lost])), nim]),
    ] {
        let error = client.refusal(&position, ErrorCode::LimitExceeded);
        assert!(error.why_no_proof().unwrap().contains("No pattern was found in the values"));
        assert!(!error.to_string().contains("`claim`"), "{error}");
    }
}

#[test]
fn a_wild_game_that_is_too_long_to_search_has_its_misere_outcome() {
    let mut is_lost = vec![false];
    for n in 1..=600_000 {
        let options = [Some(n - 1), usize::checked_sub(n, 2), (n % 2 == 0).then_some(n / 2)];
        is_lost.push(!options.into_iter().flatten().any(|left| is_lost[left]));
    }
    let client = Client::with_limits(|limits| limits.search_states = 1_000);
    for heap in (3_000..3_003).chain(599_998..=600_000) {
        let reply = client.judge(&misere(recipe("one_two_or_half", json!([heap]))));
        assert_eq!(reply["outcome"] == "P", is_lost[heap], "{heap}");
    }
}

#[test]
fn proved_values_add_to_those_of_other_games() {
    let client = Client::new();
    let lasker = recipe("laskers_nim", json!([HUGE + 3, HUGE + 1]));
    let position = sum(&[lasker, json!({"game": "nim", "heaps": [HUGE]})]);
    for position in [misere(position.clone()), position] {
        assert_eq!(consistent(&client, &position)["grundy"], (HUGE + 4) ^ (HUGE + 1) ^ HUGE);
    }
    // Every heap here is a swap, and an odd number of them has the value 1.
    let swaps =
        sum(&[custom("n - 1", json!([HUGE + 1, HUGE])), json!({"game": "nim", "heaps": [1, 1]})]);
    assert_eq!(consistent(&client, &misere(swaps))["grundy"], 0);
}

#[test]
fn a_sequence_starts_anywhere_and_has_its_period() {
    let client = Client::new();
    for from in [0, HUGE, i64::MAX as u64 - 99] {
        for play in ["normal", "misere"] {
            let ask = |game| {
                to_json(client.0.sequence(&format!("{game}&from={from}&play={play}")).unwrap())
            };
            let (typed, own) =
                (ask("game=custom&rules=n-2;n-5;n-7"), ask("game=subtraction&takes=2,5,7"));
            assert_eq!(typed["period"], 22);
            for key in ["values", "period", "preperiod"] {
                assert_eq!(typed[key], own[key], "{key} from {from} in {play} play");
            }
        }
    }
    let lasker =
        client.0.sequence(&format!("game=custom&recipe=laskers_nim&from={HUGE}&count=4")).unwrap();
    assert_eq!(
        (lasker.values, lasker.period),
        (vec![HUGE - 1, HUGE + 1, HUGE + 2, HUGE + 4], None)
    );
}

#[test]
fn an_explanation_says_what_was_proved() {
    for (position, words) in [
        (custom(ONE_THREE_FOUR, json!([HUGE])), "repeat with period 7"),
        (misere(recipe("nimble", json!([HUGE]))), "the game is tame"),
        (recipe("wythoff", json!([[HUGE, HUGE]])), "Zeckendorf"),
    ] {
        let sentences =
            Client::new().solve(&position, &explained())["explanation"]["sentences"].to_string();
        assert!(sentences.contains(words), "{sentences}");
    }
}

#[test]
fn a_refusal_says_why_there_is_no_proof() {
    let client = Client::with_limits(|limits| limits.table_work = 10_000_000);
    for (rules, heap, words) in [
        ("n - 1; n - k*k for k in range(n, n + 1) if n < 0", HUGE / 2, None),
        ("n - 1; n - isqrt(n) - 1", HUGE, Some("column 12, `rules` calls `isqrt`")),
        ("n - 2; n + 1 if n % 4 == 1", HUGE, Some("may not end")),
        ("n - 1; n // 3 if n; n // 2 if n", HUGE, Some("No pattern was found")),
    ] {
        let position = custom(rules, json!([heap]));
        match words {
            Some(words) => {
                let error = client.refusal(&position, ErrorCode::LimitExceeded);
                assert!(error.why_no_proof().unwrap().contains(words), "{error:?}");
            }
            // What no heap reaches is not in the way.
            None => assert_eq!(client.judge(&position)["grundy"], 0),
        }
    }
}

#[test]
fn a_proof_never_answers_where_the_rules_would_overflow() {
    let (client, largest) = (Client::new(), i64::MAX as u64);
    let rules = "n - k for k in range(1, n + 1)";
    assert_eq!(client.judge(&custom(rules, json!([largest - 1])))["grundy"], largest - 1);
    let error = client.refusal(&custom(rules, json!([largest])), ErrorCode::InvalidPosition);
    assert!(error.to_string().contains("does not fit in 64 bits"), "{error}");
}

#[test]
fn moves_that_are_too_many_to_count_are_refused() {
    let (client, largest) = (Client::new(), i64::MAX as u64);
    let heads =
        |count: u64| recipe("mock_turtles", json!(Vec::from_iter(largest - count..largest)));
    let three_piles =
        with(recipe("moores_nim", json!([[HUGE, HUGE, HUGE]])), "constants", json!({"k": 3}));
    for position in [heads(9), sum(&[heads(5), heads(5)]), three_piles] {
        let error = format!("{:?}", client.refusal(&position, ErrorCode::LimitExceeded));
        assert!(error.contains("too many to count"), "{error}");
    }
}

#[test]
fn a_cache_changes_no_reply_where_search_and_proof_take_turns() {
    let limited = || Client::with_limits(|limits| limits.request_work = 30_000_000);
    let mut positions = Vec::new();
    for size in [30, 700, 2_000, 50_000, HUGE] {
        positions.push(custom(DAWSONS_KAYLES, json!([size, 5])));
        positions.push(recipe("corner_the_king", json!([[size, size / 2]])));
    }
    let ask = |client: &Client, position| client.try_solve(position, &explained());
    let cold: Vec<_> = positions.iter().map(|position| ask(&limited(), position)).collect();
    assert!(
        cold.iter().any(Result::is_err) && cold.iter().filter(|reply| reply.is_ok()).count() > 5
    );
    let warm = limited();
    for (position, cold) in positions.iter().zip(&cold).rev().chain(positions.iter().zip(&cold)) {
        assert_eq!(&ask(&warm, position), cold, "{position}");
    }
}
