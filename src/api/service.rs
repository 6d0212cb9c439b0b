//! What all requests share.

use std::io;
use std::sync::Arc;
use std::time::{Duration, Instant};

use actix_web::web::Bytes;
use tokio::sync::watch;

use super::admission::{Gate, Pool, ReplyMemory};
use super::answers::Answers;
use super::config::{Config, ServiceLimits};
use super::failure::{Failure, Result};
use super::observe::Metrics;
use super::routes;
use crate::{Limits, Solver};

pub(crate) struct Service {
    pub limits: ServiceLimits,
    pub access_log: bool,
    pub solver: Solver,
    pub answers: Answers,
    /// For costly requests.
    pub pool: Arc<Pool>,
    /// For gzip and for reading large bodies, which are soon done and should not wait for a search.
    pub chores: Pool,
    pub body_memory: Gate,
    pub reply_memory: ReplyMemory,
    pub metrics: Metrics,
    /// The body of `/v1/games`.
    pub catalogue: Bytes,
    out_of_grace: watch::Sender<bool>,
}

impl Service {
    pub fn new(config: &Config) -> io::Result<Self> {
        let limits = config.limits.clone();
        let work_limits = Limits::from(&config.work);
        let queue_length = limits.queue_length as usize;
        let pool = Arc::new(Pool::new("pool", limits.pool_threads as usize, queue_length)?);
        let metrics = Metrics::new();
        Ok(Self {
            access_log: config.access_log,
            catalogue: routes::catalogue_json(&work_limits, &limits).into(),
            solver: Solver::with_limits(work_limits),
            answers: Answers::new(&limits, pool.clone(), metrics.answers.clone())?,
            pool,
            chores: Pool::new("chores", 1, limits.connections as usize)?,
            body_memory: Gate::new(limits.body_memory_bytes as usize, queue_length),
            reply_memory: ReplyMemory::new(limits.reply_memory_bytes as usize),
            metrics,
            limits,
            out_of_grace: watch::Sender::new(false),
        })
    }

    /// The time that one request has.
    pub fn allowance(&self) -> Allowance {
        Allowance { left: self.limits.deadline(), out_of_grace: self.out_of_grace.subscribe() }
    }

    /// Ends every wait with a 503, because the process is about to exit.
    pub fn end_grace(&self) {
        self.out_of_grace.send_replace(true);
    }
}

/// What is left of a request's deadline. Time spent on a slow client is not taken from it.
pub(crate) struct Allowance {
    left: Duration,
    out_of_grace: watch::Receiver<bool>,
}

impl Allowance {
    pub fn left(&self) -> Duration {
        self.left
    }

    /// Waits for `work` as long as the allowance lasts.
    pub async fn spend<T>(&mut self, work: impl Future<Output = Result<T>>) -> Result<T> {
        if self.left.is_zero() {
            return Err(Failure::deadline_exceeded());
        }
        let started = Instant::now();
        let result = tokio::select! {
            biased;
            result = work => result,
            () = tokio::time::sleep(self.left) => Err(Failure::deadline_exceeded()),
            _ = self.out_of_grace.wait_for(|&ended| ended) => {
                Err(Failure::busy("This instance is shutting down."))
            }
        };
        self.left = self.left.saturating_sub(started.elapsed());
        result
    }
}
