//! How long a game of Nim lasts when the winner hurries and the loser holds out.
//!
//! In a lost position the loser can make both players take one token at a time, by always taking
//! one from a heap with the fewest trailing zeros. So heaps of 1, 2 and 3 last six moves. In misère
//! play, one move on the way has to take two. A won position lasts one move more than the lost one
//! that its largest winning take leaves.

use std::borrow::Cow;

use super::{Nimber, Play, TameValue};
use crate::budget::Budget;
use crate::error::Result;

/// All that the length of a lost game depends on. Changing one heap costs O(1).
#[derive(Clone, Copy, Default)]
struct HeapTotals {
    xor: u64,
    heaps_above_one: usize,
    tokens: u128,
}

impl HeapTotals {
    fn resized(self, from: u64, to: u64) -> Self {
        Self {
            xor: self.xor ^ from ^ to,
            heaps_above_one: self.heaps_above_one + usize::from(to > 1) - usize::from(from > 1),
            tokens: self.tokens + u128::from(to) - u128::from(from),
        }
    }

    fn value(self, play: Play) -> u64 {
        TameValue::new(Nimber(self.xor), self.heaps_above_one == 0).under(play).0
    }

    fn lost_remoteness(self, play: Play) -> u128 {
        self.tokens - u128::from(play == Play::Misere && self.heaps_above_one > 0)
    }

    /// The remoteness after the winning move on `heap`, and what it takes, if there is one.
    fn win_on(self, heap: u64, play: Play) -> Option<(u128, u64)> {
        let left = self.resized(heap, 0).value(play);
        (left < heap).then(|| (self.resized(heap, left).lost_remoteness(play), heap - left))
    }

    fn remoteness(self, heaps: impl Iterator<Item = u64>, play: Play) -> u128 {
        if self.value(play) == 0 {
            return self.lost_remoteness(play);
        }
        // Only a finished misère game is won with no winning move.
        heaps.filter_map(|heap| self.win_on(heap, play)).min().map_or(0, |(after, _)| after + 1)
    }
}

pub(crate) struct NimRemoteness<'a> {
    heaps: Cow<'a, [u64]>,
    play: Play,
    totals: HeapTotals,
}

impl<'a> NimRemoteness<'a> {
    pub fn new(heaps: Cow<'a, [u64]>, play: Play) -> Self {
        let totals = heaps.iter().fold(HeapTotals::default(), |sum, &heap| sum.resized(0, heap));
        Self { heaps, play, totals }
    }

    /// Of the position, or of what is left `after` taking some tokens from the heap at an index.
    pub fn remoteness(&self, after: Option<(usize, u64)>, budget: &Budget) -> Result<u128> {
        let Some((index, take)) = after else {
            return Ok(self.totals.remoteness(self.heaps.iter().copied(), self.play));
        };
        let left = self.heaps[index] - take;
        let totals = self.totals.resized(self.heaps[index], left);
        let others = self.heaps[..index].iter().chain(&self.heaps[index + 1..]);
        let heaps = others.copied().chain([left]);
        if totals.xor == 0 || totals.heaps_above_one < 3 {
            budget.spend(if totals.xor == 0 { 0 } else { 3 * self.heaps.len() as u64 })?;
            return Ok(totals.remoteness(heaps, self.play));
        }
        // With three heaps above one, misère play changes nothing yet. The fastest win takes the
        // most, and so is on the heap with the most of the nim-sum's bits.
        // One pass finds that, which matters since a page asks 10,000 times.
        budget.spend(self.heaps.len() as u64)?;
        let shared = heaps.fold(0, |max, heap| max.max(heap & totals.xor));
        let take = shared - (shared ^ totals.xor);
        Ok(1 + totals.lost_remoteness(self.play) - u128::from(take))
    }

    /// The index of a heap, and how many to take from it.
    pub fn best_move(&self) -> Option<(usize, u64)> {
        let heaps = self.heaps.iter().copied().enumerate().filter(|&(_, heap)| heap > 0);
        if self.totals.value(self.play) == 0 {
            return heaps.min_by_key(|&(_, heap)| heap.trailing_zeros()).map(|(at, _)| (at, 1));
        }
        let wins = heaps.filter_map(|(at, heap)| Some((at, self.totals.win_on(heap, self.play)?)));
        wins.min_by_key(|&(_, (after, _))| after).map(|(at, (_, take))| (at, take))
    }
}
