//! Nim, the games that are Nim in disguise, and 21.

use serde_json::json;

use super::{HUGE, MAX, consistent, expect, move_count, scattered, xor};
use crate::client::{Client, bare, explained, list, number, numbers, wide};
use crate::reference::{Game, Play, Side};

fn total(heaps: &[u64]) -> u128 {
    heaps.iter().map(|&heap| u128::from(heap)).sum()
}

/// How much each winning move takes, in normal play.
fn winning_takes(heaps: &[u64]) -> Vec<u64> {
    let sum = xor(heaps.iter().copied());
    heaps.iter().filter(|&&heap| heap ^ sum < heap).map(|heap| heap - (heap ^ sum)).collect()
}

#[test]
fn nim_with_100_000_heaps_of_any_size() {
    let client = Client::new();
    let mut heaps = scattered(100_000, MAX);
    heaps[..2].copy_from_slice(&[0, MAX]);
    let (sum, takes) = (xor(heaps.clone()), winning_takes(&heaps));
    let position = Game::Nim(heaps.clone()).json(Play::Misere);
    let reply = expect(&client, &position, sum, takes.len() as u128);
    assert!(total(&heaps) > u64::MAX.into());
    assert_eq!(move_count(&client, &position), total(&heaps));
    let most = *takes.iter().max().unwrap();
    assert_eq!(wide(&reply["remoteness"]), total(&heaps) - u128::from(most));

    heaps[0] = sum;
    let lost = client.judge(&Game::Nim(heaps.clone()).json(Play::Normal));
    assert_eq!((&lost["outcome"], wide(&lost["remoteness"])), (&json!("P"), total(&heaps)));

    let why = client.solve(&position, &explained())["explanation"].take();
    assert_eq!((list(&why["parts"]).len(), number(&why["parts_omitted"])), (100, 99_900));
    heaps[0] = 0;
    for column in list(&why["nim_sum"]["columns"]) {
        let place = number(&column["place"]);
        assert_eq!(column["ones"], heaps.iter().filter(|&heap| heap & place != 0).count());
    }
}

#[test]
fn misere_nim_with_one_large_heap_among_single_tokens() {
    let client = Client::new();
    for singles in [0, 1, 999, 1_000] {
        let mut heaps = vec![1; singles];
        let position = Game::Nim(heaps.clone()).json(Play::Misere);
        let even = singles % 2 == 0;
        expect(&client, &position, even.into(), if even { singles as u128 } else { 0 });
        heaps.push(MAX);
        let position = Game::Nim(heaps.clone()).json(Play::Misere);
        let reply = expect(&client, &position, xor(heaps), 1);
        assert_eq!(reply["best_move"]["move"]["take"], MAX - u64::from(even));
        assert_eq!(reply["remoteness"], (singles | 1) + 1);
    }
}

#[test]
fn far_pages_of_huge_heaps_are_distinct_and_rightly_valued() {
    let client = Client::new();
    let heaps = [HUGE, MAX, 0, MAX - 7, 5];
    let position = Game::Nim(heaps.to_vec()).json(Play::Normal);
    for offset in
        [0, HUGE.into(), u64::MAX.into(), total(&heaps) - 35].map(|n: u128| n.saturating_sub(15))
    {
        let reply = client.moves(&position, &bare(offset, 50));
        let mut steps = std::collections::BTreeSet::new();
        for entry in list(&reply["moves"]) {
            let (heap, take) = (number(&entry["move"]["heap"]), number(&entry["move"]["take"]));
            let mut after = heaps;
            after[heap as usize] -= take;
            assert_eq!(entry["grundy"], xor(after));
            let most = winning_takes(&after).into_iter().max().unwrap_or(1);
            assert_eq!(wide(&entry["remoteness"]), total(&after) - u128::from(most) + 1);
            steps.insert((heap, take));
        }
        assert_eq!(steps.len(), 50);
        let shifted = client.moves(&position, &bare(offset + 20, 30));
        assert_eq!(list(&shifted["moves"]), &list(&reply["moves"])[20..]);
    }
}

