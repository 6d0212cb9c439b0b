//! What all requests share.

use std::io;
use std::sync::{Arc, OnceLock};

use actix_web::web::Bytes;
use tokio::sync::watch;

use super::admission::{BoundedSemaphore, Pool, ReplyMemory};
use super::config::{Config, ServiceLimits};
use super::deadline::Deadline;
use super::metrics::Metrics;
use super::replies::Replies;
use crate::{Limits, Solver};

pub(crate) struct Service {
    pub limits: ServiceLimits,
    pub work_limits: Limits,
    pub access_log: bool,
    pub solver: Solver,
    pub replies: Replies,
    /// For costly requests.
    pub pool: Arc<Pool>,
    pub body_memory: BoundedSemaphore,
    pub reply_memory: ReplyMemory,
    pub metrics: Metrics,
    /// The body of `/v1/games`.
    pub catalogue: OnceLock<Bytes>,
    exiting: watch::Sender<bool>,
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
            catalogue: OnceLock::new(),
            solver: Solver::with_limits(work_limits.clone()),
            replies: Replies::new(&limits, pool.clone(), metrics.replies.clone())?,
            pool,
            body_memory: BoundedSemaphore::new(limits.body_memory_bytes as usize, queue_length),
            reply_memory: ReplyMemory::new(limits.reply_memory_bytes as usize),
            metrics,
            limits,
            work_limits,
            exiting: watch::Sender::new(false),
        })
    }

    /// The deadline of a new request.
    pub fn deadline(&self) -> Deadline {
        Deadline { left: self.limits.deadline(), exiting: self.exiting.subscribe() }
    }

    /// Ends every wait with a 503, because the process is about to exit.
    pub fn end_grace(&self) {
        self.exiting.send_replace(true);
    }
}
