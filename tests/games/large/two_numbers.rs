//! Wythoff's game, Fibonacci Nim and Euclid.

use serde_json::json;

use super::{HUGE, MAX, consistent, expect, move_count, scattered};
use crate::client::{Client, bare, list, number, numbers};
use crate::reference::{Game, Play};

fn fibonacci_numbers() -> Vec<u64> {
    let pairs = std::iter::successors(Some((1u64, 2u64)), |&(a, b)| Some((b, a.checked_add(b)?)));
    pairs.map(|(a, _)| a).filter(|&a| a <= MAX).collect()
}

/// Wythoff's `k`th losing pair, floor(k * phi) and that plus `k`, in integers.
fn losing_pair(k: u64) -> [u64; 2] {
    let low = u128::from(k).midpoint((5 * u128::from(k).pow(2)).isqrt()) as u64;
    [low, low + k]
}

/// The other heap of the losing pair that holds `heap`.
fn partner(heap: u64) -> u64 {
    let from_side = |side: usize| {
        let (mut low, mut high) = (0, 5_800_000_000_000_000_000);
        while low < high {
            let k = low + (high - low) / 2;
            if losing_pair(k)[side] < heap { low = k + 1 } else { high = k }
        }
        (losing_pair(low)[side] == heap).then(|| losing_pair(low)[1 - side])
    };
    from_side(0).or(from_side(1)).unwrap()
}

#[test]
fn wythoff_finds_every_winning_move_at_any_size() {
    // OEIS A000201 and A001950.
    assert_eq!([1, 2, 3, 12, 30].map(losing_pair), [[1, 2], [3, 5], [4, 7], [19, 31], [48, 78]]);
    // k * phi comes nearest to a whole number when k is a Fibonacci number.
    let ks = fibonacci_numbers().into_iter().skip(60).chain(scattered(10, HUGE / 2));
    let near = ks
        .filter(|&k| k < MAX / 3)
        .map(losing_pair)
        .flat_map(|[a, b]| [[a, b], [b + 1, a], [a - 1, b - 1], [a + 1, b + 1]]);
    let client = Client::new();
    for [a, b] in near.chain([[MAX, MAX], [MAX, 3], [HUGE, MAX], [MAX - 1, MAX / 3 * 2]]) {
        let diagonal = (a.abs_diff(b) < MAX / 5 * 3).then(|| losing_pair(a.abs_diff(b))[0]);
        let mut takes: Vec<Vec<u64>> = [
            a.checked_sub(partner(b)).map(|take| vec![take, 0]),
            b.checked_sub(partner(a)).map(|take| vec![0, take]),
            diagonal.and_then(|low| a.min(b).checked_sub(low)).map(|take| vec![take, take]),
        ]
        .into_iter()
        .flatten()
        .filter(|take| take != &[0, 0])
        .collect();
        takes.sort();
        for play in Play::BOTH {
            if play == Play::Misere && a == b {
                // The losing pair of equal heaps is (2, 2) instead of (0, 0).
                *takes.iter_mut().find(|take| take[0] == take[1]).unwrap() = vec![a - 2, b - 2];
            }
            let position = Game::Wythoff([a, b]).json(play);
            let reply = client.solve(&position, &bare(0, 10));
            let mut listed: Vec<_> =
                list(&reply["winning_moves"]).iter().map(|e| numbers(&e["move"]["take"])).collect();
            listed.sort();
            assert_eq!(listed, takes, "{position}");
            assert_eq!(reply["grundy"], if takes.is_empty() { json!(0) } else { json!(null) });
            assert_eq!(
                move_count(&client, &position),
                [a, b, a.min(b)].map(u128::from).iter().sum()
            );
            consistent(&client, &position);
        }
    }
}

#[test]
fn wythoff_values_reach_1_000() {
    const SIZE: usize = 1_001;
    let client = Client::new();
    for play in Play::BOTH {
        // The values seen so far in each row, column and diagonal, as sets of bits.
        let mut seen = vec![[0u128; 24]; 4 * SIZE];
        for (a, b) in (0..SIZE).flat_map(|a| (0..SIZE).map(move |b| (a, b))) {
            let lines = [a, SIZE + b, 3 * SIZE + a - b];
            let word = |n: usize| seen[lines[0]][n] | seen[lines[1]][n] | seen[lines[2]][n];
            let open = (0..).find(|&n| word(n) != u128::MAX).unwrap();
            let bit = if a + b == 0 {
                u32::from(play == Play::Misere)
            } else {
                word(open).trailing_ones()
            };
            for line in lines {
                seen[line][open] |= 1 << bit;
            }
            if (a * SIZE + b).is_multiple_of(4_999) || a.min(b) >= SIZE - 2 {
                let reply = client.judge(&Game::Wythoff([a as u64, b as u64]).json(play));
                assert_eq!(reply["grundy"], 128 * open + bit as usize, "{a}, {b}");
            }
        }
        consistent(&client, &Game::Wythoff([1_000, 999]).json(play));
    }
}

