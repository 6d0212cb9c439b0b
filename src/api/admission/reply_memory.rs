//! The memory that replies hold while their readers take them.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use actix_web::web::Bytes;

use crate::api::failure::{Failure, Result};

/// A byte budget that never makes anyone wait, since a waiting reply would hold its bytes too.
#[derive(Debug, Clone)]
pub(crate) struct ReplyMemory {
    capacity: usize,
    usage: Arc<Mutex<Usage>>,
}

#[derive(Debug, Default)]
struct Usage {
    used: usize,
    /// How many readers share the buffer at each address. It is charged once for all of them.
    readers: HashMap<usize, usize>,
}

impl ReplyMemory {
    pub fn new(capacity: usize) -> Self {
        Self { capacity, usage: Arc::default() }
    }

    pub fn in_use(&self) -> usize {
        self.usage().used
    }

    /// The same bytes, charged for until the last clone of the result is dropped.
    pub fn hold(&self, bytes: Bytes) -> Result<Bytes> {
        let mut usage = self.usage();
        if !usage.readers.contains_key(&bytes.as_ptr().addr()) {
            self.check(&usage, bytes.len())?;
        }
        Ok(self.charged(&mut usage, bytes))
    }

    /// The same for bytes that exist already and cannot be given up.
    pub fn hold_anyway(&self, bytes: Bytes) -> Bytes {
        self.charged(&mut self.usage(), bytes)
    }

    /// Charges `amount`, if it fits.
    pub fn reserve(&self, amount: usize) -> Result<Reservation> {
        let mut usage = self.usage();
        self.check(&usage, amount)?;
        usage.used += amount;
        Ok(Reservation { memory: self.clone(), amount, shared: None })
    }

    fn charged(&self, usage: &mut Usage, bytes: Bytes) -> Bytes {
        let amount = bytes.len();
        let readers = usage.readers.entry(bytes.as_ptr().addr()).or_default();
        *readers += 1;
        if *readers == 1 {
            usage.used += amount;
        }
        Bytes::from_owner(Reservation { memory: self.clone(), amount, shared: Some(bytes) })
    }

    /// A reply may take half of what is free, so that large replies never shut out smaller ones.
    fn check(&self, usage: &Usage, amount: usize) -> Result<()> {
        if usage.used == 0 || usage.used + 2 * amount <= self.capacity {
            Ok(())
        } else {
            let limit = ("reply_memory_bytes", self.capacity);
            Err(Failure::busy("Too many large replies are waiting for their readers.", limit))
        }
    }

    fn usage(&self) -> MutexGuard<'_, Usage> {
        self.usage.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A charge against [`ReplyMemory`], released when dropped.
#[derive(Debug)]
pub(crate) struct Reservation {
    memory: ReplyMemory,
    amount: usize,
    /// The buffer that is charged for, if it is one that readers may share.
    shared: Option<Bytes>,
}

impl AsRef<[u8]> for Reservation {
    fn as_ref(&self) -> &[u8] {
        self.shared.as_deref().unwrap_or_default()
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        let mut usage = self.memory.usage();
        if let Some(address) = self.shared.as_ref().map(|bytes| bytes.as_ptr().addr()) {
            match usage.readers.get_mut(&address) {
                Some(readers) if *readers > 1 => return *readers -= 1,
                _ => usage.readers.remove(&address),
            };
        }
        usage.used -= self.amount;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn charges_a_shared_reply_once_and_leaves_room_for_smaller_ones() {
        let memory = ReplyMemory::new(100);
        let reply = Bytes::from(vec![0; 40]);
        let (first, second) =
            (memory.hold(reply.clone()).unwrap(), memory.hold(reply.clone()).unwrap());
        assert_eq!(memory.in_use(), 40);
        assert!(memory.hold(vec![0; 40].into()).is_err());
        assert!(memory.reserve(30).is_ok());
        drop(first);
        assert_eq!(memory.in_use(), 40);
        drop(second);
        assert_eq!(memory.in_use(), 0);
        assert!(memory.reserve(1000).is_ok(), "a lone reply always goes out");
    }
}
