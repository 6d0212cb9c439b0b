//! Grundy sequences of heap games: how they are computed, proved periodic and searched.
//!
//! A `SequenceBuilder` computes values and counts its work. At fixed lengths, the *stages*, it looks
//! for a period and is copied into a `SequenceTable`, which requests share. Each gets a `Sequence`:
//! a view that shows no more than the request paid for. See docs/internals/engine.md.

mod builder;
mod code;
mod period;
mod rules;
mod splits;
mod splitting;
mod table;
mod taking;
#[cfg(test)]
pub(crate) mod tests;
mod vector;

pub(crate) use builder::{SequenceBuilder, TABLE_VALUE};
pub(crate) use code::{CODE_DIGITS, OctalCode};
pub(crate) use period::Period;
pub(super) use period::Theorem;
pub(crate) use rules::HeapRules;
pub(crate) use table::{Sequence, SequenceTable, TABLE_LENGTH};

type StoredValue = u16;
