//! Whole positions solved by backward induction: misère play of games with cycles, and their
//! remoteness in either convention.

use std::sync::Arc;

use super::listed::ListedParts;
use super::{Component, Parts, Session, Solvable};
use crate::error::{Error, Result};
use crate::theory::search::BackwardSearch;
use crate::theory::{Algebra, Evaluation, Outcome, PartValue, Play};

pub(super) type SolvedGraph = Arc<BackwardSearch<Component>>;

/// The request's last search. It holds the positions that follow, so a line of play pays once.
#[derive(Default)]
struct LastSearch(Option<SolvedGraph>);

pub(super) fn search(
    root: Vec<Component>,
    play: Play,
    max_states: u64,
    session: &Session,
) -> Result<SolvedGraph> {
    let last = session.with_local(|last: &mut LastSearch| last.0.take());
    let solved = match last.filter(|last| last.play == play && last.find(&root).is_some()) {
        Some(last) => last,
        None => Arc::new(BackwardSearch::new(root, play, max_states, &session.budget)?),
    };
    session.with_local(|last: &mut LastSearch| last.0 = Some(Arc::clone(&solved)));
    Ok(solved)
}

/// The whole position as one part, in misère play.
pub(super) fn parts<'a>(
    position: &'a dyn Solvable,
    session: &'a Session,
) -> Result<Box<dyn Parts + 'a>> {
    let max_states = session.limits().search_states;
    let too_large = |error: Error| {
        let detail = "Play can go round in a cycle, so misère play needs every position that it \
                      can reach, and they are too many. Use a smaller position, or normal play.";
        match error.limit() {
            Some("search_states") => Error::past_limit("search_states", max_states, detail),
            _ => error,
        }
    };
    let solved = search(position.erased_components(), Play::Misere, max_states, session);
    let solved = solved.map_err(too_large)?;
    let judge = Box::new(move |components: Vec<Component>| {
        let remoteness = solved.remoteness(&components)?;
        let outcome = remoteness.map_or(Outcome::D, |moves| Play::Misere.outcome_after(moves));
        Ok((PartValue::Alone(Evaluation::from_outcome(outcome, None)), remoteness.map(u128::from)))
    });
    ListedParts::boxed(position, None, Algebra::Tame, judge, session)
}
