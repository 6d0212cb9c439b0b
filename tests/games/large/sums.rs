//! Sums that are wide, deep or made of huge parts.

use serde_json::json;

use super::{HUGE, MAX, consistent, expect, move_count, scattered, xor};
use crate::client::{Client, bare, list, number, wide};
use crate::reference::{Game, Play};
use crate::samples::{self, circular, draw, runner};

pub(super) fn nested(game: Game, depth: usize) -> Game {
    (0..depth).fold(game, |inner, _| Game::Sum(vec![inner]))
}

#[test]
fn a_sum_of_nim_games_is_nim_in_both_conventions() {
    let client = Client::new();
    for heaps in [scattered(900, MAX), vec![1; 900], [vec![1; 899], vec![HUGE]].concat()] {
        let parts = heaps.chunks(3).map(|heaps| Game::Nim(heaps.to_vec()));
        let mut parts: Vec<Game> = parts.collect();
        parts[7] = nested(parts[7].clone(), 7);
        for play in Play::BOTH {
            let flat = client.judge(&Game::Nim(heaps.clone()).json(play));
            let (value, winning) = (number(&flat["grundy"]), wide(&flat["winning_move_count"]));
            expect(&client, &Game::Sum(parts.clone()).json(play), value, winning);
        }
    }
}

#[test]
fn a_thousand_mixed_parts_add_by_xor() {
    let (client, mut dice) = (Client::new(), runner(0));
    let small = samples::impartial(40);
    let parts: Vec<Game> = (0..1_000).map(|_| draw(&mut dice, &small)).collect();
    let mut values = Vec::new();
    let mut options = Vec::new();
    for part in &parts {
        let position = part.json(Play::Normal);
        values.push(number(&client.judge(&position)["grundy"]));
        let moves = client.moves(&position, &bare(0, 10_000))["moves"].take();
        let change = |entry: &serde_json::Value| number(&entry["grundy"]) ^ values.last().unwrap();
        options.extend(list(&moves).iter().map(change));
    }
    let sum = xor(values);
    let position = Game::Sum(parts).json(Play::Normal);
    expect(
        &client,
        &position,
        sum,
        options.iter().filter(|&&change| change == sum).count() as u128,
    );
    assert_eq!(move_count(&client, &position), options.len() as u128);
}

#[test]
fn a_winning_move_may_raise_a_huge_part() {
    let client = Client::new();
    let parts = [
        Game::TwentyOne { total: 0, target: HUGE, max_step: 99 },
        Game::TwentyOne { total: 1, target: HUGE, max_step: HUGE },
        Game::Staircase(vec![2, HUGE, 1]),
        Game::Kayles(vec![HUGE]),
        Game::Subtraction { heaps: vec![HUGE], takes: vec![1, 3, 4] },
        Game::Euclid([HUGE, 7]),
        Game::Euclid([HUGE, HUGE - 1]),
        Game::Wythoff([900, 1_000]),
        Game::Fibonacci { heap: 1_000, max_take: 400 },
        circular(&[5_000], &[], 3),
    ];
    for part in parts {
        let alone = number(&client.judge(&part.json(Play::Normal))["grundy"]);
        for heap in [0, 1, alone, alone + 1, alone + 2, alone / 2, MAX] {
            let sum = Game::Sum(vec![part.clone(), Game::Nim(vec![heap])]);
            assert_eq!(consistent(&client, &sum.json(Play::Normal))["grundy"], alone ^ heap);
        }
    }

    // 0 becomes 7 when 7 tokens come down a step; the only other win empties the Nim heap.
    let sum = Game::Sum(vec![Game::Staircase(vec![0, HUGE]), Game::Nim(vec![7])]);
    let reply = client.solve(&sum.json(Play::Normal), &bare(0, 10));
    assert_eq!(reply["winning_move_count"], 2);
    assert_eq!(
        reply["winning_moves"][0]["move"],
        json!({"part": 0, "move": {"step": 1, "take": 7}})
    );
}
