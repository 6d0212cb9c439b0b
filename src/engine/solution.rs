//! What is known about one position and the positions a move away.

use std::cell::RefCell;
use std::hash::Hash;

use hashbrown::HashMap;

use super::{Explanation, MoveId, Numbering};
use crate::budget::Budget;
use crate::error::Result;
use crate::theory::{MoveSet, Nimber, Outcome, Play};

/// Who wins a position, and its Grundy values where they are known.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Evaluation {
    pub outcome: Outcome,
    /// Under the position's convention.
    pub grundy: Option<Nimber>,
    pub normal: Option<Nimber>,
}

impl Evaluation {
    pub fn from_value(grundy: Nimber, normal: Option<Nimber>) -> Self {
        let outcome = if grundy == Nimber::ZERO { Outcome::P } else { Outcome::N };
        Self { outcome, grundy: Some(grundy), normal }
    }

    /// A lost position has the value 0. That of a won one stays unknown.
    pub fn from_outcome(outcome: Outcome, normal: Option<Nimber>) -> Self {
        Self { outcome, grundy: (outcome == Outcome::P).then_some(Nimber::ZERO), normal }
    }

    /// From the value under each convention.
    pub fn of(play: Play, value: impl Fn(Play) -> Nimber) -> Self {
        Self::from_value(value(play), Some(value(Play::Normal)))
    }

    /// Of a position in normal play.
    pub fn normal(value: Nimber) -> Self {
        Self::from_value(value, Some(value))
    }
}

/// A solved position. Once it exists, a question about one site or one move costs little.
pub(crate) trait Solution {
    fn evaluation(&self) -> Evaluation;

    fn evaluation_after(&self, id: MoveId) -> Result<Evaluation>;

    /// The moves at `site` that leave the value `target`. That is 0, for the winning moves,
    /// except within a sum in normal play.
    fn moves_to(&self, site: usize, target: Nimber) -> Result<MoveSet>;

    fn explain(&self, numbering: Numbering) -> Result<Explanation>;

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

    /// Whether solving has shown that a trial search for the remoteness would be wasted.
    fn has_large_tree(&self) -> bool {
        false
    }

    /// Known wherever [`Solution::remoteness`] is.
    fn remoteness_after(&self, _id: MoveId) -> Result<Option<u128>> {
        Ok(None)
    }

    /// Whether it is cheap to solve the position after each move, in case that has a remoteness.
    fn may_look_ahead(&self) -> bool {
        true
    }

    /// The fastest win or longest resistance, where there are too many moves to compare.
    fn best_move(&self) -> Option<MoveId> {
        None
    }
}

/// Counts of moves, remembered so that equal sites are scanned once. `K` holds all that a count
/// depends on, such as a heap's size and the value sought.
pub(crate) struct MoveCounts<K>(RefCell<HashMap<K, u128>>);

impl<K: Eq + Hash> MoveCounts<K> {
    pub fn new() -> Self {
        Self(RefCell::default())
    }

    pub fn get(&self, key: K, count: impl FnOnce() -> Result<u128>) -> Result<u128> {
        if let Some(&known) = self.0.borrow().get(&key) {
            return Ok(known);
        }
        let count = count()?;
        self.0.borrow_mut().insert(key, count);
        Ok(count)
    }
}
