//! Counted work and memory, and the means to stop a request.
//!
//! Work has two meters. The *bill* is what a request would cost with every cache empty; it alone
//! decides `limit_exceeded`, so a cache never changes a reply. The *effort* is what this thread
//! really does; it only decides how often to check the [`Cutoff`], which goes by the clock.
//!
//! Memory has one meter. Whatever a part of a position keeps, such as its values or its moves, comes
//! with a [`Held`] guard. So the parts of a sum share one bound, however many they are.

use std::cell::Cell;
use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::{Duration, Instant};

use crate::error::{Error, ErrorCode, Result};
use crate::limits::{Limits, REQUEST_BYTES};

/// Effort between two looks at the clock.
const POLL_INTERVAL: u64 = 32_000;

/// The effort that any step counts as at least, so that the clock is read every 32 steps however
/// wrong their estimates are.
const MIN_STEP: u64 = POLL_INTERVAL / 32;

/// What could be worked out again is kept only while the meter is below this fraction of its limit.
const SPARE_SHARE: u64 = 4;

/// When work gives up with `ErrorCode::Interrupted`.
#[derive(Debug, Clone, Default)]
pub(crate) enum Cutoff {
    #[default]
    Never,
    /// At `end`, or before a step that would pass it, or in place of waiting for another thread.
    /// With a `cpu` limit it goes on to that, so that a busy machine does not shorten the slice.
    Slice { end: Instant, cpu: Option<CpuLimit> },
    /// The same after an amount of effort, which tests can rely on.
    #[cfg(test)]
    Effort { effort: u64 },
    /// Once the flag is set or the deadline has passed.
    Deadline { cancelled: Arc<AtomicBool>, deadline: Instant },
    /// Once the watcher says so, or the other cutoff does.
    Watched(Watcher, Box<Cutoff>),
}

/// A function that says whether to stop. It is told the work so far, many times a millisecond.
#[derive(Clone)]
pub(crate) struct Watcher(Arc<dyn Fn(u64) -> bool + Send + Sync>);

impl Watcher {
    pub fn new(should_stop: impl Fn(u64) -> bool + Send + Sync + 'static) -> Self {
        Self(Arc::new(should_stop))
    }
}

impl fmt::Debug for Watcher {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("Watcher")
    }
}

/// A reading of a clock that counts this thread's processor time, and is slow to read.
#[derive(Debug, Clone)]
pub(crate) struct CpuLimit {
    pub clock: fn() -> Duration,
    pub end: Duration,
}

impl Cutoff {
    /// Whether work that it interrupts will be tried again.
    pub fn is_brief(&self) -> bool {
        match self {
            Self::Watched(_, other) => other.is_brief(),
            other => !matches!(other, Self::Never | Self::Deadline { .. }),
        }
    }

    fn is_reached(&self, effort: u64, next_step: u64) -> bool {
        match self {
            Self::Slice { end, cpu } => {
                let step = Duration::from_nanos(next_step);
                end.saturating_duration_since(Instant::now()) <= step
                    && cpu.as_ref().is_none_or(|cpu| (cpu.clock)() + step >= cpu.end)
            }
            Self::Deadline { cancelled, deadline } => {
                cancelled.load(Ordering::Relaxed) || Instant::now() >= *deadline
            }
            Self::Watched(Watcher(should_stop), other) => {
                should_stop(effort) || other.is_reached(effort, next_step)
            }
            _ => false,
        }
    }
}

/// The meters of one request. A unit of work is about a nanosecond.
#[derive(Debug)]
pub(crate) struct Budget {
    limit: Cell<u64>,
    billed: Cell<u64>,
    /// Since the last look at the cutoff, with each step rounded up; and in all.
    effort: Cell<u64>,
    all_effort: Cell<u64>,
    held_bytes: Arc<AtomicU64>,
    /// The request's limits, for the checks on memory that are made where work is counted.
    pub limits: Limits,
    cutoff: Cutoff,
}

/// Memory that counts against `request_bytes` until this guard is dropped.
#[derive(Debug)]
#[must_use]
pub(crate) struct Held {
    meter: Arc<AtomicU64>,
    bytes: u64,
}

impl Drop for Held {
    fn drop(&mut self) {
        self.meter.fetch_sub(self.bytes, Ordering::Relaxed);
    }
}

impl Budget {
    pub fn new(limit: u64, cutoff: Cutoff) -> Self {
        let (billed, effort, all_effort, held_bytes, limits) = Default::default();
        Self { limit: Cell::new(limit), billed, effort, all_effort, held_bytes, limits, cutoff }
    }

    /// Goes on under another cutoff, with the same bill.
    pub fn set_cutoff(&mut self, cutoff: Cutoff) {
        self.effort.set(0);
        self.cutoff = cutoff;
    }

