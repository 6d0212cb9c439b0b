//! The two players of a game in which they have different moves.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// One of the two players of Poker Nim or Northcott's game.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Deserialize, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    /// Owns the left cache, or the blue checkers.
    #[default]
    Left,
    /// Owns the right cache, or the red checkers.
    Right,
}

impl Side {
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
