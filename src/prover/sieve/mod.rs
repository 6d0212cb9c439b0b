//! Finding all the lost heaps in a box, by a sieve.
//!
//! A search looks at every move of every heap. But lost heaps are rare, and a heap is won exactly if
//! it has a move to one. So the sieve goes through the box in an order that every move lowers. A heap
//! that has not been struck out when its turn comes is lost, and all the heaps that move to it are
//! struck out. In Wythoff's game (0, 0) is lost, and strikes out its row, its column and its
//! diagonal; the next heap that is left is (1, 2).
//!
//! | Step | Where |
//! |---|---|
//! | Keep a bit for each heap, and go through them row by row | `grid` |
//! | Go through them by ranks, where rows will not do | `shells` |
//! | Follow the automaton of the moves backwards | `striker` |
//! | Keep one flag for each straight line of moves | `lines` |
//! | Count and list the lost heaps, or make an automaton of them | `table` |

mod grid;
mod lines;
mod shells;
mod striker;
mod table;

use std::ops::ControlFlow;

use grid::{Counts, HeapBox};
use lines::Directions;
use striker::{Striker, Unrolled};
pub(super) use table::SievedHeaps;

use super::automaton::{Automaton, Numeration, Sign, Track};
use super::confirm::confirm_moves;
use super::ending::{CountOrder, Rank, Termination};
use super::moves::{MoveRelation, check_safe};
use super::translate::Linear;
use super::verify::Verifier;
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::limits::POSITION_BYTES;
use crate::theory::Play;

/// The work of getting one word of the grid from the system.
const WORD_WORK: u64 = 4;

/// A box of fewer heaps is sieved sooner than its lines are found.
const MIN_HEAPS_FOR_LINES: u64 = 1 << 17;

/// What the sieve needs to know of some rules, for a box of any size.
pub(super) struct Sieve<'a> {
    relation: &'a MoveRelation,
    ending: &'a Termination,
    order: CountOrder,
    /// The heaps that meet `valid`, less those that are won with no move to a lost heap.
    may_be_lost: Automaton,
    /// Found for the first box that is large enough.
    directions: Option<Directions>,
}

impl MoveRelation {
    /// The outcomes of the heaps whose counts are at most `largest`, and of all that they lead to.
    pub(super) fn sieve(
        &self,
        largest: &[u64],
        play: Play,
        budget: &Budget,
    ) -> Result<SievedHeaps> {
        if self.translation.branches.iter().any(|branch| branch.left.len() > 1) {
            return Err(Error::unsupported(
                "A move can leave several heaps, whose outcomes do not add up.",
            ));
        }
        confirm_moves(self, budget)?;
        let ending = Termination::find(&self.translation, budget)?;
        check_safe(ending.ceiling.of_counts(largest), self.translation.safe_count)?;
        Sieve::new(self, &ending, largest, play, budget)?.run(largest, budget)
    }
}

/// How many more bytes a sieve may take, once it has taken these.
fn room_beside(bytes: u64, budget: &Budget) -> Result<usize> {
    let limit = budget.limits.as_set(POSITION_BYTES);
    let room = limit.value.checked_sub(bytes).map(|room| room as usize);
    room.ok_or_else(|| limit.exceeded("There are too many heaps to keep a bit for each."))
}

impl<'a> Sieve<'a> {
    /// No move may leave several heaps. It is fastest for boxes that are shaped like `largest`.
    pub fn new(
        relation: &'a MoveRelation,
        ending: &'a Termination,
        largest: &[u64],
        play: Play,
        budget: &Budget,
    ) -> Result<Self> {
        let translation = &relation.translation;
        // Rows run along the last count, and long rows are the cheapest.
        let mut shortest_first = Vec::from_iter(0..largest.len());
        shortest_first.sort_by_key(|&count| largest[count]);
        let order = CountOrder::find(translation, shortest_first, budget)?;
        let heaps = &translation.heaps;
        let may_be_lost = match (play, relation.moves_leaving(0)) {
            (Play::Misere, _) => {
                heaps.minus(&Verifier { translation, budget }.finished()?, budget)?
            }
            (Play::Normal, Some(emptying)) => heaps.minus(emptying, budget)?,
            (Play::Normal, None) => heaps.clone(),
        };
        Ok(Self { relation, ending, order, may_be_lost, directions: None })
    }

