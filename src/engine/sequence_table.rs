//! Grundy sequences, as tables in the store.

use crate::budget::Budget;
use crate::error::Result;
use crate::store::{StoreAccess, Table};
use crate::theory::{HeapRules, Sequence, SequenceBuilder, SequenceTable};

/// However few values are asked for, a period is sought in this many.
pub(crate) const PERIOD_WINDOW: u64 = 20_000;

impl Table for SequenceTable {
    type Key = HeapRules;
    type Builder = SequenceBuilder;

    fn is_grown_for(&self, heap: u64) -> bool {
        self.covers(heap) || self.is_final()
    }

    fn work_for(&self, heap: u64) -> u64 {
        self.work_towards(heap)
    }

    fn grow(
        &self,
        rules: &HeapRules,
        builder: &mut Option<SequenceBuilder>,
        max_work: u64,
        budget: &Budget,
    ) -> Result<Self> {
        let started = builder.get_or_insert_with(|| SequenceBuilder::new(rules.clone()));
        let grown = self.with_next_stage(started, max_work, budget)?;
        builder.take_if(|_| grown.is_final());
        Ok(grown)
    }

    fn bytes(&self) -> usize {
        self.stored_bytes()
    }

    fn bytes_for(&self, heap: u64) -> usize {
        self.max_bytes_towards(heap)
    }

    fn builder_bytes(builder: &SequenceBuilder) -> usize {
        builder.bytes()
    }
}

/// The values of every heap up to `heap`.
pub(super) fn stored_sequence(
    rules: &HeapRules,
    heap: u64,
    store: &StoreAccess,
    budget: &Budget,
) -> Result<Sequence> {
    SequenceTable::check_reach(rules, heap)?;
    store.table::<SequenceTable>(rules, heap, budget)?.view(heap)
}
