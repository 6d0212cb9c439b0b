//! The time that one request may wait and compute.

use std::time::{Duration, Instant};

use tokio::sync::watch;

use super::failure::{Failure, Result};

/// It runs only inside [`Deadline::wait`], so time spent on a slow client does not count.
pub(crate) struct Deadline {
    pub limit: Duration,
    pub left: Duration,
    /// Becomes true when the shutdown grace is over.
    pub exiting: watch::Receiver<bool>,
}

impl Deadline {
    /// Gives a 503 if no time is left.
    pub fn check(&self) -> Result<()> {
        if self.left.is_zero() { Err(Failure::deadline_exceeded(self.limit)) } else { Ok(()) }
    }

    /// Waits for `work`, or gives a 503 if time runs out first.
    pub async fn wait<T>(&mut self, work: impl Future<Output = Result<T>>) -> Result<T> {
        self.check()?;
        let started = Instant::now();
        let result = tokio::select! {
            biased;
            result = work => result,
            // In a block, so that no timer is made for work that is ready at once.
            () = async { tokio::time::sleep(self.left).await } => {
                Err(Failure::deadline_exceeded(self.limit))
            }
            _ = self.exiting.wait_for(|&exiting| exiting) => Err(Failure::shutting_down()),
        };
        self.left = self.left.saturating_sub(started.elapsed());
        result
    }
}
