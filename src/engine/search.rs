//! The search of a whole game tree in misère play, which is tried unless it is sure to fail.

use super::joined::for_each_game;
use super::listed::ListedParts;
use super::search_size::search_must_fail;
use super::survey::Survey;
use super::{Parts, Session};
use crate::error::{Error, Result};
use crate::limits::Limit;
use crate::theory::search::{Halt, Solved};
use crate::theory::{Algebra, Evaluation, PartValue, Play};

/// Work to try each rung of the ladder in turn on a small position, with every table at hand.
const SETUP_WORK: u64 = 1_000;

pub(crate) const SEARCH_HEAP: Limit = Limit {
    name: "search_heap",
    value: 250,
    description: "Tokens in a heap or row that can be split, where misère play needs a search",
};

/// The limit that a search passed, or would have.
#[derive(Debug, Clone, Copy)]
pub(super) enum TooLarge {
    Heap(u64),
    States,
    Work,
}

impl TooLarge {
    /// The refusal of a position that no rule covers either. `reach` says how far one goes.
    pub fn refusal(self, reach: Option<u64>, session: &Session) -> Error {
        let limits = session.limits();
        let what = match self {
            Self::Heap(heap) => format!("a heap of {heap}"),
            Self::States | Self::Work => "it".to_owned(),
        };
        let remedy = match reach {
            Some(heap) => format!("Any number of heaps of up to {heap} can be solved. Use those"),
            None => "Use fewer tokens".to_owned(),
        };
        let detail = format!(
            "No proved rule covers this position in misère play, and {what} is too large to \
             search. {remedy}, or normal play."
        );
        match self {
            Self::Heap(_) => Error::out_of_reach(SEARCH_HEAP.name, detail),
            Self::States => Error::past_limit("search_states", limits.search_states, detail),
            Self::Work => Error::past_limit("request_work", limits.request_work, detail),
        }
    }
}

pub(super) type Searched<T> = Result<std::result::Result<T, TooLarge>>;

/// The whole position as one part, if it can be searched.
pub(super) fn parts<'a>(
    survey: &Survey<'a>,
    session: &'a Session,
) -> Searched<Box<dyn Parts + 'a>> {
    let position = survey.position;
    let is_small = position.erased_tree_size().is_small();
    if !is_small && let Err(too_large) = deep_search(survey, session)? {
        return Ok(Err(too_large));
    }
    let judge = Box::new(move |components| {
        let solved = match is_small {
            true => session.search_small(components)?,
            false => {
                let max_states = session.limits().search_states;
                session.deep_search().solve(components, max_states, session)?
            }
        };
        let normal = Some(solved.value(Play::Normal));
        let evaluation = Evaluation::from_value(solved.value(Play::Misere), normal);
        Ok((PartValue::Alone(evaluation), Some(solved.remoteness(Play::Misere))))
    });
    Ok(Ok(Box::new(ListedParts::new(position, None, Algebra::Tame, judge, session)?)))
}

/// Why a search within `max_states` is hopeless, if the sizes of the heaps alone show that.
pub(super) fn obstacle(
    survey: &Survey<'_>,
    max_states: u64,
    session: &Session,
) -> Result<Option<TooLarge>> {
    let (position, mut cut_games) = (survey.position, Vec::new());
    for_each_game(position, &session.budget, &mut |game| {
        if let Some(game) = game.cut_game() {
            // Taking one token from a ring leaves a row.
            let rows =
                game.heap_sites().into_iter().map(|h| h.size.saturating_sub(h.is_ring().into()));
            cut_games.push((game.normal_rules(), rows.collect()));
        }
        Ok(())
    })?;
    let heap = position.erased_tree_size().splittable_heap;
    if heap > SEARCH_HEAP.value {
        return Ok(Some(TooLarge::Heap(heap)));
    }
    let must_fail = search_must_fail(survey.bounds(), &cut_games, max_states)
        || position.move_count(session)? > max_states.into();
    Ok(must_fail.then_some(TooLarge::States))
}

/// Searches the position, if that can be done within the limits.
pub(super) fn deep_search(survey: &Survey<'_>, session: &Session) -> Searched<Solved> {
    let (budget, max_states) = (&session.budget, session.limits().search_states);
    budget.spend(SETUP_WORK)?;
    if let Some(too_large) = obstacle(survey, max_states, session)? {
        return Ok(Err(too_large));
    }
    let (search, allowance) = (&mut session.deep_search(), budget.remaining());
    let (solved, work) = budget.with_own_bill(allowance, || {
        search.solve_unless_hopeless(survey.position.erased_components(), max_states, session)
    });
    let too_large = match solved {
        Err(Halt::Full { .. }) => TooLarge::States,
        Err(_) if work > allowance => TooLarge::Work,
        solved => return budget.bill_only(work).and_then(|()| Ok(Ok(solved?))),
    };
    search.forget_positions();
    // The search may have had all the work that was left, and the next rung needs some too.
    budget.bill_only(work.min(budget.remaining()) / 2)?;
    Ok(Err(too_large))
}
