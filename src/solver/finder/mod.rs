//! Finding the positions in a range that pass a test: fair starts, puzzles and tables.

mod combinations;
mod draw;
mod filter;
mod kept;
mod lost;
mod reply;
mod request;
mod search;

use filter::Filter;
pub use reply::{FoundPosition, PositionList};
pub(crate) use request::{PositionSearch, PositionsRequest};
