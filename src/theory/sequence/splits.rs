//! Counting and listing the ways to split a heap into two of a given total value.

use std::ops::Range;

use smallvec::SmallVec;

use super::table::RUN;
use super::{Sequence, StoredValue, vector};
use crate::budget::Budget;
use crate::error::Result;
use crate::limits::saturating_usize;
use crate::theory::Nimber;

/// Splits compared in one unit of work.
const SPLITS_PER_UNIT: u64 = 12;

/// The work of starting on a run of splits.
const RUN_WORK: u64 = 20;

/// The first parts of some splits.
type Firsts = SmallVec<[u64; 16]>;

impl Sequence {
    /// How many `a` in `firsts` have `value(a) ^ value(total - a) == target`.
    pub fn count_splits(
        &self,
        total: u64,
        firsts: Range<u64>,
        target: Nimber,
        budget: &Budget,
    ) -> Result<u64> {
        let Ok(target) = StoredValue::try_from(target.0) else { return Ok(0) };
        let splits = SplitScan { sequence: self, total, target, budget };
        if firsts.is_empty() || firsts.end - 1 != total - firsts.start {
            return splits.count(firsts);
        }
        // The range is its own mirror image, and equal halves have the value 0.
        let middle = total.is_multiple_of(2) && target == 0;
        Ok(2 * splits.count(firsts.start..total.div_ceil(2))? + u64::from(middle))
    }

    /// The `a` that `count_splits` counts, ascending: at most `max`, after the first `skip`.
    pub fn find_splits(
        &self,
        total: u64,
        firsts: Range<u64>,
        target: Nimber,
        skip: u64,
        max: usize,
        budget: &Budget,
    ) -> Result<Firsts> {
        let Ok(target) = StoredValue::try_from(target.0) else { return Ok(Firsts::new()) };
        let splits = SplitScan { sequence: self, total, target, budget };
        let mut page = SplitPage { skip, max, found: Firsts::new() };
        match splits.repeating(&firsts) {
            Some((middle, period)) => {
                splits.scan(firsts.start..middle.start, &mut page)?;
                splits.repeat(middle.clone(), period, &mut page)?;
                splits.scan(middle.end..firsts.end, &mut page)?;
            }
            None => splits.scan(firsts, &mut page)?,
        }
        Ok(page.found)
    }
}

/// A page of splits as it fills.
struct SplitPage {
    skip: u64,
    max: usize,
    found: Firsts,
}

impl SplitPage {
    fn room(&self) -> usize {
        self.max - self.found.len()
    }

    /// Passes over what is still to be skipped of the next `count` splits, and says how many.
    fn skip_among(&mut self, count: u64) -> u64 {
        let skipped = self.skip.min(count);
        self.skip -= skipped;
        skipped
    }
}

/// The splits of one total that have one value, each named by its first part.
struct SplitScan<'a> {
    sequence: &'a Sequence,
    total: u64,
    target: StoredValue,
    budget: &'a Budget,
}

impl SplitScan<'_> {
    fn repeating(&self, firsts: &Range<u64>) -> Option<(Range<u64>, u64)> {
        self.sequence.period()?.repeating_splits(self.total, firsts)
    }

    fn count(&self, firsts: Range<u64>) -> Result<u64> {
        let each = |firsts| runs(firsts).map(|run| self.count_run(run)).sum::<Result<u64>>();
        let Some((middle, period)) = self.repeating(&firsts) else { return each(firsts) };
        let periods = (middle.end - middle.start) / period;
        Ok(each(firsts.start..middle.start)?
            + periods * each(middle.start..middle.start + period)?
            + each(middle.start + periods * period..firsts.end)?)
    }

    /// The values of the first parts in `run`, and those of the second parts in reverse.
    fn parts(&self, run: &Range<u64>) -> (&[StoredValue], &[StoredValue]) {
        let len = (run.end - run.start) as usize;
        (self.sequence.run(run.start, len), self.sequence.run(self.total - (run.end - 1), len))
    }

    fn count_run(&self, run: Range<u64>) -> Result<u64> {
        self.budget.spend(RUN_WORK + (run.end - run.start) / SPLITS_PER_UNIT)?;
        let (firsts, seconds) = self.parts(&run);
        Ok(vector::count_pairs(firsts, seconds, self.target) as u64)
    }

    /// Adds to the page by looking at each of `firsts`.
    fn scan(&self, firsts: Range<u64>, page: &mut SplitPage) -> Result<()> {
        for run in runs(firsts) {
            if page.room() == 0 {
                break;
            }
            let count = self.count_run(run.clone())?;
            let skipped = page.skip_among(count);
            let wanted = page.room().min((count - skipped) as usize);
            if wanted > 0 {
                let (firsts, seconds) = self.parts(&run);
                let values = firsts.iter().zip(seconds.iter().rev()).map(|(a, b)| a ^ b);
                let hits = run.clone().zip(values).filter(|&(_, value)| value == self.target);
                page.found.extend(hits.map(|(a, _)| a).skip(skipped as usize).take(wanted));
                let looked_at = page.found.last().map_or(0, |last| last - run.start);
                self.budget.spend(looked_at + 2 * wanted as u64)?;
            }
        }
        Ok(())
    }

    /// Adds to the page from a stretch that repeats, by looking at one period of it.
    fn repeat(&self, middle: Range<u64>, period: u64, page: &mut SplitPage) -> Result<()> {
        if page.room() == 0 {
            return Ok(());
        }
        let max = saturating_usize(page.skip).saturating_add(page.room());
        let mut cycle = SplitPage { skip: 0, max, found: Firsts::new() };
        self.scan(middle.start..middle.start + period, &mut cycle)?;
        // If the scan stopped early, the page fills before the cycle is used a second time.
        let (cycle, len) = (cycle.found, middle.end - middle.start);
        let per_period = cycle.len() as u64;
        let in_remainder = cycle.partition_point(|&a| a - middle.start < len % period) as u64;
        let count = len / period * per_period + in_remainder;
        for index in (page.skip_among(count)..count).take(page.room()) {
            self.budget.spend(5)?;
            page.found.push(cycle[(index % per_period) as usize] + index / per_period * period);
        }
        Ok(())
    }
}

fn runs(range: Range<u64>) -> impl Iterator<Item = Range<u64>> {
    let end = range.end;
    range.step_by(RUN).map(move |start| start..end.min(start + RUN as u64))
}
