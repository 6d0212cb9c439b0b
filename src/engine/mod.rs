//! The [`Rules`] of a game, and what solves any game from them. It knows no wire format.

mod component;
mod cut;
mod cuts;
mod explanation;
mod misere;
mod move_text;
mod moves;
mod remoteness;
mod rules;
mod searched;
mod sequences;
mod session;
mod side;
mod solution;
mod solvable;
mod store;
mod table;
mod table_bill;
#[cfg(test)]
mod tests;
mod tree_size;

pub(crate) use component::Component;
pub(crate) use cut::{Cut, cuts_to, nth_cut};
pub(crate) use cuts::CutRules;
pub use explanation::Explanation;
pub(crate) use explanation::{Addend, Method};
pub(crate) use misere::{
    HeapSite, HeapSites, MisereHeaps, MisereValues, QUOTIENT_ORDER, QuotientKey, QuotientTable,
    SEARCH_HEAP, Summand, TreeBound,
};
pub(crate) use move_text::{MoveText, Numbering};
pub(crate) use moves::{MappedMoves, MoveId, Moves};
pub(crate) use remoteness::RemotenessSearch;
pub(crate) use rules::Rules;
pub(crate) use session::{Caches, HELD_VALUES, Session};
pub use side::Side;
pub(crate) use solution::{Evaluation, MoveCounts, Solution};
pub(crate) use solvable::{HeapValues, Solvable, solve_misere};
pub(crate) use table::{Table, WholeTable};
pub(crate) use tree_size::TreeSize;
