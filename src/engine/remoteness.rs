//! Remoteness by search, for a position whose solution does not give it.

use std::cell::RefCell;

use super::backward::{self, SolvedGraph};
use super::{Component, Rules, Session};
use crate::error::{ErrorCode, Result};
use crate::theory::Play;
use crate::theory::search::Search;

/// How far a search goes when nothing says beforehand that the tree is small.
const TRIAL_STATES: u64 = 30_000;
const TRIAL_WORK: u64 = 24_000_000;

/// The same for backward induction. Here it is the size that should stop it, not the work, since
/// that is the same from each position of a cycle. Best moves that were chosen by remoteness at some
/// of them, and by a counter at others, might never leave it.
const CYCLE_STATES: u64 = 10_000;
const CYCLE_WORK: u64 = 4 * TRIAL_WORK;

/// What the trials after all the moves of one position may take together.
const TRIALS_AFTER_MOVES_WORK: u64 = 60_000_000;

/// A search that reaches one position, and so every position after it.
pub(crate) enum RemotenessSearch {
    /// The tree is known to be small, so a memo that requests share will do.
    Shared,
    /// A trial came to its end. It starts afresh, so that whether it does depends on the position
    /// alone.
    Trial(Box<RefCell<Search<Component>>>),
    /// The same, in a game with cycles.
    Backward(SolvedGraph),
}

/// What is known of a position before its remoteness is searched for.
#[derive(Clone, Copy)]
pub(crate) struct Trial {
    pub play: Play,
    pub has_cycles: bool,
    /// For a position after a move, how many moves there are. Each has an equal share of the work,
    /// so what is found does not depend on which page the move is on.
    pub one_among: Option<u128>,
}

impl RemotenessSearch {
    /// `None` if the tree of `position` is too large.
    pub fn of(position: &impl Rules, trial: Trial, session: &Session) -> Result<Option<Self>> {
        let size = position.tree_size();
        if !size.may_be_small() {
            return Ok(size.is_small().then_some(Self::Shared));
        }
        let share = |moves| (u128::from(TRIALS_AFTER_MOVES_WORK) / moves) as u64;
        let max_work = if trial.has_cycles { CYCLE_WORK } else { TRIAL_WORK };
        let max_work = max_work.min(trial.one_among.map_or(u64::MAX, share));
        let (budget, root) = (&session.budget, position.components());
        let (found, work) = budget.with_own_bill(max_work, || {
            if trial.has_cycles {
                return backward::search(root, trial.play, CYCLE_STATES, session)
                    .map(Self::Backward);
            }
            let mut search = Search::default();
            search.solve(root, TRIAL_STATES, budget).map(|_| Self::Trial(Box::new(search.into())))
        });
        budget.bill_only(work.min(max_work))?;
        match found {
            Err(error) if error.code() == ErrorCode::LimitExceeded => Ok(None),
            found => found.map(Some),
        }
    }

    /// `None` in a draw.
    pub fn remoteness(
        &self,
        position: &impl Rules,
        play: Play,
        session: &Session,
    ) -> Result<Option<u128>> {
        let components = position.components();
        let solved = match self {
            Self::Shared => session.search_small(components)?,
            Self::Trial(search) => {
                search.borrow_mut().solve(components, u64::MAX, &session.budget)?
            }
            Self::Backward(graph) => return Ok(graph.remoteness(&components).map(u128::from)),
        };
        Ok(Some(solved.remoteness(play)))
    }
}
