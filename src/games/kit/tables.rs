//! The cache of tables that are built whole, in a time known beforehand.

use std::any::Any;
use std::sync::Arc;

use moka::policy::EvictionPolicy;
use moka::sync::Cache;

use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::limits::Limit;
use crate::theory::Play;

pub(crate) const VALUED_HEAP: Limit = Limit {
    name: "valued_heap",
    value: 1023,
    description: "The largest heap with a Grundy value; past it there are outcomes and moves only",
};

/// The side of the table of values that holds `heap`. Sizes double, so few tables are ever built.
pub(crate) fn value_table_size(heap: u64) -> Option<usize> {
    (heap <= VALUED_HEAP.value).then(|| (heap as usize + 1).next_power_of_two().max(32))
}

/// The refusal of a sum that needs a value from beyond such a table.
pub(crate) fn past_value_table() -> Error {
    VALUED_HEAP.exceeded(
        "A sum needs the Grundy value of each part, and a heap of Wythoff's game or Fibonacci Nim \
         is too large to have one. Make it smaller, or solve it alone.",
    )
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct TableKey {
    pub game: &'static str,
    pub play: Play,
    pub size: [usize; 2],
}

pub(super) type AnyTable = Arc<dyn Any + Send + Sync>;

pub(super) struct Tables(Cache<TableKey, (AnyTable, u32)>);

impl Tables {
    pub fn new(bytes: u64) -> Self {
        let cache = Cache::builder().eviction_policy(EvictionPolicy::lru()).max_capacity(bytes);
        Self(cache.weigher(|_, (_, bytes)| *bytes).build())
    }

    /// `build` gives the table and its size in bytes, for about `work`.
    pub fn get<T: Any + Send + Sync>(
        &self,
        key: TableKey,
        work: u64,
        budget: &Budget,
        build: impl FnOnce() -> (T, usize),
    ) -> Result<AnyTable> {
        if let Some((table, _)) = self.0.get(&key) {
            return Ok(table);
        }
        budget.spend_unbilled(work)?;
        let weighed = || {
            let (table, bytes) = build();
            (Arc::new(table) as AnyTable, bytes.try_into().unwrap_or(u32::MAX))
        };
        Ok(self.0.get_with(key, weighed).0)
    }
}
