//! Combinatorial game theory that belongs to no one game.

mod budget;
mod nimber;
mod play;
mod sequence;

pub(crate) use budget::{Budget, Pace};
pub(crate) use nimber::Nimber;
pub use play::{Outcome, Play};
pub(crate) use sequence::{
    CODE_DIGITS, Growth, HeapRules, Ledger, OctalCode, Period, Sequence, Sequences, TABLE_LENGTH,
    TABLE_VALUE,
};
