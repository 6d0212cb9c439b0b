//! The moves that take tokens from one heap and may split what is left.

use std::ops::Range;

use crate::budget::Budget;
use crate::error::Result;
use crate::theory::{MoveSet, Nimber, Sequence, Splits};

/// Work to weigh up one cut, apart from any scan of its splits.
const CUT_WORK: u64 = 15;

/// The moves that take the same number of tokens from a heap.
#[derive(Debug, Clone)]
pub(crate) struct Cut {
    pub take: u64,
    /// The sizes that the first piece may have. With 0, all that is left stays together.
    pub firsts: Range<u64>,
}

impl Cut {
    pub fn len(&self) -> u128 {
        self.firsts.end.saturating_sub(self.firsts.start).into()
    }
}

/// The `take` and the first piece of the move at `index` among `cuts`.
pub(crate) fn nth_cut(cuts: impl Iterator<Item = Cut>, mut index: u128) -> (u64, u64) {
    for cut in cuts {
        if index < cut.len() {
            return (cut.take, cut.firsts.start + index as u64);
        }
        index -= cut.len();
    }
    unreachable!("a move's index is below its site's count of moves")
}

/// The moves among `cuts` after which what is left of `heap` has `value`.
pub(crate) fn cuts_to(
    sequence: &Sequence,
    heap: u64,
    cuts: impl Iterator<Item = Cut>,
    value: Nimber,
    budget: &Budget,
) -> Result<MoveSet> {
    let mut moves = MoveSet::default();
    let mut index = 0;
    for cut in cuts {
        budget.spend(CUT_WORK)?;
        let total = heap - cut.take;
        let len = cut.len();
        if cut.firsts == (0..1) {
            if sequence.value(total) == value {
                moves.add_span(index..index + 1);
            }
        } else if len > 0 {
            let splits = Splits { sequence: sequence.clone(), total, firsts: cut.firsts, value };
            moves.add_splits(index, splits);
        }
        index += len;
    }
    Ok(moves)
}
