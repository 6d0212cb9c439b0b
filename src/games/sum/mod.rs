//! Sums: several games side by side, with a move in exactly one. A sum is generic in its parts, so
//! that it need not know the list of games that it is on.

mod rules;

pub(super) use rules::{PartMove, Sum, SumSetup};

use super::GameInfo;
use super::value_table::VALUED_HEAP;
use crate::engine::{MOVE_COUNT_BITS, SEARCH_HEAP};
use crate::limits::{HEAPS, HELD_VALUES, Limit};

pub(super) const PARTS: Limit = Limit {
    name: "parts",
    value: 10_000,
    description: "Parts of a sum, with those of the sums inside it",
};
pub(super) const SUM_DEPTH: Limit =
    Limit { name: "sum_depth", value: 10, description: "Sums nested one inside another" };

pub(super) const INFO: GameInfo = GameInfo {
    name: "sum",
    title: "Sum of games",
    rules: "Move in exactly one of the parts. The sum's `play` holds for all of them. Poker Nim \
            and Northcott's game cannot be parts.",
    limits: &[PARTS, SUM_DEPTH, HEAPS, HELD_VALUES, SEARCH_HEAP, VALUED_HEAP, MOVE_COUNT_BITS],
    example: r#"{"game":"sum","parts":[{"game":"nim","heaps":[3]},{"game":"kayles","heaps":[5]},{"game":"wythoff","heaps":[2,3]}]}"#,
    ..GameInfo::DEFAULT
};
