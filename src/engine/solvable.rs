//! How a game is solved.

use std::ops::Range;

use super::misere::{self, heap_game};
use super::searched::SearchKind;
use super::{Addend, MisereHeaps, Numbering, Rules, Session, Solution, Summand};
use crate::budget::Budget;
use crate::error::Result;
use crate::theory::quotient::HeapGame;
use crate::theory::{HeapRules, Nimber, Period, Play};

/// The evaluator of a game. The defaults solve any game from its rules alone: normal play by search,
/// and misère play as [`solve_misere`] does.
pub(crate) trait Solvable: Rules {
    fn solve<'a>(&'a self, play: Play, session: &'a Session) -> Result<Box<dyn Solution + 'a>> {
        match play {
            Play::Normal => SearchKind::Components.solution(self, session),
            Play::Misere => solve_misere(self, session),
        }
    }

    /// Adds the position to a misère sum. The more it says of itself, the larger it may be.
    fn summands<'a>(&'a self, summands: &mut Vec<Summand<'a>>) {
        summands.push(Summand::listed(self));
    }

    /// The heaps, if the position is Nim with one site for each.
    fn as_nim(&self, _budget: &Budget) -> Result<Option<Vec<u64>>> {
        Ok(None)
    }

    /// Those heaps as the position names them, for an explanation.
    fn nim_addends(&self, _numbering: Numbering) -> Vec<Addend> {
        Vec::new()
    }

    /// The values of single heaps under this position's rules, in a game of heaps.
    fn heap_values(&self, _play: Play) -> Option<HeapValues> {
        None
    }

    /// How single heaps are played under this position's rules, for writing out their quotient up
    /// to `last_heap`.
    fn heap_game(&self, _last_heap: u64, _budget: &Budget) -> Result<Option<HeapGame>> {
        Ok(match self.heap_values(Play::Normal) {
            Some(HeapValues::Table(rules)) => Some(heap_game(&rules)),
            _ => None,
        })
    }
}

/// Misère play by the first of search, the tame rule and a quotient that reaches the position.
pub(crate) fn solve_misere<'a>(
    position: &'a impl Solvable,
    session: &'a Session,
) -> Result<Box<dyn Solution + 'a>> {
    let summands = || {
        let mut summands = Vec::new();
        position.summands(&mut summands);
        summands
    };
    misere::solve(position, summands, || position.solve(Play::Normal, session), session)
}

type SolveRun = dyn Fn(Range<u64>, &Session) -> Result<Vec<Nimber>> + Send;

/// Where the values of single heaps come from.
pub(crate) enum HeapValues {
    Table(HeapRules),
    /// A table's value, xor a correction for the heap.
    CorrectedTable(HeapRules, fn(u64) -> Nimber),
    Formula(Box<dyn Fn(u64) -> Nimber + Send>, Option<Period>),
    /// The game values a run of heaps at once, and proves no period.
    Run(Box<SolveRun>),
    /// Misère play of heaps that split.
    Misere(MisereHeaps),
}
