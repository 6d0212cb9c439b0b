//! What a game has to say for itself: its rules, and how it is solved.

use std::cell::Cell;
use std::fmt::Debug;
use std::hash::Hash;

use serde::Serialize;

use super::{Extent, GameInfo, Session, Side, Solution};
use crate::error::Result;
use crate::games::State;
use crate::input::Object;
use crate::theory::{HeapRules, Nimber, Period, Play};

/// Names a legal move without building it.
///
/// A *site* is a place to move in, such as a heap, a row or a step. A position's moves are in
/// order of site, then of index, so they can be counted and skipped a site at a time.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct MoveId {
    pub site: usize,
    pub index: u128,
}

/// A position of one game, less its convention. One that exists is valid.
pub(crate) trait Game: Debug + Clone + Eq + Hash + Serialize + Into<State> {
    type Move: Debug + Clone + Serialize;

    const INFO: GameInfo;

    /// Reads the fields in `INFO`. Unknown and repeated keys have been refused already.
    fn read(fields: &Object<'_>, reading: Reading<'_>) -> Result<Self>;

    /// Reads one of the move shapes in `INFO`, legal or not.
    fn read_move(&self, fields: &Object<'_>) -> Result<Self::Move>;

    fn sites(&self) -> usize;

    fn moves_at(&self, site: usize) -> u128;

    fn nth_move(&self, id: MoveId) -> Self::Move;

    /// Says why a move is illegal, in the game's words.
    fn check(&self, chosen: &Self::Move) -> Result<()>;

    /// The position after a legal move.
    fn apply(&self, chosen: &Self::Move) -> Self;

    /// A legal move in words.
    fn describe(&self, chosen: &Self::Move) -> Description;

    /// How many numbers the position takes to write down.
    fn weight(&self) -> u64;

    /// How large its game tree can be.
    fn extent(&self) -> Extent;

    fn solve<'a>(&'a self, play: Play, session: &'a Session) -> Result<Box<dyn Solution + 'a>>;

    /// The independent games that the position is the sum of. A search goes further the smaller
    /// they are, and the more often equal ones are written alike.
    fn components(&self) -> Vec<State> {
        vec![self.clone().into()]
    }

    /// Whose turn it is, in a game where the two players have different moves.
    fn to_move(&self) -> Option<Side> {
        None
    }

    /// The heaps, if the position is Nim with one site for each.
    fn as_nim(&self) -> Option<Vec<u64>> {
        None
    }

    /// The values of single heaps under these rules, if `INFO` has `sequence_fields`.
    fn heap_values(&self, _play: Play) -> Option<HeapValues> {
        None
    }
}

/// Where in a request a position is being read.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Reading<'a> {
    pub play: Play,
    /// How many sums enclose it.
    pub depth: u64,
    /// How many parts of sums the request has had so far.
    pub parts: &'a Cell<u64>,
}

/// A move in words, and what an entry shows beside it.
#[derive(Debug)]
pub(crate) struct Description {
    /// Such as `take 2 from heap 0`.
    pub action: String,
    /// Such as `leaving 3`.
    pub effect: String,
    pub reversible: Option<bool>,
    pub say: Option<u64>,
}

impl Description {
    pub fn new(action: String, effect: String) -> Self {
        Self { action, effect, reversible: None, say: None }
    }
}

/// Where the values of single heaps come from.
pub(crate) enum HeapValues {
    Table(HeapRules),
    /// A table's value, xor a correction for the heap.
    CorrectedTable(HeapRules, fn(u64) -> Nimber),
    Formula(Box<dyn Fn(u64) -> Nimber + Send>, Option<Period>),
    /// A search of the position with just that heap.
    Search(Box<dyn Fn(u64) -> State + Send>),
}
