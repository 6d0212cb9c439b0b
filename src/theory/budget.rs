//! Counted work, and the means to stop it.
//!
//! There are two meters. The *bill* is what a request would cost with every cache empty; it alone
//! decides `limit_exceeded`, so a cache never changes a reply. The *effort* is what this thread
//! really does; it alone decides when to look for a reason to stop.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use crate::error::{Error, Result};

/// Effort between two looks at the clock and the cancel flag: about a millisecond.
const POLL_INTERVAL: u64 = 1_000_000;

/// When work gives up with `ErrorCode::Interrupted`.
#[derive(Debug, Clone, Default)]
pub(crate) enum Pace {
    /// Never.
    #[default]
    Patient,
    /// After this much effort, and in place of waiting for another thread. An HTTP worker tries
    /// each request this way first, so no game has to predict its own cost.
    Quick { effort: u64 },
    /// Once the flag is set or the deadline has passed.
    Watched { cancelled: Arc<AtomicBool>, deadline: Instant },
}

/// The meters of one request.
#[derive(Debug)]
pub(crate) struct Budget {
    limit: u64,
    billed: Cell<u64>,
    effort: Cell<u64>,
    pace: Pace,
}

impl Budget {
    pub fn new(limit: u64, pace: Pace) -> Self {
        Self { limit, billed: Cell::new(0), effort: Cell::new(0), pace }
    }

    /// Goes on at another pace, with the same bill.
    pub fn set_pace(&mut self, pace: Pace) {
        self.effort.set(0);
        self.pace = pace;
    }

    /// Whether this thread may block on a lock that another holds while it computes.
    pub fn may_wait(&self) -> bool {
        !matches!(self.pace, Pace::Quick { .. })
    }

    /// Accounts for work that is both owed and about to be done.
    #[inline]
    pub fn charge(&self, units: u64) -> Result<()> {
        self.bill(units)?;
        self.exert(units)
    }

    /// Accounts for work that the request owes, whether or not a cache spares it.
    #[inline]
    pub fn bill(&self, units: u64) -> Result<()> {
        let billed = self.billed.get().saturating_add(units);
        self.billed.set(billed);
        if billed > self.limit { Err(self.overdrawn()) } else { Ok(()) }
    }

    /// Accounts for work about to be done that is billed apart, and stops it if the pace says so.
    #[inline]
    pub fn exert(&self, units: u64) -> Result<()> {
        let effort = self.effort.get().saturating_add(units);
        self.effort.set(effort);
        match &self.pace {
            Pace::Quick { effort: allowed } if effort > *allowed => Err(Error::interrupted()),
            Pace::Watched { .. } if effort >= POLL_INTERVAL => {
                self.effort.set(0);
                self.poll()
            }
            _ => Ok(()),
        }
    }

    /// Stops watched work that is cancelled or late. A thread that waits calls this as it does.
    pub fn poll(&self) -> Result<()> {
        match &self.pace {
            Pace::Watched { cancelled, deadline }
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
    fn overdrawn(&self) -> Error {
        let detail = "An exact answer needs more work than one request may have. \
                      Ask about less at a time.";
        Error::past_limit("request_work", self.limit, detail)
    }
}
