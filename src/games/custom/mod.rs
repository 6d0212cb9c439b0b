//! A game whose rules come with the position, in the language of [`crate::language`].

mod cycles;
mod decided;
mod moves;
mod proofs;
mod proved;
mod recipes;
mod rules;
mod searched;
mod setup;
mod solution;
mod source;
mod strategy;
mod tables;
mod wire;

pub(crate) use recipes::Recipe;
pub(super) use rules::Custom;
pub(crate) use strategy::{FoundRule, FoundStrategy, StrategySubject};
pub(crate) use wire::CustomHeap;

use super::game::Game;
use super::info::GameInfo;
use crate::budget::Budget;
use crate::engine::MOVE_COUNT_BITS;
use crate::error::Result;
use crate::language::{COMPILED_BYTES, HEAP_WORK, RULE_ITEMS, RULES_DEPTH, RULES_LENGTH};
use crate::limits::{HEAPS, LISTED_BYTES, POSITION_BYTES};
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
            COMPILED_BYTES,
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

    fn check_rules(&self, budget: &Budget) -> Result<()> {
        self.check_heaps(budget)
    }

    /// Constants count too, or a sum could hold any number of them.
    fn heap_count(&self) -> usize {
        self.counts() + self.rules.source().constant_items() / 2
    }
}
