//! The ways to pick one count from each of some ranges.

use std::ops::RangeInclusive;

use crate::solver::random::Random;

pub(super) struct Combinations {
    /// Narrowed, if the counts may not fall, to what can be part of such a combination.
    ranges: Vec<RangeInclusive<u64>>,
    ascending: bool,
}

impl Combinations {
    pub fn new(ranges: &[RangeInclusive<u64>], ascending: bool) -> Self {
        let mut ranges = ranges.to_vec();
        if ascending {
            for index in 1..ranges.len() {
                ranges[index] =
                    *ranges[index].start().max(ranges[index - 1].start())..=*ranges[index].end();
            }
            for index in (1..ranges.len()).rev() {
                ranges[index - 1] =
                    *ranges[index - 1].start()..=*ranges[index - 1].end().min(ranges[index].end());
            }
        }
        Self { ranges, ascending }
    }

    /// A bound on how many there are. It is exact unless the counts may not fall.
    pub fn at_most(&self) -> u128 {
        let size = |range: &RangeInclusive<u64>| {
            (u128::from(*range.end()) + 1).saturating_sub((*range.start()).into())
        };
        let all = self.ranges.iter().map(size).fold(1, u128::saturating_mul);
        let (true, Some(first), Some(last)) =
            (self.ascending, self.ranges.first(), self.ranges.last())
        else {
            return all;
        };
        // The multisets of that many counts from the whole span.
        let span = size(&(*first.start()..=*last.end()));
        let add_count = |ways: u128, count| Some(ways.checked_mul(span + count - 1)? / count);
        (1..=self.ranges.len() as u128).try_fold(1, add_count).map_or(all, |ways| ways.min(all))
    }

    /// `None` if there are none.
    pub fn first(&self) -> Option<Vec<u64>> {
        self.ranges.iter().map(|range| range.clone().next()).collect()
    }

    pub fn last(&self) -> Vec<u64> {
        self.ranges.iter().map(|range| *range.end()).collect()
    }

    /// Steps to the next, the last range fastest. False after the last.
    pub fn advance(&self, counts: &mut [u64]) -> bool {
        let Some(raised) =
            (0..counts.len()).rfind(|&index| counts[index] < *self.ranges[index].end())
        else {
            return false;
        };
        counts[raised] += 1;
        let floor = if self.ascending { counts[raised] } else { 0 };
        for (count, range) in counts.iter_mut().zip(&self.ranges).skip(raised + 1) {
            *count = floor.max(*range.start());
        }
        true
    }

    /// Whether `counts` are one of them, once they are sorted if they may not fall.
    pub fn admit(&self, counts: &mut [u64]) -> bool {
        if self.ascending {
            counts.sort_unstable();
        }
        counts.iter().zip(&self.ranges).all(|(count, range)| range.contains(count))
    }

    /// Draws one of them, of which there are some.
    pub fn draw(&self, random: &mut Random, counts: &mut Vec<u64>) {
        counts.clear();
        counts.extend(self.ranges.iter().map(|range| random.within(range)));
        // Both ends of the ranges rise from one to the next, so sorted counts stay within them.
        if self.ascending {
            counts.sort_unstable();
        }
    }
}
