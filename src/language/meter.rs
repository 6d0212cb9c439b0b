//! Counting work in steps too small to report one at a time.

use std::cell::Cell;

use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::limits::Limit;

pub(crate) const HEAP_WORK: Limit = Limit {
    name: "heap_work",
    value: 1_000_000_000,
    description: "Units of work to run custom rules on one heap",
};

/// Work between two reports: about 50 microseconds.
const REPORT_INTERVAL: u64 = 50_000;

/// Adds up units of work, and spends them from a budget in batches.
pub(crate) struct Meter<'a> {
    unreported: Cell<u64>,
    reported: Cell<u64>,
    /// What had been spent when the rules were last started on a heap.
    heap_start: Cell<u64>,
    budget: &'a Budget,
}

impl<'a> Meter<'a> {
    /// `limit`, as it is set for this request.
    #[inline]
    pub fn limit(&self, limit: Limit) -> Limit {
        self.budget.limits.as_set(limit)
    }

    /// Runs `job` with a meter, and reports all its work, whether or not it succeeds.
    pub fn run<T, E: From<Error>>(
        budget: &'a Budget,
        job: impl FnOnce(&Self) -> Result<T, E>,
    ) -> Result<T, E> {
        let (unreported, reported, heap_start) = Default::default();
        let meter = Self { unreported, reported, heap_start, budget };
        let outcome = job(&meter);
        let reported = meter.flush();
        outcome.and_then(|value| Ok(reported.map(|()| value)?))
    }

    #[inline]
    pub fn spend(&self, units: u64) -> Result<()> {
        let unreported = self.unreported.get().saturating_add(units);
        self.unreported.set(unreported);
        if unreported < REPORT_INTERVAL { Ok(()) } else { self.flush() }
    }

    /// Counts a few units within a step that [`Meter::spend`] comes before or after.
    #[inline]
    pub fn count(&self, units: u64) {
        self.unreported.set(self.unreported.get() + units);
    }

    pub fn spent(&self) -> u64 {
        self.reported.get().saturating_add(self.unreported.get())
    }

    pub fn start_heap(&self) {
        self.heap_start.set(self.spent());
    }

    #[cold]
    fn flush(&self) -> Result<()> {
        self.reported.set(self.spent());
        self.budget.spend(self.unreported.take())?;
        if self.reported.get() - self.heap_start.get() > HEAP_WORK.value {
            let detail = "The rules take too long on one heap. Give their loops shorter ranges.";
            return Err(HEAP_WORK.exceeded(detail).at("rules"));
        }
        Ok(())
    }
}
