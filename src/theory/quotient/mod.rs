//! Rules that solve misère play for any number of components: Conway's tame rule, and the misère
//! quotients of Plambeck and Siegel. See docs/misere.md.

mod algebra;
mod bounds;
mod builder;
mod closing;
mod diagram;
mod heap_game;
mod induction;
mod mex_rule;
mod monoid;
mod partial;
mod presentation;
mod rule;
mod system;
mod table;
#[cfg(test)]
mod tests;

pub(crate) use algebra::Algebra;
pub(crate) use bounds::{MAX_HEAP, MAX_ORDER, RuleHalt};
pub(crate) use builder::RuleBuilder;
pub(crate) use closing::Closing;
pub(crate) use heap_game::HeapGame;
pub(crate) use monoid::{Element, Monoid};
pub(crate) use presentation::Presentation;
pub(crate) use rule::{Goal, ProvedRule};
pub(crate) use system::{ComponentKey, System};
pub(crate) use table::{Reach, RuleTable};
