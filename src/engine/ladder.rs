//! The order in which the sources of values are tried. See docs/internals/misere.md.
//!
//! Each game of the position is assessed once, and the rungs read what it has said.
//!
//! 1. The game's own formula or table or, in normal play, its listed moves. That settles normal
//!    play, and misère play of a game that has a rule of its own.
//! 2. Backward induction, if play can go round in a cycle. The later rungs are for games that end.
//! 3. A search of the whole game tree, since that alone gives the remoteness.
//! 4. The tame rule, if every game is tame. A game that is alone may instead know only who wins.
//! 5. A misère quotient of all that the position can come to hold.
//!
//! In misère play, Nim stops at the first rung, and Kayles with a row of 10 at the third. Nim beside
//! Wythoff's game at 1,000 tokens is too large to search and stops at the fourth. Kayles with a row
//! of 1,000 is not tame, and needs the fifth.

use super::quotient::OutOfReach;
use super::survey::Survey;
use super::{
    MaybeParts, Need, Session, Solution, Solvable, TreeFacts, backward, listed, quotient, search,
};
use crate::error::{Error, Result};
use crate::theory::Play;

pub(crate) fn solve<'a>(
    position: &'a dyn Solvable,
    play: Play,
    session: &'a Session,
) -> Result<Solution<'a>> {
    let mut survey = Survey::of(position, Need { play, is_alone: true }, session)?;
    if survey.needs_no_search() {
        let facts = survey.facts();
        let parts = own_parts(&mut survey, play, session)?;
        let mut solution =
            Solution::new(parts.ok_or_else(|| Error::missing("a game's values"))?, play, facts);
        solution.nim = survey.nim;
        return Ok(solution);
    }
    if let Some(cycle) = survey.cycle() {
        log::debug!("misère play with a cycle: backward induction");
        let facts = TreeFacts { has_cycles: true, is_large: false };
        return Ok(Solution::new(backward::parts(position, cycle, session)?, play, facts));
    }
    let too_large = match search::parts(&survey, session)? {
        Ok(parts) => return Ok(Solution::new(parts, play, TreeFacts::default())),
        Err(too_large) => too_large,
    };
    log::debug!("misère search: {too_large:?}, with {} units billed", session.budget.billed());
    let (parts, closings) = match own_parts(&mut survey, play, session)? {
        Some(tame) => (tame, Vec::new()),
        None => quotient::parts(&mut survey, session)?
            .map_err(|OutOfReach(reach)| too_large.refusal(reach, session))?,
    };
    let mut solution = Solution::new(parts, play, TreeFacts { is_large: true, has_cycles: false });
    solution.closings = Some(closings);
    Ok(solution)
}

/// The parts of each game, valued without regard to any other. In normal play every game has such
/// parts, so the result is never `None`.
fn own_parts<'a>(survey: &mut Survey<'a>, play: Play, session: &'a Session) -> MaybeParts<'a> {
    survey.join(&|game, assessment| match assessment.take_parts()? {
        // A cut game's table has looked at all that listing its moves would.
        None if game.cut_game().is_none() => listed::valued_one_by_one(game, play, session),
        parts => Ok(parts),
    })
}
