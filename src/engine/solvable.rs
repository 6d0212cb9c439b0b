//! How a game is solved.

use std::ops::Range;

use super::searched::{search_deep, search_normal};
use super::{Rules, Session, Solution, solve_misere};
use crate::budget::Budget;
use crate::error::Result;
use crate::theory::{HeapRules, Nimber, Period, Play};

/// The evaluator of a game. The defaults solve any game from its rules, at small sizes.
pub(crate) trait Solvable: Rules {
    fn solve<'a>(&'a self, play: Play, session: &'a Session) -> Result<Box<dyn Solution + 'a>> {
        match play {
            Play::Normal => search_normal(self, session),
            Play::Misere => solve_misere(self, session),
        }
    }

    /// The heaps, if the position is Nim with one site for each.
    fn as_nim(&self, _budget: &Budget) -> Result<Option<Vec<u64>>> {
        Ok(None)
    }

    /// The values of single heaps under this position's rules, in a game of heaps.
    fn heap_values(&self, _play: Play) -> Option<HeapValues> {
        None
    }
}

pub(crate) type SolveHeap = dyn Fn(u64, &Session) -> Result<Nimber> + Send;

pub(crate) type SolveRun = dyn Fn(Range<u64>, &Session) -> Result<Vec<Nimber>> + Send;

/// Where the values of single heaps come from.
pub(crate) enum HeapValues {
    Table(HeapRules),
    /// A table's value, xor a correction for the heap.
    CorrectedTable(HeapRules, fn(u64) -> Nimber),
    Formula(Box<dyn Fn(u64) -> Nimber + Send>, Option<Period>),
    /// The game values a run of heaps at once, and proves no period.
    Run(Box<SolveRun>),
    /// Each heap is solved as a position of its own.
    OneByOne(Box<SolveHeap>),
}

impl HeapValues {
    /// By a search of the position that `alone` makes of each heap, in misère play.
    pub fn by_misere_search<R: Rules>(alone: impl Fn(u64) -> R + Send + 'static) -> Self {
        Self::OneByOne(Box::new(move |heap, session| {
            Ok(search_deep(&alone(heap), session)?.value(Play::Misere))
        }))
    }
}
