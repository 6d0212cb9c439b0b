//! The position and its moves.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::engine::{Context, MoveId, MoveText, Moves, Rules, Session, TreeSize};
use crate::error::{Error, Result};
use crate::games::heaps::check_amount;

#[derive(Deserialize, Serialize, ToSchema)]
pub(crate) struct FibonacciSetup {
    /// The tokens in the heap.
    pub(super) heap: u64,
    /// The most that this move may take: by default, all but one.
    #[schema(nullable = false)]
    pub(super) max_take: Option<u64>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
#[serde(into = "FibonacciSetup")]
pub(crate) struct FibonacciNim {
    pub(super) heap: u64,
    /// At most `heap`.
    pub(super) max_take: u64,
}

impl From<FibonacciNim> for FibonacciSetup {
    fn from(FibonacciNim { heap, max_take }: FibonacciNim) -> Self {
        Self { heap, max_take: Some(max_take) }
    }
}

/// Take tokens from the one heap.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Deserialize, Serialize, ToSchema)]
pub(crate) struct TakeMove {
    /// How many tokens to take.
    #[schema(minimum = 1)]
    take: u64,
}

impl FibonacciNim {
    pub(super) fn after(self, take: u64) -> Self {
        let heap = self.heap - take;
        Self { heap, max_take: heap.min(2 * take) }
    }
}

impl Moves<TakeMove> for FibonacciNim {
    fn sites(&self) -> usize {
        1
    }

    fn count_at(&self, _: usize) -> u128 {
        self.max_take.into()
    }

    fn nth(&self, id: MoveId) -> TakeMove {
        TakeMove { take: id.index as u64 + 1 }
    }
}

impl Rules for FibonacciNim {
    type Move = TakeMove;

    fn moves(&self, _: &Context) -> Result<impl Moves<TakeMove>> {
        Ok(self)
    }

    fn check(&self, &TakeMove { take }: &TakeMove, _: &Session) -> Result<()> {
        check_amount("take", take, "the heap", self.heap)?;
        if take > self.max_take {
            let detail =
                format!("Cannot take {take}: this move may take at most {}.", self.max_take);
            return Err(Error::illegal(detail).at("take"));
        }
        Ok(())
    }

    fn apply(&self, chosen: &TakeMove) -> Self {
        self.after(chosen.take)
    }

    fn describe(&self, &TakeMove { take }: &TakeMove, text: &mut MoveText) {
        let Self { heap, max_take } = self.after(take);
        write!(text, "take {take}");
        write!(text.effect(), "leaving {heap}");
        if heap > 0 {
            write!(text, ", of which up to {max_take} may go next");
        }
    }

    fn weight(&self) -> u64 {
        2
    }

    fn tree_size(&self) -> TreeSize {
        let heap = if self.max_take == 0 { 0 } else { self.heap };
        TreeSize::new(heap.saturating_mul(heap) / 2 + 2, heap)
    }
}
