//! Nim: take any number of tokens from one heap.

mod rules;
mod solution;

pub(super) use rules::Nim;
pub(super) use solution::NimSolution;

use super::game::Game;
use super::info::{GameInfo, Goals};
use crate::error::Result;
use crate::limits::HEAPS;
use crate::theory::Play;

impl Game for Nim {
    type Setup = Self;

    const INFO: GameInfo = GameInfo {
        name: "nim",
        title: "Nim",
        rules: "Take any number of tokens from one heap.",
        default_play: Play::Misere,
        goals: Goals::LAST_TOKEN,
        sequence_fields: Some(&[]),
        limits: &[HEAPS],
        example: r#"{"game":"nim","heaps":[5,4,3,4]}"#,
        ..GameInfo::DEFAULT
    };

    fn from_setup(setup: Self) -> Result<Self> {
        Ok(setup)
    }

    fn heap_count(&self) -> usize {
        self.heaps.len()
    }
}
