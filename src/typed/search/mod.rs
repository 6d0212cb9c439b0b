//! Searches that follow typed rules from heap to heap: for Grundy values, and for outcomes alone.

mod density;
mod grid;
mod hashed;
mod options;
mod outcomes;
mod positions;
mod samples;
mod values;

pub(super) use density::descends_densely;
pub(super) use outcomes::DecidedHeaps;
pub(crate) use samples::SampleSearch;
pub(super) use values::{ValueSearch, Values};
