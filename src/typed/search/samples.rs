//! The ordinary search for values, as the source of the tables that the prover guesses from.

use super::values::{ValueSearch, Values};
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::language::{Heap, RuleSet};
use crate::prover::SmallHeaps;
use crate::theory::TameValue;
use crate::typed::gave_up::GaveUp;

pub(crate) struct SampleSearch<'a> {
    rules: &'a RuleSet,
    values: Values,
}

impl<'a> SampleSearch<'a> {
    pub fn new(rules: &'a RuleSet) -> Self {
        Self { rules, values: Values::default() }
    }
}

impl SmallHeaps for SampleSearch<'_> {
    fn values(&mut self, heaps: &[Heap], budget: &Budget) -> Result<Vec<TameValue>> {
        let mut search = ValueSearch::adding_to(std::mem::take(&mut self.values));
        self.values = match search.advance(self.rules, heaps, u64::MAX, budget) {
            Ok(Some(values)) => values,
            Err(GaveUp::Refused(error)) => return Err(error),
            _ => return Err(Error::missing("a game that was proved to end")),
        };
        let value = |heap| self.values.get(heap).ok_or_else(|| Error::missing("a heap's value"));
        heaps.iter().map(value).collect()
    }

    fn has_met_wild(&self) -> bool {
        self.values.has_met_wild()
    }
}
