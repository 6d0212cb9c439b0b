//! Misère rules, as tables in the store.

use std::sync::Arc;

use super::Session;
use crate::budget::Budget;
use crate::error::Result;
use crate::limits::Limit;
use crate::store::Table;
use crate::theory::quotient::{Goal, MAX_HEAP, MAX_ORDER, QuotientBuilder, QuotientRounds, System};

pub(crate) const QUOTIENT_ORDER: Limit = Limit {
    name: "quotient_order",
    value: MAX_ORDER as u64,
    description: "Elements in a misère quotient. One that shows no sign of ending stops sooner",
};

pub(crate) const QUOTIENT_HEAP: Limit = Limit {
    name: "quotient_heap",
    value: MAX_HEAP,
    description: "The largest heap in a quotient with no period. Under custom rules it is 1,000, or \
                  less where heaps have many moves",
};

/// Values are worth only this part of the work on a table, since outcomes solve the game too.
const VALUES_SHARE: u64 = 50;

impl Session {
    /// The table that has classes for the heaps up to `heap`, or says why it has none.
    pub fn quotient(
        &self,
        system: Arc<System>,
        goal: Goal,
        heap: u64,
    ) -> Result<Arc<QuotientRounds>> {
        self.store.table(&(system, goal), heap, &self.budget)
    }
}

impl Table for QuotientRounds {
    type Key = (Arc<System>, Goal);
    type Builder = QuotientBuilder;

    fn is_grown_for(&self, heap: u64) -> bool {
        self.is_grown_for(heap)
    }

    fn work_for(&self, heap: u64) -> u64 {
        self.work_for(heap)
    }

    fn grow(
        &self,
        (system, goal): &Self::Key,
        builder: &mut Option<QuotientBuilder>,
        max_work: u64,
        budget: &Budget,
    ) -> Result<Self> {
        let share = if *goal == Goal::Values { VALUES_SHARE } else { 1 };
        self.grown((system, *goal), builder, max_work / share, budget)
    }

    fn bytes(&self) -> usize {
        self.bytes()
    }

    fn bytes_for(&self, heap: u64) -> usize {
        self.bytes_for(heap)
    }

    fn builder_bytes(builder: &QuotientBuilder) -> usize {
        builder.bytes()
    }
}
