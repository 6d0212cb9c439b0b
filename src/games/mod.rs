//! The games. Each has a wire format ([`game::Game`]), rules and an evaluator, and a line in
//! `list.rs`. docs/internals/adding-a-game.md shows a whole one.

mod circular_nim;
mod custom;
mod dispatch;
mod euclid;
#[cfg(test)]
mod example;
mod fibonacci_nim;
mod game;
mod graph;
mod grundys_game;
mod hackenbush;
mod heaps;
mod info;
mod list;
mod nim;
mod nodes;
mod northcott;
mod octal;
mod poker_nim;
mod position;
mod schemas;
mod staircase_nim;
mod subtraction;
mod sum;
mod tagged;
#[cfg(test)]
mod tests;
mod twenty_one;
mod value_table;
mod written;
mod wythoff;

pub(crate) use custom::{
    CustomHeap, FoundRule, FoundStrategy, MissingRule, Recipe, StrategySubject,
};
pub(crate) use info::GameInfo;
pub(crate) use list::{AnyGame, AnyMove, Listing, catalogue};
#[cfg(feature = "server")]
pub(crate) use nodes::EDGES;
pub(crate) use position::find_game;
pub use position::{Move, Position};
pub(crate) use schemas::{SetupField, SharedField};
pub(crate) use written::StrategyWording;
