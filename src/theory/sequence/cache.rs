//! Tables shared between requests.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, TryLockError};
use std::time::Duration;

use moka::policy::EvictionPolicy;
use moka::sync::Cache;

use super::growth::{Growth, Halt};
use super::ledger::{Account, Ledger};
use super::period::Theorem;
use super::table::Table;
use super::{HeapRules, Sequence, TABLE_LENGTH, TABLE_VALUE};
use crate::budget::Budget;
use crate::error::{Error, Result};

/// How long a thread sleeps between looks at a table that another is growing.
const WAIT: Duration = Duration::from_micros(500);

/// A thread that may not wait computes a table below this heap for itself.
const TINY_HEAP: u64 = 256;

/// The bytes of a cache entry, apart from its table and growth.
const ENTRY_BYTES: usize = 1024;

/// One rule set's place in the cache.
#[derive(Debug, Default)]
struct Slot {
    /// Locked only to copy or swap the pointer.
    table: Mutex<Arc<Table>>,
    /// Locked for a whole stage. It is empty before the first and after the last.
    growth: Mutex<Option<Growth>>,
}

impl Slot {
    fn table(&self) -> MutexGuard<'_, Arc<Table>> {
        self.table.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn try_growth(&self) -> Option<MutexGuard<'_, Option<Growth>>> {
        match self.growth.try_lock() {
            Ok(growth) => Some(growth),
            // A stage takes the growth out while it works, so a panic leaves `None` behind.
            Err(TryLockError::Poisoned(poisoned)) => Some(poisoned.into_inner()),
            Err(TryLockError::WouldBlock) => None,
        }
    }
}

/// The Grundy sequences of every rule set, grown on demand.
#[derive(Debug)]
pub(crate) struct Sequences {
    /// Each slot with its bytes when last stored.
    slots: Cache<HeapRules, (Arc<Slot>, u32)>,
    table_work: u64,
}

impl Sequences {
    pub fn new(cache_bytes: u64, table_work: u64) -> Self {
        let slots = Cache::builder()
            .max_capacity(cache_bytes)
            .weigher(|_, &(_, bytes)| bytes)
            .eviction_policy(EvictionPolicy::lru())
            .build();
        Self { slots, table_work }
    }

    /// Values every heap in `0..=heap`, and bills what that would cost with nothing cached.
    pub fn reach(
        &self,
        rules: &HeapRules,
        heap: u64,
        ledger: &mut Ledger,
        budget: &Budget,
    ) -> Result<Sequence> {
        if heap >= TABLE_LENGTH.value && Theorem::for_rules(rules).is_none() {
            return Err(TABLE_LENGTH.exceeded(beyond(heap, TABLE_LENGTH.value)));
        }
        let table = ledger.with(rules, |account| {
            let table = match account.table_for(heap) {
                Some(table) => table,
                None => self.fetch(rules, heap, account, budget)?,
            };
            account.keep(&table, heap);
            let halted = table.halt.is_some() && !table.covers(heap);
            let work = if halted { self.table_work } else { table.work_towards(heap) };
            account.pay_up_to(work, budget).map(|()| table)
        })?;
        if table.covers(heap) {
            return Ok(table.view(heap));
        }
        let detail = beyond(heap, table.len());
        Err(match table.halt {
            Some(Halt::Work) => Error::past_limit("table_work", self.table_work, detail),
            Some(Halt::Value) => TABLE_VALUE.exceeded(detail),
            None => TABLE_LENGTH.exceeded(detail),
        })
    }

    /// A table that decides a request for `heap`.
    fn fetch(
        &self,
        rules: &HeapRules,
        heap: u64,
        account: &mut Account,
        budget: &Budget,
    ) -> Result<Arc<Table>> {
        let (mut slot, _) =
            self.slots.get_with_by_ref(rules, || (Arc::default(), ENTRY_BYTES as u32));
        let mut bytes = None;
        let mut grow = || loop {
            let table = Arc::clone(&slot.table());
            if table.decides(heap) {
                return Ok(table);
            }
            // Paying as it grows stops a request soon after its budget is spent.
            account.pay_up_to(table.work_towards(heap), budget)?;
            if let Some(mut growth) = slot.try_growth() {
                if Arc::ptr_eq(&table, &slot.table()) {
                    let outcome = self.add_stage(rules, &slot, &mut growth, budget);
                    bytes = Some(slot.table().bytes() + growth.as_ref().map_or(0, Growth::bytes));
                    outcome?;
                }
                continue;
            }
            if budget.may_wait() {
                budget.poll()?;
                std::thread::sleep(WAIT);
            } else if heap < TINY_HEAP {
                slot = Arc::default();
            } else {
                return Err(Error::interrupted());
            }
        };
        let outcome = grow();
        if let Some(bytes) = bytes {
            self.reweigh(rules, &slot, ENTRY_BYTES + bytes);
        }
        outcome
    }

