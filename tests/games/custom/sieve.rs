//! Outcomes from a sieve or a proof's automaton, in tables and in solves.

use std::collections::HashSet;

use serde_json::{Value, json};

use super::{custom, recipe, with};
use crate::client::{Client, bare, list, number, numbers, page, to_json, wide};

const THREE_HEAP_WYTHOFF: &str = "(a - k*i, b - k*j, c - k*l) for i, j, l in product((0, 1), repeat=3) \
                                  if i + j + l > 0 for k in range(1, max(a, b, c) + 1)";
const ENDS_EARLY: &str = "(x - k*i, y - k*j) for i, j in ((1, 0), (0, 1), (1, 1)) \
                          for k in range(1, max(x, y) + 1) if x + y > 2";
const RISING_LIMIT: &str = "(n - k, i + 1) for k in range(1, min(i, n) + 1)";

fn range(min: u64, max: u64) -> Value {
    json!({"min": min, "max": max})
}

fn linked(state: &str, rules: &str, heap: Value) -> Value {
    with(custom(rules, json!([heap])), "state", json!(state))
}

fn find(client: &Client, search: &Value, offset: u128, limit: usize) -> Value {
    let reply = client.0.positions(search.to_string(), &page(offset, limit));
    to_json(reply.unwrap_or_else(|error| panic!("{search}: {error}")))
}

fn heaps(reply: &Value) -> Vec<Value> {
    list(&reply["positions"]).iter().map(|row| row["position"]["heaps"][0].clone()).collect()
}

/// The lost pairs with counts up to these, in order, for rules that lower the pair.
fn lost_pairs(
    [last_a, last_b]: [i64; 2],
    is_misere: bool,
    options: impl Fn(i64, i64) -> Vec<[i64; 2]>,
) -> Vec<[i64; 2]> {
    let mut lost = HashSet::new();
    let pairs = (0..=last_a).flat_map(|a| (0..=last_b).map(move |b| [a, b]));
    let is_lost = |&[a, b]: &[i64; 2]| {
        let options = Vec::from_iter(options(a, b).into_iter().filter(|it| it[0].min(it[1]) >= 0));
        let wins = options.iter().any(|it| lost.contains(it)) || is_misere && options.is_empty();
        !wins && lost.insert([a, b])
    };
    pairs.filter(is_lost).collect()
}

#[test]
fn a_table_has_the_matches_of_brute_force_on_every_page() {
    let rules = "(a - 1, b); (a, b - 3); (a - 2, b - 1); (a // 2, b // 3) if a > b";
    let options = |a: i64, b: i64| {
        let steps = [[a - 1, b], [a, b - 3], [a - 2, b - 1]].into_iter();
        Vec::from_iter(steps.chain((a > b).then_some([a / 2, b / 3])).filter(|it| it[1] != 7))
    };
    let client = Client::new();
    for (play, ascending) in [("normal", false), ("misere", false), ("normal", true)] {
        let lost = lost_pairs([99, 120], play == "misere", options);
        let position = linked("a, b", rules, json!([range(3, 99), range(1, 120)]));
        let position = with(with(position, "play", json!(play)), "valid", json!("b != 7"));
        let all = (3..=99).flat_map(|a| (1..=120).map(move |b| [a, b]));
        let all = Vec::from_iter(all.filter(|&[a, b]| b != 7 && (a <= b || !ascending)));
        let (lost, won): (Vec<_>, Vec<_>) =
            all.iter().partition(|it| lost.binary_search(it).is_ok());
        let filters =
            [json!({"outcome": "P"}), json!({"outcome": "N"}), json!({}), json!({"outcome": "D"})];
        for (filter, expected) in filters.into_iter().zip([lost, won, all, Vec::new()]) {
            let search = json!({"position": position, "where": filter, "ascending": ascending});
            for offset in [0, expected.len().saturating_sub(3)] {
                let reply = find(&client, &search, offset as u128, 5);
                assert_eq!(number(&reply["count"]), expected.len() as u64, "{search}");
                let expected =
                    Vec::from_iter(expected.iter().skip(offset).take(5).map(|it| json!(it)));
                assert_eq!(heaps(&reply), expected, "{search}");
                for row in list(&reply["positions"]).iter().filter(|_| offset == 0) {
                    let solved = client.judge(&row["position"]);
                    for key in ["outcome", "winning_move_count", "remoteness"] {
                        assert_eq!(row[key], solved[key], "{key} of {}", row["position"]);
                    }
                    assert!(play == "misere" || row["grundy"] == solved["grundy"], "{row}");
                }
            }
        }
    }
}

#[test]
fn a_seed_draws_what_it_draws_without_a_table() {
    let position = linked("x, y", ENDS_EARLY, json!([range(0, 70), range(0, 70)]));
    let draws = |filter| {
        heaps(&find(
            &Client::new(),
            &json!({"position": position, "where": filter, "seed": "a"}),
            0,
            3,
        ))
    };
    let by_table = draws(json!({"outcome": "P"}));
    assert_eq!((by_table.len(), by_table), (3, draws(json!({"grundy": 0}))));
}

