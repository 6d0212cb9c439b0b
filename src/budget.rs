//! Counted work, and the means to stop it.
//!
//! There are two meters. The *bill* is what a request would cost with every cache empty; it alone
//! decides `limit_exceeded`, so a cache never changes a reply. The *effort* is what this thread
//! really does; it alone decides when to check the [`Cutoff`].

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use crate::error::{Error, Result};

/// Effort between two looks at the clock and the cancel flag: about a millisecond.
const POLL_INTERVAL: u64 = 1_000_000;

/// When work gives up with `ErrorCode::Interrupted`.
#[derive(Debug, Clone, Default)]
pub(crate) enum Cutoff {
    #[default]
    Never,
    /// After this much effort, and in place of waiting for another thread. An HTTP worker tries
    /// each request this way first.
    Effort { effort: u64 },
    /// Once the flag is set or the deadline has passed.
    Deadline { cancelled: Arc<AtomicBool>, deadline: Instant },
}

/// The meters of one request. A unit of work is about a nanosecond.
#[derive(Debug)]
pub(crate) struct Budget {
    limit: Cell<u64>,
    billed: Cell<u64>,
    effort: Cell<u64>,
    cutoff: Cutoff,
}

impl Budget {
    pub fn new(limit: u64, cutoff: Cutoff) -> Self {
        Self { limit: Cell::new(limit), billed: Cell::new(0), effort: Cell::new(0), cutoff }
    }

    /// Goes on under another cutoff, with the same bill.
    pub fn set_cutoff(&mut self, cutoff: Cutoff) {
        self.effort.set(0);
        self.cutoff = cutoff;
    }

    /// Whether this thread may wait for a table that another is building.
    pub fn may_wait(&self) -> bool {
        !matches!(self.cutoff, Cutoff::Effort { .. })
    }

    /// Counts work that is about to be done, on both meters. This is the usual call.
    #[inline]
    pub fn spend(&self, units: u64) -> Result<()> {
        self.bill_only(units)?;
        self.spend_unbilled(units)
    }

    /// Adds to the bill alone: for a table that the request uses, cached or not.
    #[inline]
    pub fn bill_only(&self, units: u64) -> Result<()> {
        let billed = self.billed.get().saturating_add(units);
        self.billed.set(billed);
        if billed > self.limit.get() { Err(self.limit_exceeded()) } else { Ok(()) }
    }

    /// Adds to the effort alone: for building a table, which [`Budget::bill_only`] pays for.
    #[inline]
    pub fn spend_unbilled(&self, units: u64) -> Result<()> {
        let effort = self.effort.get().saturating_add(units);
        self.effort.set(effort);
        match &self.cutoff {
            Cutoff::Effort { effort: allowed } if effort > *allowed => Err(Error::interrupted()),
            Cutoff::Deadline { .. } if effort >= POLL_INTERVAL => {
                self.effort.set(0);
                self.poll()
            }
            _ => Ok(()),
        }
    }

    /// Runs `work` on a bill of its own, up to `limit`, and returns that bill beside the result.
    pub fn separately<T>(&self, limit: u64, work: impl FnOnce() -> T) -> (T, u64) {
        let (own_limit, own_bill) = (self.limit.replace(limit), self.billed.replace(0));
        let result = work();
        self.limit.set(own_limit);
        (result, self.billed.replace(own_bill))
    }

    /// Stops work that is cancelled or late. A thread that waits calls this while it does.
    pub fn poll(&self) -> Result<()> {
        match &self.cutoff {
            Cutoff::Deadline { cancelled, deadline }
                if cancelled.load(Ordering::Relaxed) || Instant::now() >= *deadline =>
            {
                Err(Error::interrupted())
            }
            _ => Ok(()),
        }
    }

    #[cfg(test)]
    pub fn billed(&self) -> u64 {
        self.billed.get()
    }

    #[cold]
    fn limit_exceeded(&self) -> Error {
        let detail = "An exact answer needs more work than one request may have. \
                      Ask about less at a time.";
        Error::past_limit("request_work", self.limit.get(), detail)
    }
}
