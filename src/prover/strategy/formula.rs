//! The search for a formula: periods first, then small expressions. Every guess is checked.

use super::comparisons::{SampleSet, separating};
use super::periodic;
use super::phrase::Formula;
use super::rule::WinningRule;
use super::terms::{MAX_SAMPLE_COUNT, MAX_TERM_SIZE, Terms};
use crate::error::{ErrorCode, Result};
use crate::language::Heap;
use crate::prover::automaton::unless_too_large;
use crate::prover::automaton::{Automaton, MemberDiagram, Numeration};
use crate::prover::tracks::HeapShape;
use crate::prover::translate::ExpressionTranslator;
use crate::prover::values::{ValueCode, ValuedHeaps};

/// A longer formula is no easier to read than the automaton.
const MAX_FORMULA_BYTES: usize = 300;

/// The lengths of the tables in which a period is looked for.
const TABLE_LENGTHS: [i64; 4] = [64, 512, 4_096, 32_768];

/// Samples are drawn from at least so many heaps, unless that needs more digits than this.
const SAMPLED_HEAPS: u128 = 1_000;
const MAX_SAMPLED_PLACES: u32 = 16;

/// How many of a set's first heaps are samples, and how many more are spread over it.
const FIRST_SAMPLES: u128 = 20;
const SPREAD_SAMPLES: u128 = 24;

/// Each wrong guess adds a sample that refutes it, up to so many times.
const MAX_CORRECTIONS: usize = 8;