#[test]
fn a_range_outside_the_heap_is_no_count_of_it() {
    let position = custom("n - 1; n - K", json!([range(0, 2_099)]));
    let position = with(position, "constants", json!({"K": range(2, 3)}));
    let reply =
        find(&Client::new(), &json!({"position": position, "where": {"outcome": "P"}}), 0, 0);
    assert_eq!(number(&reply["count"]), 2_100 / 3 + 2_100 / 2);
}

#[test]
fn three_heap_wythoff_is_counted_below_256() {
    let count = |heap: Value| {
        let search = json!({"position": linked("a, b, c", THREE_HEAP_WYTHOFF, heap), "where": {"outcome": "P"}});
        number(&find(&Client::new(), &search, 0, 0)["count"])
    };
    assert_eq!(count(json!(vec![range(0, 100); 3])), 7_342);
    assert_eq!(count(json!(vec![range(0, 255); 3])), 47_101);
    // With one heap empty it is Wythoff's game, whose larger counts are multiples of the golden ratio squared.
    let wythoff = (1..).take_while(|&d| (d as f64 * 2.618_033_988_749_895) < 256.0).count() as u64;
    assert_eq!(count(json!([range(0, 255), 0, range(0, 255)])), 2 * wythoff + 1);
}

#[test]
fn a_proved_pattern_is_counted_and_paged_at_any_size() {
    let (client, huge) = (Client::new(), 1_000_000_000_000_000_000);
    let lost = |position, offset| {
        find(&client, &json!({"position": position, "where": {"outcome": "P"}}), offset, 2)
    };
    let reply = lost(custom("n - 1; n - 2", json!([range(1, huge)])), 10u128.pow(17));
    assert_eq!(wide(&reply["count"]), (huge / 3).into());
    assert_eq!(heaps(&reply), [3, 6].map(|more| json!(3 * 10u64.pow(17) + more)));

    // Lasker's Nim splits heaps, so only its values can be proved.
    let lasker = "m for m in range(n); [a, n - a] for a in range(1, n // 2 + 1)";
    assert_eq!(heaps(&lost(custom(lasker, json!([range(0, huge)])), 0)), [json!(0)]);

    // Each count is in just one lost pair.
    let reply =
        lost(recipe("wythoff", json!([[range(0, 999_999_999), range(0, huge)]])), 987_654_321);
    assert_eq!(number(&reply["count"]), 1_000_000_000);
    for (pair, first) in heaps(&reply).iter().map(numbers).zip(987_654_321..) {
        let gap = u128::from(pair[0].abs_diff(pair[1]));
        assert_eq!(
            (pair[0], pair[0].min(pair[1]).into()),
            (first, (gap + (5 * gap * gap).isqrt()) / 2)
        );
    }
}

/// Its search for values fails at once, so that the sieve's answer is quick to reach.
fn short_of_memory() -> Client {
    Client::with_limits(|limits| limits.position_bytes = 100_000)
}

#[test]
fn a_solve_by_the_sieve_has_the_winning_moves_of_a_search() {
    let (sieving, searching) = (short_of_memory(), Client::new());
    for (state, rules, heap) in [("x, y", ENDS_EARLY, [190, 150]), ("n, i", RISING_LIMIT, [400, 3])]
    {
        for play in ["normal", "misere"] {
            let position = with(linked(state, rules, json!(heap)), "play", json!(play));
            let [sieved, searched] =
                [&sieving, &searching].map(|it| it.solve(&position, &bare(0, 20)));
            for key in ["outcome", "winning_moves"] {
                assert_eq!(sieved[key], searched[key], "{key} of {position}");
            }
            let explained = sieving.solve(&position, &crate::client::explained()).to_string();
            assert!(explained.contains("by a sieve"), "{explained}");
        }
    }
}

#[test]
fn a_limit_that_rises_with_each_move_is_solved_whichever_way_its_loop_runs() {
    let client = Client::with_limits(|limits| limits.table_work = 100_000_000);
    for rules in [RISING_LIMIT, "(n - k, i + 1) for k in range(min(i, n), 0, -1)"] {
        assert_eq!(client.judge(&linked("n, i", rules, json!([1000, 1])))["outcome"], "P");
    }
}

#[test]
fn heaps_that_share_a_number_are_sieved_as_one() {
    let rules = "m for m in range(n); leave(n, passes_left=0) if passes_left";
    let position = with(
        custom(rules, json!(vec![range(0, 11); 3])),
        "shared",
        json!({"passes_left": range(0, 2)}),
    );
    let found = |filter| {
        let reply = find(&Client::new(), &json!({"position": position, "where": filter}), 200, 20);
        let positions = list(&reply["positions"]).iter().map(|row| row["position"].clone());
        (reply["count"].clone(), Vec::from_iter(positions))
    };
    let by_table = found(json!({"outcome": "P"}));
    assert_eq!((by_table.1.len(), by_table), (20, found(json!({"grundy": 0}))));
}
