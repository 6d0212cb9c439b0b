//! Northcott's game: each row has a blue and a red checker that slide but cannot jump.

mod graph;
mod rules;
mod setup;
mod solution;

pub(super) use rules::Northcott;
use setup::NorthcottSetup;

use super::game::Game;
use super::info::{GameInfo, Goals};
use crate::error::Result;
use crate::limits::HEAPS;

impl Game for Northcott {
    type Setup = NorthcottSetup;

    const INFO: GameInfo = GameInfo {
        name: "northcott",
        aliases: &["northcotts_game", "northcott_game", "northcotts"],
        title: "Northcott's game",
        rules: "Slide one of your checkers any distance either way along its row, without \
                jumping. One player has the blue checkers, and the other the red.",
        players: ["Blue", "Red"],
        goals: Goals { normal: "who cannot move loses", misere: "who cannot move wins" },
        limits: &[HEAPS, graph::REMOTENESS_SQUARES],
        example: r#"{"game":"northcott","rows":[{"blue":0,"red":4},{"blue":2,"red":7},{"blue":1,"red":3},{"blue":1,"red":7}]}"#,
        ..GameInfo::DEFAULT
    };

    fn from_setup(setup: NorthcottSetup) -> Result<Self> {
        setup.into_position()
    }
}
