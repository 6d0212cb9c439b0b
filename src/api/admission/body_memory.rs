//! The memory that large request bodies hold.

use tokio::sync::{Semaphore, watch};

use crate::api::failure::{Failure, Result};

/// A byte budget that charges an upload for what has arrived, not for what it has declared.
pub(crate) struct BodyMemory {
    capacity: usize,
    used: watch::Sender<usize>,
    queue: Semaphore,
    queue_length: usize,
}

/// One body's charge, released when dropped.
pub(crate) struct BodyShare {
    used: watch::Sender<usize>,
    bytes: usize,
    final_bytes: usize,
}

impl BodyMemory {
    pub fn new(capacity: usize, queue_length: usize) -> Self {
        let queue = Semaphore::new(queue_length);
        Self { capacity, used: watch::Sender::new(0), queue, queue_length }
    }

    /// An empty share that may grow to `final_bytes`.
    pub fn share(&self, final_bytes: usize) -> BodyShare {
        BodyShare { used: self.used.clone(), bytes: 0, final_bytes }
    }

    /// Grows `share` to `bytes`, or to its final size if that is less.
    ///
    /// It waits until twice that final size would fit. So the share that grew last can always
    /// finish, which rules out deadlock, and large bodies leave room for smaller ones.
    pub async fn grow(&self, share: &mut BodyShare, bytes: usize) -> Result<()> {
        let bytes = bytes.clamp(share.bytes, share.final_bytes);
        let mut releases = self.used.subscribe();
        let mut queue_slot = None;
        loop {
            self.used.send_if_modified(|used| {
                let others = *used - share.bytes;
                if others == 0 || others + 2 * share.final_bytes <= self.capacity {
                    (*used, share.bytes) = (others + bytes, bytes);
                }
                // Only a release is worth waking the others for.
                false
            });
            if share.bytes == bytes {
                return Ok(());
            }
            if queue_slot.is_none() {
                let limit = ("body_memory_bytes", self.capacity);
                let full = |_| Failure::busy("Too many large bodies are in flight.", limit);
                queue_slot = Some(self.queue.try_acquire().map_err(full)?);
            }
            releases.changed().await.expect("the sender is ours");
        }
    }

    pub fn in_use(&self) -> usize {
        *self.used.borrow()
    }

    pub fn waiting(&self) -> usize {
        self.queue_length - self.queue.available_permits()
    }
}

impl Drop for BodyShare {
    fn drop(&mut self) {
        self.used.send_modify(|used| *used -= self.bytes);
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    #[test]
    fn uploads_that_grow_in_step_all_finish_and_leave_room_for_a_small_one() {
        let memory = BodyMemory::new(100, 20);
        let mut shares: Vec<_> = (0..20).map(|_| memory.share(25)).collect();
        while !shares.is_empty() {
            let grown = shares.iter_mut().filter_map(|share| {
                let next = share.bytes + 1;
                memory.grow(share, next).now_or_never()
            });
            assert!(grown.count() > 0, "they are deadlocked");
            assert!(matches!(memory.grow(&mut memory.share(10), 10).now_or_never(), Some(Ok(()))));
            shares.retain(|share| share.bytes < 25);
        }
        assert_eq!((memory.in_use(), memory.waiting()), (0, 0));
    }
}
