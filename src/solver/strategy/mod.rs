//! A game's winning rule, and the verdict on the one that a user believes.

mod python;
mod reply;
mod request;
mod sentences;

pub use reply::{ClaimVerdict, DigitAutomaton, HeapCounts, NumberSystem, ProvedRule, Strategy};
pub(crate) use request::{StrategyQuestion, StrategyRequest};
