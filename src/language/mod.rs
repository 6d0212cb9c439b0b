//! The language of custom rules: a subset of Python's expressions, and the games it describes.
//!
//! `syntax` turns text into trees, and `machine` compiles them and runs them on a heap to give its
//! moves. The text comes from strangers, so all of it counts its work and memory.

mod arithmetic;
mod fault;
mod heap;
mod listing;
mod machine;
mod meter;
mod primes;
mod rule_set;
mod sharing;
mod source;
mod syntax;
mod value;

pub(crate) use fault::{RULE_ITEMS, RULES_DEPTH, RULES_LENGTH};
pub(crate) use heap::{Heap, StateShape, cancel_pairs};
pub(crate) use listing::MoveListing;
pub(crate) use meter::HEAP_WORK;
pub(crate) use rule_set::RuleSet;
pub(crate) use sharing::{ALL_HEAPS, Sharing};
pub(crate) use source::{Constant, RuleSource, RuleText};
pub(crate) use syntax::is_name;

// For the prover, which runs the trees by its own means and compares itself with the evaluator.
pub(crate) use {
    arithmetic::Operator,
    fault::Location,
    heap::tuple_header,
    machine::{CONTINUE, Flow, GRUNDY, Machine, Program, Sink},
    meter::Meter,
    primes::{divisors, gcd, is_prime},
    syntax::{Clause, Comparison, Comprehension, Expr, ExprKind, Function, Target},
    value::{Progression, RuleValue},
};

// For the searches, which take millions of moves a second straight from the evaluator.
pub(crate) use {
    fault::Fallible,
    heap::split,
    machine::{BLOCK, BREAK, Lanes, MoveBlock, MoveLine},
};
