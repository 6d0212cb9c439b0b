//! Octal games and Grundy's game in normal play, by table and through a period.

use serde_json::json;

use super::{HUGE, MAX, consistent, expect, move_count, octal_values, scattered, xor};
use crate::client::{Client, bare, list, number, numbers, read};
use crate::reference::{Game, Play, mex};

/// Code, preperiod and period, from Achim Flammenkamp's tables of octal games.
const PERIODS: [(&str, u64, u64); 9] = [
    ("0.77", 71, 12),
    ("0.07", 53, 34),
    ("0.137", 52, 34),
    ("0.4", 54, 34),
    ("4.0", 1, 2),
    ("0.1", 2, 1),
    ("0.02", 1, 4),
    ("0.45", 498, 20),
    ("0.156", 3_479, 349),
];

fn octal(code: &str, heaps: &[u64]) -> serde_json::Value {
    json!({"game": "octal", "code": code, "heaps": heaps})
}

/// Counts the splits `small + large = left`, with `1 <= small <= large`, that satisfy a test.
type CountSplits<'a> = &'a dyn Fn(u64, &dyn Fn(u64) -> bool) -> u128;

fn one_by_one(left: u64, accept: &dyn Fn(u64) -> bool) -> u128 {
    (1..=left / 2).filter(|&small| accept(small)).count() as u128
}

/// The number of moves whose resulting value `accept` approves of.
fn count_moves(
    code: &str,
    heaps: &[u64],
    value: &dyn Fn(u64) -> u64,
    splits: CountSplits,
    accept: &dyn Fn(u64) -> bool,
) -> u128 {
    let sum = xor(heaps.iter().map(|&heap| value(heap)));
    let mut count = 0;
    for &heap in heaps {
        let rest = sum ^ value(heap);
        for (take, digit) in (0..=heap).zip(code.chars().filter_map(|digit| digit.to_digit(8))) {
            let left = heap - take;
            count +=
                u128::from(digit & (1 + u32::from(left > 0)) != 0 && accept(rest ^ value(left)));
            if digit & 4 != 0 {
                count += splits(left, &|small| accept(rest ^ value(small) ^ value(left - small)));
            }
        }
    }
    count
}

fn check(
    client: &Client,
    code: &str,
    heaps: &[u64],
    value: &dyn Fn(u64) -> u64,
    splits: CountSplits,
) {
    let position = octal(code, heaps);
    let winning = count_moves(code, heaps, value, splits, &|after| after == 0);
    expect(client, &position, xor(heaps.iter().map(|&heap| value(heap))), winning);
    let legal = count_moves(code, heaps, value, splits, &|_| true);
    assert_eq!(move_count(client, &position), legal, "{position}");
}

#[test]
fn periodic_games_reach_any_heap() {
    let client = Client::new();
    for (code, preperiod, period) in PERIODS {
        let settled = preperiod + period;
        let values = octal_values(code, settled as usize);
        let value = |heap: u64| {
            values[if heap < settled { heap } else { preperiod + (heap - preperiod) % period }
                as usize]
        };
        let by_residue = |left: u64, accept: &dyn Fn(u64) -> bool| {
            let repeats =
                |small: u64| if small < preperiod { 1 } else { (left / 2 - small) / period + 1 };
            let first = (1..settled).filter(|&small| small <= left / 2 && accept(small));
            first.map(|small| u128::from(repeats(small))).sum()
        };
        for heap in [2 * settled - 1, 2 * settled + 3, 5 * settled, 20_001, 123_457] {
            check(&client, code, &[heap], &value, &one_by_one);
            check(&client, code, &[preperiod - 1, heap + 1], &value, &one_by_one);
        }
        check(&client, code, &[1_000_003, 15], &value, &one_by_one);
        for heaps in [&[HUGE][..], &[MAX], &[HUGE + 1, 0, 27, MAX - 1], &scattered(90, MAX)] {
            check(&client, code, heaps, &value, &by_residue);
        }
    }
}

