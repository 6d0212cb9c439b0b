//! The time that one request may wait and compute.

use std::time::{Duration, Instant};

use tokio::sync::watch;

use super::failure::{Failure, Result};

/// It runs only inside [`Deadline::wait`], so time spent on a slow client does not count.
pub(crate) struct Deadline {
    pub left: Duration,
    /// Becomes true when the shutdown grace is over.
    pub exiting: watch::Receiver<bool>,
}

impl Deadline {
    /// Waits for `work`, or gives a 503 if time runs out first.
    pub async fn wait<T>(&mut self, work: impl Future<Output = Result<T>>) -> Result<T> {
        if self.left.is_zero() {
            return Err(Failure::deadline_exceeded());
        }
        let started = Instant::now();
        let result = tokio::select! {
            biased;
            result = work => result,
            // In a block, so that no timer is made for work that is ready at once.
            () = async { tokio::time::sleep(self.left).await } => Err(Failure::deadline_exceeded()),
            _ = self.exiting.wait_for(|&exiting| exiting) => {
                Err(Failure::busy("This instance is shutting down."))
            }
        };
        self.left = self.left.saturating_sub(started.elapsed());
        result
    }
}
