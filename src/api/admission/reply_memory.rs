//! The memory that replies hold while their readers take them.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use actix_web::web::Bytes;

use crate::api::failure::{Failure, Result};

/// A byte budget that never makes anyone wait, since a waiting reply would hold its bytes too.
#[derive(Debug, Clone)]
pub(crate) struct ReplyMemory {
    capacity: usize,
    ledger: Arc<Mutex<Ledger>>,
}

#[derive(Debug, Default)]
struct Ledger {
    used: usize,
    /// How many readers share the buffer at each address. It is charged once for all of them.
    readers: HashMap<usize, usize>,
}

impl ReplyMemory {
    pub fn new(capacity: usize) -> Self {
        Self { capacity, ledger: Arc::default() }
    }

    pub fn in_use(&self) -> usize {
        self.ledger().used
    }

    /// Charges for `bytes` until the result is dropped.
    pub fn hold(&self, bytes: &Bytes) -> Result<Held> {
        let mut ledger = self.ledger();
        let address = bytes.as_ptr().addr();
        if !ledger.readers.contains_key(&address) {
            self.check(&ledger, bytes.len())?;
            ledger.used += bytes.len();
        }
        *ledger.readers.entry(address).or_default() += 1;
        Ok(Held { memory: self.clone(), amount: bytes.len(), shared: Some(bytes.clone()) })
    }

    /// Charges `amount`, if it fits.
    pub fn reserve(&self, amount: usize) -> Result<Held> {
        self.check(&self.ledger(), amount)?;
        Ok(self.charge(amount))
    }

    /// Charges for bytes that exist already and cannot be given up.
    pub fn charge(&self, amount: usize) -> Held {
        self.ledger().used += amount;
        Held { memory: self.clone(), amount, shared: None }
    }

    /// A reply may take half of what is free, so the largest never shut out the smaller.
    fn check(&self, ledger: &Ledger, amount: usize) -> Result<()> {
        if ledger.used == 0 || ledger.used + 2 * amount <= self.capacity {
            Ok(())
        } else {
            Err(Failure::busy("Too many large replies are waiting for their readers."))
        }
    }

    fn ledger(&self) -> MutexGuard<'_, Ledger> {
        self.ledger.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A charge against [`ReplyMemory`], lifted when dropped.
#[derive(Debug)]
pub(crate) struct Held {
    memory: ReplyMemory,
    amount: usize,
    /// Keeps the address from being used again while the ledger lists it.
    shared: Option<Bytes>,
}

impl Drop for Held {
    fn drop(&mut self) {
        let mut ledger = self.memory.ledger();
        if let Some(address) = self.shared.as_ref().map(|bytes| bytes.as_ptr().addr()) {
            match ledger.readers.get_mut(&address) {
                Some(readers) if *readers > 1 => return *readers -= 1,
                _ => ledger.readers.remove(&address),
            };
        }
        ledger.used -= self.amount;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn charges_a_shared_reply_once_and_leaves_room_for_smaller_ones() {
        let memory = ReplyMemory::new(100);
        let reply = Bytes::from(vec![0; 40]);
        let (first, second) = (memory.hold(&reply).unwrap(), memory.hold(&reply).unwrap());
        assert_eq!(memory.in_use(), 40);
        assert!(memory.hold(&vec![0; 40].into()).is_err());
        assert!(memory.reserve(30).is_ok());
        drop(first);
        assert_eq!(memory.in_use(), 40);
        drop(second);
        assert_eq!(memory.in_use(), 0);
        assert!(memory.reserve(1000).is_ok(), "a lone reply always goes out");
    }
}
