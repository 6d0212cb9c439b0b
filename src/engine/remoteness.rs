//! Remoteness by search, for a position whose solution does not give it.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::backward::{self, SolvedGraph};
use super::{Component, Rules, Session};
use crate::error::{Error, ErrorCode, Result};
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

/// Past this, the rows of a table start another search.
const TABLE_STATES: u64 = 200_000;

type TrialSearch = Arc<Mutex<Search<Component>>>;

fn lock(search: &TrialSearch) -> MutexGuard<'_, Search<Component>> {
    search.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A search that reaches one position, and so every position after it.
pub(crate) enum RemotenessSearch {
    /// The tree is known to be small, so a memo that requests share will do.
    Shared,
    /// A trial came to its end. Outside a table it starts afresh, so that whether it does depends on
    /// the position alone.
    Trial(TrialSearch),
    /// The same, in a game with cycles.
    Backward(SolvedGraph),
}

/// What is known of a position before its remoteness is searched for.
#[derive(Clone, Copy)]
pub(crate) struct Trial {
    pub play: Play,
    pub has_cycles: bool,
    /// Less than a whole trial may take, where many positions share the work.
    pub max_work: u64,
}

impl RemotenessSearch {
    /// `None` if the tree of `position` is too large.
    pub fn of(position: &impl Rules, trial: Trial, session: &Session) -> Result<Option<Self>> {
        let size = position.tree_size();
        if !size.may_be_small() {
            return Ok(size.is_small().then_some(Self::Shared));
        }
        let max_work = if trial.has_cycles { CYCLE_WORK } else { TRIAL_WORK };
        let max_work = max_work.min(trial.max_work);
        let search = match session.shares_searches() {
            true => {
                let shared = &mut session.earlier.borrow_mut().trial;
                shared.take_if(|shared| !lock(shared).has_room(TABLE_STATES));
                Arc::clone(shared.get_or_insert_default())
            }
            false => TrialSearch::default(),
        };
        let (budget, root) = (&session.budget, position.components());
        let (found, work) = budget.with_own_bill(max_work, || {
            if trial.has_cycles {
                return backward::search(root, trial.play, CYCLE_STATES, session)
                    .map(Self::Backward);
            }
            let max_states = lock(&search).states() + TRIAL_STATES;
            lock(&search).solve(root, max_states, session)?;
            Ok(Self::Trial(search))
        });
        budget.bill_only(work.min(max_work))?;
        match found.map_err(Error::from) {
            Err(error) if error.code() == ErrorCode::LimitExceeded => Ok(None),
            found => found.map(Some),
        }
    }

    /// The remoteness of the position that has these components, or `None` in a draw.
    pub fn remoteness(
        &self,
        components: Vec<Component>,
        play: Play,
        session: &Session,
    ) -> Result<Option<u128>> {
        let solved = match self {
            Self::Shared => session.search_small(components)?,
            Self::Trial(search) => lock(search).solve(components, u64::MAX, session)?,
            Self::Backward(graph) => return Ok(graph.remoteness(&components)?.map(u128::from)),
        };
        Ok(Some(solved.remoteness(play)))
    }
}
