//! Grundy values under custom rules.

mod density;
mod grid;
mod hashed;
mod options;
mod positions;
mod search;

pub(crate) use density::descends_densely;
pub(crate) use search::{ValueSearch, Values};
