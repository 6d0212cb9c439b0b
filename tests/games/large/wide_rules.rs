//! Bounds on a take at any size, and subtraction sets as large as contests have them.

use nim_solver::ErrorCode;
use serde_json::json;

use crate::client::{Client, bare, list, number, read, to_json};
use crate::reference::mex;

#[test]
fn bounded_nim_at_any_size() {
    let (client, max) = (Client::new(), i64::MAX as u64);
    let (min_take, max_take) = (10u64.pow(17), 3 * 10u64.pow(17) + 5);
    let position = json!({
        "game": "nim", "play": "normal", "heaps": [max], "min_take": min_take, "max_take": max_take,
    });
    // The heap is 23 periods and this much, which is below `min_take`.
    assert_eq!(max % (min_take + max_take), 23_372_036_854_775_692);
    assert_eq!(client.judge(&position)["outcome"], "P");
    let after = client.play(&position, &json!({"heap": 0, "take": max_take}));
    let wins = client.solve(&after["analysis"]["position"], &bare(0, 1));
    assert_eq!(wins["winning_move_count"], 23_372_036_854_775_692u64 + 1);
    assert_eq!(list(&wins["winning_moves"])[0]["move"]["take"], min_take);

    let extreme = json!({"game": "nim", "heaps": [max, max - 1], "min_take": max, "max_take": max});
    assert_eq!(client.judge(&extreme)["normal_grundy"], 1);
    let sequence = client.0.sequence("game=nim&play=normal&min_take=2&max_take=3&count=7").unwrap();
    assert_eq!((sequence.values, sequence.period), (vec![0, 0, 1, 1, 2, 0, 0], Some(5)));
}

#[test]
fn the_bounds_are_checked_and_come_back_only_if_given() {
    let only_max = json!({"game": "nim", "play": "normal", "heaps": [4], "max_take": 3});
    assert_eq!(to_json(read(&only_max).unwrap()), only_max);
    for (min, max, pointer) in [(0, 1, "/min_take"), (1, 0, "/max_take"), (3, 2, "/max_take")] {
        let position = json!({"game": "nim", "heaps": [4], "min_take": min, "max_take": max});
        let error = Client::new().refusal(&position, ErrorCode::InvalidPosition);
        assert_eq!(error.pointer(), Some(pointer));
    }
}

#[test]
fn subtraction_values_past_any_one_word() {
    let client = Client::new();
    let sets: [Vec<usize>; 3] = [
        (1..=300).collect(),
        (1..900).filter(|take| take % 7 != 3 && take % 31 != 0).collect(),
        (40..3_000).step_by(13).chain(1..200).collect(),
    ];
    for (takes, (play, finished)) in
        sets.iter().flat_map(|s| [(s, ("normal", 0)), (s, ("misere", 1))])
    {
        let mut values = vec![finished];
        for heap in 1..6_000usize {
            let left = takes.iter().filter_map(|&take| heap.checked_sub(take));
            values.push(mex(left.map(|left| values[left])));
        }
        assert!(values.iter().any(|&value| value > 128));
        let query = format!("game=subtraction&play={play}&count=6000&takes={takes:?}");
        assert_eq!(client.0.sequence(&query).unwrap().values, values, "{play}");
    }
}

#[test]
fn the_largest_subtraction_sets_and_the_most_heaps() {
    let client = Client::new();
    let value = |heaps: &[u64], takes: &[u64]| {
        let position = read(&json!({"game": "subtraction", "heaps": heaps, "takes": takes}));
        client.0.solve(&position.unwrap(), &bare(0, 1)).unwrap().grundy.unwrap()
    };
    assert_eq!(value(&[10u64.pow(18)], &Vec::from_iter(1..=10_000)), 10u64.pow(18) % 10_001);
    assert_eq!(value(&[10u64.pow(18) + 1_500_000], &[1_000_000]), 1);
    let heaps = Vec::from_iter(1..=500_000);
    assert_eq!(value(&heaps, &[1, 2, 3]), heaps.iter().fold(0, |sum, heap| sum ^ (heap % 4)));
    let stairs = json!({"game": "staircase_nim", "steps": vec![1; 499_999]});
    assert_eq!(number(&client.judge(&stairs)["grundy"]), 0);
}
