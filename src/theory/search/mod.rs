//! Exact search of a game tree.
//!
//! A position is a multiset of independent components. Each distinct component gets a number and
//! has its options listed once. Normal play then values each component once. Misère values and
//! remoteness do not add, so they are searched for over whole multisets of those numbers.
//!
//! A Kayles row of 3 can become {2}, {1, 1} or {1}. There are three components, the rows of 1, 2
//! and 3, and five positions: {3}, {2}, {1, 1}, {1} and {}.

mod backward;
mod components;
mod cost;
mod count;
mod graph;
mod memo;
mod multiset;
mod post_order;
mod solved;
mod tree;

pub(crate) use backward::BackwardSearch;
pub(crate) use components::{Searchable, Visit};
pub(crate) use cost::{Halt, fits};
pub(crate) use solved::Solved;
pub(crate) use tree::Search;
