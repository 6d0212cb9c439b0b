//! Subtraction games, by table and through a period.

use super::{HUGE, MAX, expect, scattered, xor};
use crate::client::Client;
use crate::reference::{Game, Play};

fn values(takes: &[u64], play: Play, largest: usize) -> Vec<u8> {
    let mut values: Vec<u8> = Vec::new();
    for heap in 0..=largest {
        let options = takes.iter().filter_map(|&take| heap.checked_sub(take as usize));
        let seen = options.fold(0u128, |seen, left| seen | 1 << values[left]);
        values.push(if seen == 0 && play == Play::Misere { 1 } else { seen.trailing_ones() as u8 });
    }
    values
}

fn check(client: &Client, takes: &[u64], heaps: &[u64], play: Play, value: impl Fn(u64) -> u64) {
    let sum = xor(heaps.iter().map(|&heap| value(heap)));
    let winning = heaps.iter().flat_map(|&heap| {
        let (options, value) =
            (takes.iter().filter_map(move |&take| heap.checked_sub(take)), &value);
        options.filter(move |&left| sum ^ value(heap) == value(left))
    });
    let game = Game::Subtraction { heaps: heaps.to_vec(), takes: takes.to_vec() };
    expect(client, &game.json(play), sum, winning.count() as u128);
}

#[test]
fn a_period_reaches_any_heap() {
    let client = Client::new();
    for takes in [&[1][..], &[1, 3, 4], &[2, 4, 7], &[3, 7, 8, 20], &[1, 8, 31, 38, 39], &[10_000]]
    {
        for play in Play::BOTH {
            // A value depends on the last max(takes) values alone, so a longer match is a proof.
            let values = values(takes, play, 100_000);
            let (start, window) = (50_000, 10_001);
            let repeats = |p: &usize| values[start..][..window] == values[start + p..][..window];
            let period = (1..).find(repeats).unwrap() as u64;
            let value = |heap: u64| {
                let past = heap.checked_sub(start as u64);
                u64::from(
                    values[past.map_or(heap as usize, |past| start + (past % period) as usize)],
                )
            };
            for heap in [HUGE, HUGE + 1, HUGE + 10_002, MAX, 1_000_001, 99_999] {
                check(&client, takes, &[heap], play, value);
            }
            if play == Play::Normal {
                check(&client, takes, &scattered(300, MAX), play, value);
            }
        }
    }
}

#[test]
fn a_hundred_large_amounts_reach_a_million() {
    let client = Client::new();
    let mut takes: Vec<u64> =
        scattered(100, 98).iter().zip(0..).map(|(n, i)| 100 * i + n + 1).collect();
    takes[99] = 10_000;
    for play in Play::BOTH {
        let values = values(&takes, play, 1_000_000);
        for heap in [1_000_000, 999_999, 10_000] {
            check(&client, &takes, &[heap], play, |heap| values[heap as usize].into());
        }
    }
}