impl WinningRule<'_> {
    /// A condition that is proved to hold of exactly the lost heaps.
    pub fn lost_formula(&self) -> Result<Option<Formula>> {
        self.formula_of(&self.lost)
    }

    /// A condition that is proved to hold of exactly the heaps in `set`.
    pub(super) fn formula_of(&self, set: &Automaton) -> Result<Option<Formula>> {
        let others = self.heaps.minus(set, self.budget)?;
        if set.is_empty() || others.is_empty() {
            return Ok(Some(Formula::verbatim(if others.is_empty() { "True" } else { "False" })));
        }
        // The prover turns to other digits only when binary shows no pattern, and whatever these
        // formulas can say is a pattern in binary.
        if self.numeration != Numeration::Binary {
            return Ok(None);
        }
        for length in self.table_lengths() {
            let table = self.table(length, |counts| self.has(set, counts).map(Some))?;
            if let Some(guess) = periodic::condition(&self.names[0], &table, self.budget)?
                && self.misjudged(&guess, set)?.is_some_and(|heaps| heaps.is_empty())
            {
                return Ok(Some(guess));
            }
        }
        let Some(mut samples) = self.samples(set, &others)? else { return Ok(None) };
        for _ in 0..=MAX_CORRECTIONS {
            let mut lost = 0;
            for heap in samples.iter().rev() {
                lost = lost << 1 | SampleSet::from(self.has(set, heap.counts())?);
            }
            let all = SampleSet::MAX >> (SampleSet::BITS as usize - samples.len());
            let guess = separating(&mut self.terms(&samples), all, lost, self.budget)?;
            let Some(guess) = guess else { break };
            let Some(misjudged) = self.misjudged(&guess, set)? else { break };
            if misjudged.is_empty() {
                return Ok(Some(guess));
            }
            match self.smallest(&misjudged)? {
                Some(heap) if heap.counts().iter().all(|&n| n <= MAX_SAMPLE_COUNT) => {
                    samples.push(heap)
                }
                _ => break,
            }
        }
        Ok(None)
    }

    /// An expression that is proved to give every heap's value.
    pub fn value_formula(&self) -> Result<Option<String>> {
        self.values.map_or(Ok(None), |values| self.formula_of_values(values))
    }

    pub(super) fn formula_of_values(&self, valued: ValuedHeaps<'_>) -> Result<Option<String>> {
        if valued.code != ValueCode::Plain {
            return Ok(None);
        }
        let value = |counts: &[i64]| -> Result<Option<i32>> {
            Ok(valued.value(counts, self.budget)?.and_then(|value| value.try_into().ok()))
        };
        let is_right = |code: &str| match self.translated(code, |it| it.values(&self.heaps))? {
            Some(values) => values.equals(valued.automaton, self.budget),
            None => Ok(false),
        };
        for length in self.table_lengths() {
            let table = self.table(length, |counts| Ok(value(counts)?.map(i64::from)))?;
            if let Some(guess) = periodic::values(&self.names[0], &table, self.budget)?
                && is_right(&guess)?
            {
                return Ok(Some(guess));
            }
        }
        let won = self.heaps.minus(&self.lost, self.budget)?;
        let Some(samples) = self.samples(&self.lost, &won)? else { return Ok(None) };
        let wanted = samples.iter().map(|heap| value(heap.counts()));
        let Some(wanted) = wanted.collect::<Result<Option<Vec<_>>>>()? else { return Ok(None) };
        let mut terms = self.terms(&samples);
        for size in 1..=MAX_TERM_SIZE {
            let of_size = terms.of_size(size)?;
            if let Some(term) = terms.all[of_size].iter().find(|term| term.values == wanted) {
                return Ok(is_right(&term.code)?.then(|| term.code.clone()));
            }
        }
        Ok(None)
    }

    /// `None` for an expression that is too long, or that no automaton follows. It may not even
    /// compile, if `state` has taken the name of a function.
    fn translated(
        &self,
        code: &str,
        translate: impl FnOnce(ExpressionTranslator<'_>) -> Result<Automaton>,
    ) -> Result<Option<Automaton>> {
        if code.len() > MAX_FORMULA_BYTES {
            return Ok(None);
        }
        let program = self.rules.expression(code, "formula", self.budget);
        match program.and_then(|program| translate(self.translator(&program))) {
            Err(error)
                if matches!(error.code(), ErrorCode::Unsupported | ErrorCode::InvalidPosition) =>
            {
                Ok(None)
            }
            translated => unless_too_large(translated.map(Some), self.budget),
        }
    }

    fn misjudged(&self, guess: &Formula, set: &Automaton) -> Result<Option<Automaton>> {
        self.translated(&guess.code, |it| it.members(&self.heaps)?.differences(set, self.budget))
    }

    fn table_lengths(&self) -> impl Iterator<Item = i64> {
        TABLE_LENGTHS.into_iter().filter(|_| self.shape.counts() == 1)
    }

    fn table<T>(
        &self,
        length: i64,
        cell: impl Fn(&[i64]) -> Result<Option<T>>,
    ) -> Result<Vec<Option<T>>> {
        let if_valid = |n| if self.has(&self.heaps, &[n])? { cell(&[n]) } else { Ok(None) };
        (0..length).map(if_valid).collect()
    }

    fn terms<'t>(&'t self, samples: &'t [Heap]) -> Terms<'t> {
        Terms::new(&self.names, self.tuple_name.as_deref(), samples, self.budget)
    }

    /// Lost heaps, won ones, and won ones that are next to lost ones, which refute the most.
    /// `None` if `valid` allows no small heap.
    fn samples(&self, lost: &Automaton, won: &Automaton) -> Result<Option<Vec<Heap>>> {
        let lost = self.drawn_from(lost)?;
        let mut samples = [lost.clone(), self.drawn_from(won)?].concat();
        for (index, heap) in lost.iter().rev().enumerate() {
            let mut counts = heap.counts().to_vec();
            counts[index % self.shape.counts()] += 1;
            if samples.len() + MAX_CORRECTIONS < SampleSet::BITS as usize
                && self.has(won, &counts)?
            {
                samples.push(self.shape.heap(counts.into_iter()));
            }
        }
        Ok((!samples.is_empty()).then_some(samples))
    }

    fn drawn_from(&self, set: &Automaton) -> Result<Vec<Heap>> {
        let free = vec![None; self.shape.counts()];
        // With fewer digits, heaps of many counts would all have the same few.
        let mut places = if self.shape == HeapShape::Count { 10 } else { 5 };
        let members = loop {
            let members = MemberDiagram::new(set, &free, places, self.budget)?;
            if members.len() >= SAMPLED_HEAPS || places == MAX_SAMPLED_PLACES {
                break members;
            }
            places += 1;
        };
        let first = members.len().min(FIRST_SAMPLES);
        // Multiples of an odd constant scatter the draws, alike in every request.
        let scattered = (1..=SPREAD_SAMPLES).filter_map(|draw| {
            let number = draw.wrapping_mul(0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835) >> 32;
            Some(first + number.checked_rem(members.len() - first)?)
        });
        let heap = |index| self.shape.heap(members.nth(index).into_iter().map(|n| n as i64));
        Ok((0..first).chain(scattered).map(heap).collect())
    }
}
