//! What all requests share.

use std::io;
use std::sync::{Arc, OnceLock};

use actix_web::web::Bytes;
use tokio::sync::watch;

use super::admission::{BodyMemory, ReplyMemory, Scheduler};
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
    pub scheduler: Arc<Scheduler>,
    pub body_memory: BodyMemory,
    pub reply_memory: ReplyMemory,
    pub metrics: Metrics,
    /// The body of `/v1/games`, for `big=number` and for `big=string`.
    pub catalogues: [OnceLock<Bytes>; 2],
    exiting: watch::Sender<bool>,
}

impl Service {
    pub fn new(config: &Config) -> io::Result<Self> {
        let limits = config.limits.clone();
        let work_limits = Limits::from(&config.work);
        let queue_length = limits.queue_length as usize;
        let scheduler = Scheduler::start(&limits)?;
        let metrics = Metrics::new();
        Ok(Self {
            access_log: config.access_log,
            catalogues: Default::default(),
            solver: Solver::with_limits(work_limits.clone()),
            replies: Replies::new(&limits, scheduler.clone(), metrics.replies.clone()),
            scheduler,
            body_memory: BodyMemory::new(limits.body_memory_bytes as usize, queue_length),
            reply_memory: ReplyMemory::new(limits.reply_memory_bytes as usize),
            metrics,
            limits,
            work_limits,
            exiting: watch::Sender::new(false),
        })
    }

    /// The deadline of a new request.
    pub fn deadline(&self) -> Deadline {
        let limit = self.limits.deadline();
        Deadline { limit, left: limit, exiting: self.exiting.subscribe() }
    }

    /// Ends every wait with a 503, because the process is about to exit.
    pub fn end_grace(&self) {
        self.exiting.send_replace(true);
    }
}
