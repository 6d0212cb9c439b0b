//! The search for a formula: periods first, then small expressions, the plainest first.
//! Every guess is checked.

use std::ops::Range;

use super::comparisons::{SampleSet, separating};
use super::phrase::{Formula, plus, tuple};
use super::rule::WinningRule;
use super::terms::{
    LENGTH, LOWEST_ONE, MAX_SAMPLE_COUNT, MAX_TERM_SIZE, ONES, Term, Terms, Vocabulary,
};
use super::{periodic, regions};
use crate::error::{ErrorCode, Result};
use crate::language::{Comparison, Heap};
use crate::prover::automaton::{Automaton, Numeration, unless_too_large};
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

/// The most heaps that a formula may name as exceptions, and the most digits that they may have.
const MAX_EXCEPTIONS: u128 = 6;
const EXCEPTION_PLACES: u32 = 12;

/// The allowances for a list of comparisons in each vocabulary.
const PLAIN_WORK: u64 = 40_000_000;
const BITS_WORK: u64 = 130_000_000;
const DIGIT_COUNTS_WORK: u64 = 20_000_000;

impl WinningRule<'_> {
    /// A condition that is proved to hold of exactly the lost heaps.
    pub fn lost_formula(&self) -> Result<Option<Formula>> {
        self.formula_of(&self.lost)
    }

    /// A condition that is proved to hold of exactly the heaps in `set`.
    pub(super) fn formula_of(&self, set: &Automaton) -> Result<Option<Formula>> {
        let others = self.heaps.minus(set, self.budget)?;
        if set.is_empty() || others.is_empty() {
            return Ok(Some(Formula::constant(others.is_empty())));
        }
        // The prover turns to other digits only when binary shows no pattern, and whatever the
        // other forms can say is a pattern in binary.
        if self.numeration == Numeration::Zeckendorf {
            return self.golden_formula(set);
        }
        for length in self.table_lengths() {
            let table = self.table(length, |counts| self.has(set, counts).map(Some))?;
            if let Some(guess) = periodic::condition(&self.names[0], &table, self.budget)?
                && self.misjudged(&guess, set)?.is_some_and(|heaps| heaps.is_empty())
            {
                return Ok(Some(guess));
            }
        }
        let by_regions = self.formula_by_regions(set)?;
        let Some(samples) = self.samples(set, &others)? else { return Ok(by_regions) };
        let in_terms = |vocabulary, allowance| {
            self.optional(allowance, || self.formula_in(vocabulary, set, samples.clone()))
        };
        let plain = in_terms(Vocabulary::Plain, PLAIN_WORK)?;
        let mut found = Formula::shortest(plain.into_iter().chain(by_regions));
        for (vocabulary, allowance) in
            [(Vocabulary::Bits, BITS_WORK), (Vocabulary::DigitCounts, DIGIT_COUNTS_WORK)]
        {
            if found.is_none() {
                found = in_terms(vocabulary, allowance)?;
            }
        }
        Ok(found)
    }

    /// What `job` gives within its allowance, or else nothing.
    pub(super) fn optional<T: Default>(
        &self,
        allowance: u64,
        job: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        Ok(self.budget.within(allowance.min(self.budget.remaining()), job)?.unwrap_or_default())
    }

    fn formula_by_regions(&self, set: &Automaton) -> Result<Option<Formula>> {
        let [x, y] = &*self.names else { return Ok(None) };
        let is_member = |counts: [i64; 2]| match self.has(set, &counts)? {
            true => Ok(Some(true)),
            false => Ok(self.has(&self.heaps, &counts)?.then_some(false)),
        };
        for guess in regions::guesses([x, y], &is_member, self.budget)? {
            if let Some(formula) = self.with_exceptions(guess, set)? {
                return Ok(Some(formula));
            }
        }
        Ok(None)
    }

    /// For pairs in which the smaller count is the difference times the golden ratio, rounded down,
    /// plus a constant. One large member tells the constant.
    fn golden_formula(&self, set: &Automaton) -> Result<Option<Formula>> {
        let [x, y] = &*self.names else { return Ok(None) };
        let Some(member) =
            self.members_within(set, EXCEPTION_PLACES, |all| all.rev().take(1))?.pop()
        else {
            return Ok(None);
        };
        let (a, b) = (member.counts()[0], member.counts()[1]);
        let constant = a.min(b) - ((a - b).abs() + (5 * (a - b).pow(2)).isqrt()) / 2;
        let golden = format!("(abs({x} - {y}) + isqrt(5 * ({x} - {y})**2)) // 2");
        let (smaller, golden) = (format!("min({x}, {y})"), plus(&golden, constant));
        self.with_exceptions(Formula::comparing(&smaller, Comparison::Equal, golden), set)
    }

    /// `guess`, if it is right about `set` or can be made so by naming a few heaps.
    fn with_exceptions(&self, mut guess: Formula, set: &Automaton) -> Result<Option<Formula>> {
        let Some(misjudged) = self.misjudged(&guess, set)? else { return Ok(None) };
        if misjudged.is_empty() {
            return Ok(Some(guess));
        }
        let few = |all: Range<u128>| all.take(MAX_EXCEPTIONS as usize + 1);
        let exceptions = self.members_within(&misjudged, EXCEPTION_PLACES, few)?;
        if exceptions.len() as u128 > MAX_EXCEPTIONS {
            return Ok(None);
        }
        let (mut removed, mut added, heap) = (Vec::new(), Vec::new(), tuple(&self.names));
        for exception in exceptions {
            if self.has(set, exception.counts())? { &mut added } else { &mut removed }
                .push(exception);
        }
        if !removed.is_empty() {
            guess = guess.joined("and", Formula::not_among(&heap, &removed));
        }
        if !added.is_empty() {
            guess = guess.joined("or", Formula::among(&heap, &added));
        }
        Ok(self.misjudged(&guess, set)?.filter(Automaton::is_empty).map(|_| guess))
    }

    /// Of the members of `set` with up to `places` digits, those at the indices that `pick` chooses.
    fn members_within<I: Iterator<Item = u128>>(
        &self,
        set: &Automaton,
        places: u32,
        pick: impl FnOnce(Range<u128>) -> I,
    ) -> Result<Vec<Heap>> {
        let members = self.members(set, places)?;
        Ok(pick(0..members.len()).map(|index| self.member(&members, index)).collect())
    }

    /// A few comparisons of terms, which are refined while one of their mistakes is a small heap.
    fn formula_in(
        &self,
        vocabulary: Vocabulary,
        set: &Automaton,
        mut samples: Vec<Heap>,
    ) -> Result<Option<Formula>> {
        for _ in 0..=MAX_CORRECTIONS {
            let mut lost = 0;
            for heap in samples.iter().rev() {
                lost = lost << 1 | SampleSet::from(self.has(set, heap.counts())?);
            }
            let all = SampleSet::MAX >> (SampleSet::BITS as usize - samples.len());
            let guess = separating(&mut self.terms(vocabulary, &samples), all, lost, self.budget)?;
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
        let value = |counts: &[i64]| -> Result<Option<i32>> {
            Ok(valued.value(counts, self.budget)?.and_then(|value| value.try_into().ok()))
        };
        let agreeing = |translator: ExpressionTranslator<'_>| {
            ExpressionTranslator { code: valued.code, ..translator }.agreeing(valued.automaton)
        };
        let is_right = |code: &str| match self.translated(code, agreeing)? {
            Some(agreeing) => agreeing.equals(valued.automaton, self.budget),
            None => Ok(false),
        };
        for length in self.table_lengths().filter(|_| valued.code == ValueCode::Plain) {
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
        let (mut terms, mut checks) =
            (self.terms(Vocabulary::Values, &samples), 0..MAX_CORRECTIONS);
        let counts = terms.of_size(1)?.take(self.names.len());
        for size in 1..=MAX_TERM_SIZE {
            for term in terms.of_size(size)? {
                self.budget.spend(50 * (1 + counts.len() as u64))?;
                let counts = counts.clone().map(|count| &terms.all[count]);
                if let Some(guess) = value_from(&terms.all[term], counts, &wanted, valued.code)
                    && checks.next().is_some()
                    && is_right(&guess)?
                {
                    return Ok(Some(guess));
                }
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

    fn terms<'t>(&'t self, vocabulary: Vocabulary, samples: &'t [Heap]) -> Terms<'t> {
        Terms::new(vocabulary, &self.names, self.tuple_name.as_deref(), samples, self.budget)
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
        // With fewer digits, heaps of many counts would all have the same few.
        let mut places = if self.shape == HeapShape::Count { 10 } else { 5 };
        let members = loop {
            let members = self.members(set, places)?;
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
        Ok((0..first).chain(scattered).map(|index| self.member(&members, index)).collect())
    }
}

/// An expression in `term` that has the `wanted` values on the samples.
fn value_from<'t>(
    term: &Term,
    counts: impl Iterator<Item = &'t Term>,
    wanted: &[i32],
    code: ValueCode,
) -> Option<String> {
    let samples = || term.values.iter().zip(wanted);
    if code == ValueCode::PowerOfTwo {
        return [LENGTH, LOWEST_ONE].into_iter().find_map(|measure| {
            let offset = wanted[0] - (measure.apply)(term.values[0]);
            let fits = samples().all(|(&n, &value)| (measure.apply)(n) + offset == value);
            fits.then(|| plus(&(measure.code)(&term.as_primary()), offset.into()))
        });
    }
    if term.values == wanted {
        return Some(term.code.clone());
    }
    // In coin-turning games, the last digit of a value is often the parity of the heap's ones.
    let mut corrections = counts.flat_map(|count| [(count, 1, '+'), (count, -1, '-')]);
    let (count, _, symbol) = corrections.find(|&(count, sign, _)| {
        let parities = count.values.iter().map(|&n| (ONES.apply)(n) % 2);
        samples().zip(parities).all(|((&n, &value), parity)| n + sign * parity == value)
    })?;
    Some(format!("{} {symbol} {} % 2", term.as_summand(), (ONES.code)(&count.code)))
}
