//! A whole game, judged move by move.

use serde::Serialize;
use utoipa::ToSchema;

use super::analyst::Analyst;
use super::answers::solve_within;
use super::entries::Entries;
use super::page::PAGE_BYTES;
use super::{Analysis, Entry, Options, json};
use crate::engine::{Moves, Session};
use crate::error::{ErrorCode, Result};
use crate::games::{Move, Position};
use crate::limits::Limit;
use crate::theory::Outcome;

pub(super) const REVIEW_MOVES: Limit =
    Limit { name: "moves", value: 50_000, description: "Moves in one review" };

/// A game, judged move by move.
#[derive(Debug, Clone, Serialize, ToSchema)]
#[non_exhaustive]
pub struct Review {
    /// An entry for each move, in the order played.
    pub moves: Vec<ReviewedEntry>,
    /// The position after the last move, solved.
    pub analysis: Analysis,
}

/// A move that was played, and whether it was a mistake.
#[derive(Debug, Clone, Serialize, ToSchema)]
#[non_exhaustive]
pub struct ReviewedEntry {
    /// The move.
    #[serde(flatten)]
    pub entry: Entry,
    /// Whether the move threw a win or a draw away. No move in a lost position is a mistake.
    pub mistake: bool,
    /// The best move where the mistake was made, or null if it was no mistake.
    #[schema(required)]
    pub better: Option<Entry>,
}

pub(super) fn review(
    start: &Position,
    moves: &[Move],
    options: &Options,
    session: &Session,
) -> Result<Review> {
    if moves.len() as u64 > REVIEW_MOVES.value {
        return Err(REVIEW_MOVES.exceeded("The game is too long: review it in parts.").at("moves"));
    }
    let outcome_of = |position: &Position| {
        Analyst::new(position, session)
            .map(|analyst| analyst.outcome())
            .map_err(|error| error.under("position"))
    };
    let (mut position, mut outcome) = (start.clone(), outcome_of(start)?);
    let (mut reviewed, mut bytes) = (Vec::with_capacity(moves.len()), 0);
    for (index, Move(chosen)) in moves.iter().enumerate() {
        let chosen = position.legal(chosen, session).map_err(|error| match error.code() {
            ErrorCode::IllegalMove => error.of_whole().at(index).at("moves"),
            _ => error.under("position"),
        })?;
        let after = position.after(&chosen);
        let outcome_after = outcome_of(&after)?;
        let mistake = matches!(
            (outcome, outcome_after),
            (Outcome::N, Outcome::N | Outcome::D) | (Outcome::D, Outcome::N)
        );
        let entries = Entries::new(&position, options, session);
        let better = if mistake { best_entry(&position, &entries, session)? } else { None };
        let entry = ReviewedEntry { entry: entries.of(chosen, outcome_after)?, mistake, better };
        bytes += json::size(&entry, options.big_as_string) + 1;
        if bytes > PAGE_BYTES.value {
            let detail = "The review is too long for one reply. Set `positions=false`, or review the game in parts.";
            return Err(PAGE_BYTES.exceeded(detail));
        }
        reviewed.push(entry);
        (position, outcome) = (after, outcome_after);
    }
    let wrap = |analysis| Review { moves: reviewed, analysis };
    solve_within(&position, options, session, wrap, |review| &mut review.analysis)
}

fn best_entry(
    before: &Position,
    entries: &Entries<'_>,
    session: &Session,
) -> Result<Option<Entry>> {
    let analyst = Analyst::new(before, session)?;
    let best = analyst.best_move(analyst.remoteness()?)?;
    best.map(|id| entries.of(analyst.moves.nth(id), analyst.outcome_after_best())).transpose()
}
