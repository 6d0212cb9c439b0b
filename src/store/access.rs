//! One request's use of the store.

use std::cell::RefCell;
use std::sync::Arc;

use hashbrown::HashMap;

use super::bill::TableBill;
use super::cache::Store;
use super::table::{OneStage, Table, WholeTable};
use crate::budget::{Budget, Held};
use crate::error::Result;

pub(crate) struct StoreAccess {
    store: Arc<Store>,
    bill: RefCell<TableBill>,
    /// The guards of [`StoreAccess::hold_once`], under the hashes of their tables' keys.
    held: RefCell<HashMap<u64, Held>>,
}

impl StoreAccess {
    pub fn new(store: Arc<Store>) -> Self {
        Self { store, bill: RefCell::default(), held: RefCell::default() }
    }

    /// The table under `key`, grown enough for `size`.
    pub fn table<T: Table>(&self, key: &T::Key, size: u64, budget: &Budget) -> Result<Arc<T>> {
        self.store.get(key, size, &mut self.bill.borrow_mut(), budget)
    }

    pub fn whole_table<T: WholeTable>(&self, key: &T::Key, budget: &Budget) -> Result<Arc<T>> {
        let stage = self.table::<OneStage<T>>(key, 0, budget)?;
        let (table, _) = stage.0.as_ref().expect("a table that has grown has been built");
        Ok(Arc::clone(table))
    }

    /// Puts a table on the meter of memory until [`StoreAccess::release`]. However many parts of a
    /// position use it, it counts once.
    pub fn hold_once<T: WholeTable>(
        &self,
        key: &T::Key,
        bytes: usize,
        budget: &Budget,
    ) -> Result<()> {
        let (hash, mut held) = (self.store.hash_of::<OneStage<T>>(key), self.held.borrow_mut());
        if !held.contains_key(&hash) {
            held.insert(hash, budget.hold(bytes)?);
        }
        Ok(())
    }

    pub fn release(&self) {
        self.held.take();
    }
}
