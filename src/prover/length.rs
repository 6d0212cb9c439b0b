//! Showing that play from a heap can go on for millions of moves, so that a search of it must fail.
//!
//! Under `n - 1; n - 3`, every heap of 64 or more has a move that takes at most 64. So play from
//! 2^29 can last for 2^23 moves, and a search would have to hold them all.

use super::automaton::{Automaton, Numeration, Sign, Track};
use super::tracks::HeapShape;
use super::translate::{Linear, Translation};
use crate::budget::Budget;
use crate::error::Result;
use crate::language::{Heap, RuleSet};

const HUGE_COUNT: i64 = 1 << 29;
const SHORT_STEP: i64 = 64;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum CountScale {
    Zero,
    Positive,
    Huge,
}

/// The rough size of each count of a heap, of which at least one is huge.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct HeapScale {
    shape: HeapShape,
    counts: Vec<CountScale>,
}

impl HeapScale {
    pub fn of(heap: &Heap) -> Option<Self> {
        let scale = |&count: &i64| match count {
            HUGE_COUNT.. => CountScale::Huge,
            1.. => CountScale::Positive,
            _ => CountScale::Zero,
        };
        let counts: Vec<_> = heap.counts().iter().map(scale).collect();
        counts.contains(&CountScale::Huge).then_some(Self { shape: HeapShape::of(heap), counts })
    }

    /// Whether there is always a move that takes only a short step from each huge count, and keeps
    /// each positive count positive.
    pub fn plays_long(&self, rules: &RuleSet, budget: &Budget) -> Result<bool> {
        let translation = Translation::new(rules, self.shape, Numeration::Binary, budget)?;
        // Each count in `tracks` must be at least what `floor` makes of the heap's own count.
        let with_floors = |set: &Automaton, tracks: &[Track], floor: fn(Track) -> Linear| {
            let mut set = set.clone();
            for (index, (scale, &track)) in self.counts.iter().zip(tracks).enumerate() {
                let shortfall = match scale {
                    CountScale::Zero => continue,
                    CountScale::Positive => Linear::from(1) - track,
                    CountScale::Huge => floor(Track::count(index)) - track,
                };
                if shortfall.as_constant().is_none() {
                    let reached = shortfall.has(Sign::NotPositive, Numeration::Binary, budget)?;
                    set = set.and(&reached, budget)?;
                }
            }
            Result::<_>::Ok(set)
        };
        let mut stuck =
            with_floors(&translation.heaps, &self.shape.tracks(), |_| SHORT_STEP.into())?;
        for branch in &translation.branches {
            for left in &branch.left {
                let short =
                    with_floors(&branch.moves, left, |count| Linear::from(count) - SHORT_STEP)?;
                stuck = stuck.minus(&short.project(Track::is_count, budget)?, budget)?;
            }
        }
        Ok(stuck.is_empty())
    }
}
