//! Finding the positions in a range that pass a test: fair starts, puzzles and tables.

mod combinations;
mod draw;
mod filter;
mod kept;
mod lost;
mod names;
mod outcomes;
mod picture;
mod reply;
mod request;
mod search;
mod svg;

use filter::Filter;
pub use reply::{FoundPosition, PositionList};
pub(crate) use request::{PositionSearch, PositionsRequest};
