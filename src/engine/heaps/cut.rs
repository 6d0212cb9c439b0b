//! The moves that take tokens from one heap and may split what is left.

use std::ops::Range;

use smallvec::SmallVec;

use crate::budget::Budget;
use crate::engine::move_set::{MoveSet, Splits};
use crate::error::Result;
use crate::theory::{Nimber, Sequence};

/// Work to weigh up one cut, apart from any scan of its splits.
const CUT_WORK: u64 = 15;

/// A row of tokens, or a ring: an intact circle, in which a move takes from 1 token up to the game's
/// largest take and leaves one row.
#[derive(Debug, Clone, Copy)]
pub(crate) struct HeapSite {
    pub size: u64,
    /// A ring's value in normal play. A row's is in the table.
    pub ring_value: Option<u32>,
}

impl HeapSite {
    pub fn row(size: u64) -> Self {
        Self { size, ring_value: None }
    }

    pub fn is_ring(self) -> bool {
        self.ring_value.is_some()
    }
}

pub(crate) type HeapSites = SmallVec<[HeapSite; 6]>;

/// The cuts of one heap. None is empty.
pub(crate) type Cuts = SmallVec<[Cut; 4]>;

/// The moves that take the same number of tokens from a heap.
#[derive(Debug, Clone)]
pub(crate) struct Cut {
    pub take: u64,
    /// The sizes that the first part may have. With 0, all that is left stays together.
    pub firsts: Range<u64>,
}

impl Cut {
    pub fn len(&self) -> u128 {
        self.firsts.end.saturating_sub(self.firsts.start).into()
    }
}

/// The `take` and the first part of the move at `index` among `cuts`.
pub(crate) fn nth_cut(cuts: impl IntoIterator<Item = Cut>, mut index: u128) -> (u64, u64) {
    for cut in cuts {
        if index < cut.len() {
            return (cut.take, cut.firsts.start + index as u64);
        }
        index -= cut.len();
    }
    unreachable!("a move's index is below its site's count of moves")
}

/// The moves among `cuts` after which what is left of `heap` has `value`.
pub(super) fn cuts_to(
    sequence: &Sequence,
    heap: u64,
    cuts: Cuts,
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
        } else {
            let splits = Splits { sequence: sequence.clone(), total, firsts: cut.firsts, value };
            moves.add_splits(index, splits);
        }
        index += len;
    }
    Ok(moves)
}
