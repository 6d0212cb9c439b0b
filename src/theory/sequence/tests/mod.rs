//! Tests of the whole engine, against the plain definition and published figures.

mod codes;
mod periods;
mod splits;
mod values;

use std::cell::RefCell;
use std::collections::HashMap;

use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};

use super::{HeapRules, OctalCode, Sequence, SequenceBuilder, SequenceTable};
use crate::budget::{Budget, Cutoff};
use crate::theory::Play;

pub(crate) fn octal(code: &str) -> HeapRules {
    HeapRules::Octal { code: OctalCode::parse(code).unwrap(), play: Play::Normal }
}

pub(crate) fn subtraction(takes: &[u32], play: Play) -> HeapRules {
    HeapRules::Subtraction { takes: takes.into(), play }
}

/// Every code with at most `digits` digits after the point.
fn all_codes(digits: usize) -> impl Iterator<Item = HeapRules> {
    let fractions = 0..1u32 << (3 * digits);
    fractions.flat_map(move |n| [0, 4].map(|whole| octal(&format!("{whole}.{n:0digits$o}"))))
}

pub(crate) fn unlimited() -> Budget {
    Budget::new(u64::MAX, Cutoff::Never)
}

/// Tables that stay as far as they have grown, as they do between requests.
type Grown = RefCell<HashMap<HeapRules, (SequenceBuilder, SequenceTable)>>;

fn fresh_cache() -> Grown {
    Grown::default()
}

fn reach(grown: &Grown, rules: &HeapRules, heap: u64) -> Sequence {
    let mut grown = grown.borrow_mut();
    let new = || (SequenceBuilder::new(rules.clone()), SequenceTable::default());
    let (builder, table) = grown.entry(rules.clone()).or_insert_with(new);
    while !table.covers(heap) && !table.is_final() {
        *table = table.with_next_stage(builder, u64::MAX, &unlimited()).unwrap();
    }
    table.view(heap).unwrap()
}

fn grown(rules: &HeapRules, len: u64) -> SequenceBuilder {
    let mut builder = SequenceBuilder::new(rules.clone());
    builder.extend_to(len).unwrap();
    builder
}

fn values(rules: &HeapRules, len: u64) -> Vec<u64> {
    let builder = grown(rules, len);
    (0..len).map(|heap| builder.value(heap).0).collect()
}

/// The definition: each value is the mex of the values of all the options.
fn plain_values(rules: &HeapRules, len: usize) -> Vec<u64> {
    let mut values = Vec::new();
    for heap in 0..len {
        values.push(plain_value(rules, &values, heap));
    }
    values
}

/// The value of `heap`, given those of the smaller heaps.
fn plain_value(rules: &HeapRules, values: &[u64], heap: usize) -> u64 {
    let mut seen = vec![false; 2 * heap + 4];
    let mut option = |value: u64| seen[value as usize] = true;
    let play = match rules {
        HeapRules::Subtraction { takes, play } => {
            let takes = takes.iter().filter_map(|&take| heap.checked_sub(take as usize));
            takes.for_each(|left| option(values[left]));
            *play
        }
        HeapRules::Octal { code, play } => {
            for take in 0..=code.max_take().min(heap) {
                let (digit, left) = (code.digit(take), heap - take);
                if digit & if left == 0 { 1 } else { 2 } != 0 {
                    option(values[left]);
                }
                if digit & 4 != 0 {
                    (1..=left / 2).for_each(|a| option(values[a] ^ values[left - a]));
                }
            }
            *play
        }
        HeapRules::Grundy => {
            (1..heap.div_ceil(2)).for_each(|a| option(values[a] ^ values[heap - a]));
            Play::Normal
        }
    };
    if !seen.contains(&true) {
        return play.finished_value().0;
    }
    seen.iter().position(|seen| !seen).unwrap() as u64
}

/// Seeded random numbers and rules.
pub(crate) struct Dice(TestRng);

impl Dice {
    pub fn new(seed: u8) -> Self {
        Self(TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32]))
    }

    pub fn below(&mut self, end: u64) -> u64 {
        self.0.random_range(0..end)
    }

    /// A code of up to 32 digits, some with few moves and some with many.
    pub fn code(&mut self) -> HeapRules {
        let zeros = self.below(4);
        let digits: String = (0..=self.below(32))
            .map(|_| if self.below(4) < zeros { 0 } else { self.below(8) }.to_string())
            .collect();
        octal(&format!("{}.{digits}", 4 * self.below(2)))
    }

    fn subtraction(&mut self, max_takes: u64, largest: u64) -> HeapRules {
        let mut takes: Vec<_> =
            (0..=self.below(max_takes)).map(|_| 1 + self.below(largest) as u32).collect();
        takes.sort_unstable();
        takes.dedup();
        subtraction(&takes, [Play::Normal, Play::Misere][self.below(2) as usize])
    }
}
