//! Nim: take any number of tokens from one heap.

mod rules;
mod solution;

pub(super) use rules::Nim;

use super::game::Game;
use super::heaps::check_positive;
use super::info::{GameInfo, Goals};
use crate::error::{Error, Result};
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
        sequence_fields: Some(&["min_take", "max_take"]),
        limits: &[HEAPS],
        example: r#"{"game":"nim","heaps":[5,4,3,4]}"#,
        ..GameInfo::DEFAULT
    };

    fn from_setup(setup: Self) -> Result<Self> {
        let takes = setup.takes();
        check_positive(takes.min).map_err(|error| error.at("min_take"))?;
        check_positive(takes.max).map_err(|error| error.at("max_take"))?;
        if takes.min > takes.max {
            let detail = "`max_take` is below `min_take`, so there would be no move. Raise it.";
            return Err(Error::invalid(detail).at("max_take"));
        }
        Ok(setup)
    }

    fn heap_count(&self) -> usize {
        self.heaps.len()
    }
}
