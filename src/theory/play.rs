//! The two conventions and the two outcome classes.

use serde::Serialize;

use super::Nimber;

/// Who wins when the moves run out.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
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
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
pub enum Outcome {
    /// The next player, who is to move, wins.
    N,
    /// The previous player wins.
    P,
}
