//! The two conventions and the three outcome classes.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Nimber;

/// Who wins when the moves run out. In `normal` play, who cannot move loses, so the last token
/// wins. In `misere` play, who makes the last move loses, so the last token loses.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Deserialize, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Play {
    /// Who cannot move loses.
    Normal,
    /// Who makes the last move loses.
    Misere,
}

impl Play {
    /// As a sentence names it.
    pub(crate) fn in_words(self) -> &'static str {
        match self {
            Self::Normal => "normal play",
            Self::Misere => "misère play",
        }
    }

    /// The Grundy value of a finished game.
    pub(crate) fn finished_value(self) -> Nimber {
        match self {
            Self::Normal => Nimber(0),
            Self::Misere => Nimber(1),
        }
    }

    /// The outcome of a position that best play ends after so many moves.
    pub(crate) fn outcome_after(self, moves: u32) -> Outcome {
        if moves.is_multiple_of(2) == (self == Self::Normal) { Outcome::P } else { Outcome::N }
    }
}

/// The outcome class: `N` if the player to move wins with best play, `P` if that player loses, and
/// `D` if the game is a draw, as only one with cycles can be.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Deserialize, Serialize, ToSchema)]
#[non_exhaustive]
pub enum Outcome {
    /// The next player, who is to move, wins.
    N,
    /// The previous player wins.
    P,
    /// With best play the game never ends.
    D,
}
