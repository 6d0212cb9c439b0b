//! Grundy values under custom rules.

mod density;
mod grid;
mod options;
mod part_value;
mod positions;
mod search;

pub(crate) use density::descends_densely;
pub(crate) use part_value::PartValue;
pub(crate) use positions::POSITION_BYTES;
pub(crate) use search::Values;
