//! A fixed supply of something, with a short queue for it.

use std::sync::Arc;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

/// A share of a gate's supply, given back when dropped.
pub(crate) type Permit = OwnedSemaphorePermit;

/// Hands out its supply first come, first served.
#[derive(Debug)]
pub(crate) struct Gate {
    supply: Arc<Semaphore>,
    capacity: usize,
    places: Semaphore,
    queue_length: usize,
}

impl Gate {
    pub fn new(capacity: usize, queue_length: usize) -> Self {
        let supply = Arc::new(Semaphore::new(capacity));
        Self { supply, capacity, places: Semaphore::new(queue_length), queue_length }
    }

    /// Waits for `amount`, or for the whole supply if that is less. `None` if the queue is full.
    /// Dropping the future gives up its place.
    pub async fn enter(&self, amount: usize) -> Option<Permit> {
        let amount = u32::try_from(amount.min(self.capacity)).ok()?;
        if let Ok(permit) = self.supply.clone().try_acquire_many_owned(amount) {
            return Some(permit);
        }
        let _place = self.places.try_acquire().ok()?;
        self.supply.clone().acquire_many_owned(amount).await.ok()
    }

    pub fn in_use(&self) -> usize {
        self.capacity - self.supply.available_permits()
    }

    pub fn waiting(&self) -> usize {
        self.queue_length - self.places.available_permits()
    }

    /// Whether a newcomer would be turned away.
    pub fn is_full(&self) -> bool {
        self.supply.available_permits() == 0 && self.places.available_permits() == 0
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    #[test]
    fn queues_then_refuses_and_frees_an_abandoned_place() {
        let gate = Gate::new(10, 1);
        let first = gate.enter(99).now_or_never().unwrap().unwrap();
        assert_eq!(gate.in_use(), 10);

        let mut second = Box::pin(gate.enter(4));
        assert!((&mut second).now_or_never().is_none());
        assert!(gate.is_full());
        assert!(gate.enter(1).now_or_never().unwrap().is_none());

        drop(second);
        assert_eq!(gate.waiting(), 0);
        let mut third = Box::pin(gate.enter(3));
        assert!((&mut third).now_or_never().is_none());
        drop(first);
        let _third = third.now_or_never().unwrap().unwrap();
        assert_eq!((gate.in_use(), gate.waiting()), (3, 0));
    }
}