#[test]
fn twenty_one_with_any_total_target_and_step() {
    let client = Client::new();
    let rules = [
        (HUGE, 1),
        (HUGE, 3),
        (HUGE, 999_999_937),
        (HUGE, HUGE),
        (21, HUGE),
        (MAX - 3, 3),
        (MAX - HUGE, HUGE),
        (1, MAX - 1),
    ];
    for (target, max_step) in rules {
        let (round, most) = (max_step + 1, u128::from(max_step));
        for left in [1, 2, max_step, round, round + 1, target / 2, target - 1, target] {
            let Some(total) = target.checked_sub(left).filter(|_| left > 0) else { continue };
            let game = Game::TwentyOne { total, target, max_step };
            assert_eq!(move_count(&client, &game.json(Play::Normal)), most);

            // Within reach of the target, every step that gets there or past it wins.
            let value = left % round;
            let winning = if left <= max_step { max_step - left + 1 } else { value.min(1) };
            let reply = expect(&client, &game.json(Play::Normal), value, winning.into());
            assert_eq!(reply["remoteness"], left / round * 2 + value.min(1), "{game:?}");

            let value = if value < 2 { 1 - value } else { value };
            let reply = expect(&client, &game.json(Play::Misere), value, value.min(1).into());
            assert_eq!(reply["remoteness"], (left - 1) / round * 2 + 1 + value.min(1), "{game:?}");

            let why = client.solve(&game.json(Play::Misere), &explained())["explanation"].take();
            let first = target - 1 - left.saturating_sub(2) / round * round;
            let safe = (first..target).step_by(round as usize).filter(|&n| n > total).take(100);
            assert_eq!(numbers(&why["safe_numbers"]), safe.collect::<Vec<_>>(), "{game:?}");
        }
    }
}

#[test]
fn poker_nim_counts_winning_additions_at_any_size() {
    let client = Client::new();
    let many = scattered(100_000, 1 << 45);
    let cases = [
        (many, [1 << 43, MAX / 2], Side::Left, Play::Misere),
        (vec![HUGE, 3, 0], [0, HUGE], Side::Right, Play::Normal),
        (vec![HUGE, 3, 0], [HUGE, HUGE - 4], Side::Right, Play::Misere),
        (vec![2, 2, 1], [MAX - 5, 0], Side::Left, Play::Normal),
        (vec![MAX], [0, 0], Side::Left, Play::Misere),
    ];
    for (heaps, caches, mover, play) in cases {
        let (sum, cache) = (xor(heaps.clone()), caches[mover as usize]);
        let open = || heaps.iter().filter(|&&heap| heap > 0);
        let winning = open().filter(|&heap| heap ^ sum <= heap + cache).count();
        let position = Game::Poker { heaps: heaps.clone(), caches, mover }.json(play);
        let reply = expect(&client, &position, sum, winning as u128);
        assert_eq!(reply["winner"], mover.name());
        assert_ne!(reply["best_move"]["reversible"], true);
        let additions = open().count() as u128 * u128::from(cache);
        assert_eq!(move_count(&client, &position), total(&heaps) + additions);
    }
}

#[test]
fn northcott_counts_winning_retreats_on_any_board() {
    let client = Client::new();
    for (height, width) in [(8, 8), (1, MAX), (9, MAX), (2_000, 1_000)] {
        let columns = scattered(2 * height, width - 2);
        let rows: Vec<_> =
            columns.chunks(2).map(|at| [at[0].min(at[1]), at[0].max(at[1]) + 1]).collect();
        let gaps: Vec<_> = rows.iter().map(|[blue, red]| red - blue - 1).collect();
        let sum = xor(gaps.clone());
        for mover in Side::BOTH {
            let widest = |&[blue, red]: &[u64; 2]| [red - 1, width - blue - 2][mover as usize];
            let widest: Vec<_> = rows.iter().map(widest).collect();
            let winning =
                gaps.iter().zip(&widest).filter(|&(gap, &most)| sum > 0 && gap ^ sum <= most);
            let position = Game::Northcott { rows: rows.clone(), width, mover }.json(Play::Normal);
            expect(&client, &position, sum, winning.count() as u128);
            assert_eq!(move_count(&client, &position), total(&widest));
        }
    }
    let drawn = json!({"game": "northcott", "board": ["B...R...", "......BR"], "to_move": "red"});
    let game = Game::Northcott { rows: vec![[0, 4], [6, 7]], width: 8, mover: Side::Right };
    assert_eq!(consistent(&client, &drawn)["position"], game.json(Play::Normal));
}

#[test]
fn staircase_nim_with_100_000_steps_or_10_to_the_18_tokens() {
    let client = Client::new();
    for steps in
        [scattered(100_000, 2 * HUGE / 100_000), vec![5, HUGE, 9], vec![0, MAX], vec![MAX - 1, 1]]
    {
        let sum = xor(steps.iter().copied().step_by(2));
        let winning = (0..steps.len()).step_by(2).filter(|&step| {
            sum > 0 && steps[step] ^ sum <= steps[step] + steps.get(step + 1).unwrap_or(&0)
        });
        let position = Game::Staircase(steps.clone()).json(Play::Normal);
        expect(&client, &position, sum, winning.count() as u128);
        assert_eq!(move_count(&client, &position), total(&steps));
    }
}
