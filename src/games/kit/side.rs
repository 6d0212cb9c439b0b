//! The two players of a game in which they have different moves.

use serde::Serialize;

use super::{Field, Kind};
use crate::error::Result;
use crate::input::{Object, choose};

/// One of the two players of Poker Nim or Northcott's game.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
#[serde(rename_all = "lowercase")]
pub enum Side {
    /// Owns the left cache, or the blue checkers.
    Left,
    /// Owns the right cache, or the red checkers.
    Right,
}

impl Side {
    pub(crate) const fn field(names: &'static [&'static str], description: &'static str) -> Field {
        Field::optional("to_move", Kind::Choice(names), description).or("\"left\"")
    }

    /// Reads `to_move`. `names` alternate between names for left and names for right.
    pub(crate) fn read(fields: &Object<'_>, names: &'static [&'static str]) -> Result<Self> {
        let choices = names.iter().copied().zip([Self::Left, Self::Right].into_iter().cycle());
        let side = fields.optional("to_move", |value| choose(&value.text()?, "player", choices))?;
        Ok(side.unwrap_or(Self::Left))
    }

    pub(crate) fn other(self) -> Self {
        self.pick(Self::Right, Self::Left)
    }

    pub(crate) fn pick<T>(self, left: T, right: T) -> T {
        match self {
            Self::Left => left,
            Self::Right => right,
        }
    }
}
