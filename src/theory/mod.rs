//! Combinatorial game theory. It knows families of games, such as the octal games, and the theorems
//! about Nim that every game leans on. It knows no request and no position's fields.
//!
//! A position's *Grundy value* is the least number that no move leads to, and the player to move
//! loses exactly when it is 0. If 1 or 2 tokens may be taken, heaps of 0, 1, 2, 3 and 4 have the
//! values 0, 1, 2, 0 and 1. Side by side, heaps of 2 and 4 have the value 2 xor 1, which is 3.

mod adjacency;
mod algebra;
mod graph_values;
mod nim;
mod nimber;
mod play;
pub(crate) mod quotient;
mod retrograde;
pub(crate) mod search;
pub(crate) mod sequence;
mod tame;
mod value;
mod zeckendorf;

pub(crate) use adjacency::Adjacency;
pub(crate) use algebra::{Algebra, Wanted};
pub(crate) use graph_values::GraphValues;
pub(crate) use nim::NimRemoteness;
pub(crate) use nimber::{Nimber, mex};
pub use play::{Outcome, Play};
pub(crate) use retrograde::{Retrograde, remoteness_of_each};
pub(crate) use sequence::{
    CODE_DIGITS, HeapRules, OctalCode, Period, Sequence, SequenceBuilder, SequenceTable,
    TABLE_LENGTH, TABLE_VALUE,
};
pub(crate) use tame::TameValue;
pub(crate) use value::{Evaluation, PartValue};
pub(crate) use zeckendorf::{FIBONACCI, Zeckendorf};
