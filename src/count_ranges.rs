//! The tuples that have one count from each of some ranges.

use std::ops::RangeInclusive;

/// The ways to pick one count from each of some ranges, in an order.
#[derive(Debug, Clone)]
pub(crate) struct CountRanges {
    /// If the counts are ascending, each is narrowed to what can be part of such a tuple.
    pub ranges: Vec<RangeInclusive<u64>>,
    /// The indices of the counts that may vary. The last one changes fastest.
    pub order: Vec<usize>,
    /// Whether each of those counts must be at least the one before.
    pub ascending: bool,
}

impl CountRanges {
    /// In the order of the `ranges`.
    pub fn new(mut ranges: Vec<RangeInclusive<u64>>, ascending: bool) -> Self {
        let pairs = 1..if ascending { ranges.len() } else { 0 };
        for index in pairs.clone() {
            ranges[index] =
                *ranges[index].start().max(ranges[index - 1].start())..=*ranges[index].end();
        }
        for index in pairs.rev() {
            ranges[index - 1] =
                *ranges[index - 1].start()..=*ranges[index - 1].end().min(ranges[index].end());
        }
        Self { order: Vec::from_iter(0..ranges.len()), ranges, ascending }
    }

    /// `None` if there is no such tuple.
    pub fn first(&self) -> Option<Vec<u64>> {
        self.ranges.iter().map(|range| range.clone().next()).collect()
    }

    pub fn last(&self) -> Vec<u64> {
        self.ranges.iter().map(|range| *range.end()).collect()
    }

    #[inline]
    pub fn contains(&self, counts: &[u64]) -> bool {
        counts.iter().zip(&self.ranges).all(|(count, range)| range.contains(count))
            && (!self.ascending || self.order.iter().is_sorted_by_key(|&count| counts[count]))
    }

    /// Steps to the next tuple. False after the last.
    #[inline]
    pub fn advance(&self, counts: &mut [u64]) -> bool {
        let can_rise = |&count: &usize| counts[count] < *self.ranges[count].end();
        let Some(at) = self.order.iter().rposition(can_rise) else { return false };
        counts[self.order[at]] += 1;
        let floor = if self.ascending { counts[self.order[at]] } else { 0 };
        for &count in &self.order[at + 1..] {
            counts[count] = floor.max(*self.ranges[count].start());
        }
        true
    }
}
