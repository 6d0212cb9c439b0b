//! Searches that follow typed rules from heap to heap: for Grundy values, and for outcomes alone.

mod density;
mod grid;
mod hashed;
mod options;
mod outcomes;
mod positions;
mod values;

pub(super) use density::descends_densely;
pub(super) use outcomes::DecidedHeaps;
pub(super) use values::{ValueSearch, Values};
