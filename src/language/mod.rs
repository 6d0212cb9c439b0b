//! The language of custom rules: a subset of Python's expressions, and the games it describes.
//!
//! `syntax` turns text into trees, `machine` runs them on a heap, and `values` follows the moves
//! to find Grundy values. The text comes from strangers, so all of it counts its work and memory.

mod arithmetic;
mod fault;
mod heap;
mod listing;
mod machine;
mod meter;
mod primes;
mod rule_set;
mod syntax;
mod value;
mod values;

pub(crate) use fault::{RULE_ITEMS, RULES_DEPTH, RULES_LENGTH};
pub(crate) use heap::Heap;
pub(crate) use listing::{LISTED_BYTES, MoveListing};
pub(crate) use machine::Constant;
pub(crate) use meter::HEAP_WORK;
pub(crate) use rule_set::RuleSet;
pub(crate) use values::{POSITION_BYTES, PartValue, Values, descends_densely};
