//! Counts of moves, remembered so that equal sites are scanned once.

use std::cell::RefCell;
use std::hash::Hash;

use hashbrown::HashMap;

use crate::error::Result;

/// `K` holds all that a count depends on, such as a heap's size and the value sought.
pub(crate) struct Counts<K>(RefCell<HashMap<K, u128>>);

impl<K: Eq + Hash> Counts<K> {
    pub fn new() -> Self {
        Self(RefCell::default())
    }

    pub fn get(&self, key: K, count: impl FnOnce() -> Result<u128>) -> Result<u128> {
        if let Some(&known) = self.0.borrow().get(&key) {
            return Ok(known);
        }
        let count = count()?;
        self.0.borrow_mut().insert(key, count);
        Ok(count)
    }
}