#[test]
fn fibonacci_nim_finds_every_winning_move_at_any_size() {
    let (client, fibonacci) = (Client::new(), fibonacci_numbers());
    let zeckendorf = |mut heap: u64| {
        let fits = |&term: &u64| heap.checked_sub(term).map(|rest| (heap = rest, term).1);
        fibonacci.iter().rev().filter_map(fits).collect::<Vec<u64>>()
    };
    let near = fibonacci[80..].iter().flat_map(|&term| [term - 1, term, term + 1]);
    for heap in near.chain(scattered(20, HUGE)).chain([HUGE, MAX]) {
        let terms = zeckendorf(heap);
        let least = *terms.last().unwrap();
        for max_take in [1, least - 1, least, heap / 3, heap - 1, heap] {
            // What is left must start like the heap: else its least term is at most twice the take.
            let takes = (0..terms.len()).rev().map(|from| terms[from..].iter().sum::<u64>());
            let wins =
                |&take: &u64| zeckendorf(heap - take).last().is_none_or(|&term| term > 2 * take);
            let winning: Vec<u64> = takes.filter(|&take| take <= max_take).filter(wins).collect();
            let position = Game::Fibonacci { heap, max_take }.json(Play::Normal);
            let reply = client.solve(&position, &bare(0, 100));
            let mut listed: Vec<_> =
                list(&reply["winning_moves"]).iter().map(|e| number(&e["move"]["take"])).collect();
            listed.sort_unstable();
            assert_eq!(listed, winning, "{position}");
            assert_eq!(consistent(&client, &position)["outcome"] == "N", least <= max_take);
            assert_eq!(move_count(&client, &position), max_take.into());
        }
    }
}

#[test]
fn fibonacci_nim_has_values_to_1_023_and_outcomes_past_it() {
    let client = Client::new();
    for play in Play::BOTH {
        let mut values: Vec<Vec<u32>> = Vec::new();
        for heap in 0..=1_700 {
            let (mut row, mut seen, mut winning) =
                (vec![u32::from(play == Play::Misere)], 0u128, 0);
            for take in 1..=heap {
                let after = values[heap - take][(2 * take).min(heap - take)];
                seen |= 1 << after;
                winning += u64::from(after == 0);
                row.push(seen.trailing_ones());
                if (heap * 1_000 + take) % 4_999 == 0
                    || (1_022..1_026).contains(&heap) && take % 64 < 2
                {
                    let game = Game::Fibonacci { heap: heap as u64, max_take: take as u64 };
                    let reply = consistent(&client, &game.json(play));
                    let known = Some(row[take]).filter(|&value| heap <= 1_023 || value == 0);
                    assert_eq!(reply["grundy"], json!(known), "{game:?}");
                    assert_eq!(reply["winning_move_count"], winning, "{game:?}");
                }
            }
            values.push(row);
        }
    }
}

/// The value of a position in Euclid and its number of winning moves. The positions reached by
/// taking multiples form a chain like a Nim heap, whose values count up and skip the first one's.
fn euclid(small: u64, large: u64, play: Play) -> (u64, u128) {
    if small == 0 {
        return (u64::from(play == Play::Misere), 0);
    }
    let (first, _) = euclid(large % small, small, play);
    let multiples = large / small;
    let value = multiples - u64::from(multiples <= first);
    (value, u128::from(value > 0) * if small == large { 2 } else { 1 })
}

#[test]
fn euclid_reaches_any_size() {
    let (client, fibonacci) = (Client::new(), fibonacci_numbers());
    let longest = fibonacci[85..].windows(2).map(|pair| [pair[0], pair[1]]);
    let random = scattered(40, HUGE);
    let edges =
        [[0, MAX], [1, MAX], [MAX, MAX], [MAX, MAX - 1], [2, MAX], [HUGE, 7], [MAX / 2, MAX]];
    for [a, b] in longest.chain(edges).chain(random.chunks(2).map(|pair| [pair[0], pair[1]])) {
        for play in Play::BOTH {
            let (value, winning) = euclid(a.min(b), a.max(b), play);
            let position = Game::Euclid([a, b]).json(play);
            let reply = expect(&client, &position, value, winning);
            let line = client.line(&position, &bare(0, 1_000));
            assert_eq!(reply["remoteness"], list(&line["line"]).len(), "{position}");
        }
    }
}
