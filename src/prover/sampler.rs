//! Tables of the values of small heaps, and the guesses from them that are worth a check.

use smallvec::SmallVec;

use super::automaton::{Automaton, unless_too_large};
use super::guess::{SampleTable, generalised};
use super::translate::Translation;
use crate::budget::Budget;
use crate::error::Result;
use crate::language::Heap;
use crate::theory::{Play, TameValue};

/// The most heaps in a table.
const MAX_SMALL_HEAPS: usize = 450_000;

/// A guess is first tried on so many heaps just outside its table. That is far cheaper than its
/// check, and the next table needs those heaps anyway.
const TRIAL_HEAPS: usize = 24;

/// The work of listing one count of a table's heaps.
const COUNT_WORK: u64 = 40;

/// A search that follows the rules with the evaluator, and remembers what it has found.
pub(crate) trait SmallHeaps {
    /// The value of each of these heaps. They meet `valid`, and play from them ends.
    fn values(&mut self, heaps: &[Heap], budget: &Budget) -> Result<Vec<TameValue>>;

    /// Whether some heap so far has been neither a swap nor alike under both conventions.
    fn has_met_wild(&self) -> bool;
}

/// What a table says of each heap.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sampled {
    Values,
    /// The power of two whose exponent is the value.
    Powers,
    Swaps,
}

impl Sampled {
    fn has_values(self) -> bool {
        self != Self::Swaps
    }

    fn cell(self, value: TameValue) -> Option<u32> {
        let normal = value.under(Play::Normal).0 as u32;
        match self {
            Self::Values => Some(normal),
            Self::Powers => 1u32.checked_shl(normal),
            Self::Swaps => value.is_swap().then_some(0),
        }
    }
}

pub(super) struct Sampler<'a> {
    pub small_heaps: &'a mut dyn SmallHeaps,
    /// In binary.
    pub translation: &'a Translation,
    pub budget: &'a Budget,
}

impl Sampler<'_> {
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
                row.extend(self.is_valid(&heap).then(|| shape.heap(heap.iter().copied())));
            }
            let start = cells.len();
            cells.resize(start + side, None);
            for (heap, value) in row.iter().zip(self.small_heaps.values(&row, self.budget)?) {
                cells[start + heap.counts()[last] as usize] = sampled.cell(value);
            }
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
        mut check: impl FnMut(Automaton) -> Result<Option<T>>,
    ) -> Result<Option<T>> {
        let (budget, places) = (self.budget, table.side.ilog2());
        let repeated =
            || table.periods(budget)?.map(|periods| table.repeated(&periods, budget)).transpose();
        let merged = || generalised(&table.automaton(budget)?, places, budget);
        for guess in [&repeated as &dyn Fn() -> _, &merged] {
            if let Some(guess) = unless_too_large(guess(), budget)?
                && self.passes_trial(sampled, &guess, table.side)?
                && let Some(proved) = unless_too_large(check(guess), budget)?
            {
                return Ok(Some(proved));
            }
        }
        Ok(None)
    }

    fn passes_trial(&mut self, sampled: Sampled, guess: &Automaton, side: usize) -> Result<bool> {
        let (shape, end) = (self.translation.shape, side + side.div_ceil(4));
        let mut seed = 0u64;
        let mut random_from = |start: usize| {
            seed = seed.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(1);
            (start + (seed >> 33) as usize % (end - start)) as i64
        };
        for trial in 0..TRIAL_HEAPS {
            let start = |index| if index == trial % shape.counts() { side } else { 0 };
            let heap = [shape.heap((0..shape.counts()).map(|index| random_from(start(index))))];
            if self.is_valid(heap[0].counts()) {
                let cell = sampled.cell(self.small_heaps.values(&heap, self.budget)?[0]);
                let digits = heap[0].counts().iter().map(|&count| count as u128);
                let value = sampled.has_values().then_some(cell.unwrap_or(0).into());
                if guess.contains(&Vec::from_iter(digits.chain(value))) != cell.is_some() {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }
}
