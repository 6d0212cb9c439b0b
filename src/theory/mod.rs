//! Combinatorial game theory that belongs to no one game.

mod budget;
mod nimber;
mod play;

pub(crate) use budget::{Budget, Pace};
pub(crate) use nimber::Nimber;
pub use play::{Outcome, Play};
