//! The search for who wins alone. A heap is won as soon as one move to a lost heap is found, so
//! most heaps are never met.
//!
//! It cannot go on past a move that leaves several heaps, since outcomes do not add.
//!
//! The moves are decided strictly in order, even where a later one is already known to win. A reply's
//! best move is the first that wins, so the search has then followed all that best play can lead to.
//! If it met no cycle there, best play ends the game, whatever cycles lie in the moves it left out.

use std::ops::ControlFlow;

use super::positions::{Cell, Id, ON_PATH, Positions, UNKNOWN, VALUED, check_bytes};
use super::values::cycle;
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::language::{
    BREAK, CONTINUE, Fallible, Flow, Heap, Machine, Meter, RuleSet, Sink, split,
};
use crate::theory::{Outcome, Play};
use crate::typed::gave_up::GaveUp;

const LOST: Cell = VALUED;
const WON: Cell = VALUED + 1;

/// The work of a visit to a heap on the path.
const VISIT_WORK: u64 = 30;

/// How many undecided options a heap's first pass keeps. Each later pass keeps four times as many.
const FIRST_BATCH: usize = 8;

/// A heap on the path.
struct OpenHeap {
    id: Id,
    /// Its options that are still to be tried lie from `next` on in [`OutcomeScan::untried`], above
    /// those of the heaps before it.
    start: usize,
    next: usize,
    /// What it is if all of those are won, or [`UNKNOWN`] if it then needs another pass.
    fallback: Cell,
    /// How many options its next pass may keep.
    batch: usize,
}

/// One pass over the moves of a heap.
struct OutcomeScan<'a> {
    positions: Positions,
    /// The flat forms of options that had no outcome when they were met.
    untried: Vec<i64>,
    /// The cell of a finished game.
    finished: Cell,
    /// How many more options this pass may keep.
    room: usize,
    /// What this pass has found for [`OpenHeap::fallback`].
    fallback: Cell,
    meter: &'a Meter<'a>,
}

/// The outcomes of one heap, of its options, and of whatever else the search met.
pub(crate) struct DecidedHeaps(Positions);

impl DecidedHeaps {
    /// Decides `start` and each of its `options`, which must leave one heap or none.
    pub(in crate::typed) fn search(
        rules: &RuleSet,
        start: &Heap,
        options: impl Iterator<Item = Vec<Heap>>,
        play: Play,
        budget: &Budget,
    ) -> Result<Self, GaveUp> {
        let finished = if play == Play::Normal { LOST } else { WON };
        Meter::run(budget, |meter| {
            let mut machine = Machine::new(rules.program(), meter);
            let (positions, untried, mut path) = (Positions::default(), Vec::new(), Vec::new());
            let mut scan =
                OutcomeScan { positions, untried, finished, room: 0, fallback: UNKNOWN, meter };
            scan.open(&start.words(), &mut path)?;
            let mut cells = Vec::new();
            for heaps in options {
                meter.spend(100)?;
                cells.push(match &*heaps {
                    [] => finished,
                    [heap] => scan.decide(&heap.words(), &mut path, &mut machine)?,
                    _ => return Err(several_heaps().into()),
                });
            }
            let cell = if cells.contains(&LOST) { WON } else { LOST };
            scan.positions.set(path[0].id, if cells.is_empty() { finished } else { cell });
            Ok(Self(scan.positions))
        })
    }

    pub fn outcome(&self, heap: &Heap) -> Option<Outcome> {
        let (cell, _) = self.0.cell_of(&heap.words());
        (cell >= VALUED).then_some(if cell == LOST { Outcome::P } else { Outcome::N })
    }

    pub fn bytes(&self) -> usize {
        self.0.bytes()
    }
}

fn several_heaps() -> Error {
    Error::unsupported("Who wins beside other heaps depends on the Grundy values.")
}

impl OutcomeScan<'_> {
    /// `path` holds the start, before and after.
    fn decide(
        &mut self,
        option: &[i64],
        path: &mut Vec<OpenHeap>,
        machine: &mut Machine<'_>,
    ) -> Result<Cell, GaveUp> {
        let mut heap = Vec::new();
        // The cell of the last heap that was opened or closed. If it is lost, the one before is won.
        let mut cell = self.open(option, path)?;
        while let [_, .., top] = &mut **path {
            self.meter.spend(VISIT_WORK)?;
            heap.clear();
            let verdict = if cell == LOST {
                WON
            } else if top.next < self.untried.len() {
                heap.extend(split(&self.untried[top.next..]).next().into_iter().flatten());
                top.next += heap.len();
                cell = self.open(&heap, path)?;
                continue;
            } else if top.fallback != UNKNOWN {
                top.fallback
            } else {
                self.positions.write_heap(top.id, &mut heap);
                self.untried.truncate(top.start);
                (self.room, self.fallback) = (top.batch, self.finished);
                machine.run(&heap, self)?;
                (top.next, top.fallback, top.batch) = (top.start, self.fallback, 4 * top.batch);
                continue;
            };
            self.positions.set(top.id, verdict);
            self.untried.truncate(top.start);
            path.pop();
            cell = verdict;
        }
        Ok(cell)
    }

    /// Gives the cell of a heap, and puts it on the path if it has no outcome.
    fn open(&mut self, heap: &[i64], path: &mut Vec<OpenHeap>) -> Result<Cell, GaveUp> {
        let id = self.positions.id_of(heap, self.meter)?;
        let cell = self.positions.cell(id);
        if cell == ON_PATH {
            return Err(cycle(id, path.iter().map(|open| open.id), &self.positions));
        }
        if cell == UNKNOWN {
            self.positions.set(id, ON_PATH);
            let start = self.untried.len();
            path.push(OpenHeap { id, start, next: start, fallback: UNKNOWN, batch: FIRST_BATCH });
            self.check_room(size_of_val(&**path))?;
        }
        Ok(cell)
    }

    fn check_room(&self, other_bytes: usize) -> Result<()> {
        check_bytes(self.positions.bytes() + size_of_val(&*self.untried) + other_bytes, self.meter)
    }
}

impl Sink for OutcomeScan<'_> {
    fn leave(&mut self, words: &[i64]) -> Flow {
        if let Some(flow) = self.leave_if_known(words)? {
            return Ok(flow);
        }
        if split(words).nth(1).is_some() {
            return Err(several_heaps().into());
        }
        if self.room == 0 {
            self.fallback = UNKNOWN;
            return BREAK;
        }
        (self.room, self.fallback) = (self.room - 1, LOST);
        self.untried.extend(words);
        self.check_room(0)?;
        CONTINUE
    }

    fn leave_if_known(&mut self, words: &[i64]) -> Fallible<Option<ControlFlow<()>>> {
        let (cell, work) = match split(words).next() {
            None => (self.finished, 0),
            Some(heap) if heap.len() == words.len() => self.positions.cell_of(heap),
            Some(_) => return Ok(None),
        };
        self.meter.spend(6 + work)?;
        if cell < VALUED {
            return Ok(None);
        }
        self.fallback = if cell == LOST { WON } else { LOST };
        (if cell == LOST { BREAK } else { CONTINUE }).map(Some)
    }
}
