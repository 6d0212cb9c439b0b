//! The interface that every game implements, and the pieces that several share.

mod counts;
mod cuts;
mod dispatch;
mod explanation;
mod extent;
mod game;
mod heaps;
mod info;
mod searched;
mod session;
mod side;
mod solution;
mod tables;

pub(crate) use counts::Counts;
pub(crate) use cuts::{Cut, CutGame, cuts_to, nth_cut, solve_by_cuts};
pub(crate) use dispatch::list_games;
pub use explanation::Explanation;
pub(crate) use explanation::{Method, Part};
pub(crate) use extent::Extent;
pub(crate) use game::{Description, Game, HeapValues, MoveId, Reading};
pub(crate) use heaps::{
    HEAPS, HeapTake, PAIR, check_amount, check_total, item, leaving, move_resizing, read_heaps,
    read_pair, replaced, spliced,
};
pub(crate) use info::{Field, GameInfo, Goals, Kind, Presence, Shape};
pub(crate) use searched::{SEARCH_HEAP, solve_by_search};
pub(crate) use session::{Caches, HELD_VALUES, Session};
pub use side::Side;
pub(crate) use solution::{Solution, Values};
pub(crate) use tables::{TableKey, VALUED_HEAP, past_value_table, value_table_size};