    /// Whether this thread may wait for a table that another is building.
    pub fn may_wait(&self) -> bool {
        !self.cutoff.is_brief()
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
        #[cfg(test)]
        if let Cutoff::Effort { effort: allowed } = self.cutoff {
            self.effort.set(self.effort.get().saturating_add(units));
            return if self.effort.get() > allowed { Err(Error::interrupted()) } else { Ok(()) };
        }
        self.all_effort.set(self.all_effort.get().wrapping_add(units));
        self.effort.set(self.effort.get().saturating_add(units.max(MIN_STEP)));
        if self.effort.get() < POLL_INTERVAL { Ok(()) } else { self.check_cutoff(units) }
    }

    /// The work that may still be billed.
    pub fn remaining(&self) -> u64 {
        self.limit.get().saturating_sub(self.billed.get())
    }

    /// Runs `work` on a bill of its own, up to `limit`, and returns that bill beside the result.
    pub fn with_own_bill<T>(&self, limit: u64, work: impl FnOnce() -> T) -> (T, u64) {
        let (own_limit, own_bill) = (self.limit.replace(limit), self.billed.replace(0));
        let result = work();
        self.limit.set(own_limit);
        (result, self.billed.replace(own_bill))
    }

    /// Runs `job` on an allowance of its own, and bills what it used of that. The job's refusal is
    /// the inner error, after which the request can go on.
    pub fn within<T>(&self, allowance: u64, job: impl FnOnce() -> Result<T>) -> Result<Result<T>> {
        let (outcome, work) = self.with_own_bill(allowance, job);
        self.bill_only(work.min(allowance))?;
        unless_interrupted(outcome)
    }

    /// Whether the bill has passed its limit, so that no other method can be tried.
    pub fn is_spent(&self) -> bool {
        self.billed.get() > self.limit.get()
    }

    /// Puts memory that the request cannot do without on the meter.
    ///
    /// A table in the store must not call this while it grows, since other requests share it. The
    /// request that uses the table holds the guard.
    pub fn hold(&self, bytes: usize) -> Result<Held> {
        let limit = self.limits.as_set(REQUEST_BYTES);
        let detail = "The parts of this position need too much memory between them. Use fewer \
                      parts or smaller heaps, or put heaps that have the same rules in one part.";
        self.hold_below(limit.value, bytes).ok_or_else(|| limit.exceeded(detail))
    }

    /// Puts memory that only saves work on the meter, if there is plenty of room.
    pub fn hold_spare(&self, bytes: usize) -> Option<Held> {
        self.hold_below(self.limits.as_set(REQUEST_BYTES).value / SPARE_SHARE, bytes)
    }

    fn hold_below(&self, limit: u64, bytes: usize) -> Option<Held> {
        let held = Held { meter: Arc::clone(&self.held_bytes), bytes: bytes as u64 };
        (held.meter.fetch_add(held.bytes, Ordering::Relaxed) + held.bytes <= limit).then_some(held)
    }

    /// Stops work that is cancelled or late. A thread that waits calls this while it does.
    pub fn poll(&self) -> Result<()> {
        self.check_cutoff(0)
    }

    fn check_cutoff(&self, next_step: u64) -> Result<()> {
        self.effort.set(0);
        let is_over = self.cutoff.is_reached(self.all_effort.get(), next_step);
        if is_over { Err(Error::interrupted()) } else { Ok(()) }
    }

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

/// Moves an interruption to the outer error. Any other refusal would come again, so it can be kept.
pub(crate) fn unless_interrupted<T>(result: Result<T>) -> Result<Result<T>> {
    match result {
        Err(error) if error.code() == ErrorCode::Interrupted => Err(error),
        result => Ok(result),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn guards_share_one_meter_and_give_their_bytes_back() {
        let budget = Budget::new(0, Cutoff::Never);
        let half = REQUEST_BYTES.value as usize / 2;
        let guards = [budget.hold(half).unwrap(), budget.hold(half).unwrap()];
        assert_eq!(budget.hold(1).unwrap_err().limit(), Some("request_bytes"));
        drop(guards);
        assert!(budget.hold_spare(half).is_none() && budget.hold_spare(half / 2).is_some());
        assert!(budget.hold(2 * half).is_ok());
    }

    #[test]
    fn a_slice_ends_by_the_clock_however_little_is_billed() {
        let budget = Budget::new(u64::MAX, Cutoff::Slice { end: Instant::now(), cpu: None });
        assert!((0..32).any(|_| budget.spend(0).is_err()));
    }

    #[test]
    fn a_slice_refuses_a_step_that_would_outlast_it() {
        let end = Instant::now() + Duration::from_secs(1000);
        let budget = Budget::new(u64::MAX, Cutoff::Slice { end, cpu: None });
        assert!(budget.spend(1_000_000_000).is_ok() && budget.spend(1_000_000_000_000).is_err());
    }
}
