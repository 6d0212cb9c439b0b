//! The position and its moves.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::engine::{Component, Context, MoveId, MoveText, Moves, Rules, Session, TreeSize};
use crate::error::{Error, Result};
use crate::games::heaps::HeapTakeMove;
use crate::input::MAX_COUNT;

#[derive(Debug, Clone, PartialEq, Eq, Hash, Deserialize, Serialize, ToSchema)]
pub(crate) struct Nim {
    /// The tokens in each heap.
    pub(super) heaps: Vec<u64>,
    /// The fewest tokens that a move may take. A smaller heap has no move. Without it, 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false, minimum = 1)]
    pub(super) min_take: Option<u64>,
    /// The most tokens that a move may take. Without it, any number.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false, minimum = 1)]
    pub(super) max_take: Option<u64>,
}

/// The amounts that a move may take, ends included.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct TakeRange {
    pub min: u64,
    pub max: u64,
}

impl Nim {
    pub fn taking_up_to(max_take: u64) -> Self {
        Self { heaps: Vec::new(), min_take: None, max_take: Some(max_take) }
    }

    /// In the language of custom rules.
    pub fn written_rules(&self) -> String {
        match self.takes() {
            TakeRange { min, max: MAX_COUNT } => format!("n - k for k in range({min}, n + 1)"),
            TakeRange { min, max } => format!("n - k for k in range({min}, min(n, {max}) + 1)"),
        }
    }

    pub(super) fn takes(&self) -> TakeRange {
        TakeRange { min: self.min_take.unwrap_or(1), max: self.max_take.unwrap_or(MAX_COUNT) }
    }

    /// Whether a move may take any number from each of these heaps.
    pub(super) fn is_plain(&self) -> bool {
        let is_within = |max| self.heaps.iter().all(|&heap| heap <= max);
        self.takes().min == 1 && self.max_take.is_none_or(is_within)
    }

    pub(super) fn of_heaps(&self, heaps: Vec<u64>) -> Self {
        Self { heaps, ..*self }
    }

    pub(super) fn moves_on(&self, heap: u64) -> u64 {
        let TakeRange { min, max } = self.takes();
        (heap.min(max) + 1).saturating_sub(min)
    }
}

impl Moves<HeapTakeMove> for Nim {
    fn sites(&self) -> usize {
        self.heaps.len()
    }

    fn count_at(&self, site: usize) -> u128 {
        self.moves_on(self.heaps[site]).into()
    }

    fn nth(&self, id: MoveId) -> HeapTakeMove {
        HeapTakeMove { heap: id.site, take: self.takes().min + id.index as u64 }
    }
}

impl Rules for Nim {
    type Move = HeapTakeMove;

    fn moves(&self, _: &Context) -> Result<impl Moves<HeapTakeMove>> {
        Ok(self)
    }

    fn check(&self, chosen: &HeapTakeMove, session: &Session) -> Result<()> {
        chosen.check(&self.heaps, session.numbering)?;
        let bound = match self.takes() {
            TakeRange { min, .. } if chosen.take < min => format!("at least {min}"),
            TakeRange { max, .. } if chosen.take > max => format!("at most {max}"),
            _ => return Ok(()),
        };
        Err(Error::illegal(format!("Cannot take {}: a move takes {bound}.", chosen.take))
            .at("take"))
    }

    fn apply(&self, chosen: &HeapTakeMove) -> Self {
        self.of_heaps(chosen.apply(&self.heaps))
    }

    fn describe(&self, chosen: &HeapTakeMove, text: &mut MoveText) {
        chosen.describe(&self.heaps, text);
    }

    fn weight(&self) -> u64 {
        self.heaps.len() as u64
    }

    fn tree_size(&self) -> TreeSize {
        TreeSize::of_sum(
            self.heaps.iter().map(|&heap| TreeSize::of_heap(heap, self.moves_on(heap))),
        )
    }

    fn components(&self) -> Vec<Component> {
        let live = self.heaps.iter().filter(|&&heap| self.moves_on(heap) > 0);
        live.map(|&heap| Component::new(self.of_heaps(vec![heap]))).collect()
    }
}
