//! Tables of small heaps, and the guesses from them that are worth a check.

use smallvec::SmallVec;

use super::automaton::{Automaton, Numeration, PROOF_STATES};
use super::guess::{SampleTable, generalised};
use super::small_heaps::{MAX_SMALL_HEAPS, SmallHeaps, ValuePair};
use super::translate::Translation;
use crate::budget::Budget;
use crate::error::Result;
use crate::language::Program;
use crate::theory::Play;

/// A guess is first tried on so many heaps just outside its table. That is far cheaper than its
/// check, and the next table needs those heaps anyway.
const TRIAL_HEAPS: usize = 24;

/// The work of listing one count of a table's heaps.
const COUNT_WORK: u64 = 40;

/// What a table says of each heap.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sampled {
    Values,
    /// The power of two whose exponent is the value.
    Powers,
    Swaps,
    Lost(Play),
}

impl Sampled {
    fn has_values(self) -> bool {
        matches!(self, Self::Values | Self::Powers)
    }

    fn cell(self, values: ValuePair) -> Option<u32> {
        match self {
            Self::Values => Some(values.normal),
            Self::Powers => 1u32.checked_shl(values.normal),
            Self::Swaps => values.is_swap().then_some(0),
            Self::Lost(Play::Normal) => (values.normal == 0).then_some(0),
            Self::Lost(Play::Misere) => (values.misere == 0).then_some(0),
        }
    }
}

pub(super) struct Sampler<'a> {
    pub small_heaps: SmallHeaps<'a>,
    /// In binary.
    translation: &'a Translation,
    budget: &'a Budget,
}

impl<'a> Sampler<'a> {
    pub fn new(program: &'a Program, translation: &'a Translation, budget: &'a Budget) -> Self {
        Self { small_heaps: SmallHeaps::new(program, translation.shape), translation, budget }
    }

    fn is_valid(&self, counts: &[i64]) -> bool {
        let digits: SmallVec<[_; 8]> = counts.iter().map(|&count| count as u128).collect();
        self.translation.heaps.contains(&digits)
    }

    /// Of the heaps whose counts are all below `side`.
    pub fn table(&mut self, sampled: Sampled, side: usize) -> Result<SampleTable> {
        let shape = self.translation.shape;
        let size = side.checked_pow(shape.counts() as u32).filter(|&size| size <= MAX_SMALL_HEAPS);
        let size = size.ok_or_else(Automaton::too_large)?;
        let (mut cells, mut heap) = (Vec::new(), vec![0; shape.counts()]);
        // A row at a time, since starting the evaluator has a cost.
        for _ in 0..size / side {
            self.budget.spend(COUNT_WORK * (side * shape.counts()) as u64)?;
            let (last, mut row) = (shape.counts() - 1, Vec::new());
            for count in 0..side as i64 {
                heap[last] = count;
                row.extend(if self.is_valid(&heap) { &*heap } else { &[] });
            }
            let start = cells.len();
            cells.resize(start + side, None);
            self.small_heaps.solve(&row, self.budget, |heap, values| {
                cells[start + heap[last] as usize] = sampled.cell(values);
            })?;
            if let Some(low) = heap.iter().rposition(|&count| count + 1 < side as i64) {
                heap[low] += 1;
                heap[low + 1..].fill(0);
            }
        }
        Ok(SampleTable { shape, side, cells, has_values: sampled.has_values() })
    }

    /// What `check` makes of the first guess from `table` that it accepts.
    pub fn first_proved<T>(
        &mut self,
        sampled: Sampled,
        table: &SampleTable,
        numeration: Numeration,
        mut check: impl FnMut(Automaton) -> Result<Option<T>>,
    ) -> Result<Option<T>> {
        let (budget, places) = (self.budget, numeration.places(table.side as u128 - 1));
        let repeated = || {
            let periods =
                if numeration == Numeration::Binary { table.periods(budget)? } else { None };
            periods.map(|periods| table.repeated(&periods, budget)).transpose()
        };
        let merged = || generalised(&table.automaton(numeration, places, budget)?, places, budget);
        for guess in [&repeated as &dyn Fn() -> _, &merged] {
            if let Some(guess) = unless_too_large(guess())?
                && self.passes_trial(sampled, &guess, numeration, table.side)?
                && let Some(proved) = unless_too_large(check(guess))?
            {
                return Ok(Some(proved));
            }
        }
        Ok(None)
    }

    fn passes_trial(
        &mut self,
        sampled: Sampled,
        guess: &Automaton,
        numeration: Numeration,
        side: usize,
    ) -> Result<bool> {
        let (counts, end) = (self.translation.shape.counts(), side + side.div_ceil(4));
        let mut seed = 0u64;
        let mut random_from = |start: usize| {
            seed = seed.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(1);
            (start + (seed >> 33) as usize % (end - start)) as i64
        };
        let mut agrees = true;
        for trial in 0..TRIAL_HEAPS {
            let start = |index| if index == trial % counts { side } else { 0 };
            let heap: Vec<_> = (0..counts).map(|index| random_from(start(index))).collect();
            if agrees && self.is_valid(&heap) {
                self.small_heaps.solve(&heap, self.budget, |heap, values| {
                    let digits = heap.iter().map(|&count| numeration.digits(count as u128));
                    let cell = sampled.cell(values);
                    let value = sampled.has_values().then_some(cell.unwrap_or(0).into());
                    let is_member = guess.contains(&Vec::from_iter(digits.chain(value)));
                    agrees = is_member == cell.is_some();
                })?;
            }
        }
        Ok(agrees)
    }
}

/// A wrong guess can blow the automata up where the right one would not, so the search goes on.
pub(super) fn unless_too_large<T>(result: Result<Option<T>>) -> Result<Option<T>> {
    match result {
        Err(error) if error.limit() == Some(PROOF_STATES.name) => Ok(None),
        result => result,
    }
}
