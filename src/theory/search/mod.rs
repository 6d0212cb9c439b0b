//! Exact search of a game tree.
//!
//! A position is a multiset of independent components. Each distinct component gets a number and
//! has its options listed once. Normal play then values each component once. Misère values and
//! remoteness do not add, so they are searched for over whole multisets of those numbers.

mod components;
mod cost;
mod count;
mod graph;
mod memo;
mod multiset;
mod normal;
mod solved;
mod tree;

pub(crate) use components::{Searchable, Visit};
pub(crate) use cost::fits;
pub(crate) use graph::GraphIndices;
pub(crate) use solved::Solved;
pub(crate) use tree::Search;
