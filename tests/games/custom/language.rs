//! Python as people write it, and that moving work out of loops changes no meaning.

use nim_solver::ErrorCode;
use serde_json::{Value, json};

use super::{custom, leaves, with};
use crate::client::Client;

/// What the moves of the heap 9 leave, in order. No other heap has any.
fn moves_of(result: &str, clauses: &str) -> Value {
    leaves(&custom(&format!("{result} for _ in range(n == 9) {clauses}"), json!([9])))
}

#[test]
fn a_set_is_in_ascending_order() {
    for (set, members) in [
        ("{8, 1, n - 1, 3}", json!([[1], [3], [8]])),
        ("{k % 3 for k in range(n, 0, -1)}", json!([[0], [1], [2]])),
        ("set(range(5)) - {n // 3} | {7}", json!([[0], [1], [2], [4], [7]])),
        ("{*digits(n * 35), 6} & {5, 6, 7}", json!([[5], [6]])),
        ("{(2, 1), (1, n), (2, 1)}", json!([[[1, 9]], [[2, 1]]])),
        ("set()", json!([])),
    ] {
        assert_eq!(moves_of("x", &format!("for x in {set}")), members, "{set}");
    }
    let tests = "({1} < {1, n}, {2} <= {1, n}, {n, 1} == {1, 9}, n in {9}, (1,) in {1, n})";
    assert_eq!(moves_of(tests, ""), json!([[[1, 0, 1, 1, 0]]]));
}

#[test]
fn permutations_powers_and_complements() {
    let pairs = json!([[[0, 1]], [[0, 2]], [[1, 0]], [[1, 2]], [[2, 0]], [[2, 1]]]);
    assert_eq!(moves_of("p", "for p in permutations(range(n // 3), 2)"), pairs);
    let numbers = "(pow(n, 2), pow(2, 10**18, n), -pow(n, 2, -7), n & ~1, ~-n, ~n | ~8 == -9)";
    assert_eq!(moves_of(numbers, ""), json!([[[81, 7, 3, 8, 8, 1]]]));
}

#[test]
fn a_star_in_the_state_takes_the_rest() {
    // Nim in which the heaps must be emptied from the left: who first meets a heap above 1 wins.
    let rules = "(k, *rest) for k in range(1, first); (*rest,) if rest; [] if not rest";
    let position = |heap| with(custom(rules, json!([heap])), "state", json!("first, *rest"));
    let client = Client::new();
    for (heap, outcome) in [(json!([1, 1, 4, 2]), "N"), (json!([1, 5, 1]), "P"), (json!([1]), "N")]
    {
        assert_eq!(client.judge(&position(heap))["outcome"], outcome);
    }
    let emptied = with(position(json!([2, 1])), "rules", json!("tuple(rest)"));
    let error = client.refusal(&emptied, ErrorCode::InvalidPosition);
    assert!(error.to_string().contains("a tuple of 1 or more numbers"), "{error}");
}

#[test]
fn what_no_turn_reaches_is_not_run() {
    for (result, clauses) in [
        ("k + 1 // 0", "for k in range(99) if k > 99"),
        ("k + 1 // (n - 9)", "for k in range(99) if k > 99"),
        ("k + sum(range(10**18))", "for k in range(n * 9) if k < 0"),
        ("k if k >= 0 else sum(range(n**18))", "for k in range(99) if k < 0"),
        ("k", "for k in range(99) if k >= 0 or sum(range(n**18)) if n < 9"),
        ("k", "if n < 9 for k in (1, 0) if 1 // k"),
    ] {
        assert_eq!(moves_of(result, clauses), json!([]), "{result} {clauses}");
    }
}

#[test]
fn a_hoisted_value_lasts_as_long_as_its_variables() {
    // Each inner turn makes and frees tuples above the one that is hoisted out of it.
    let clauses = "for i in range(n - 7) for j in range(n - 7) if (j,) * 5 + (j,)";
    let result = "tuple(x + sum([i] * 2 + [i]) for x in (i, n - i) * 2)[j:j+2] + ()[:i]";
    assert_eq!(moves_of(result, clauses), json!([[[0, 9]], [[9, 0]], [[4, 11]], [[11, 4]]]));
    // So many are hoisted that the later ones find no room to be kept.
    let clauses = "for i in range(n * 100) for j in range(n - 7) if ([i] * 50)[j] != i or i == 899";
    assert_eq!(moves_of("(i, j)", clauses), json!([[[899, 0]], [[899, 1]]]));
}
