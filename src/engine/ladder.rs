//! The order in which the sources of values are tried. See docs/misere.md.
//!
//! 1. The game's own formula or table or, in normal play, its listed moves. That settles normal
//!    play, and misère play of a game that has a rule of its own. In misère play a position with a
//!    cycle gets backward induction instead of the rest, which are for games that end.
//! 2. A search of the whole game tree, since that alone gives the remoteness. If it is too large, a
//!    game that is alone may still have a proof of its outcomes, or a search for those alone.
//! 3. The tame rule, if every game is tame.
//! 4. A misère quotient of all that the position can come to hold.
//!
//! In misère play, Nim stops at the first rung, and Kayles with a row of 10 at the second. Nim beside
//! Wythoff's game at 1,000 tokens is too large to search and stops at the third. Kayles with a row
//! of 1,000 is not tame, and needs the fourth.

use super::joined::{cycle_in, joined};
use super::quotient::OutOfReach;
use super::{MaybeParts, Need, Session, Solution, Solvable, backward, listed, quotient, search};
use crate::error::Result;
use crate::theory::Play;

pub(crate) fn solve<'a>(
    position: &'a dyn Solvable,
    play: Play,
    session: &'a Session,
) -> Result<Solution<'a>> {
    if let Some(parts) = own_parts(position, Need { play, is_alone: true }, session)? {
        return Ok(Solution::new(parts, play));
    }
    if cycle_in(position, session)?.is_some() {
        let mut solution = Solution::new(backward::parts(position, session)?, play);
        solution.has_cycles = true;
        return Ok(solution);
    }
    let too_large = match search::parts(position, session)? {
        Ok(parts) => return Ok(Solution::new(parts, play)),
        Err(too_large) => too_large,
    };
    let by_outcome = |game: &'a dyn Solvable, _| game.misere_outcome(session);
    if let Some(parts) = joined(position, Need::MISERE_ALONE, session, &by_outcome)? {
        return Ok(Solution::new(parts, play));
    }
    let (parts, closings) = match own_parts(position, Need::in_sum(play), session)? {
        Some(tame) => (tame, Vec::new()),
        None => quotient::parts(position, session)?
            .map_err(|OutOfReach(reach)| too_large.refusal(reach, session))?,
    };
    let mut solution = Solution::new(parts, play);
    solution.closings = Some(closings);
    Ok(solution)
}

/// The parts of each game, valued without regard to any other. In normal play there always are.
fn own_parts<'a>(position: &'a dyn Solvable, need: Need, session: &'a Session) -> MaybeParts<'a> {
    joined(position, need, session, &|game, need| match game.parts(need, session)? {
        // A cut game's table has looked at all that listing its moves would.
        None if need != Need::MISERE_ALONE && game.cut_game().is_none() => {
            listed::valued_one_by_one(game, need.play, session)
        }
        parts => Ok(parts),
    })
}
