//! A game whose rules come with the position, in the language of [`crate::language`].
//!
//! This folder has the wire format and the parts. [`crate::typed`] has every way to solve the rules.

mod parts;
mod reading;
mod recipes;
mod rules;
mod setup;
mod shared;
mod solution;
mod strategy;
mod wire;

pub(crate) use recipes::Recipe;
pub(super) use rules::Custom;
pub(crate) use strategy::{FoundRule, FoundStrategy, MissingRule, StrategyBasis, StrategySubject};
pub(crate) use wire::CustomHeap;

use super::game::Game;
use super::info::GameInfo;
use crate::engine::{Context, MOVE_COUNT_BITS};
use crate::error::Result;
use crate::language::{HEAP_WORK, RULE_ITEMS, RULES_DEPTH, RULES_LENGTH};
use crate::limits::{HEAPS, LISTED_BYTES, Limit, POSITION_BYTES};
use crate::prover::PROOF_WORK;

impl Game for Custom {
    type Setup = setup::CustomSetup;

    const INFO: GameInfo = GameInfo {
        name: "custom",
        title: "Rules of your own",
        rules: "Replace one heap with what one of the `rules` gives for it.",
        sequence_fields: Some(&[
            "state",
            "rules",
            "constants",
            "shared",
            "valid",
            "coins",
            "passes",
            "recipe",
        ]),
        limits: &[
            HEAPS,
            RULES_LENGTH,
            RULES_DEPTH,
            wire::CONSTANT_ITEMS,
            RULE_ITEMS,
            HEAP_WORK,
            POSITION_BYTES,
            LISTED_BYTES,
            PROOF_WORK,
            MOVE_COUNT_BITS,
        ],
        example: r#"{"game":"custom","rules":"n - k*k for k in range(1, isqrt(n) + 1)","heaps":[100,37]}"#,
        ..GameInfo::DEFAULT
    };

    fn from_setup(setup: Self::Setup) -> Result<Self> {
        setup.into_position()
    }

    fn check_size(&self, heaps: &Limit) -> Result<()> {
        if self.counts() as u64 > heaps.value {
            return Err(heaps.exceeded("The heaps have too many counts between them.").at("heaps"));
        }
        Ok(())
    }

    fn check_rules(&self, context: &Context) -> Result<()> {
        self.checked_game(context).map(drop)
    }

    /// Constants count too, or a sum could hold any number of them.
    fn heap_count(&self) -> usize {
        self.counts() + self.rules.constant_items() / 2
    }
}
