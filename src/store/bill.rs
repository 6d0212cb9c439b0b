//! What one request has paid for tables.

use std::any::Any;
use std::sync::Arc;

use hashbrown::HashTable;

use super::table::Table;
use crate::budget::Budget;
use crate::error::Result;

/// Past this, the request lets its tables go, and pays again for any that it asks for again.
const MAX_BYTES: usize = 48 << 20;

/// The bytes of an entry apart from its table.
const ENTRY_BYTES: usize = 1024;

/// What one request has paid for each table, so that it pays once.
///
/// It keeps those tables too, or an eviction could make the request compute one again unbilled.
#[derive(Default)]
pub(super) struct TableBill {
    /// The hash of a key, and the [`Paid`] of that kind of table.
    entries: HashTable<(u64, Box<dyn Any + Send>)>,
    /// The sum of the entries' `cold_bytes`. Like the bill, it does not depend on what is cached.
    bytes: usize,
}

impl TableBill {
    /// Runs `action` on the entry for `key`, which has `hash`.
    pub fn with<T: Table, R>(
        &mut self,
        hash: u64,
        key: &T::Key,
        action: impl FnOnce(&mut Paid<T>) -> R,
    ) -> R {
        if self.bytes > MAX_BYTES {
            *self = Self::default();
        }
        let has_key = |(_, paid): &(u64, Box<dyn Any + Send>)| {
            paid.downcast_ref::<Paid<T>>().is_some_and(|paid| paid.key == *key)
        };
        let new = || Paid::<T> { key: key.clone(), work: 0, cold_bytes: 0, table: None };
        let entry = self.entries.entry(hash, has_key, |&(hash, _)| hash);
        let (_, paid) = entry.or_insert_with(|| (hash, Box::new(new()))).into_mut();
        let paid: &mut Paid<T> = paid.downcast_mut().expect("the entry was found by its type");
        let bytes_before = paid.cold_bytes;
        let result = action(paid);
        self.bytes += paid.cold_bytes - bytes_before;
        result
    }
}

/// One table that a request has paid for.
pub(super) struct Paid<T: Table> {
    key: T::Key,
    work: u64,
    /// The bytes that the entry would hold if nothing had been cached.
    cold_bytes: usize,
    table: Option<Arc<T>>,
}

impl<T: Table> Paid<T> {
    pub fn pay_up_to(&mut self, work: u64, budget: &Budget) -> Result<()> {
        let owed = work.saturating_sub(self.work);
        self.work += owed;
        budget.bill_only(owed)
    }

    /// The table at hand, if it has grown enough for `size`.
    pub fn table_for(&self, size: u64) -> Option<Arc<T>> {
        self.table.as_ref().filter(|table| table.is_grown_for(size)).cloned()
    }

    /// Keeps the table that was enough for `size`, unless others have made it larger.
    pub fn keep(&mut self, table: &Arc<T>, size: u64) {
        self.cold_bytes = self.cold_bytes.max(ENTRY_BYTES + table.bytes_for(size));
        if table.bytes() <= self.cold_bytes {
            self.table = Some(Arc::clone(table));
        }
    }
}
