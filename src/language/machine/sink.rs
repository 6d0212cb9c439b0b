//! Where the moves of a heap go.

use std::ops::ControlFlow;

use super::frame::Flow;
use crate::language::fault::Fallible;

/// How many turns of an innermost loop are evaluated together.
pub(crate) const BLOCK: usize = 256;

/// A number in each turn of a block.
#[derive(Clone, Copy)]
pub(crate) enum Lanes<'a> {
    Each(&'a [i64]),
    All(i64),
}

impl Lanes<'_> {
    #[inline]
    pub fn get(self, lane: usize) -> i64 {
        match self {
            Self::Each(column) => column[lane],
            Self::All(number) => number,
        }
    }
}

/// The results of a block of turns, which all have the same shape. One with a negative count is no
/// move.
#[derive(Clone, Copy)]
pub(crate) struct MoveBlock<'a> {
    /// Their flat form. A word that they all share is negative only if it starts a tuple.
    pub words: &'a [Lanes<'a>],
    pub len: usize,
}

/// Moves that each leave one heap. The flat form of each is that of the one before plus `steps`.
#[derive(Default)]
pub(crate) struct MoveLine {
    pub first: Vec<i64>,
    pub steps: Vec<i64>,
    pub len: usize,
}

impl MoveLine {
    #[inline]
    pub(super) fn push(&mut self, first: i64, step: i64) {
        self.first.push(first);
        self.steps.push(step);
    }
}

/// Takes the moves of a heap, in the rules' order and with any repeats. Only [`Sink::leave`] is
/// needed: the other methods are short cuts.
pub(crate) trait Sink {
    /// One move, which leaves these heaps in flat form.
    fn leave(&mut self, words: &[i64]) -> Flow;

    /// One move, which leaves these heaps `times` times over. That is at least twice.
    fn leave_repeated(&mut self, words: &[i64], times: usize) -> Flow {
        self.leave(&words.repeat(times))
    }

    /// Takes a move if it knows every heap of it to meet `valid`. `None` if it has not taken it.
    fn leave_if_known(&mut self, _words: &[i64]) -> Fallible<Option<ControlFlow<()>>> {
        Ok(None)
    }

    /// Does the same for a block, if the order of moves is nothing to it. It says whether it has
    /// taken every move. Otherwise it is handed those that it has not marked, one by one.
    fn leave_known(&mut self, _moves: MoveBlock<'_>, _is_taken: &mut [bool]) -> Fallible<bool> {
        Ok(false)
    }

    /// Takes a line of one or more moves if it knows them all, and says whether it has.
    fn leave_line(&mut self, _moves: &MoveLine) -> Fallible<bool> {
        Ok(false)
    }

    /// With shared numbers: whether it takes positions that differ only in the order of their heaps
    /// as one. It then gives and gets them in ascending order.
    fn sorts_heaps(&self) -> bool {
        false
    }

    /// With shared numbers: the moves that follow are those of the next heap.
    fn start_next_heap(&mut self) {}

    /// Whether it will probably stop at the next move, so that a whole block would be wasted.
    fn may_stop_soon(&self) -> bool {
        false
    }
}
