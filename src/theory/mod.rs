//! Combinatorial game theory that belongs to no one game.

mod move_set;
mod nim_sum;
mod nimber;
mod play;
pub(crate) mod quotient;
mod retrograde;
pub(crate) mod search;
pub(crate) mod sequence;
mod zeckendorf;

pub(crate) use move_set::{Indices, MoveSet, Splits};
pub(crate) use nim_sum::NimSum;
pub(crate) use nimber::{Nimber, mex};
pub use play::{Outcome, Play};
pub(crate) use retrograde::Retrograde;
pub(crate) use sequence::{
    CODE_DIGITS, HeapRules, OctalCode, Period, Sequence, SequenceBuilder, SequenceTable,
    TABLE_LENGTH, TABLE_VALUE,
};
pub(crate) use zeckendorf::Zeckendorf;
