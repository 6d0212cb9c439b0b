//! The language of custom rules: a subset of Python's expressions, and the games it describes.
//!
//! `syntax` turns text into trees, `machine` compiles and runs them, and `values` follows the moves
//! to find Grundy values. The text comes from strangers, so all of it counts its work and memory.

mod arithmetic;
mod fault;
mod heap;
mod listing;
mod machine;
mod meter;
mod primes;
mod rule_set;
mod source;
mod syntax;
mod value;
mod values;

pub(crate) use fault::{RULE_ITEMS, RULES_DEPTH, RULES_LENGTH};
pub(crate) use heap::{Heap, StateShape, cancel_pairs};
pub(crate) use listing::MoveListing;
pub(crate) use meter::HEAP_WORK;
pub(crate) use rule_set::{COMPILED_BYTES, RuleSet};
pub(crate) use source::{Constant, RuleSource};
pub(crate) use values::{ValueSearch, Values, descends_densely, outcomes};

// For the prover, which runs the trees by its own means and compares itself with the evaluator.
pub(crate) use {
    arithmetic::Operator,
    fault::Location,
    heap::tuple_header,
    machine::{CONTINUE, Flow, Machine, Program, Sink},
    meter::Meter,
    primes::{divisors, gcd, is_prime},
    syntax::{Clause, Comparison, Comprehension, Expr, ExprKind, Function, Target},
    value::{Progression, RuleValue},
};
