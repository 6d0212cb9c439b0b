//! Moves as replies show them.

use super::reply::Entry;
use super::{Options, json};
use crate::engine::{MoveText, Rules, Session};
use crate::error::Result;
use crate::games::{AnyMove, Move, Position};
use crate::theory::Outcome;

/// Work to describe one move and write it out, apart from its position. A move in nested sums
/// takes this for each.
const ENTRY_WORK: u64 = 1_000;

/// A position can take 8 times the room of its JSON. From this weight on, a page keeps the JSON.
const WRITE_FROM_WEIGHT: u64 = 64;

/// Makes the entries for the moves of one position.
pub(super) struct Entries<'a> {
    position: &'a Position,
    options: &'a Options,
    session: &'a Session,
    work: u64,
    writes_positions: bool,
}

impl<'a> Entries<'a> {
    pub fn new(position: &'a Position, options: &'a Options, session: &'a Session) -> Self {
        let state = position.state();
        let position_work = if options.positions { state.move_work() } else { 0 };
        let work = ENTRY_WORK * state.nesting().max(1) + position_work;
        let writes_positions = options.is_only_written && state.weight() >= WRITE_FROM_WEIGHT;
        Self { position, options, session, work, writes_positions }
    }

    pub fn describe(&self, chosen: &AnyMove) -> MoveText {
        let mut text = MoveText::new(self.session.numbering);
        self.position.state().describe(chosen, &mut text);
        text
    }

    /// `left` is the outcome of the position after the move.
    pub fn of(&self, chosen: AnyMove, left: Outcome) -> Result<Entry> {
        self.with_text(self.describe(&chosen), chosen, left)
    }

    pub fn with_text(&self, text: MoveText, chosen: AnyMove, left: Outcome) -> Result<Entry> {
        self.session.budget.spend(self.work)?;
        let mut position = self.options.positions.then(|| self.position.after(&chosen));
        let large = position.take_if(|_| self.writes_positions);
        Ok(Entry {
            wins: left == Outcome::P,
            draws: left == Outcome::D,
            reversible: text.reversible,
            say: self.position.state().total_said(&chosen),
            text: text.into_sentence(),
            position,
            written_position: large.map(|large| json::raw(&large, self.options.big_as_string)),
            r#move: Move(chosen),
        })
    }
}
