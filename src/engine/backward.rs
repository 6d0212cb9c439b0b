//! Whole positions solved by backward induction: misère play of games with cycles, and their
//! remoteness in either convention.

use std::sync::Arc;

use super::listed::ListedParts;
use super::{Component, Parts, Session, Solvable};
use crate::error::{Error, Result};
use crate::theory::search::{BackwardSearch, Halt};
use crate::theory::{Algebra, Evaluation, Outcome, PartValue, Play};

pub(super) type SolvedGraph = Arc<BackwardSearch<Component>>;

/// Solves all that `root` can reach, unless the request's last such search holds it.
pub(super) fn search(
    root: Vec<Component>,
    play: Play,
    max_states: u64,
    session: &Session,
) -> Result<SolvedGraph, Halt> {
    let last = session.earlier.borrow_mut().backward.take();
    let solved = match last.filter(|last| last.play == play && last.find(&root).is_some()) {
        Some(last) => last,
        None => Arc::new(BackwardSearch::new(root, play, max_states, session)?),
    };
    session.earlier.borrow_mut().backward = Some(Arc::clone(&solved));
    Ok(solved)
}

/// The whole position as one part, in misère play. `cycle` is the sentence that shows a cycle.
pub(super) fn parts<'a>(
    position: &'a dyn Solvable,
    cycle: String,
    session: &'a Session,
) -> Result<Box<dyn Parts + 'a>> {
    let detail = "Play can go round in a cycle, so misère play needs every position that it can \
                  reach, and they are too many. Use a smaller position, or normal play.";
    let max_states = session.limits().search_states;
    let solved = match search(position.erased_components(), Play::Misere, max_states, session) {
        Err(Halt::Full { .. }) => {
            return Err(Error::past_limit("search_states", max_states, detail));
        }
        solved => solved?,
    };
    let judge = Box::new(move |components: Vec<Component>| {
        let remoteness = solved.remoteness(&components)?;
        let outcome = remoteness.map_or(Outcome::D, |moves| Play::Misere.outcome_after(moves));
        Ok((PartValue::Alone(Evaluation::from_outcome(outcome, None)), remoteness.map(u128::from)))
    });
    let mut parts = ListedParts::new(position, None, Algebra::Tame, judge, session)?;
    parts.cycle = Some(cycle);
    Ok(Box::new(parts))
}
