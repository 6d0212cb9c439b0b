//! Solving custom rules at any size, by finding their pattern and proving it.
//!
//! Many games have a pattern that a finite automaton can read off the digits of a heap: a period,
//! a nim-sum, "one less than a power of two". Statements about such patterns, with "for all" and
//! "there exists" in them, can be decided by operations on automata (Büchi and Bruyère).
//!
//! | Step | Where |
//! |---|---|
//! | Turn the rules into automata that accept exactly the moves | `translate` |
//! | Show that every game ends | `ending` |
//! | Solve the small heaps | `sieve` for outcomes, and the caller's [`SmallHeaps`] for values |
//! | Guess an automaton from them | `guess` |
//! | Check that it obeys the definition of a value, or of a lost heap, on every heap | `verify` |
//! | Compare the result with the evaluator on some small heaps | `confirm` |
//!
//! `search` and `lost_search` repeat the middle steps on ever larger heaps. A wrong guess fails its
//! check, so only a wrong translation could give a wrong answer.
//!
//! # Use
//!
//! [`MoveRelation::new`] translates rules for one [`HeapShape`], and gives the [`IndexedMoves`] of
//! any heap. [`prove`] takes that and a [`ProofGoal`], and gives a [`PatternProof`], which has the
//! value of any heap and the moves that leave a wanted value. [`HeapScale::plays_long`] tells a
//! caller that a search would be wasted. An [`OutcomeTable`] counts and lists the lost heaps, from a
//! proof or from the sieve alone.
//!
//! All work for as long as their budget lasts, and the same input always costs the same. A failure
//! is an error whose text is one sentence for users: `unsupported` if the method cannot apply, and
//! `limit_exceeded` if it found no pattern.
//!
//! [`WinningRule`] puts a proof into a formula, and a [`Claim`] is judged by it.

mod automaton;
mod confirm;
mod ending;
mod guess;
mod length;
mod lost_search;
mod moves;
mod outcome_table;
mod pattern;
mod proof;
mod sampler;
mod scope;
mod search;
mod sieve;
mod strategy;
#[cfg(test)]
mod tests;
mod tracks;
mod translate;
mod values;
mod verify;

pub(crate) use automaton::{Numeration, PROOF_WORK};
pub(crate) use length::HeapScale;
pub(crate) use moves::{IndexedMoves, MoveRelation};
pub(crate) use outcome_table::OutcomeTable;
pub(crate) use proof::{PatternProof, ProofGoal};
pub(crate) use sampler::SmallHeaps;
pub(crate) use scope::ProofScope;
pub(crate) use search::prove;
pub(crate) use strategy::{
    Claim, FoundRule, FoundValues, JudgedClaim, PeriodicValues, TransitionTable, Verdict,
    WinningRule,
};
pub(crate) use tracks::{HeapShape, MAX_COUNTS};
pub(crate) use values::ValueCode;
