//! The finite proof of the misère Circular Nim rule, run on the library. See
//! docs/internals/circular-nim.md.
//!
//! A function that gives 1 for the empty position, and everywhere else the mex of what it gives
//! for the options, is the misère Grundy value. The library's function is the normal-play value
//! except in a few families, so the condition can fail only in them and one move before them.

use std::collections::BTreeSet;

use proptest::collection::vec;
use proptest::prelude::*;

use crate::client::{Client, bare, read};
use crate::reference::{Game, Play, mex};
use crate::samples::{circular, draw, runner};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Part {
    Row(u64),
    Circle(u64),
}
use Part::{Circle, Row};

/// The parts that may be repeated at will, each with the counts that stand for all counts.
const FREE: [(Part, usize); 6] =
    [(Row(1), 4), (Row(4), 4), (Circle(4), 3), (Circle(5), 3), (Circle(6), 3), (Circle(7), 3)];

const EXCEPTIONAL_CORES: [&[Part]; 6] = [
    &[],
    &[Row(5)],
    &[Row(5), Row(10)],
    &[Row(5), Circle(11)],
    &[Row(5), Circle(12)],
    &[Row(5), Circle(13)],
];

/// The rule as the docs state it: the misère value is the normal-play value xor this.
fn correction(parts: &[Part]) -> u64 {
    let mut left: Vec<Part> = parts.iter().map(|&part| small_circle_as_row(part)).collect();
    left.retain(|part| !matches!(part, Row(0 | 1) | Circle(4)));
    left.sort_unstable();
    let without = |many: &[Part]| -> Vec<Part> {
        left.iter().copied().filter(|part| !many.contains(part)).collect()
    };
    let beside_fours = without(&[Row(4), Circle(5), Circle(6), Circle(7)]);
    match (&beside_fours[..], &without(&[Circle(5), Circle(6)])[..]) {
        _ if left.is_empty() => 1,
        ([Row(5)] | [Row(5), Circle(11 | 12)], _) => 4,
        (_, [Row(5), Row(10) | Circle(13)]) => 6,
        _ => 0,
    }
}

fn small_circle_as_row(part: Part) -> Part {
    match part {
        Circle(tokens @ ..=3) => Row(tokens),
        _ => part,
    }
}

fn core(parts: impl IntoIterator<Item = Part>) -> Vec<Part> {
    let is_free = |part: &Part| FREE.iter().any(|(free, _)| free == part);
    let mut core: Vec<Part> = parts.into_iter().filter(|part| !is_free(part)).collect();
    core.sort_unstable();
    core
}

/// The exceptional cores, and the core of every position one move before one.
fn cores() -> BTreeSet<Vec<Part>> {
    let mut cores = BTreeSet::new();
    for exceptional in EXCEPTIONAL_CORES {
        cores.insert(exceptional.to_vec());
        // A move leaves two rows, either of which may be empty or free.
        let parts = [exceptional, &[Row(0), Row(0), Row(1), Row(1), Row(4), Row(4)]].concat();
        for (i, j) in (0..parts.len()).flat_map(|j| (0..j).map(move |i| (i, j))) {
            let (Row(a), Row(b)) = (parts[i], parts[j]) else { continue };
            let others = (0..parts.len()).filter(|&k| k != i && k != j && parts[k] != Row(0));
            for tokens in (1..=3).map(|take| a + b + take) {
                let circle = (a == 0 || b == 0).then(|| small_circle_as_row(Circle(tokens)));
                for whole in [Row(tokens)].into_iter().chain(circle) {
                    cores.insert(core(others.clone().map(|k| parts[k]).chain([whole])));
                }
            }
        }
    }
    cores
}

fn with_free_parts(core: &[Part]) -> Vec<Vec<Part>> {
    FREE.iter().fold(vec![core.to_vec()], |positions, &(part, counts)| {
        let extend =
            |parts: Vec<Part>| (0..counts).map(move |n| [&parts[..], &vec![part; n]].concat());
        positions.into_iter().flat_map(extend).collect()
    })
}

