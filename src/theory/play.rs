//! The two conventions and the two outcome classes.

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
    /// The Grundy value of a finished game.
    pub(crate) fn finished_value(self) -> Nimber {
        match self {
            Self::Normal => Nimber(0),
            Self::Misere => Nimber(1),
        }
    }
}

/// The outcome class: `N` if the player to move wins with best play, `P` if that player loses.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Deserialize, Serialize, ToSchema)]
pub enum Outcome {
    /// The next player, who is to move, wins.
    N,
    /// The previous player wins.
    P,
}
