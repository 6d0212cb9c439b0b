//! Counting and drawing the ways to pick one count from each of some ranges.

use std::ops::RangeInclusive;

use crate::count_ranges::CountRanges;
use crate::solver::random::Random;

/// A bound on how many combinations there are. It is exact unless the counts may not fall.
pub(super) fn at_most(CountRanges { ranges, ascending, .. }: &CountRanges) -> u128 {
    let size = |range: &RangeInclusive<u64>| {
        (u128::from(*range.end()) + 1).saturating_sub((*range.start()).into())
    };
    let all = ranges.iter().map(size).fold(1, u128::saturating_mul);
    let (true, Some(first), Some(last)) = (ascending, ranges.first(), ranges.last()) else {
        return all;
    };
    // The multisets of that many counts from the whole span.
    let span = size(&(*first.start()..=*last.end()));
    let add_count = |ways: u128, count| Some(ways.checked_mul(span + count - 1)? / count);
    (1..=ranges.len() as u128).try_fold(1, add_count).map_or(all, |ways| ways.min(all))
}

/// Whether `counts` are a combination, once they are sorted if they may not fall.
pub(super) fn admit(combinations: &CountRanges, counts: &mut [u64]) -> bool {
    if combinations.ascending {
        counts.sort_unstable();
    }
    combinations.contains(counts)
}

/// Draws a combination. There must be at least one.
pub(super) fn draw(combinations: &CountRanges, random: &mut Random, counts: &mut Vec<u64>) {
    counts.clear();
    counts.extend(combinations.ranges.iter().map(|range| random.within(range)));
    // Both ends of the ranges rise from one to the next, so sorted counts stay within them.
    if combinations.ascending {
        counts.sort_unstable();
    }
}
