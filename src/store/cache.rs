//! The tables that requests share, of every kind.

use std::any::{Any, TypeId};
use std::hash::BuildHasher;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, TryLockError};
use std::time::Duration;

use hashbrown::DefaultHashBuilder;
use lru::LruCache;

use super::bill::{Paid, TableBill};
use super::table::Table;
use crate::budget::Budget;
use crate::error::Result;

/// How long a thread sleeps between looks at a table that another is growing.
const WAIT: Duration = Duration::from_micros(500);

/// The bytes of a cache entry, apart from its table and builder.
const ENTRY_BYTES: usize = 1024;

/// One table's entry in the cache.
struct Slot<T: Table> {
    key: T::Key,
    /// Locked only to copy or swap the pointer, so a reader never waits for growth.
    table: Mutex<Arc<T>>,
    /// Locked for a whole stage.
    builder: Mutex<Option<T::Builder>>,
}

impl<T: Table> Slot<T> {
    fn new(key: &T::Key) -> Arc<Self> {
        Arc::new(Self { key: key.clone(), table: Mutex::default(), builder: Mutex::default() })
    }

    fn table(&self) -> MutexGuard<'_, Arc<T>> {
        self.table.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn try_builder(&self) -> Option<MutexGuard<'_, Option<T::Builder>>> {
        match self.builder.try_lock() {
            Ok(builder) => Some(builder),
            // A stage takes the builder out while it works, so a panic leaves `None` behind.
            Err(TryLockError::Poisoned(poisoned)) => Some(poisoned.into_inner()),
            Err(TryLockError::WouldBlock) => None,
        }
    }
}

type AnySlot = Arc<dyn Any + Send + Sync>;

/// Each [`Slot`] and its bytes, under the hash of its type and key.
struct Slots {
    by_hash: LruCache<u64, (AnySlot, u64), DefaultHashBuilder>,
    bytes: u64,
    max_bytes: u64,
}

impl Slots {
    /// Stores a slot at a new size, unless another slot has replaced it. Returns the slots that no
    /// longer fit, so that the caller can free them without the lock.
    fn put(&mut self, hash: u64, slot: AnySlot, bytes: u64) -> Vec<AnySlot> {
        if self.by_hash.peek(&hash).is_some_and(|(cached, _)| !Arc::ptr_eq(cached, &slot)) {
            return Vec::new();
        }
        self.bytes -= self.by_hash.pop(&hash).map_or(0, |(_, bytes)| bytes);
        // A table that could never fit must not push the others out first.
        if bytes > self.max_bytes {
            return vec![slot];
        }
        self.by_hash.put(hash, (slot, bytes));
        self.bytes += bytes;
        let mut evicted = Vec::new();
        while self.bytes > self.max_bytes
            && let Some((_, (oldest, bytes))) = self.by_hash.pop_lru()
        {
            self.bytes -= bytes;
            evicted.push(oldest);
        }
        evicted
    }
}

/// Tables grown on demand, up to a weight in bytes. The least recently used go first.
pub(crate) struct Store {
    /// Locked only to find or weigh a slot, never while a table grows.
    slots: Mutex<Slots>,
    hasher: DefaultHashBuilder,
    /// The most work that one table may take.
    table_work: u64,
}

impl Store {
    pub fn new(cache_bytes: u64, table_work: u64) -> Self {
        let by_hash = LruCache::unbounded_with_hasher(DefaultHashBuilder::default());
        let slots = Mutex::new(Slots { by_hash, bytes: 0, max_bytes: cache_bytes });
        Self { slots, hasher: DefaultHashBuilder::default(), table_work }
    }

    pub(super) fn hash_of<T: Table>(&self, key: &T::Key) -> u64 {
        self.hasher.hash_one((TypeId::of::<T>(), key))
    }

    /// A table that has grown enough for `size`. Bills what it would cost with nothing cached.
    pub(super) fn get<T: Table>(
        &self,
        key: &T::Key,
        size: u64,
        bill: &mut TableBill,
        budget: &Budget,
    ) -> Result<Arc<T>> {
        let hash = self.hash_of::<T>(key);
        bill.with(hash, key, |paid: &mut Paid<T>| {
            let table = match paid.table_for(size) {
                Some(table) => table,
                None => self.fetch(hash, key, size, paid, budget)?,
            };
            paid.keep(&table, size);
            paid.pay_up_to(table.work_for(size), budget).map(|()| table)
        })
    }

