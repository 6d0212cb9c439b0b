//! Rules that solve misère play for any number of components: Conway's tame rule, and the misère
//! quotients of Plambeck and Siegel. See docs/internals/misere.md.

mod bounds;
mod builder;
mod classes;
mod closing;
mod diagram;
mod heap_game;
mod induction;
mod mex_rule;
mod monoid;
mod partial;
mod presentation;
mod rounds;
mod system;
#[cfg(test)]
mod tests;

pub(crate) use bounds::{MAX_HEAP, MAX_ORDER, QuotientHalt};
pub(crate) use builder::QuotientBuilder;
pub(crate) use classes::Goal;
pub(crate) use closing::Closing;
pub(crate) use heap_game::HeapGame;
pub(crate) use monoid::{Element, Monoid};
pub(crate) use presentation::Presentation;
pub(crate) use rounds::{QuotientRounds, QuotientView};
pub(crate) use system::{ComponentKey, System};
