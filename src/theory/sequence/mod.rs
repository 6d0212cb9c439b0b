//! Grundy sequences of heap games: how they are computed, proved periodic, cached and searched.
//!
//! A `Growth` computes values and counts its work. At fixed lengths, the *stages*, it looks for a
//! period and can be frozen into a `Table`. `Sequences` shares tables between requests, and hands
//! each a `Sequence`: a view that shows no more than the request paid for. See docs/engine.md.

mod cache;
mod code;
mod growth;
mod ledger;
mod period;
mod rules;
mod splits;
mod splitting;
mod table;
mod taking;
#[cfg(test)]
mod tests;
mod vector;

pub(crate) use cache::Sequences;
pub(crate) use code::{CODE_DIGITS, OctalCode};
pub(crate) use growth::{Growth, TABLE_VALUE};
pub(crate) use ledger::Ledger;
pub(crate) use period::Period;
pub(crate) use rules::HeapRules;
pub(crate) use table::{Sequence, TABLE_LENGTH};

/// One stored value.
type Cell = u16;
