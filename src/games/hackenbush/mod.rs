//! Green Hackenbush: cut one edge, and what no longer reaches the ground falls.

mod blocks;
mod picture;
mod rules;
mod setup;
mod solution;

pub(super) use rules::Hackenbush;

use super::game::Game;
use super::info::GameInfo;
use super::nodes::{EDGES, NODE_NAME};
use crate::error::Result;
use crate::limits::HEAPS;

impl Game for Hackenbush {
    type Setup = setup::HackenbushSetup;

    const INFO: GameInfo = GameInfo {
        name: "hackenbush",
        aliases: &["green_hackenbush"],
        title: "Green Hackenbush",
        rules: "Cut one edge. Every edge that then no longer reaches the ground falls away.",
        limits: &[HEAPS, EDGES, NODE_NAME],
        example: r#"{"game":"hackenbush","edges":[[1,2],[2,3],[2,4]],"ground":[1]}"#,
        ..GameInfo::DEFAULT
    };

    fn from_setup(setup: Self::Setup) -> Result<Self> {
        setup.into_position()
    }

    fn heap_count(&self) -> usize {
        self.edges.len().max(self.names.ground.len())
    }
}
