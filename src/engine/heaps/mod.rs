//! Games whose move takes tokens from one heap and may split what is left, such as Kayles.
//!
//! Their moves come in [`Cut`]s, which are scanned or counted against a table of values. Taking 1
//! from a Kayles row of 5 is one cut of three moves, which leave 4, then 1 and 3, then 2 and 2.

mod classes;
mod cut;
mod game;
mod parts;

pub(crate) use classes::HeapClasses;
pub(super) use classes::ring_options;
pub(crate) use cut::{Cut, Cuts, HeapSite, HeapSites, nth_cut};
pub(crate) use game::CutGame;
pub(super) use parts::HeapParts;
