//! The [`Rules`] of a game, and what solves any game from them.
//!
//! A position is a sum of independent parts. A game supplies its [`Parts`], each with a value, and
//! one [`Solution`] adds them up and works out what each part would have to become for the position
//! to be lost. The `ladder` chooses where the parts' values come from.
//!
//! In Nim with heaps of 5, 4 and 3, the parts are the heaps and their values add up to 2. Beside
//! the first heap the others make 7, so it would have to become 7, and no move does that. Beside
//! the third they make 1, so taking 2 from it wins.

mod assessment;
mod backward;
mod component;
mod context;
mod draws;
mod explanation;
mod graph_parts;
mod heaps;
mod joined;
mod ladder;
mod listed;
mod misere_explanation;
mod move_set;
mod move_text;
mod moves;
mod parts;
mod quotient;
mod quotient_table;
mod remoteness;
mod rules;
mod search;
mod search_size;
mod sequence;
mod sequence_table;
mod session;
mod side;
mod solution;
mod solvable;
mod survey;
#[cfg(test)]
mod tests;

pub(crate) use assessment::{Assessment, TreeFacts};
pub(crate) use component::Component;
pub(crate) use context::Context;
pub use explanation::Explanation;
pub(crate) use explanation::{Method, PartRow};
pub(crate) use graph_parts::GraphParts;
pub(crate) use heaps::{Cut, CutGame, Cuts, HeapClasses, HeapSite, HeapSites, nth_cut};
pub(crate) use joined::in_part;
pub(crate) use ladder::solve;
pub(crate) use move_set::{CountedMoves, Indices, MoveSet};
pub(crate) use move_text::{MoveText, Numbering};
pub(crate) use moves::{MOVE_COUNT_BITS, MappedMoves, MoveId, Moves, checked_count};
pub(crate) use parts::{CyclicPart, MaybeParts, Need, Parts};
pub(crate) use quotient_table::{QUOTIENT_HEAP, QUOTIENT_ORDER};
pub(crate) use remoteness::{RemotenessSearch, Trial};
pub(crate) use rules::{Rules, move_work_by_weight};
pub(crate) use search::SEARCH_HEAP;
pub(crate) use search_size::{TreeBound, TreeSize};
pub(crate) use sequence::{HeapTable, HeapValues};
pub(crate) use sequence_table::PERIOD_WINDOW;
pub(crate) use session::{Caches, Session};
pub use side::Side;
pub(crate) use solution::Solution;
pub(crate) use solvable::Solvable;
