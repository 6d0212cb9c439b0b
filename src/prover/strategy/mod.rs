//! From a proof to what a person can use: a formula, and the verdict on a claim.
//!
//! A formula is guessed from a table of small heaps, written in the rule language and translated
//! back into an automaton. It is given only if that equals the proved one, so the guessing need not
//! be right. A claim is translated in the same way, and where the two automata differ, the least
//! heap of the difference is its counterexample.

mod claim;
mod comparisons;
mod formula;
mod found;
mod periodic;
mod phrase;
mod regions;
mod rule;
mod table;
mod terms;
mod theorem;
mod trial;

pub(crate) use claim::{Claim, JudgedClaim, Verdict};
pub(crate) use found::{FoundRule, FoundValues};
pub(crate) use rule::WinningRule;
pub(crate) use table::TransitionTable;
pub(crate) use theorem::PeriodicValues;
