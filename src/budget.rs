//! Counted work, and the means to stop it.
//!
//! There are two meters. The *bill* is what a request would cost with every cache empty; it alone
//! decides `limit_exceeded`, so a cache never changes a reply. The *effort* is what this thread
//! really does; it only decides how often to check the [`Cutoff`], which goes by the clock.

use std::any::{Any, TypeId};
use std::cell::{Cell, RefCell};
use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use hashbrown::HashMap;

use crate::error::{Error, Result};
use crate::limits::Limits;

/// Effort between two looks at the clock.
const POLL_INTERVAL: u64 = 32_000;

/// The effort that any step counts as at least, so that the clock is read every 32 steps however
/// wrong their estimates are.
const MIN_STEP: u64 = POLL_INTERVAL / 32;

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
    /// Once the watcher says so.
    Watched(Watcher),
}

/// It is told the work done so far, many times a millisecond, and says whether to stop.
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
        !matches!(self, Self::Never | Self::Deadline { .. } | Self::Watched(_))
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
    held_bytes: Cell<usize>,
    locals: RefCell<HashMap<TypeId, Box<dyn Any + Send>>>,
    /// Set by a layer above, for its own use where only the budget is at hand.
    pub attachment: Option<Box<dyn Any + Send>>,
    /// For those on memory, which are checked where only the budget is at hand.
    pub limits: Limits,
    cutoff: Cutoff,
}

/// Memory that counts towards [`Budget::held_bytes`] until this is dropped.
pub(crate) struct Held<'a> {
    budget: &'a Budget,
    bytes: usize,
}

impl Drop for Held<'_> {
    fn drop(&mut self) {
        self.budget.held_bytes.update(|held| held - self.bytes);
    }
}

impl Budget {
    pub fn new(limit: u64, cutoff: Cutoff) -> Self {
        let (billed, effort, all_effort, held_bytes, locals, limits) = Default::default();
        Self {
            limit: Cell::new(limit),
            billed,
            effort,
            all_effort,
            limits,
            held_bytes,
            locals,
            attachment: None,
            cutoff,
        }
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

    /// Counts a list of moves, so that the parts of a sum share one bound on such lists.
    pub fn hold(&self, bytes: usize) -> Held<'_> {
        self.held_bytes.update(|held| held + bytes);
        Held { budget: self, bytes }
    }

    pub fn held_bytes(&self) -> usize {
        self.held_bytes.get()
    }

    /// Runs `action` on what this request keeps from one position to the next. `action` must not
    /// call this again.
    pub fn with_local<T: Any + Send + Default, R>(&self, action: impl FnOnce(&mut T) -> R) -> R {
        let mut locals = self.locals.borrow_mut();
        let local = locals.entry(TypeId::of::<T>()).or_insert_with(|| Box::new(T::default()));
        action(local.downcast_mut().expect("it was found by its type"))
    }

    pub fn clear_locals(&self) {
        self.locals.take();
    }

    /// Stops work that is cancelled or late. A thread that waits calls this while it does.
    pub fn poll(&self) -> Result<()> {
        self.check_cutoff(0)
    }

    fn check_cutoff(&self, next_step: u64) -> Result<()> {
        self.effort.set(0);
        let is_over = match &self.cutoff {
            Cutoff::Slice { end, cpu } => {
                let step = Duration::from_nanos(next_step);
                end.saturating_duration_since(Instant::now()) <= step
                    && cpu.as_ref().is_none_or(|cpu| (cpu.clock)() + step >= cpu.end)
            }
            Cutoff::Deadline { cancelled, deadline } => {
                cancelled.load(Ordering::Relaxed) || Instant::now() >= *deadline
            }
            Cutoff::Watched(Watcher(should_stop)) => should_stop(self.all_effort.get()),
            _ => false,
        };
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

#[cfg(test)]
mod tests {
    use super::*;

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
