//! Values that a game's own theorem gives, in the form that a proof would have.

use crate::budget::Budget;
use crate::error::Result;
use crate::prover::automaton::Automaton;
use crate::prover::guess::SampleTable;
use crate::prover::tracks::HeapShape;
use crate::prover::values::{ValueCode, ValuedHeaps};
use crate::theory::Period;

/// The value of every count, where those repeat.
pub(crate) struct PeriodicValues(Automaton);

impl PeriodicValues {
    /// The values start with `first`, whose last `period` then repeat for ever.
    pub fn new(first: &[u32], period: usize, budget: &Budget) -> Result<Self> {
        let cells = first.iter().copied().map(Some).collect();
        let table =
            SampleTable { shape: HeapShape::Count, side: first.len(), cells, has_values: true };
        let period = Period { length: period as u64, preperiod: (first.len() - period) as u64 };
        table.repeated(&[period], budget).map(Self)
    }

    pub(super) fn as_valued(&self) -> ValuedHeaps<'_> {
        ValuedHeaps { automaton: &self.0, code: ValueCode::Plain, places: u32::BITS }
    }
}
