//! How long to wait for a slow client.

use std::time::{Duration, Instant};

/// The rate that a client has to keep up. A plain timeout would let it send a byte at a time.
const BYTES_PER_SECOND: f64 = 65_536.0;

/// A timeout that waiting uses up, and that each byte moved extends.
#[derive(Debug)]
pub(super) struct MinRate {
    left: Duration,
    max: Duration,
}

impl MinRate {
    pub fn new(timeout: Duration) -> Self {
        Self { left: timeout, max: timeout }
    }

    /// `None` if the client is too slow.
    pub async fn wait<T>(&mut self, client: impl Future<Output = T>) -> Option<T> {
        let started = Instant::now();
        let result = tokio::time::timeout(self.left, client).await.ok();
        self.left = self.left.saturating_sub(started.elapsed());
        result
    }

    pub fn moved(&mut self, bytes: usize) {
        let earned = Duration::from_secs_f64(bytes as f64 / BYTES_PER_SECOND);
        self.left = self.max.min(self.left + earned);
    }
}
