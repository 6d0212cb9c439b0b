//! Remoteness by search, for a position whose solution does not give it.

use std::cell::RefCell;

use super::{Component, Rules, Session};
use crate::error::{ErrorCode, Result};
use crate::theory::Play;
use crate::theory::search::Search;

/// How far a search goes when nothing says beforehand that the tree is small.
const TRIAL_STATES: u64 = 30_000;
const TRIAL_WORK: u64 = 20_000_000;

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
        let size = position.tree_size();
        if !size.may_be_small() {
            return Ok(size.is_small().then_some(Self::Shared));
        }
        let (budget, mut search) = (&session.budget, Search::default());
        let trial = || search.solve(position.components(), TRIAL_STATES, budget);
        let (solved, work) = budget.separately(TRIAL_WORK, trial);
        budget.bill_only(work.min(TRIAL_WORK))?;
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
