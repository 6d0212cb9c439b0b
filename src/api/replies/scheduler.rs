//! Where work goes that is too long for an HTTP worker.
//!
//! A few searches can hold the whole pool for seconds. So a request that has to wait for it is
//! meanwhile tried on the express thread, which gives up on anything longer than a short search.

use std::io;
use std::pin::pin;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::cache::Reply;
use crate::api::admission::Pool;
use crate::api::config::ServiceLimits;
use crate::api::failure::Failure;
use crate::api::metrics::ReplyCounters;
use crate::budget::Cutoff;

/// Enough for the searches that give small positions their remoteness.
const EXPRESS_EFFORT: u64 = 200_000_000;

pub(super) struct Scheduler {
    pool: Arc<Pool>,
    express: Pool,
    deadline: Duration,
    counters: ReplyCounters,
}

impl Scheduler {
    pub fn new(
        limits: &ServiceLimits,
        pool: Arc<Pool>,
        counters: ReplyCounters,
    ) -> io::Result<Self> {
        let express = Pool::new("express", 1, limits.queue_length as usize)?;
        Ok(Self { pool, express, deadline: limits.deadline(), counters })
    }

    pub fn is_full(&self) -> bool {
        self.pool.semaphore().is_full()
    }

    /// `attempt` gives `None` if it is interrupted.
    pub async fn run(
        self: Arc<Self>,
        attempt: impl Fn(Cutoff) -> Option<Reply> + Send + Sync + 'static,
    ) -> Reply {
        let attempt = Arc::new(attempt);
        let permit = {
            let attempt = attempt.clone();
            let work = move || attempt(Cutoff::Effort { effort: EXPRESS_EFFORT });
            let mut express = pin!(async {
                let answer = self.express.run(work).await.ok()??;
                self.counters.on_express.inc();
                Some(answer)
            });
            let mut permit = pin!(self.pool.acquire());
            tokio::select! {
                biased;
                permit = &mut permit => match permit {
                    Ok(permit) => permit,
                    Err(busy) => return express.await.unwrap_or(Err(busy)),
                },
                answer = &mut express => match answer {
                    Some(answer) => return answer,
                    None => permit.await?,
                },
            }
        };
        self.counters.on_pool.inc();
        // Each request that waits has its own deadline. This one is for the work as a whole.
        let deadline = Instant::now() + self.deadline;
        let job = permit.start(move |cancelled| attempt(Cutoff::Deadline { cancelled, deadline }));
        job.await?.unwrap_or_else(|| Err(Failure::deadline_exceeded()))
    }
}
