//! Misère play of any game that has no rule of its own: by search, the tame rule or a quotient.
//! See docs/misere.md.

mod classes;
mod explain;
mod heaps;
mod ladder;
mod listed;
mod quotient;
mod search;
mod sequence;
mod solution;
mod summand;
mod tables;
mod tame;
mod tree_bound;

pub(super) use ladder::solve;
pub(crate) use search::SEARCH_HEAP;
pub(crate) use sequence::{MisereHeaps, MisereValues};
pub(crate) use summand::{HeapSite, HeapSites, Summand};
pub(super) use tables::heap_game;
pub(crate) use tables::{QUOTIENT_ORDER, QuotientKey, QuotientTable};
pub(crate) use tree_bound::TreeBound;
