//! From rules to automata, by running the rules on a heap whose counts are unknown.
//!
//! A number is then a sum of multiples of tracks. A comparison forks the run in two, and each
//! *path* carries the set of the heaps that take it. A loop of the rule itself does not repeat: its
//! variable is one more track, which may hold any of the loop's numbers. So
//! `n - k for k in range(1, 4) if k < n` has one path that gives a move, with the set
//! {(n, k) : 1 <= k < 4 and k < n}. Adding y = n - k and dropping k leaves the pairs (n, y).
//!
//! A path on which the evaluator would report a mistake stops the whole translation.

mod arithmetic;
mod calls;
mod conditions;
mod digit_counts;
mod expressions;
mod golden_ratio;
mod interpreter;
mod linear;
mod loops;
mod overflow;
mod path;
mod results;
mod symbolic;

pub(super) use conditions::ExpressionTranslator;
pub(super) use linear::Linear;
pub(super) use results::{Branch, Translation};
