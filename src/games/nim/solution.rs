//! Nim solved in closed form.
//!
//! With a least and a largest take, each heap still plays like a Nim heap of its value: if 2 to 3
//! may be taken, heaps of 0 to 5 have the values 0, 0, 1, 1, 2 and 0. That holds in misère play
//! too, since by Ferguson's theorem any subtraction game is tame.

use super::rules::{Nim, TakeRange};
use crate::engine::{
    Assessment, Component, Context, Explanation, MaybeParts, Method, MoveId, MoveSet, Need,
    Numbering, PartRow, Parts, Session, Solvable, TreeBound,
};
use crate::error::Result;
use crate::games::heaps::move_resizing;
use crate::input::MAX_COUNT;
use crate::theory::quotient::HeapGame;
use crate::theory::{PartValue, Period, Play, Wanted};

impl Solvable for Nim {
    fn assess<'a>(&'a self, need: Need, _: &'a Session) -> Result<Assessment<'a>> {
        let parts = |Need { play, .. }: Need| -> MaybeParts<'a> {
            Ok(Some(Box::new(NimParts {
                heaps: &self.heaps,
                takes: self.takes(),
                is_plain: self.is_plain(),
                play,
            })))
        };
        let bounds = || {
            let bound = |&heap| match self.takes() {
                TakeRange { min: 1, max } => TreeBound::of_heap(heap, max),
                TakeRange { min, .. } => TreeBound::new((heap / min) as f64, 0.0),
            };
            self.heaps.iter().map(bound).collect()
        };
        Assessment::by_rule(need, parts, bounds)
    }

    fn nim_heaps(&self) -> Option<&[u64]> {
        self.is_plain().then_some(&self.heaps)
    }

    fn site_components(&self, _: &Context) -> Result<Option<Vec<Component>>> {
        let component = |&heap| Component::new(self.of_heaps(vec![heap]));
        Ok(Some(self.heaps.iter().map(component).collect()))
    }

    fn with_heaps(&self, heaps: Vec<u64>, _: &Context) -> Result<Box<dyn Solvable>> {
        Ok(Box::new(self.of_heaps(heaps)))
    }

    fn heap_game(&self, _: u64, _: &Context) -> Result<HeapGame> {
        Ok(HeapGame::taking(self.takes().min..=self.takes().max))
    }
}

impl TakeRange {
    /// `None` if no heap is large enough to show it.
    fn period(self) -> Option<Period> {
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

struct NimParts<'a> {
    heaps: &'a [u64],
    takes: TakeRange,
    /// Whether a move may take any number, so that a heap's value is its size.
    is_plain: bool,
    play: Play,
}

impl NimParts<'_> {
    fn value_of(&self, heap: u64) -> PartValue {
        let TakeRange { min, max } = self.takes;
        PartValue::of_nim_heap(if self.is_plain { heap } else { heap % (min + max) / min })
    }
}

impl Parts for NimParts<'_> {
    fn len(&self) -> usize {
        self.heaps.len()
    }

    fn value(&self, part: usize) -> PartValue {
        self.value_of(self.heaps[part])
    }

    fn value_after(&self, id: MoveId) -> Result<PartValue> {
        Ok(self.value_of(self.heaps[id.site] - self.takes.min - id.index as u64))
    }

    fn moves_to(&self, site: usize, wanted: Wanted<'_>) -> Result<MoveSet> {
        let (heap, value) = (self.heaps[site], wanted.nim_heap());
        Ok(match self.is_plain {
            true => move_resizing(heap, value, heap.into()),
            false => self.takes.moves_to(heap, value),
        })
    }

    fn period(&self) -> Result<Option<Period>> {
        Ok(self.takes.period())
    }

    fn explain(&self, numbering: Numbering) -> Result<Explanation> {
        let explanation = Explanation::new(Method::NimSum);
        let rows = PartRow::of_nim_heaps("heap", self.heaps.iter().copied().enumerate(), numbering);
        if self.is_plain {
            return Ok(explanation.add_up_nim(rows, self.play));
        }
        let remainder = self.takes.period().map_or(String::new(), |Period { length, .. }| {
            format!(" the remainder, after dividing by {length}, of")
        });
        let divided = match self.takes.min {
            1 => String::new(),
            min => format!(", divided by {min} and rounded down"),
        };
        let valued = |row: PartRow| PartRow { value: self.value_of(row.value.0).normal(), ..row };
        Ok(explanation
            .say(format!("A heap's value is{remainder} its size{divided}."))
            .add_up("heaps' values", rows.map(valued)))
    }
}
