//! The order in which the ways to solve misère play are tried.

use super::search::try_search;
use super::solution::RuleSolution;
use super::summand::Summand;
use super::{quotient, tame};
use crate::engine::searched::SearchKind;
use crate::engine::{Rules, Session, Solution};
use crate::error::Result;

/// Work to try each way in turn on a small position, with every table at hand.
const SETUP_WORK: u64 = 1_000;

/// Solves `position`, which is the sum of `summands`. `normal` solves it in normal play.
pub(in crate::engine) fn solve<'a>(
    position: &'a impl Rules,
    summands: impl FnOnce() -> Vec<Summand<'a>>,
    normal: impl FnOnce() -> Result<Box<dyn Solution + 'a>>,
    session: &'a Session,
) -> Result<Box<dyn Solution + 'a>> {
    if position.tree_size().is_small() {
        return SearchKind::SmallTree.solution(position, session);
    }
    session.budget.spend(SETUP_WORK)?;
    let summands = summands();
    let Err(too_large) = try_search(position, &summands, session)? else {
        return SearchKind::DeepTree.solution(position, session);
    };
    let rule = match tame::classify(&summands, session)? {
        Some(rule) => rule,
        None => quotient::classify(&summands, session)?
            .map_err(|quotient::OutOfReach(reach)| too_large.refusal(reach, session))?,
    };
    Ok(Box::new(RuleSolution::new(rule, normal()?, &session.budget)))
}
