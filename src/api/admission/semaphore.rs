//! A semaphore with a bounded queue.

use std::sync::Arc;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

pub(crate) type Permit = OwnedSemaphorePermit;

/// Serves waiters first come, first served.
#[derive(Debug)]
pub(crate) struct BoundedSemaphore {
    permits: Arc<Semaphore>,
    capacity: usize,
    queue: Semaphore,
    queue_length: usize,
}

impl BoundedSemaphore {
    pub fn new(capacity: usize, queue_length: usize) -> Self {
        let permits = Arc::new(Semaphore::new(capacity));
        Self { permits, capacity, queue: Semaphore::new(queue_length), queue_length }
    }

    /// Waits for `amount`, or for the whole capacity if that is less. `None` if the queue is full.
    /// Dropping the future gives up its place in the queue.
    pub async fn acquire(&self, amount: usize) -> Option<Permit> {
        let amount = u32::try_from(amount.min(self.capacity)).ok()?;
        if let Ok(permit) = self.permits.clone().try_acquire_many_owned(amount) {
            return Some(permit);
        }
        let _slot = self.queue.try_acquire().ok()?;
        self.permits.clone().acquire_many_owned(amount).await.ok()
    }

    pub fn in_use(&self) -> usize {
        self.capacity - self.permits.available_permits()
    }

    pub fn waiting(&self) -> usize {
        self.queue_length - self.queue.available_permits()
    }

    /// Whether a newcomer would be turned away.
    pub fn is_full(&self) -> bool {
        self.permits.available_permits() == 0 && self.queue.available_permits() == 0
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    #[test]
    fn queues_then_refuses_and_frees_an_abandoned_place() {
        let semaphore = BoundedSemaphore::new(10, 1);
        let first = semaphore.acquire(99).now_or_never().unwrap().unwrap();
        assert_eq!(semaphore.in_use(), 10);

        let mut second = Box::pin(semaphore.acquire(4));
        assert!((&mut second).now_or_never().is_none());
        assert!(semaphore.is_full());
        assert!(semaphore.acquire(1).now_or_never().unwrap().is_none());

        drop(second);
        assert_eq!(semaphore.waiting(), 0);
        let mut third = Box::pin(semaphore.acquire(3));
        assert!((&mut third).now_or_never().is_none());
        drop(first);
        let _third = third.now_or_never().unwrap().unwrap();
        assert_eq!((semaphore.in_use(), semaphore.waiting()), (3, 0));
    }
}
