//! Large positions within the default limits, and the caches behind them.

use serde_json::{Value, json};

use super::{custom, recipe};
use crate::client::{Client, bare, list, number, numbers, to_json};
use crate::reference::mex;

#[test]
fn subtract_a_square_at_300_000() {
    let mut is_won = vec![false; 300_001];
    for n in 0..is_won.len() {
        if !is_won[n] {
            (1..).map(|k| n + k * k).take_while(|&m| m <= 300_000).for_each(|m| is_won[m] = true);
        }
    }
    let client = Client::new();
    let reply = client.solve(&recipe("subtract_a_square", json!([300_000])), &bare(0, 1_000));
    let left = list(&reply["winning_moves"]).iter().map(|entry| number(&entry["move"]["leave"][0]));
    let lost = (1..=547).map(|k| 300_000 - k * k).filter(|&m| !is_won[m as usize]);
    assert_eq!(Vec::from_iter(left), Vec::from_iter(lost));
    let sequence = client.0.sequence("game=custom&recipe=subtract_a_square&count=300001").unwrap();
    assert!(sequence.values.iter().map(|&value| value > 0).eq(is_won));
}

#[test]
fn at_most_half_at_20_000() {
    let client = Client::new();
    let position = recipe("at_most_half", json!([20_000]));
    assert_eq!(client.judge(&position)["grundy"], 10_000);
    let line = client.line(&position, &bare(0, 100));
    assert_eq!(line["line"][0]["move"]["leave"], json!([16_383]));
}

#[test]
fn two_linked_heaps_of_300_agree_with_wythoff() {
    let client = Client::new();
    let position = recipe("wythoff", json!([[300, 300]]));
    let values = |position| {
        let moves = client.moves(position, &bare(0, 1_000));
        Vec::from_iter(list(&moves["moves"]).iter().map(|entry| number(&entry["grundy"])))
    };
    assert_eq!(values(&position), values(&json!({"game": "wythoff", "heaps": [300, 300]})));
}

#[test]
fn chomp_on_8_by_10_has_two_winning_bites() {
    let reply = Client::new().solve(&recipe("chomp", json!([vec![10; 8]])), &bare(0, 10));
    let left = list(&reply["winning_moves"]).iter().map(|entry| &entry["move"]["leave"][0]);
    let bites = [json!([10, 10, 10, 8, 8, 8, 8, 8]), json!([10, 10, 10, 10, 5, 5, 5, 5])];
    assert_eq!(Vec::from_iter(left), Vec::from_iter(&bites));
}

#[test]
fn a_huge_heap_that_reaches_few_others_and_a_game_a_million_moves_deep() {
    let client = Client::new();
    let value = |rules, heap: u64| number(&client.judge(&custom(rules, json!([heap])))["grundy"]);
    assert_eq!(value("n // 2 if n > 0", 10u64.pow(18)), 0);
    assert_eq!(value("n // 2 if n > 0", i64::MAX as u64), 1);
    assert_eq!(value("n - 1; n - 2", 1_000_000), 1);
    assert_eq!(value("n - 1 if n > 10**18 - 1_000_001", 10u64.pow(18)), 1);
    // The number of prime factors: two large ones, a prime, and a strong pseudoprime to nine bases.
    let divisors = "d for d in divisors(n) if d < n";
    assert_eq!(value(divisors, 999_999_937 * 1_000_000_007), 2);
    assert_eq!(value(divisors, 1_000_003 * 1_000_003 * 1_000_003), 3);
    assert_eq!(value(divisors, (1 << 61) - 1), 1);
    assert_eq!(value(divisors, 3_825_123_056_546_413_051), 3);
    assert_eq!(value(divisors, 10u64.pow(18)), 36);
}

/// Such a search starts with its counts in a hash table, and moves them to an array as it goes.
#[test]
fn a_search_from_far_above_gives_the_values_of_a_table() {
    let mut table: Vec<u64> = Vec::new();
    for n in 0..=60_000usize {
        let left = [n.checked_sub(7), n.checked_sub(11), (n > 0).then_some(n / 3)];
        table.push(mex(left.into_iter().flatten().map(|m| table[m])));
    }
    let (client, rules) = (Client::new(), "n - 7; n - 11; n // 3 if n > 0");
    for heap in [60_000, 59_999, 33_333, 1_025] {
        assert_eq!(client.judge(&custom(rules, json!([heap])))["grundy"], table[heap], "{heap}");
    }
    let query = "game=custom&rules=n-7;n-11;n//3+if+n>0&from=59990&count=11";
    assert_eq!(numbers(&to_json(client.0.sequence(query).unwrap())["values"]), table[59_990..]);
}

#[test]
fn a_cache_changes_no_reply_or_refusal() {
    let limited = || {
        Client::with_limits(|limits| {
            (limits.request_work, limits.table_work) = (9_000_000, 6_000_000)
        })
    };
    let counts = (1..40).map(|step| recipe("subtract_a_square", json!([step * step * 11])));
    let pairs = (1..20).map(|step| recipe("wythoff", json!([[step * 4, 50]])));
    let positions: Vec<Value> = counts.chain(pairs).collect();
    let cold: Vec<_> = positions.iter().map(|p| limited().try_solve(p, &bare(0, 3))).collect();
    assert!(cold.iter().filter(|reply| reply.is_ok()).count() > 10);
    assert!(cold.iter().filter(|reply| reply.is_err()).count() > 10);
    let warm = limited();
    let both = || positions.iter().zip(&cold);
    for (position, cold) in both().rev().chain(both()) {
        assert_eq!(&warm.try_solve(position, &bare(0, 3)), cold, "{position}");
    }
}

#[test]
fn a_tame_game_reaches_as_far_in_misere_play() {
    let (client, heaps) = (Client::new(), json!([50_000, 49_999, 7]));
    let squares: Vec<_> = (1..=223).map(|k| k * k).collect();
    for heaps in [&heaps, &json!([34])] {
        let mut position = recipe("subtract_a_square", heaps.clone());
        position["play"] = "misere".into();
        let reply = client.judge(&position);
        // By Ferguson's theorem a heap is a swap if its value is 0 or 1.
        let value = |heap| {
            let alone = json!({"game": "subtraction", "heaps": [heap], "takes": squares});
            number(&client.judge(&alone)["grundy"])
        };
        let values: Vec<_> = list(heaps).iter().map(value).collect();
        let are_swaps = values.iter().all(|&value| value <= 1);
        assert_eq!(reply["grundy"], values.iter().fold(u64::from(are_swaps), |sum, v| sum ^ v));
    }
}

#[test]
fn a_long_line_pays_for_its_table_once() {
    let line = Client::new().line(&custom("n - 1; n - 2", json!([500_000])), &bare(0, 2_000));
    assert_eq!(list(&line["line"]).len(), 2_000);
}
