//! Halving: take one token from a heap, or split an even heap into equal halves.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::GameInfo;
use super::game::Game;
use crate::engine::{Component, Context, MoveText, Moves, Rules, Solvable};
use crate::error::Result;

#[derive(Debug, Clone, PartialEq, Eq, Hash, Deserialize, Serialize, ToSchema)]
pub(crate) struct Halving {
    /// The tokens in each heap.
    heaps: Vec<u64>,
}

/// Take one token from a heap, or halve it.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Deserialize, Serialize, ToSchema)]
pub(crate) struct HalvingMove {
    /// Which heap, counted from 0.
    heap: usize,
    /// Whether to split the heap in two. Otherwise one token is taken.
    halve: bool,
}

impl Game for Halving {
    type Setup = Self;

    const INFO: GameInfo = GameInfo {
        name: "halving",
        title: "Halving",
        rules: "Take one token from a heap, or split an even heap into equal halves.",
        example: r#"{"game":"halving","heaps":[6,3]}"#,
        ..GameInfo::DEFAULT
    };

    fn from_setup(setup: Self) -> Result<Self> {
        Ok(setup)
    }
}

impl Rules for Halving {
    type Move = HalvingMove;

    fn moves(&self, _: &Context) -> Result<impl Moves<HalvingMove>> {
        let mut moves = Vec::new();
        for (heap, &tokens) in self.heaps.iter().enumerate().filter(|&(_, &tokens)| tokens > 0) {
            moves.push(HalvingMove { heap, halve: false });
            moves.extend((tokens % 2 == 0).then_some(HalvingMove { heap, halve: true }));
        }
        Ok(moves)
    }

    fn apply(&self, &HalvingMove { heap, halve }: &HalvingMove) -> Self {
        let mut heaps = self.heaps.clone();
        heaps[heap] = if halve { heaps[heap] / 2 } else { heaps[heap] - 1 };
        heaps.extend(halve.then_some(heaps[heap]));
        Self { heaps }
    }

    fn describe(&self, &HalvingMove { heap, halve }: &HalvingMove, text: &mut MoveText) {
        let action = if halve { "halve" } else { "take 1 from" };
        write!(text, "{action} heap {}", text.number(heap));
    }

    fn weight(&self) -> u64 {
        self.heaps.len() as u64
    }

    /// This one is optional. With it, each heap is valued once, apart from the others.
    fn components(&self) -> Vec<Component> {
        self.heaps.iter().map(|&heap| Component::new(Self { heaps: vec![heap] })).collect()
    }
}

impl Solvable for Halving {}
