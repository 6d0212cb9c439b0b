//! Exact outcomes, Grundy values and winning moves for Nim-like games.

mod error;
mod limits;
mod theory;

pub use error::{Error, ErrorCode};
pub use limits::Limits;
pub use theory::{Outcome, Play};
