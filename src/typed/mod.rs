//! Every way to solve a game whose rules were typed in the language of [`crate::language`].
//!
//! A request's [`RuleSets`] compile a text into a [`TypedGame`]. That gives the [`PositionMoves`] of
//! some heaps, and their [`Valuation`]. Solves, sequences, tables and strategies all get the
//! valuation from `methods.rs`, which lists the methods in the order in which they are tried.
//!
//! | File | Job |
//! |---|---|
//! | `methods.rs` | The list, and the loop over it |
//! | `attempts.rs` | One function for each method: when it applies, and how it starts |
//! | `tried.rs` | What the methods have reported, and the refusal if none has an answer |
//! | `searches.rs`, `proofs.rs`, `sieves.rs`, `cycles.rs` | The tables in the store behind the methods |
//! | `growing.rs` | The search outward, for heaps that can grow |
//! | `search/` | The searches themselves |
//!
//! Under `n - 1; n - 3`, a heap of 100 is searched in a moment. A heap of 1,000,000 is searched until
//! the first pause, where a short proof finds the period. A heap of 10^18 goes straight to the proof.

mod attempts;
mod cycles;
mod game;
mod gave_up;
mod growing;
mod methods;
mod moves;
mod proofs;
mod request;
mod search;
mod searches;
mod sieves;
mod tried;
mod valuation;

pub(crate) use cycles::KnownGraph;
pub(crate) use game::{RuleSets, TypedGame};
pub(crate) use gave_up::NoProof;
pub(crate) use moves::{HeapMoves, PositionMoves};
#[cfg(test)]
pub(crate) use search::SampleSearch;
pub(crate) use valuation::Valuation;
