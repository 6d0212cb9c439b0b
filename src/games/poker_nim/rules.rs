//! The position and its moves.

use serde::{Deserialize, Deserializer, Serialize};
use utoipa::ToSchema;

use crate::engine::{Context, MoveId, MoveText, Moves, Rules, Session, Side, TreeSize};
use crate::error::{Error, Result};
use crate::games::heaps::{HeapTakeMove, check_amount, item, replaced};
use crate::input::one_of_two_moves;

#[derive(Debug, Clone, PartialEq, Eq, Hash, Deserialize, Serialize, ToSchema)]
pub(crate) struct PokerNim {
    /// The beans in each heap.
    pub(super) heaps: Vec<u64>,
    /// The beans that left holds.
    #[serde(default)]
    #[schema(default = 0)]
    pub(super) left_cache: u64,
    /// The beans that right holds.
    #[serde(default)]
    #[schema(default = 0)]
    pub(super) right_cache: u64,
    /// Whose turn it is: `left` or `right`.
    #[serde(default)]
    #[schema(default = "left")]
    pub(super) to_move: Side,
}

/// Add beans from the mover's cache to a heap.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Deserialize, Serialize, ToSchema)]
pub(crate) struct HeapAddMove {
    /// Which heap, counted from 0.
    heap: usize,
    /// How many beans to add from the cache.
    #[schema(minimum = 1)]
    add: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, ToSchema)]
#[serde(untagged)]
pub(crate) enum PokerMove {
    Take(HeapTakeMove),
    Add(HeapAddMove),
}

impl<'de> Deserialize<'de> for PokerMove {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        one_of_two_moves(deserializer, &["take", "add"], (Self::Take, Self::Add))
    }
}

impl PokerNim {
    pub(super) fn cache(&self, side: Side) -> u64 {
        side.pick(self.left_cache, self.right_cache)
    }

    /// The heap that a move changes, its new size, and the mover's new cache.
    pub(super) fn effect(&self, chosen: PokerMove) -> (usize, u64, u64) {
        let cache = self.cache(self.to_move);
        match chosen {
            PokerMove::Take(HeapTakeMove { heap, take }) => {
                (heap, self.heaps[heap] - take, cache + take)
            }
            PokerMove::Add(HeapAddMove { heap, add }) => {
                (heap, self.heaps[heap] + add, cache - add)
            }
        }
    }
}

impl Moves<PokerMove> for PokerNim {
    fn sites(&self) -> usize {
        self.heaps.len()
    }

    fn count_at(&self, site: usize) -> u128 {
        match self.heaps[site] {
            0 => 0,
            heap => (heap + self.cache(self.to_move)).into(),
        }
    }

    fn nth(&self, MoveId { site: heap, index }: MoveId) -> PokerMove {
        match (index as u64).checked_sub(self.heaps[heap]) {
            None => PokerMove::Take(HeapTakeMove { heap, take: index as u64 + 1 }),
            Some(past_takes) => PokerMove::Add(HeapAddMove { heap, add: past_takes + 1 }),
        }
    }
}

impl Rules for PokerNim {
    type Move = PokerMove;

    fn moves(&self, _: &Context) -> Result<impl Moves<PokerMove>> {
        Ok(self)
    }

    fn check(&self, chosen: &PokerMove, session: &Session) -> Result<()> {
        match *chosen {
            PokerMove::Take(take) => take.check(&self.heaps, session.numbering),
            PokerMove::Add(HeapAddMove { heap, add }) => {
                if *item(&self.heaps, heap, "heap", session.numbering)? == 0 {
                    let heap = session.numbering.of(heap);
                    let detail =
                        format!("Cannot add to heap {heap}: an emptied heap is out of play.");
                    return Err(Error::illegal(detail).at("heap"));
                }
                let holder = self.to_move.pick("left's cache", "right's cache");
                check_amount("add", add, holder, self.cache(self.to_move))
            }
        }
    }

    fn apply(&self, chosen: &PokerMove) -> Self {
        let (heap, size, cache) = self.effect(*chosen);
        let (left_cache, right_cache) =
            self.to_move.pick((cache, self.right_cache), (self.left_cache, cache));
        let heaps = replaced(&self.heaps, heap, size);
        Self { heaps, left_cache, right_cache, to_move: self.to_move.other() }
    }

    fn describe(&self, chosen: &PokerMove, text: &mut MoveText) {
        match *chosen {
            PokerMove::Take(take) => take.describe(&self.heaps, text),
            PokerMove::Add(HeapAddMove { heap, add }) => {
                write!(text, "add {add} from the cache to heap {}", text.number(heap));
                write!(text.effect(), "making {}", self.heaps[heap] + add);
            }
        }
        text.reversible = Some(matches!(chosen, PokerMove::Add(_)));
    }

    fn irreversible_moves(&self, site: usize) -> Option<u128> {
        Some(self.heaps[site].into())
    }

    fn weight(&self) -> u64 {
        self.heaps.len() as u64 + 3
    }

    fn tree_size(&self) -> TreeSize {
        TreeSize::HUGE
    }

    fn to_move(&self) -> Option<Side> {
        Some(self.to_move)
    }
}
