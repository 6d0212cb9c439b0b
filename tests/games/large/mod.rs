//! Sizes that no search can reach, checked by separate arithmetic and by self-consistency.

mod circular;
mod limits;
mod nim_like;
mod octal;
mod searches;
mod subtraction;
mod sums;
mod two_numbers;
mod wide_rules;

use std::collections::BTreeSet;

use serde_json::Value;

use crate::client::{Client, bare, brief, list, number, wide};

pub const HUGE: u64 = 1_000_000_000_000_000_000;
const MAX: u64 = i64::MAX as u64;

/// The values of heaps `0..=largest` in normal play, by the plain quadratic recurrence.
pub fn octal_values(code: &str, largest: usize) -> Vec<u64> {
    let mut values: Vec<u64> = Vec::new();
    let mut last_seen_at = vec![usize::MAX; 1 << 16];
    for heap in 0..=largest {
        for (take, digit) in (0..=heap).zip(code.chars().filter_map(|digit| digit.to_digit(8))) {
            let left = heap - take;
            match left {
                0 if digit & 1 != 0 => last_seen_at[0] = heap,
                1.. if digit & 2 != 0 => last_seen_at[values[left] as usize] = heap,
                _ => {}
            }
            if digit & 4 != 0 {
                for small in 1..=left / 2 {
                    last_seen_at[(values[small] ^ values[left - small]) as usize] = heap;
                }
            }
        }
        values.push(last_seen_at.iter().take_while(|&&at| at == heap).count() as u64);
    }
    values
}

fn xor(values: impl IntoIterator<Item = u64>) -> u64 {
    values.into_iter().fold(0, |sum, value| sum ^ value)
}

/// Checks what any exact answer must satisfy, on moves from the ends and the middle of the
/// winning and the losing ones, and returns the solve reply.
pub fn consistent(client: &Client, position: &Value) -> Value {
    let shown = brief(position);
    let reply = client.judge(position);
    let winning = wide(&reply["winning_move_count"]);
    let legal = wide(&client.moves(position, &bare(0, 0))["move_count"]);
    assert_eq!(reply["game_over"], legal == 0, "{shown}");
    if !reply["grundy"].is_null() {
        assert_eq!(number(&reply["grundy"]) == 0, reply["outcome"] == "P", "{shown}");
    }
    if legal == 0 {
        return reply;
    }
    assert_eq!(reply["outcome"] == "N", winning > 0, "{shown}");

    let best = client.play(position, &reply["best_move"]["move"]);
    assert_eq!(best["played"]["position"], reply["best_move"]["position"], "{shown}");
    assert_ne!(best["analysis"]["outcome"], reply["outcome"], "best move of {shown}");
    if !reply["remoteness"].is_null() {
        assert_eq!(wide(&best["analysis"]["remoteness"]) + 1, wide(&reply["remoteness"]));
    }

    let samples = [0, winning / 2, winning.saturating_sub(1), winning, legal / 2, legal - 1];
    let mut seen = BTreeSet::new();
    for offset in samples.into_iter().filter(|&n| n < legal).collect::<BTreeSet<_>>() {
        let listed = client.moves(position, &bare(offset, 1));
        assert_eq!(listed["next_offset"].is_null(), offset == legal - 1, "{shown}");
        let entry = &list(&listed["moves"])[0];
        assert!(seen.insert(entry["move"].to_string()), "{shown} repeats {entry}");
        assert_eq!(entry["wins"], offset < winning, "{shown}: {entry}");
        if offset < winning {
            let solved = client.solve(position, &bare(offset, 1));
            assert_eq!(solved["winning_moves"][0]["move"], entry["move"], "{shown}");
        }
        let after = client.play(position, &entry["move"])["analysis"].take();
        assert_eq!(after["outcome"] == "P", offset < winning, "{shown}: {entry}");
        // A misère rule gives no remoteness and may give no value, yet a search may be possible
        // after the move.
        let is_by_rule = position["play"] == "misere" && reply["remoteness"].is_null();
        for key in ["grundy", "remoteness"] {
            if !(is_by_rule && entry[key].is_null()) {
                assert_eq!(after[key], entry[key], "{key} of {shown}: {entry}");
            }
        }
    }
    reply
}

/// Self-consistency, and the expected value and number of winning moves.
#[track_caller]
fn expect(client: &Client, position: &Value, grundy: u64, winning: u128) -> Value {
    let reply = consistent(client, position);
    assert_eq!(reply["grundy"], grundy, "{}", brief(position));
    assert_eq!(wide(&reply["winning_move_count"]), winning, "{}", brief(position));
    reply
}

fn move_count(client: &Client, position: &Value) -> u128 {
    wide(&client.moves(position, &bare(0, 0))["move_count"])
}

/// Well-spread numbers from 0 to `largest`, the same on every run.
fn scattered(count: u64, largest: u64) -> Vec<u64> {
    let mix = |n: u64| (n ^ n >> 29).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    (1..=count).map(|n| (mix(mix(n)) >> 1) % (largest + 1)).collect()
}