fn game(parts: &[Part]) -> Game {
    let (mut circles, mut rows) = (Vec::new(), Vec::new());
    for part in parts {
        match *part {
            Row(tokens) => rows.push(tokens),
            Circle(tokens) => circles.push(tokens),
        }
    }
    circular(&circles, &rows, 3)
}

struct Proof {
    client: Client,
    row_values: Vec<u64>,
}

impl Proof {
    fn new() -> Self {
        Self { client: Client::new(), row_values: crate::large::octal_values("0.777", 60) }
    }

    fn by_rule(&self, parts: &[Part]) -> u64 {
        parts.iter().fold(correction(parts), |sum, &part| match small_circle_as_row(part) {
            Row(tokens) => sum ^ self.row_values[tokens as usize],
            Circle(_) => sum,
        })
    }

    /// The rule's value after each legal move.
    fn options_by_rule(&self, parts: &[Part]) -> Vec<u64> {
        let mut values = Vec::new();
        for (index, &part) in parts.iter().enumerate() {
            let (Row(tokens) | Circle(tokens)) = part;
            let mut after = [parts, &[Row(0)]].concat();
            for left in (1..=tokens.min(3)).map(|take| tokens - take) {
                for start in 0..=if part == Row(tokens) { left } else { 0 } {
                    (after[index], after[parts.len()]) = (Row(start), Row(left - start));
                    values.push(self.by_rule(&after));
                }
            }
        }
        values
    }

    fn check(&self, parts: &[Part]) {
        let position = read(&game(parts).json(Play::Misere)).unwrap();
        let solved = self.client.0.solve(&position, &bare(0, 0)).unwrap();
        let value = solved.grundy.unwrap();
        let moves = self.client.0.moves(&position, &bare(0, 10_000)).unwrap().moves;
        let mut options: Vec<u64> = moves.iter().map(|entry| entry.grundy.unwrap()).collect();
        let required = if options.is_empty() { 1 } else { mex(options.iter().copied()) };
        assert_eq!(value, required, "the mex condition fails at {parts:?}");
        let (winning, losing) = options.split_at(solved.winning_move_count as usize);
        assert!(winning.iter().all(|&after| after == 0) && !losing.contains(&0), "{parts:?}");

        // What makes these positions enough: the library's exceptions are those of the rule.
        assert_eq!(value, self.by_rule(parts), "{parts:?}");
        let mut expected = self.options_by_rule(parts);
        options.sort_unstable();
        expected.sort_unstable();
        assert_eq!(options, expected, "the options of {parts:?}");
    }
}

#[test]
fn the_mex_condition_holds_wherever_it_could_fail() {
    let cores = cores();
    assert_eq!(cores.len(), 104);
    let positions: Vec<_> = cores.iter().flat_map(|core| with_free_parts(core)).collect();
    assert_eq!(positions.len(), 134_784);

    let exceptional = positions.iter().filter(|parts| correction(parts) != 0);
    let their_cores: BTreeSet<_> = exceptional.map(|parts| core(parts.clone())).collect();
    assert_eq!(their_cores, EXCEPTIONAL_CORES.map(<[Part]>::to_vec).into());

    let proof = Proof::new();
    positions.iter().for_each(|parts| proof.check(parts));
}

#[test]
fn no_other_core_is_exceptional() {
    let proof = Proof::new();
    let parts: Vec<Part> = (0..=24).flat_map(|tokens| [Row(tokens), Circle(tokens)]).collect();
    for (index, &first) in parts.iter().enumerate() {
        for &second in &parts[index..] {
            proof.check(&[first, second]);
            proof.check(&[first, Row(5), second]);
        }
    }
}

#[test]
fn larger_counts_and_circles_of_up_to_three_change_nothing() {
    let (proof, mut dice) = (Proof::new(), runner(0));
    let counts = vec(prop_oneof![Just(0), 0..12usize], FREE.len());
    for core in cores() {
        for small_circle in 0..=3 {
            let mut parts = [&core[..], &[Circle(small_circle)]].concat();
            for (&(part, _), count) in FREE.iter().zip(draw(&mut dice, &counts)) {
                parts.extend(vec![part; count]);
            }
            proof.check(&parts);
        }
    }
}
