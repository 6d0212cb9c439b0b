//! Counting work in steps too small to report one at a time.

use std::cell::Cell;

use crate::budget::Budget;
use crate::error::Result;

/// Work between two reports: about 50 microseconds.
const REPORT_INTERVAL: u64 = 50_000;

/// Adds up units of work, and spends them from a budget in batches.
pub(crate) struct Meter<'a> {
    unreported: Cell<u64>,
    reported: Cell<u64>,
    budget: &'a Budget,
}

impl<'a> Meter<'a> {
    /// Runs `job` with a meter, and reports all its work, whether or not it succeeds.
    pub fn run<T>(budget: &'a Budget, job: impl FnOnce(&Self) -> Result<T>) -> Result<T> {
        let meter = Self { unreported: Cell::new(0), reported: Cell::new(0), budget };
        let outcome = job(&meter);
        let reported = meter.flush();
        outcome.and_then(|value| reported.map(|()| value))
    }

    #[inline]
    pub fn spend(&self, units: u64) -> Result<()> {
        let unreported = self.unreported.get().saturating_add(units);
        self.unreported.set(unreported);
        if unreported < REPORT_INTERVAL { Ok(()) } else { self.flush() }
    }

    pub fn spent(&self) -> u64 {
        self.reported.get().saturating_add(self.unreported.get())
    }

    #[cold]
    fn flush(&self) -> Result<()> {
        self.reported.set(self.spent());
        self.budget.spend(self.unreported.take())
    }
}
