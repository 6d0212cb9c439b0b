//! The position and its moves.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::budget::Budget;
use crate::engine::{Component, MoveId, MoveText, Moves, Rules, Session, TreeSize};
use crate::error::Result;
use crate::games::heaps::HeapTakeMove;

#[derive(Debug, Clone, PartialEq, Eq, Hash, Deserialize, Serialize, ToSchema)]
pub(crate) struct Nim {
    /// The tokens in each heap.
    pub(super) heaps: Vec<u64>,
}

impl Moves<HeapTakeMove> for Nim {
    fn sites(&self) -> usize {
        self.heaps.len()
    }

    fn count_at(&self, site: usize) -> u128 {
        self.heaps[site].into()
    }

    fn nth(&self, id: MoveId) -> HeapTakeMove {
        HeapTakeMove { heap: id.site, take: id.index as u64 + 1 }
    }
}

impl Rules for Nim {
    type Move = HeapTakeMove;

    fn moves(&self, _: &Budget) -> Result<impl Moves<HeapTakeMove>> {
        Ok(self)
    }

    fn check(&self, chosen: &HeapTakeMove, session: &Session) -> Result<()> {
        chosen.check(&self.heaps, session.numbering)
    }

    fn apply(&self, chosen: &HeapTakeMove) -> Self {
        Self { heaps: chosen.apply(&self.heaps) }
    }

    fn describe(&self, chosen: &HeapTakeMove, text: &mut MoveText) {
        chosen.describe(&self.heaps, text);
    }

    fn weight(&self) -> u64 {
        self.heaps.len() as u64
    }

    fn tree_size(&self) -> TreeSize {
        TreeSize::of_sum(self.heaps.iter().map(|&heap| TreeSize::of_heap(heap, heap)))
    }

    fn components(&self) -> Vec<Component> {
        let live = self.heaps.iter().filter(|&&heap| heap > 0);
        live.map(|&heap| Component::new(Self { heaps: vec![heap] })).collect()
    }
}
