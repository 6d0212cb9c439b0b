//! Poker Nim: Nim in which a player keeps the beans taken, and may put them back.

mod graph;
mod rules;
mod solution;

pub(super) use rules::PokerNim;

use super::game::Game;
use super::heaps::check_total;
use super::info::{GameInfo, Goals};
use crate::error::Result;
use crate::limits::HEAPS;

impl Game for PokerNim {
    type Setup = Self;

    const INFO: GameInfo = GameInfo {
        name: "poker_nim",
        title: "Poker Nim",
        rules: "Take beans from one heap into your cache, or add beans from your cache to a heap \
                that is not empty. The game is over when every heap is empty.",
        goals: Goals { normal: "last bean wins", misere: "last bean loses" },
        limits: &[HEAPS, graph::REMOTENESS_BEANS],
        example: r#"{"game":"poker_nim","heaps":[3,4,5],"left_cache":4,"right_cache":4}"#,
        ..GameInfo::DEFAULT
    };

    fn from_setup(setup: Self) -> Result<Self> {
        let beans = setup.heaps.iter().copied().chain([setup.left_cache, setup.right_cache]);
        check_total(beans, "The beans in the heaps and caches")?;
        Ok(setup)
    }
}