    fn fetch<T: Table>(
        &self,
        hash: u64,
        key: &T::Key,
        size: u64,
        paid: &mut Paid<T>,
        budget: &Budget,
    ) -> Result<Arc<T>> {
        let mut slot = self.slot::<T>(hash, key);
        let mut bytes = None;
        let mut grow = || loop {
            let table = Arc::clone(&slot.table());
            if table.is_grown_for(size) {
                return Ok(table);
            }
            // Paying as it grows stops a request soon after its budget is spent.
            paid.pay_up_to(table.work_for(size), budget)?;
            if let Some(mut stored) = slot.try_builder() {
                if Arc::ptr_eq(&table, &slot.table()) {
                    let mut builder = stored.take();
                    let grown = table.grow(key, &mut builder, self.table_work, budget);
                    let grown = grown.map(|grown| *slot.table() = Arc::new(grown));
                    let builder_bytes = builder.as_ref().map_or(0, T::builder_bytes);
                    bytes = Some(ENTRY_BYTES + slot.table().bytes() + builder_bytes);
                    *stored = builder;
                    grown?;
                }
                continue;
            }
            if budget.may_wait() {
                budget.poll()?;
                std::thread::sleep(WAIT);
            } else {
                // The request may need only a little of it, so it tries a copy of its own.
                slot = Slot::new(key);
            }
        };
        let table = grow();
        if let Some(bytes) = bytes {
            let _evicted = self.slots().put(hash, slot, bytes as u64);
        }
        table
    }

    /// The cached slot for `key`, or a new one. Where two keys share a hash, the first keeps it.
    fn slot<T: Table>(&self, hash: u64, key: &T::Key) -> Arc<Slot<T>> {
        let mut slots = self.slots();
        let Some((cached, _)) = slots.by_hash.get(&hash).cloned() else {
            let slot = Slot::new(key);
            let _evicted = slots.put(hash, slot.clone(), ENTRY_BYTES as u64);
            drop(slots);
            return slot;
        };
        drop(slots);
        let cached = cached.downcast::<Slot<T>>().ok().filter(|slot| slot.key == *key);
        cached.unwrap_or_else(|| Slot::new(key))
    }

    fn slots(&self) -> MutexGuard<'_, Slots> {
        self.slots.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use std::panic::{AssertUnwindSafe, catch_unwind};
    use std::time::Instant;

    use super::*;
    use crate::budget::Cutoff;
    use crate::error::ErrorCode;
    use crate::theory::{HeapRules, Nimber, SequenceTable};

    fn value(store: &Store, heap: u64, cutoff: Cutoff) -> Result<Nimber, ErrorCode> {
        let budget = Budget::new(u64::MAX, cutoff);
        let bill = &mut TableBill::default();
        let table = store.get::<SequenceTable>(&HeapRules::Grundy, heap, bill, &budget);
        let sequence = table.and_then(|table| table.view(heap));
        sequence.map(|sequence| sequence.value(heap)).map_err(|error| error.code())
    }

    fn started() -> (Store, Arc<Slot<SequenceTable>>) {
        let store = Store::new(1 << 20, u64::MAX);
        value(&store, 20, Cutoff::Never).unwrap();
        let (slot, _) = store.slots().by_hash.peek_lru().unwrap().1.clone();
        (store, slot.downcast().ok().unwrap())
    }

    #[test]
    fn only_a_thread_that_needs_a_growing_table_waits_for_it() {
        let (store, slot) = started();
        let _growing = slot.try_builder().unwrap();
        let brief = Cutoff::Effort { effort: 50_000 };
        assert_eq!(value(&store, 18, Cutoff::Never), Ok(Nimber(4)));
        assert_eq!(value(&store, 87, brief.clone()), Ok(Nimber(7)));
        assert_eq!(value(&store, 5_000, brief), Err(ErrorCode::Interrupted));
        let late = Cutoff::Deadline { cancelled: Arc::default(), deadline: Instant::now() };
        assert_eq!(value(&store, 5_000, late), Err(ErrorCode::Interrupted));
    }

    #[test]
    fn a_panic_while_growing_poisons_nothing() {
        let (store, slot) = started();
        let panicked = catch_unwind(AssertUnwindSafe(|| {
            let mut stored = slot.try_builder().unwrap();
            let _builder = stored.take();
            panic!("in the middle of a stage");
        }));
        assert!(panicked.is_err() && slot.builder.is_poisoned());
        assert_eq!(value(&store, 87, Cutoff::Never), Ok(Nimber(7)));
    }

    #[test]
    fn a_table_counts_against_the_cache_as_it_grows() {
        let (store, _) = started();
        value(&store, 50_000, Cutoff::Never).unwrap();
        assert!(store.slots().bytes > 6 * 50_000);
        value(&store, 200_000, Cutoff::Never).unwrap();
        assert_eq!(store.slots().bytes, 0);
    }

    #[test]
    fn the_least_recently_used_slots_make_room_for_one_that_can_fit() {
        let store = Store::new(100, u64::MAX);
        let mut slots = store.slots();
        let mut put = |hash, bytes| {
            slots.by_hash.promote(&1);
            slots.put(hash, Arc::new(()), bytes);
            (Vec::from_iter(slots.by_hash.iter().map(|(&hash, _)| hash)), slots.bytes)
        };
        assert_eq!(put(1, 40), (vec![1], 40));
        assert_eq!(put(2, 40), (vec![2, 1], 80));
        assert_eq!(put(3, 50), (vec![3, 1], 90));
        assert_eq!(put(4, 101), (vec![1, 3], 90));
        assert_eq!(put(3, 10), (vec![1, 3], 90), "another slot holds that hash");
        assert_eq!(put(5, 100), (vec![5], 100));
    }
}
