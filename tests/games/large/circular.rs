//! Circular Nim with long rows, huge circles and many parts.

use std::collections::BTreeSet;

use serde_json::json;

use super::{HUGE, MAX, consistent, expect, move_count, octal_values, scattered, xor};
use crate::client::{Client, bare, list, number};
use crate::reference::Play;
use crate::samples::circular;

/// The normal-play value of intact circles and rows, and how many moves bring it to 0.
fn by_table(values: &[u64], circles: &[u64], rows: &[u64], max_take: u64) -> (u64, u128) {
    let row = |tokens: u64| values[tokens as usize];
    let opened = |tokens: u64| (1..=max_take.min(tokens)).map(move |take| tokens - take);
    let circle = |tokens: u64| crate::reference::mex(opened(tokens).map(row));
    let sum = xor(circles.iter().map(|&n| circle(n)).chain(rows.iter().map(|&n| row(n))));
    let on_circle = |&n: &u64| opened(n).filter(|&left| row(left) == sum ^ circle(n)).count();
    let on_row = |&n: &u64| -> usize {
        let splits = |left| (0..=left).filter(|&a| row(a) ^ row(left - a) == sum ^ row(n)).count();
        opened(n).map(splits).sum()
    };
    (sum, circles.iter().map(on_circle).chain(rows.iter().map(on_row)).sum::<usize>() as u128)
}

#[test]
fn long_rows_agree_with_the_plain_recurrence() {
    let (client, values) = (Client::new(), octal_values("0.777", 9_000));
    // The same sequence as Achim Flammenkamp's table for the octal game 4.44, shifted by one.
    let published = [0, 1, 2, 3, 4, 1, 6, 3, 2, 1, 6, 7, 4, 5, 8, 1, 10, 5, 4, 7, 6, 1, 2, 3, 6, 1];
    assert_eq!(values[..published.len()], published);
    for sizes in scattered(40, 9_000).chunks(5).chain([&[9_000, 14, 5_487, 7_348, 5][..]]) {
        let (circles, rows) = sizes.split_at(2);
        let (sum, winning) = by_table(&values, circles, rows, 3);
        for play in Play::BOTH {
            expect(&client, &circular(circles, rows, 3).json(play), sum, winning);
        }
    }
}

#[test]
fn a_row_of_a_million_has_mirrored_winning_moves() {
    let client = Client::new();
    let position = circular(&[], &[1_000_000], 3).json(Play::Misere);
    // ogsolve 0.0.7 gives the same value for heap 1,000,000 of the octal game 0.777.
    assert_eq!(consistent(&client, &position)["grundy"], 211);
    assert_eq!(move_count(&client, &position), 2_999_997);

    let mut winning = BTreeSet::new();
    let mut offset = Some(0);
    while let Some(from) = offset {
        let reply = client.solve(&position, &bare(from.into(), 10_000));
        for step in list(&reply["winning_moves"]).iter().map(|entry| &entry["move"]) {
            assert!(winning.insert((number(&step["start"]), number(&step["take"]))));
        }
        offset = reply["next_offset"].as_u64();
    }
    assert!(winning.contains(&(499_999, 2)));
    assert!(
        winning.iter().all(|&(start, take)| winning.contains(&(1_000_000 - start - take, take)))
    );

    let beside_a_row = circular(&[1_000_000], &[999_998], 3).json(Play::Misere);
    let moves = client.solve(&beside_a_row, &bare(0, 3))["winning_moves"].take();
    assert!(list(&moves).iter().any(|e| e["move"] == json!({"circle": 0, "start": 0, "take": 2})));
    consistent(&client, &beside_a_row);
    expect(&client, &circular(&[1_000_000], &[], 3).json(Play::Misere), 0, 0);

    // Distinct lengths that add up to just under 10^9.
    let rows: Vec<u64> = (999_001..=1_000_000).collect();
    let reply = client.solve(&circular(&[], &rows, 3).json(Play::Misere), &bare(0, 1));
    let value = |&row: &u64| {
        number(&client.judge(&circular(&[], &[row, row, row], 3).json(Play::Normal))["grundy"])
    };
    let first_two = client.judge(&circular(&[], &rows[2..], 3).json(Play::Normal));
    assert_eq!(reply["grundy"], number(&first_two["grundy"]) ^ xor(rows[..2].iter().map(value)));
}

#[test]
fn a_huge_circle_is_lost_and_needs_no_table() {
    let client = Client::with_limits(|limits| limits.table_work = 1_000_000);
    for play in Play::BOTH {
        for circles in [&[HUGE][..], &[MAX, HUGE, 1_000_001]] {
            let reply = client.judge(&circular(circles, &[], 3).json(play));
            assert_eq!((&reply["outcome"], &reply["grundy"]), (&json!("P"), &json!(0)));
            assert_eq!(reply["winning_move_count"], 0);
            assert_eq!(reply["best_move"]["wins"], false);
        }
    }
}

#[test]
fn a_hundred_thousand_parts() {
    let (client, values) = (Client::new(), octal_values("0.777", 60));
    let sizes = scattered(100_000, 60);
    let (circles, rows) = sizes.split_at(30_001);
    let (sum, winning) = by_table(&values, circles, rows, 3);
    assert_ne!(sum, 0);
    expect(&client, &circular(circles, rows, 3).json(Play::Misere), sum, winning);

    // Rows 5+4+1 have the misère value 0, however many pairs of fours and ones stand beside them.
    let rows = [vec![5], vec![4; 49_999], vec![1; 49_999]].concat();
    let reply = client.judge(&circular(&[7], &rows, 3).json(Play::Misere));
    assert_eq!((&reply["grundy"], &reply["normal_grundy"]), (&json!(0), &json!(4)));
}

#[test]
fn a_long_drawing_is_its_rows_even_across_the_seam() {
    let (client, values) = (Client::new(), octal_values("0.777", 3_000));
    let drawing = format!("{}..{}.{}", "o".repeat(1_200), "o".repeat(77), "o".repeat(1_800));
    let (sum, winning) = by_table(&values, &[], &[3_000, 77], 3);
    expect(&client, &json!({"game": "circular_nim", "circles": [drawing]}), sum, winning);

    // Each way to open an intact drawing counts once for each slot.
    let position = json!({"game": "circular_nim", "circles": ["o".repeat(3_000)], "rows": [2_998]});
    let (sum, on_both) = by_table(&values, &[3_000], &[2_998], 3);
    let (_, on_the_row) = by_table(&values, &[], &[2_998], 3);
    expect(&client, &position, sum, on_the_row + 3_000 * (on_both - on_the_row));
}

#[test]
fn other_max_takes_reach_rows_of_20_000() {
    let client = Client::new();
    for max_take in [1, 2, 4, 9, 32] {
        let values = octal_values(&format!("0.{}", "7".repeat(max_take as usize)), 1_200);
        let (circles, rows) = ([1_200, 1_001, max_take], [1_199, 640]);
        let (sum, winning) = by_table(&values, &circles, &rows, max_take);
        expect(&client, &circular(&circles, &rows, max_take).json(Play::Normal), sum, winning);
        let reply = consistent(&client, &circular(&[], &[20_000], max_take).json(Play::Normal));
        // Taking the middle wins, unless only one token may go and the row has no middle token.
        assert_eq!(reply["outcome"] == "N", max_take > 1);
    }
}
