//! Python as people write it, and that moving work out of loops changes no meaning.

use std::collections::HashMap;

use nim_solver::ErrorCode;
use serde_json::{Value, json};

use super::{custom, leaves, with};
use crate::client::{Client, bare};
use crate::reference::mex;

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
    for heap in [json!(3), json!([]), json!([3, [1, 2]])] {
        let error = client.refusal(&position(heap), ErrorCode::InvalidPosition);
        assert!(error.pointer().unwrap().starts_with("/heaps/0"), "{error}");
        assert!(error.to_string().contains('*'), "{error}");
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

/// The search has short cuts for lines and blocks of moves, and for moves that it has saved.
#[test]
fn random_linear_rules_have_the_values_of_their_moves() {
    type Slopes = [(i64, i64); 2];
    fn value(heap: [i64; 2], rules: &[(Slopes, bool)], known: &mut HashMap<[i64; 2], u64>) -> u64 {
        if let Some(&value) = known.get(&heap) {
            return value;
        }
        let mut options = Vec::new();
        for (&(slopes, splits), k) in rules.iter().flat_map(|it| (1..14).map(move |k| (it, k))) {
            let left = [0, 1].map(|at| heap[at] + slopes[at].0 + slopes[at].1 * k);
            if left.iter().all(|&count| count >= 0) {
                let other = if splits { value([left[1] / 2, 0], rules, known) } else { 0 };
                options.push(value(left, rules, known) ^ other);
            }
        }
        known.insert(heap, mex(options));
        known[&heap]
    }
    let (client, mut seed) = (Client::new(), 1u64);
    let mut draw = |below: u64| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        ((seed >> 33) % below) as i64
    };
    for _ in 0..40 {
        // A count may grow, and so leave the box of the start, but the total always falls.
        let mut rule = || {
            let (slope, start) = (draw(3), draw(4));
            let mut slopes = [(-start, slope), (start, -slope - 1 - draw(2))];
            slopes.rotate_left(draw(2) as usize);
            (slopes, draw(4) == 0)
        };
        let rules = [rule(), rule(), rule()];
        let text = rules.map(|([(a0, a1), (b0, b1)], splits)| {
            let (a, b) = (format!("a + {a0} + {a1} * k"), format!("b + {b0} - k * {}", -b1));
            let other = if splits { format!(", (({b}) // 2, 0)") } else { String::new() };
            format!("[({a}, {b}){other}] for k in range(1, 14)")
        });
        let heap = [draw(30), draw(30)];
        let position = with(custom(&text.join(";"), json!([heap])), "state", json!("a, b"));
        let reply = client.solve(&position, &bare(0, 0));
        assert_eq!(reply["grundy"], value(heap, &rules, &mut HashMap::new()), "{position}");
    }
}

#[test]
fn lists_and_tuples_compare_by_their_items() {
    let tests = "((n, 1) == [9, 1], (1, n) not in [[1, 9]], [(n,)] == ([9],), (n, 2) < [9, 3], \
                 [n, 1] in {(9, 1)}, [[n], (9,)].count((9,)), max([n, 1], (9, 0))[1])";
    assert_eq!(moves_of(tests, ""), json!([[[1, 0, 1, 1, 1, 2, 1]]]));

    let triples = "row[:j] + (0, 0, 0) + row[j+3:] for j in range(len(row)) \
                   if row[j:j+3] == [1, 1, 1]";
    let row = with(custom(triples, json!([[1, 1, 1, 0]])), "state", json!("row"));
    assert_eq!(leaves(&row), json!([[[0, 0, 0, 0]]]));

    // Only a proof reaches this heap. Play stops at 1, so the even heaps are won.
    let stops_at_1 =
        custom("n - 1 if (n, 0) not in [[1, 0]] and (n,) > [0]", json!([10u64.pow(18)]));
    let client = Client::new();
    assert_eq!(client.judge(&stops_at_1)["outcome"], "N");

    for test in ["(0, n) == range(2)", "{n} != [5]", "[n] in [range(3)]"] {
        for heap in [5, 10u64.pow(18)] {
            let position = custom(&format!("n - 1 if {test}"), json!([heap]));
            let error = client.refusal(&position, ErrorCode::InvalidPosition);
            assert!(error.to_string().contains("never equal"), "{error}");
        }
    }
}

/// These have code of their own, which `== 1` keeps the compiler from choosing.
#[test]
fn any_and_all_of_listed_bits_mean_what_their_loops_do() {
    let places =
        json!({"near": [[], [0], [1, 3], [2, 2, 62], [0, 63], [1, 64], [0, -1], [1, [2]]]});
    let client = Client::new();
    for (function, sign) in [("all", ""), ("all", "not"), ("any", ""), ("any", "not")] {
        for (heap, index) in [0, 3, 4, 13, 18, 7 + (1u64 << 62)]
            .into_iter()
            .flat_map(|n| (0..8).map(move |i| (n, i)))
        {
            let [quick, plain] = ["", "== 1"].map(|ending| {
                let rules = format!(
                    "[] for m in [n - 3] if {function}({sign} m >> j & 1 {ending} for j in near[{index}])"
                );
                let position = with(custom(&rules, json!([heap])), "constants", places.clone());
                let solved = client.try_solve(&position, &bare(0, 1));
                solved.map(|it| it["outcome"].clone()).map_err(|it| it.code())
            });
            assert_eq!(quick, plain, "{function} {sign} at {heap}, list {index}");
        }
    }
}
