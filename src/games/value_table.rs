//! For the tame games whose outcomes have a formula, but whose values come from a square table.

use std::sync::Arc;

use crate::engine::{
    Explanation, MaybeParts, MoveId, MoveSet, Moves, Need, Numbering, Parts, Rules, Session,
};
use crate::error::{Error, Result};
use crate::limits::Limit;
use crate::store::WholeTable;
use crate::theory::{Evaluation, Nimber, Outcome, PartValue, Play, TameValue, Wanted, Zeckendorf};

pub(super) const VALUED_HEAP: Limit = Limit {
    name: "valued_heap",
    value: 1023,
    description: "The largest heap with a Grundy value; past it there are outcomes and moves only",
};

pub(super) trait TabledGame: Rules + Moves<Self::Move> + Copy {
    /// Its key is the table's side, and the convention.
    type Values: WholeTable<Key = (usize, Play)>;

    fn largest_heap(self) -> u64;

    fn value_in(self, table: &Self::Values) -> Nimber;

    fn is_lost(self, play: Play) -> bool;

    fn winning_moves(self, site: usize, play: Play) -> MoveSet;

    fn explain(self, play: Play) -> Explanation;

    /// The table that holds the position. Sizes double, so few tables are ever built.
    fn table(self, play: Play, session: &Session) -> Result<Option<Arc<Self::Values>>> {
        let heap = Some(self.largest_heap()).filter(|&heap| heap <= VALUED_HEAP.value);
        let side = heap.map(|heap| (heap as usize + 1).next_power_of_two().max(32));
        side.map(|side| session.whole_table(&(side, play))).transpose()
    }

    /// By the table where it reaches, and otherwise by the formula.
    fn value(self, need: Need, session: &Session) -> Result<PartValue> {
        session.budget.spend(2 * Zeckendorf::WORK)?;
        let value = |play: Play| {
            Ok::<_, Error>(match self.table(play, session)? {
                Some(table) => Some(self.value_in(&table)),
                None if self.is_over() => Some(play.finished_value()),
                None => self.is_lost(play).then_some(Nimber::ZERO),
            })
        };
        match (value(Play::Normal)?, value(need.play)?) {
            (normal, Some(grundy)) if need.is_alone => {
                Ok(PartValue::Alone(Evaluation::from_value(grundy, normal)))
            }
            (normal, None) if need.is_alone => {
                Ok(PartValue::Alone(Evaluation::from_outcome(Outcome::N, normal)))
            }
            (Some(normal), Some(grundy)) => Ok(TameValue::new(normal, normal != grundy).into()),
            _ => Err(past_value_table()),
        }
    }

    /// The position as one part.
    fn one_part(self, need: Need, session: &Session) -> MaybeParts<'_> {
        let value = self.value(need, session)?;
        Ok(Some(Box::new(TabledPart { game: self, value, need, session })))
    }
}

/// The refusal of a sum that needs a value from beyond such a table.
pub(super) fn past_value_table() -> Error {
    VALUED_HEAP.exceeded(
        "A sum needs the Grundy value of each part, and a heap of Wythoff's game or Fibonacci Nim \
         is too large to have one. Make it smaller, or solve it alone.",
    )
}

struct TabledPart<'a, G> {
    game: G,
    value: PartValue,
    need: Need,
    session: &'a Session,
}

impl<G: TabledGame> Parts for TabledPart<'_, G> {
    fn value(&self, _: usize) -> PartValue {
        self.value
    }

    fn value_after(&self, id: MoveId) -> Result<PartValue> {
        self.game.apply(&self.game.nth(id)).value(self.need, self.session)
    }

    fn moves_to(&self, site: usize, wanted: Wanted<'_>) -> Result<MoveSet> {
        let (game, (play, value)) = (self.game, wanted.tame_value());
        if value == Nimber::ZERO {
            self.session.budget.spend(Zeckendorf::WORK)?;
            return Ok(game.winning_moves(site, play));
        }
        let table = game.table(play, self.session)?.ok_or_else(past_value_table)?;
        self.session.budget.spend(10 * game.count_at(site) as u64)?;
        let left = |index| game.apply(&game.nth(MoveId { site, index })).value_in(&table);
        Ok((0..game.count_at(site)).filter(|&index| left(index) == value).collect())
    }

    fn explain(&self, _: Numbering) -> Result<Explanation> {
        Ok(self.game.explain(self.need.play))
    }
}
