//! Grundy values and outcomes under custom rules.

mod density;
mod grid;
mod hashed;
mod options;
mod outcomes;
mod positions;
mod search;

pub(crate) use density::descends_densely;
pub(crate) use outcomes::outcomes;
pub(crate) use search::{ValueSearch, Values};