    /// A box that play does not leave, from the heaps whose counts are at most `largest`.
    fn enclosing(&self, largest: &[u64]) -> Counts {
        let ceiling = self.ending.ceiling.of_counts(largest);
        let bound = |count: usize| match &self.ending.ceiling {
            _ if !self.order.rises[count] => largest[count],
            Rank::Sum(weights) => ceiling as u64 / weights[count] as u64,
            _ => ceiling as u64,
        };
        (0..largest.len()).map(bound).collect()
    }

    /// The heaps that may be lost. Where counts rise, most of the box lies above the ceiling, and
    /// play never gets there.
    fn candidates(&self, largest: &[u64], budget: &Budget) -> Result<Automaton> {
        let ceiling = &self.ending.ceiling;
        let (Rank::Sum(weights), true) = (ceiling, self.order.rises.contains(&true)) else {
            return Ok(self.may_be_lost.clone());
        };
        let terms = (0..).zip(weights).map(|(at, &weight)| Linear::from(Track::count(at)) * weight);
        let excess = terms.fold(Linear::from(-(ceiling.of_counts(largest) as i64)), |a, b| a + b);
        self.may_be_lost.and(&excess.has(Sign::NotPositive, Numeration::Binary, budget)?, budget)
    }

    pub fn run(&mut self, largest: &[u64], budget: &Budget) -> Result<SievedHeaps> {
        let grid = HeapBox::new(self.enclosing(largest));
        room_beside(grid.as_ref().map_or(u64::MAX, |grid| 8 * grid.words()), budget)?;
        let grid = grid.expect("there is room for it");
        budget.spend(WORD_WORK * grid.words())?;
        let mut lost = vec![0; grid.words() as usize];
        Unrolled::new(&self.candidates(largest, budget)?, &grid, budget)?
            .set_members(&mut lost, budget)?;
        if let Some(moves) = self.relation.moves_leaving(1) {
            self.strike_out(moves, &grid, &mut lost, budget)?;
        }
        let ceiling = &self.ending.ceiling;
        Ok(SievedHeaps { grid, lost, ceiling: (ceiling.clone(), ceiling.of_counts(largest)) })
    }

    /// Clears the bit of each heap that has one of `moves` to a lost heap.
    fn strike_out(
        &mut self,
        moves: &Automaton,
        grid: &HeapBox,
        bits: &mut [u64],
        budget: &Budget,
    ) -> Result<()> {
        let striker = |moves, other_bytes: u64| {
            let room = room_beside(8 * grid.words() + other_bytes, budget)?;
            Ok::<_, Error>(Striker::new(Unrolled::new(moves, grid, budget)?, grid, room, budget))
        };
        let Some(order) = &self.order.lexicographic else {
            let ranks = &self.ending.ranks;
            let mut striker = striker(moves, shells::bytes(grid, ranks))?;
            let strike = |lost, bits: &mut [u64]| striker.strike(lost, bits);
            return shells::each_by_rank(grid, ranks, bits, budget, strike);
        };
        if self.directions.is_none() && order.len() > 1 && grid.heaps() >= MIN_HEAPS_FOR_LINES {
            let valid = &self.relation.translation.heaps;
            self.directions = Some(Directions::find(moves, valid, budget)?);
        }
        if let Some(directions) = &self.directions
            && let Some(lines) = directions.lines(grid, order)
            && room_beside(8 * grid.words() + lines.bytes(), budget).is_ok()
        {
            return lines.sieve(
                bits,
                &mut striker(&directions.other_moves, lines.bytes())?,
                budget,
            );
        }
        let (mut striker, mut bits) = (striker(moves, 0)?, bits);
        let whole: Vec<_> = grid.largest.iter().map(|&largest| 0..=largest).collect();
        grid.scan(&whole, order).each(&mut bits, budget, |lost, bits| {
            striker.strike(lost, bits).map(ControlFlow::Continue)
        })
    }
}
