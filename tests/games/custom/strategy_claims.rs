//! Claims about values, about digits and about the golden ratio, and claims that can only be tried.

use serde_json::{Value, json};

use super::strategy::{linked, try_strategy, verdict};
use super::{custom, recipe, with};
use crate::client::Client;

const GOLDEN: &str = "min(a, b) == (abs(a - b) + isqrt(5 * (a - b)**2)) // 2";

fn wythoff() -> Value {
    json!({"game": "wythoff", "heaps": [1, 2]})
}

/// Each is proved when it is claimed, and given as the formula when it is not.
#[test]
fn published_theorems_are_proved_and_found() {
    let delete = "(a, x - 1 - a) for a in range(x); (a, y - 1 - a) for a in range(y)";
    let client = Client::new();
    for (position, claim) in [
        (custom("n - 1; n - 2", json!([5])), "grundy == n % 3"),
        (recipe("laskers_nim", json!([5])), "grundy == 0 if n == 0 else n + (-1, 0, 0, 1)[n % 4]"),
        (recipe("mock_turtles", json!([5])), "grundy == 2 * n + 1 - n.bit_count() % 2"),
        (recipe("at_least_half", json!([5])), "grundy == n.bit_length()"),
        (
            linked("x, y", delete, json!([3, 4])),
            "grundy == (((x | y) + 1) & -((x | y) + 1)).bit_length() - 1",
        ),
        (custom("n - 1; n // 2 if n > 0", json!([5])), "n == 0 or (n & -n).bit_length() % 2 == 0"),
        (wythoff(), GOLDEN),
    ] {
        assert_eq!(verdict(&client, &position, claim), json!([true, null]), "{claim}");
        let reply = try_strategy(&client, &position, None).unwrap();
        match claim.strip_prefix("grundy == ") {
            Some(formula) => assert_eq!(reply["value"]["formula"], formula),
            // No one is set in 0, so the rest of the claim holds there too.
            None => assert_eq!(reply["lost"]["formula"], claim.trim_start_matches("n == 0 or ")),
        }
    }
}

#[test]
fn a_claim_about_values_gets_its_smallest_counterexample() {
    let client = Client::new();
    let (two, halves) = (custom("n - 1; n - 2", json!([5])), recipe("at_least_half", json!([5])));
    let misere = with(halves.clone(), "play", json!("misere"));
    for (position, claim, expected) in [
        (&two, "grundy == n % 4", json!([false, 3])),
        (&two, "grundy < 3 and (n % 2 == 0 or grundy == (n - 3) % 3)", json!([true, null])),
        (&two, "grundy == n % 3 + (n.bit_count() == 40)", json!([false, (1u64 << 40) - 1])),
        (&two, "grundy == 1 if n == 10**15 + 1 else n % 3", json!([false, 10u64.pow(15) + 1])),
        (&halves, "grundy < 50", json!([false, 1u64 << 49])),
        (&halves, "n < 2**grundy <= max(2 * n, 1)", json!([true, null])),
        (&halves, "grundy % 2 == (n + 1).bit_length() % 2 or n < 9", json!([false, 15])),
        (&misere, "grundy == n.bit_length()", json!([false, 0])),
        (&misere, "grundy == xor(n.bit_length(), n < 2)", json!([true, null])),
    ] {
        assert_eq!(verdict(&client, position, claim), expected, "{claim}");
    }
    assert_eq!(
        try_strategy(&client, &two, Some("grundy == n % 4")).unwrap()["claim"]["summary"],
        "The claim is false in normal play. It says that `grundy == n % 4` always holds, where \
         `grundy` is the Grundy value, but it fails at 3, which has the value 0."
    );
    let refusal = try_strategy(&client, &two, Some("grundy % 3")).unwrap_err();
    assert_eq!(refusal.pointer(), Some("/claim"));
}

#[test]
fn a_name_of_the_users_own_comes_before_grundy() {
    let client = Client::new();
    let named = with(custom("grundy - 1; grundy - 2", json!([5])), "state", json!("grundy"));
    assert_eq!(verdict(&client, &named, "grundy % 3 == 0"), json!([true, null]));
    let two = custom("n - 1; n - 2", json!([5]));
    assert_eq!(
        verdict(&client, &two, "any(n % 3 == grundy for grundy in [0])"),
        json!([true, null])
    );
    let constant = with(two, "constants", json!({"grundy": 3}));
    assert_eq!(verdict(&client, &constant, "n % grundy == 0"), json!([true, null]));
}

/// The values of "at most half" have no pattern that an automaton can read.
#[test]
fn without_proved_values_a_claim_is_judged_by_outcomes_or_by_search() {
    let client = Client::with_limits(|limits| limits.table_work = 10_000_000);
    let (half, squares) =
        (recipe("at_most_half", json!([5])), recipe("subtract_a_square", json!([5])));
    assert_eq!(verdict(&client, &half, "(grundy == 0) == (n & (n + 1) == 0)"), json!([true, null]));
    assert_eq!(verdict(&client, &half, "grundy == n // 2"), json!([false, 3]));
    assert_eq!(verdict(&client, &half, "grundy < 100"), json!([false, 200]));
    assert_eq!(verdict(&client, &squares, "grundy < 3"), json!([false, 25]));
    let brief = Client::with_limits(|limits| limits.request_work = 200_000_000);
    assert_eq!(verdict(&brief, &half, "n % 2 == 1 or grundy == n // 2"), json!([null, null]));
}

/// No table shows what happens at a million, so only the claim can lead to these values.
#[test]
fn a_claim_about_values_serves_as_the_guess() {
    let position = custom("n - 1; 0 if n == 10**6", json!([5]));
    let value = "n % 2 if n < 10**6 else 2 if n == 10**6 else (n + 1) % 2";
    let client = Client::with_limits(|limits| limits.table_work = 10_000_000);
    let reply = try_strategy(&client, &position, Some(&format!("grundy == {value}"))).unwrap();
    assert_eq!(reply["claim"]["holds"], true);
    assert_eq!(reply["value"]["formula"], format!("({value})"));
}

#[test]
fn a_claim_that_cannot_be_followed_is_tried_on_the_lost_heaps() {
    let client = Client::new();
    let decimal = "min(a, b) == abs(a - b) * 1618 // 1000";
    assert_eq!(verdict(&client, &wythoff(), decimal), json!([false, [376, 609]]));

    // This one is right far beyond the heaps that can all be tried.
    let brief = Client::with_limits(|limits| limits.request_work = 150_000_000);
    let claim = "n % 3 == 0 and isqrt(n) < 10**6";
    let reply = try_strategy(&brief, &custom("n - 1; n - 2", json!([5])), Some(claim)).unwrap();
    let heap = reply["claim"]["counterexample"].as_u64().unwrap();
    assert!(heap.is_multiple_of(3) && heap >= 10u64.pow(12), "{heap}");
    let summary = reply["claim"]["summary"].as_str().unwrap();
    assert!(summary.contains("There may be a smaller counterexample"), "{summary}");
}

#[test]
fn the_golden_rule_fails_in_misere_play_and_is_mended_there() {
    let misere = with(wythoff(), "play", json!("misere"));
    let reply = try_strategy(&Client::new(), &misere, Some(GOLDEN)).unwrap();
    assert_eq!(reply["claim"]["counterexample"], json!([0, 0]));
    let exceptions =
        "(a, b) not in ((0, 0), (1, 2), (2, 1))) or (a, b) in ((0, 1), (1, 0), (2, 2))";
    assert_eq!(reply["lost"]["formula"], format!("({GOLDEN} and {exceptions}"));
}
