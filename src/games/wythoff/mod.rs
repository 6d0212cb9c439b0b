//! Wythoff's game: take from one of two heaps, or equally from both.

mod rules;
mod solution;

pub(super) use rules::Wythoff;

use super::game::Game;
use super::info::{GameInfo, Goals};
use super::value_table::VALUED_HEAP;
use crate::error::Result;

impl Game for Wythoff {
    type Setup = Self;

    const INFO: GameInfo = GameInfo {
        name: "wythoff",
        aliases: &["wythoffs_game", "wythoff_game"],
        title: "Wythoff's game",
        rules: "Take any number of tokens from one of the two heaps, or the same number from both.",
        goals: Goals::LAST_TOKEN,
        limits: &[VALUED_HEAP],
        example: r#"{"game":"wythoff","heaps":[9,12]}"#,
        ..GameInfo::DEFAULT
    };

    fn from_setup(setup: Self) -> Result<Self> {
        Ok(setup)
    }
}
