//! Circular Nim: take a few adjacent tokens from a circle, or from a row that is left of one.

mod circle;
mod layout;
mod misere_rule;
mod moves;
mod rules;
mod solution;
mod strategy;
mod stretch;

pub(super) use layout::CircularNim;

use super::game::Game;
use super::heaps::check_positive;
use super::info::{GameInfo, Goals};
use crate::engine::SEARCH_HEAP;
use crate::error::Result;
use crate::limits::{HEAPS, Limit};
use crate::theory::Play;

const MAX_TAKE: Limit =
    Limit { name: "max_take", value: 32, description: "Adjacent tokens that one move may take" };

impl Game for CircularNim {
    type Setup = Self;

    const INFO: GameInfo = GameInfo {
        name: "circular_nim",
        title: "Circular Nim",
        rules: "Take 1 to `max_take` adjacent tokens from one circle or row. Tokens with a gap \
                between them are not adjacent.",
        default_play: Play::Misere,
        goals: Goals::LAST_TOKEN,
        sequence_fields: Some(&["max_take"]),
        limits: &[HEAPS, MAX_TAKE, solution::ROW_TOKENS, SEARCH_HEAP],
        example: r#"{"game":"circular_nim","circles":["oooooooo.ooo."]}"#,
        ..GameInfo::DEFAULT
    };

    fn from_setup(setup: Self) -> Result<Self> {
        let max_take = setup.max_take;
        check_positive(max_take).map_err(|error| error.at("max_take"))?;
        if max_take > MAX_TAKE.value {
            return Err(MAX_TAKE
                .exceeded(format!("A `max_take` of {max_take} is too large."))
                .at("max_take"));
        }
        Ok(setup)
    }

    fn check_size(&self, heaps: &Limit) -> Result<()> {
        if stretch::list(&self.circles, &self.rows).nth(heaps.value as usize).is_some() {
            return Err(heaps.exceeded(
                "The position has too many circles and rows, counting each unbroken run of a \
                 drawing as a row.",
            ));
        }
        Ok(())
    }

    fn heap_count(&self) -> usize {
        self.stretches().len()
    }
}
