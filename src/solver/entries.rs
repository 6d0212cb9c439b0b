//! Moves as replies show them.

use super::Options;
use super::reply::Entry;
use crate::engine::{MoveText, Rules, Session};
use crate::error::Result;
use crate::games::{AnyMove, Move, Position};

/// Work to describe one move and write it out, apart from its position. A move in nested sums
/// takes this for each.
const ENTRY_WORK: u64 = 1_000;

/// Makes the entries for the moves of one position.
pub(super) struct Entries<'a> {
    position: &'a Position,
    options: &'a Options,
    session: &'a Session,
    work: u64,
}

impl<'a> Entries<'a> {
    pub fn new(position: &'a Position, options: &'a Options, session: &'a Session) -> Self {
        let state = position.state();
        let position_work = if options.positions { state.move_work() } else { 0 };
        let work = ENTRY_WORK * state.nesting().max(1) + position_work;
        Self { position, options, session, work }
    }

    pub fn describe(&self, chosen: &AnyMove) -> MoveText {
        let mut text = MoveText::new(self.session.numbering);
        self.position.state().describe(chosen, &mut text);
        text
    }

    pub fn of(&self, chosen: AnyMove, wins: bool) -> Result<Entry> {
        self.with_text(self.describe(&chosen), chosen, wins)
    }

    pub fn with_text(&self, text: MoveText, chosen: AnyMove, wins: bool) -> Result<Entry> {
        self.session.budget.spend(self.work)?;
        Ok(Entry {
            wins,
            reversible: text.reversible,
            say: text.say,
            text: text.into_sentence(),
            position: self.options.positions.then(|| self.position.after(&chosen)),
            r#move: Move(chosen),
        })
    }
}
