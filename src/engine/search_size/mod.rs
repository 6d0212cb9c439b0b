//! How large a game tree is, judged without walking it.
//!
//! There are two measures, since they must err on opposite sides. A [`TreeSize`] is never too low:
//! a tree that it calls small is searched with no limit, in a memo that requests share. A
//! [`TreeBound`] is never too high: a search that it calls hopeless is not begun. For Nim heaps of
//! 3 and 3 they are 16 positions and 10.
//!
//! Between the two, only work can tell. A deep search first counts its positions, which is
//! `theory/search/count.rs`, and a search for the remoteness alone is tried for a short while.

mod bound;
mod estimate;

pub(crate) use bound::TreeBound;
pub(super) use bound::search_must_fail;
pub(crate) use estimate::TreeSize;
