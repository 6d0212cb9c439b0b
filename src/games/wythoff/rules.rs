//! The position and its moves.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::engine::{Component, Context, MoveId, MoveText, Moves, Rules, Session, TreeSize};
use crate::error::{Error, Result};
use crate::games::heaps::check_amount;

/// The sites: which heaps a move takes from.
const DIRECTIONS: [[u64; 2]; 3] = [[1, 0], [0, 1], [1, 1]];

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Deserialize, Serialize, ToSchema)]
pub(crate) struct Wythoff {
    /// The tokens in the two heaps.
    #[schema(min_items = 2, max_items = 2)]
    pub(super) heaps: [u64; 2],
}

/// Take from one of two heaps, or equally from both.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Deserialize, Serialize, ToSchema)]
pub(crate) struct PairTakeMove {
    /// How many tokens to take from each heap.
    #[schema(min_items = 2, max_items = 2)]
    take: [u64; 2],
}

impl Moves<PairTakeMove> for Wythoff {
    fn sites(&self) -> usize {
        DIRECTIONS.len()
    }

    fn count_at(&self, site: usize) -> u128 {
        let [a, b] = self.heaps;
        [a, b, a.min(b)][site].into()
    }

    fn nth(&self, id: MoveId) -> PairTakeMove {
        PairTakeMove { take: DIRECTIONS[id.site].map(|share| share * (id.index as u64 + 1)) }
    }
}

impl Rules for Wythoff {
    type Move = PairTakeMove;

    fn moves(&self, _: &Context) -> Result<impl Moves<PairTakeMove>> {
        Ok(self)
    }

    fn check(&self, &PairTakeMove { take }: &PairTakeMove, session: &Session) -> Result<()> {
        let cause = match take {
            [0, 0] => "a move must take at least 1",
            [a, b] if a != b && a.min(b) > 0 => "a move that takes from both heaps takes equally",
            _ => {
                return (0..2).filter(|&heap| take[heap] > 0).try_for_each(|heap| {
                    let holder = format!("heap {}", session.numbering.of(heap));
                    check_amount("take", take[heap], holder, self.heaps[heap])
                });
            }
        };
        Err(Error::illegal(format!("Cannot take {} and {}: {cause}.", take[0], take[1])).at("take"))
    }

    fn apply(&self, chosen: &PairTakeMove) -> Self {
        Self { heaps: [0, 1].map(|heap| self.heaps[heap] - chosen.take[heap]) }
    }

    fn describe(&self, chosen: &PairTakeMove, text: &mut MoveText) {
        match chosen.take {
            [take, 0] => write!(text, "take {take} from heap {}", text.number(0)),
            [0, take] => write!(text, "take {take} from heap {}", text.number(1)),
            [take, _] => write!(text, "take {take} from both heaps"),
        }
        let [a, b] = self.apply(chosen).heaps;
        write!(text.effect(), "leaving {a} and {b}");
    }

    fn weight(&self) -> u64 {
        2
    }

    fn tree_size(&self) -> TreeSize {
        TreeSize::of_sum(self.heaps.into_iter().map(|heap| TreeSize::of_heap(heap, heap)))
    }

    fn components(&self) -> Vec<Component> {
        let [a, b] = self.heaps;
        vec![Component::new(Self { heaps: [a.min(b), a.max(b)] })]
    }
}
