//! Nim with a least and a largest take. Each heap plays like a Nim heap of its value.
//!
//! That holds in misère play too: by Ferguson's theorem, any subtraction game is tame.

use super::rules::{Nim, TakeRange};
use crate::engine::{Addend, Evaluation, Explanation, Method, MoveId, Numbering, Solution};
use crate::error::Result;
use crate::input::MAX_COUNT;
use crate::theory::{MoveSet, NimSum, Nimber, Period, Play};

impl TakeRange {
    pub fn value(self, heap: u64) -> u64 {
        heap % (self.min + self.max) / self.min
    }

    /// `None` if no heap is large enough to show it.
    pub fn period(self) -> Option<Period> {
        let length = self.min + self.max;
        (length <= MAX_COUNT).then_some(Period { length, preperiod: 0 })
    }

    /// The moves from `heap` to a heap that has `value`, by their indices.
    fn moves_to(self, heap: u64, value: u64) -> MoveSet {
        let [heap, value, min, max] = [heap, value, self.min, self.max].map(i128::from);
        let (period, mut moves) = (min + max, MoveSet::default());
        let Some(first) = value.checked_mul(min).filter(|&first| first < period) else {
            return moves;
        };
        // A move goes down by less than a period, so it stays in this one or enters the last.
        let start = heap - heap % period;
        for start in [start, start - period] {
            let least = (start + first).max(heap - max).max(0);
            let largest = (start + (first + min).min(period) - 1).min(heap - min);
            if least <= largest {
                moves.add_span((heap - min - largest) as u128..(heap - min - least + 1) as u128);
            }
        }
        moves
    }
}

pub(super) struct BoundedSolution<'a> {
    heaps: &'a [u64],
    takes: TakeRange,
    play: Play,
    sum: NimSum,
}

impl<'a> BoundedSolution<'a> {
    pub fn new(game: &'a Nim, play: Play) -> Self {
        let (heaps, takes) = (&*game.heaps, game.takes());
        Self { heaps, takes, play, sum: NimSum::of(heaps.iter().map(|&heap| takes.value(heap))) }
    }

    /// A heap's value, and the one that it needs for the position to have `target`.
    fn change(&self, site: usize, target: Nimber) -> (u64, u64) {
        let value = self.takes.value(self.heaps[site]);
        (value, self.sum.resize_for(value, self.play, target))
    }
}

impl Solution for BoundedSolution<'_> {
    fn evaluation(&self) -> Evaluation {
        Evaluation::of(self.play, |play| self.sum.value(play))
    }

    fn evaluation_after(&self, id: MoveId) -> Result<Evaluation> {
        let heap = self.heaps[id.site];
        let left = heap - self.takes.min - id.index as u64;
        let sum = self.sum.without(self.takes.value(heap)).with(self.takes.value(left));
        Ok(Evaluation::of(self.play, |play| sum.value(play)))
    }

    fn moves_to(&self, site: usize, target: Nimber) -> Result<MoveSet> {
        Ok(self.takes.moves_to(self.heaps[site], self.change(site, target).1))
    }

    fn lowers(&self, site: usize, target: Nimber) -> bool {
        let (value, wanted) = self.change(site, target);
        wanted < value
    }

    fn explain(&self, numbering: Numbering) -> Result<Explanation> {
        let part = |(index, &heap)| Addend {
            value: Nimber(self.takes.value(heap)),
            ..Addend::nim_heap("heap", index, heap, numbering)
        };
        let remainder = self.takes.period().map_or(String::new(), |Period { length, .. }| {
            format!(" the remainder, after dividing by {length}, of")
        });
        let divided = match self.takes.min {
            1 => String::new(),
            min => format!(", divided by {min} and rounded down"),
        };
        let explanation = Explanation::new(Method::NimSum)
            .say(format!("A heap's value is{remainder} its size{divided}."))
            .add_up("heaps' values", self.heaps.iter().enumerate().map(part))
            .tame_rule(self.sum.heaps_above_one() == 0, self.play)
            .conclude(self.evaluation().grundy);
        Ok(explanation)
    }
}