#[test]
fn pages_through_a_period_hold_exactly_the_winning_splits() {
    let (client, heap) = (Client::new(), 30_001);
    let values = octal_values("0.77", 83);
    let value = |heap: u64| values[if heap < 83 { heap } else { 71 + (heap - 71) % 12 } as usize];
    let splits = (1..=2).flat_map(|take| (0..=(heap - take) / 2).map(move |small| (take, small)));
    let (mut winning, mut losing): (Vec<_>, Vec<_>) =
        splits.partition(|&(take, small)| value(small) == value(heap - take - small));

    let position = Game::Kayles(vec![heap]).json(Play::Normal);
    let mut listed = Vec::new();
    for offset in (0..heap).step_by(7_001) {
        for entry in list(&client.moves(&position, &bare(offset.into(), 7_001))["moves"]) {
            let (take, leave) = (number(&entry["move"]["take"]), numbers(&entry["move"]["leave"]));
            assert_eq!(entry["grundy"], xor(leave.iter().map(|&heap| value(heap))));
            listed.push((take, heap - take - leave.last().unwrap()));
        }
    }
    let (head, tail) = listed.split_at_mut(winning.len());
    for moves in [&mut *head, &mut *tail, &mut winning, &mut losing] {
        moves.sort_unstable();
    }
    assert!(head == winning && tail == losing);
}

#[test]
fn late_periods_are_found_and_used() {
    let client = Client::new();
    // From Achim Flammenkamp's tables of octal games.
    for (code, preperiod, period) in [("0.56", 326_640, 144), ("0.16", 105_351, 149_459)] {
        let reply = consistent(&client, &octal(code, &[HUGE]));
        let early = preperiod + (HUGE - preperiod) % period;
        assert_eq!(reply["grundy"], client.judge(&octal(code, &[early]))["grundy"]);
        let before_the_period =
            octal(code, &[preperiod - 1, preperiod - 1 + period * 1_000_000_000]);
        assert_eq!(client.judge(&before_the_period)["outcome"], "N");
    }
}

#[test]
fn games_with_no_known_period_agree_with_the_plain_recurrence() {
    let client = Client::new();
    let long = "4.12345670123456701234567012345677";
    let reaches = [
        ("0.6", 1_000_000),
        ("0.007", 50_000),
        ("4.7777", 50_000),
        ("0.0404", 50_000),
        (long, 20_000),
    ];
    for (code, reach) in reaches {
        let values = octal_values(code, 4_000);
        for heaps in scattered(6, 4_000).chunks(3) {
            check(&client, code, heaps, &|heap| values[heap as usize], &one_by_one);
        }
        consistent(&client, &octal(code, &[reach]));
    }
}

#[test]
fn grundys_game_reaches_a_million() {
    let client = Client::new();
    let mut values: Vec<u64> = Vec::new();
    let splits = |values: &[u64], heap: usize| -> Vec<u64> {
        (1..heap.div_ceil(2)).map(|small| values[small] ^ values[heap - small]).collect()
    };
    for heap in 0..=5_000 {
        values.push(mex(splits(&values, heap)));
    }
    // OEIS A002188.
    assert_eq!(values[..20], [0, 0, 0, 1, 0, 2, 1, 0, 2, 1, 0, 2, 1, 3, 2, 1, 3, 2, 4, 3]);
    for heaps in scattered(12, 5_000).chunks(2) {
        let sum = xor(heaps.iter().map(|&heap| values[heap as usize]));
        let after = heaps.iter().flat_map(|&heap| {
            let rest = sum ^ values[heap as usize];
            splits(&values, heap as usize).into_iter().map(move |value| value ^ rest)
        });
        let winning = after.filter(|&value| value == 0).count();
        expect(&client, &Game::Grundy(heaps.to_vec()).json(Play::Normal), sum, winning as u128);
    }

    let position = Game::Grundy(vec![1_000_000]).json(Play::Normal);
    let options = (0..50).flat_map(|page| {
        let moves = client.0.moves(&read(&position).unwrap(), &bare(page * 10_000, 10_000));
        moves.unwrap().moves.into_iter().map(|entry| entry.grundy.unwrap())
    });
    assert_eq!(consistent(&client, &position)["grundy"], mex(options));
    assert_eq!(move_count(&client, &position), 499_999);
}