    /// Grows a slot's table by a stage, or records why it cannot grow.
    fn add_stage(
        &self,
        rules: &HeapRules,
        slot: &Slot,
        stored: &mut Option<Growth>,
        budget: &Budget,
    ) -> Result<()> {
        let mut growth = stored.take().unwrap_or_else(|| Growth::new(rules.clone()));
        let outcome = growth.finish_stage(self.table_work, budget);
        let current = Arc::clone(&slot.table());
        let table = match outcome {
            Ok(None) if growth.stage_work.len() > current.stages() => Arc::new(Table::of(&growth)),
            Ok(Some(halt)) => Arc::new(current.halted(halt)),
            _ => current,
        };
        *stored = (!table.is_final()).then_some(growth);
        *slot.table() = table;
        outcome.map(drop)
    }

    /// Stores a slot's new size, unless another slot has taken its place.
    fn reweigh(&self, rules: &HeapRules, slot: &Arc<Slot>, bytes: usize) {
        if self.slots.get(rules).is_none_or(|(cached, _)| Arc::ptr_eq(&cached, slot)) {
            let weight = u32::try_from(bytes).unwrap_or(u32::MAX);
            self.slots.insert(rules.clone(), (Arc::clone(slot), weight));
        }
        // Moka evicts lazily, which would let a few large tables overshoot its bound by far.
        if bytes > 1 << 16 {
            self.slots.run_pending_tasks();
        }
    }
}

fn beyond(heap: u64, len: u64) -> String {
    format!(
        "The value of a heap of {heap} is out of reach: the table for these rules holds heaps \
         below {len}, and proves no period. Ask about a smaller heap."
    )
}

#[cfg(test)]
mod tests {
    use std::panic::{AssertUnwindSafe, catch_unwind};
    use std::time::Instant;

    use super::*;
    use crate::budget::Cutoff;
    use crate::error::ErrorCode;
    use crate::theory::Nimber;

    const RULES: &HeapRules = &HeapRules::Grundy;

    fn value(sequences: &Sequences, heap: u64, cutoff: Cutoff) -> Result<Nimber, ErrorCode> {
        let budget = Budget::new(u64::MAX, cutoff);
        let sequence = sequences.reach(RULES, heap, &mut Ledger::default(), &budget);
        sequence.map(|sequence| sequence.value(heap)).map_err(|error| error.code())
    }

    fn started() -> (Sequences, Arc<Slot>) {
        let sequences = Sequences::new(1 << 20, u64::MAX);
        value(&sequences, 20, Cutoff::Never).unwrap();
        let (slot, _) = sequences.slots.get(RULES).unwrap();
        (sequences, slot)
    }

    #[test]
    fn only_a_thread_that_needs_a_growing_table_waits_for_it() {
        let (sequences, slot) = started();
        let _growing = slot.try_growth().unwrap();
        let quick = Cutoff::Effort { effort: u64::MAX };
        assert_eq!(value(&sequences, 18, Cutoff::Never), Ok(Nimber(4)));
        assert_eq!(value(&sequences, 87, quick.clone()), Ok(Nimber(7)));
        assert_eq!(value(&sequences, 5_000, quick), Err(ErrorCode::Interrupted));
        let late = Cutoff::Deadline { cancelled: Arc::default(), deadline: Instant::now() };
        assert_eq!(value(&sequences, 5_000, late), Err(ErrorCode::Interrupted));
    }

    #[test]
    fn a_panic_while_growing_poisons_nothing() {
        let (sequences, slot) = started();
        let panicked = catch_unwind(AssertUnwindSafe(|| {
            let mut stored = slot.try_growth().unwrap();
            let _growth = stored.take();
            panic!("in the middle of a stage");
        }));
        assert!(panicked.is_err() && slot.growth.is_poisoned());
        assert_eq!(value(&sequences, 87, Cutoff::Never), Ok(Nimber(7)));
    }

    #[test]
    fn a_table_counts_against_the_cache_as_it_grows() {
        let (sequences, _) = started();
        value(&sequences, 50_000, Cutoff::Never).unwrap();
        assert!(sequences.slots.weighted_size() > 6 * 50_000);
        value(&sequences, 200_000, Cutoff::Never).unwrap();
        assert_eq!(sequences.slots.weighted_size(), 0);
    }
}
