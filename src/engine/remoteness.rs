//! Remoteness by search, for a position whose solution does not give it.

use std::cell::RefCell;

use super::{Component, Rules, Session};
use crate::error::{ErrorCode, Result};
use crate::theory::Play;
use crate::theory::search::Search;

/// How far a search goes when nothing says beforehand that the tree is small.
const TRIAL_STATES: u64 = 30_000;
const TRIAL_WORK: u64 = 24_000_000;

/// What the trials after all the moves of one position may take together.
const TRIALS_AFTER_MOVES_WORK: u64 = 60_000_000;

/// A search that reaches one position, and so every position after it.
pub(crate) enum RemotenessSearch {
    /// The tree is known to be small, so a memo that requests share will do.
    Shared,
    /// A trial came to its end. It starts afresh, so that whether it does depends on the position
    /// alone.
    Trial(Box<RefCell<Search<Component>>>),
}

impl RemotenessSearch {
    /// `None` if the tree of `position` is too large.
    pub fn of(position: &impl Rules, session: &Session) -> Result<Option<Self>> {
        Self::of_one_among(1, position, session)
    }

    /// For a position after one of so many `moves`. Each move has an equal share of the work, so
    /// what is found does not depend on which page the move is on.
    pub fn of_one_among(
        moves: u128,
        position: &impl Rules,
        session: &Session,
    ) -> Result<Option<Self>> {
        let max_work = TRIAL_WORK.min((u128::from(TRIALS_AFTER_MOVES_WORK) / moves) as u64);
        let size = position.tree_size();
        if !size.may_be_small() {
            return Ok(size.is_small().then_some(Self::Shared));
        }
        let (budget, mut search) = (&session.budget, Search::default());
        let trial = || search.solve(position.components(), TRIAL_STATES, budget);
        let (solved, work) = budget.with_own_bill(max_work, trial);
        budget.bill_only(work.min(max_work))?;
        match solved {
            Ok(_) => Ok(Some(Self::Trial(Box::new(search.into())))),
            Err(error) if error.code() == ErrorCode::LimitExceeded => Ok(None),
            Err(error) => Err(error),
        }
    }

    pub fn remoteness(&self, position: &impl Rules, play: Play, session: &Session) -> Result<u128> {
        let components = position.components();
        let solved = match self {
            Self::Shared => session.search_small(components)?,
            Self::Trial(search) => {
                search.borrow_mut().solve(components, u64::MAX, &session.budget)?
            }
        };
        Ok(solved.remoteness(play))
    }
}
