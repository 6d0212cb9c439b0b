//! How long to wait for a slow client.

use std::future::poll_fn;
use std::io;
use std::pin::{Pin, pin};
use std::task::{Context, Poll, ready};
use std::time::Duration;

use tokio::time::{Instant, Sleep, sleep};

/// The rate that a client has to keep up. A plain timeout would let it move a byte at a time.
const BYTES_PER_SECOND: f64 = 65_536.0;

/// A timeout that waiting uses up, and that each byte moved extends.
pub(crate) struct MinRate {
    left: Duration,
    max: Duration,
    /// Runs while the client is being waited for.
    timer: Option<Pin<Box<Sleep>>>,
}

impl MinRate {
    pub fn new(timeout: Duration) -> Self {
        Self { left: timeout, max: timeout, timer: None }
    }

    /// Passes on the result of polling the client, or fails if it has been pending for too long.
    pub fn check<T>(&mut self, context: &mut Context<'_>, client: Poll<T>) -> Poll<io::Result<T>> {
        let Poll::Ready(result) = client else {
            let timer = self.timer.get_or_insert_with(|| Box::pin(sleep(self.left)));
            ready!(timer.as_mut().poll(context));
            return Poll::Ready(Err(io::ErrorKind::TimedOut.into()));
        };
        if let Some(timer) = self.timer.take() {
            self.left = timer.deadline().saturating_duration_since(Instant::now());
        }
        Poll::Ready(Ok(result))
    }

    pub async fn wait<T>(&mut self, client: impl Future<Output = T>) -> io::Result<T> {
        let mut client = pin!(client);
        poll_fn(|context| {
            let polled = client.as_mut().poll(context);
            self.check(context, polled)
        })
        .await
    }

    pub fn moved(&mut self, bytes: usize) {
        if self.left < self.max {
            let earned = Duration::from_secs_f64(bytes as f64 / BYTES_PER_SECOND);
            self.left = self.max.min(self.left + earned);
        }
    }
}
