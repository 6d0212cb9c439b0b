//! What is known about one position and the positions a move away.

use super::{Explanation, MoveId};
use crate::budget::Budget;
use crate::error::Result;
use crate::theory::{MoveSet, Nimber, Outcome, Play};

/// A position's Grundy values. `None` is a value that is not 0 and is beyond its game's table.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Values {
    /// Under the position's convention.
    pub grundy: Option<Nimber>,
    pub normal: Option<Nimber>,
}

impl Values {
    /// From the value under each convention.
    pub fn of(play: Play, value: impl Fn(Play) -> Nimber) -> Self {
        Self { grundy: Some(value(play)), normal: Some(value(Play::Normal)) }
    }

    /// As [`Values::of`], where a value may be unknown or refused.
    pub fn try_of(play: Play, value: impl Fn(Play) -> Result<Option<Nimber>>) -> Result<Self> {
        Ok(Self { grundy: value(play)?, normal: value(Play::Normal)? })
    }

    /// Of a position in normal play.
    pub fn normal(value: Nimber) -> Self {
        Self { grundy: Some(value), normal: Some(value) }
    }

    pub fn outcome(self) -> Outcome {
        if self.grundy == Some(Nimber::ZERO) { Outcome::P } else { Outcome::N }
    }
}

/// A solved position. Once it exists, a question about one site or one move costs little.
pub(crate) trait Solution {
    fn values(&self) -> Values;

    fn values_after(&self, id: MoveId) -> Result<Values>;

    /// The moves at `site` that leave the value `target`: 0 to win, anything within a sum.
    fn moves_to(&self, site: usize, target: Nimber) -> Result<MoveSet>;

    fn explain(&self) -> Result<Explanation>;

    /// The size of [`Solution::moves_to`]. A game whose sites repeat may remember it.
    fn count_moves_to(&self, site: usize, target: Nimber, budget: &Budget) -> Result<u128> {
        self.moves_to(site, target)?.len(budget)
    }

    /// Whether reaching `target` at `site` would lower that site's own value. Such a move always
    /// exists and never undoes another, so the best move is sought there first.
    fn lowers(&self, _site: usize, _target: Nimber) -> bool {
        true
    }

    /// The remoteness, if the solution knows it. Otherwise a small position is searched for it.
    fn remoteness(&self) -> Option<u128> {
        None
    }

    /// Known wherever [`Solution::remoteness`] is.
    fn remoteness_after(&self, _id: MoveId) -> Result<Option<u128>> {
        Ok(None)
    }

    /// The fastest win or longest resistance, where there are too many moves to compare.
    fn best_move(&self) -> Option<MoveId> {
        None
    }
}
