//! One pass over the moves of a heap: the values that they leave, or the heaps that have none yet.

use std::ops::ControlFlow;

use super::positions::{Cell, Id, NOTED, ON_PATH, Positions, UNKNOWN, VALUED, check_bytes};
use crate::error::Result;
use crate::language::{
    BLOCK, BREAK, CONTINUE, Fallible, Flow, Lanes, Machine, Meter, MoveBlock, MoveLine, Sink, split,
};
use crate::limits::saturating_usize;
use crate::theory::{Nimber, TameValue};

/// The most words that are saved for all waiting heaps together.
const MAX_SAVED_WORDS: usize = 1 << 16;

pub(super) enum Pass {
    Valued(Cell),
    /// The heaps that need values first are in [`OptionScan::unknown`].
    Waiting(WaitingMoves),
    /// A move leads back to this heap, which is on the path.
    Cycle(Id),
}

/// What a pass that could not value its heap has made of the moves.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum WaitingMoves {
    /// [`OptionScan::resume`] can value the heap without running the rules again.
    Saved,
    /// It saw them all, but had no room for them.
    Dropped,
    /// It ran out of patience, and noted only the first unknown heap.
    Unfinished,
}

pub(super) struct OptionScan<'a> {
    pub positions: &'a mut Positions,
    pub unknown: Vec<Id>,
    /// For each heap on the path whose moves are saved: those that had no value, each as its length
    /// and its flat form, then the cells that the others gave, negated, and last the number of words.
    pub saved: Vec<i64>,
    /// The bytes that the search holds apart from the positions.
    pub other_bytes: usize,
    /// Whether any heap with no value ends the work, so that none is recorded.
    pub descends_only: bool,
    /// Whether some heap has been neither a swap nor alike under both conventions.
    pub has_met_wild: bool,
    meter: &'a Meter<'a>,
    /// At each cell that an option has, the number of this pass. It covers any nim-sum of values.
    seen: Vec<u32>,
    pass: u32,
    /// After how many more moves with no value this pass stops.
    patience: usize,
    /// At least as many as the moves so far, and 0 if there is none.
    moves: usize,
    waiting: Option<WaitingMoves>,
    cycle: Option<Id>,
    /// For each move of a block: an index of a cell, and the sum of its heaps if all have values.
    indices: [usize; BLOCK],
    sums: [TameValue; BLOCK],
}

impl<'a> OptionScan<'a> {
    /// No cell in `positions` is above `max_cell`.
    pub fn new(positions: &'a mut Positions, max_cell: Cell, meter: &'a Meter<'a>) -> Self {
        let mut options = Self {
            positions,
            unknown: Vec::new(),
            saved: Vec::new(),
            other_bytes: 0,
            descends_only: false,
            has_met_wild: false,
            meter,
            seen: Vec::new(),
            pass: 0,
            patience: 0,
            moves: 0,
            waiting: None,
            cycle: None,
            indices: [0; BLOCK],
            sums: [TameValue::default(); BLOCK],
        };
        options.cover(max_cell);
        options
    }

    fn cover(&mut self, cell: Cell) {
        let len = (cell.saturating_sub(VALUED) + 1).next_power_of_two().max(4) + VALUED + 2;
        self.seen.resize(self.seen.len().max(len as usize), 0);
    }

    /// Whether the moves of another heap are likely to be saved.
    pub fn has_room(&self) -> bool {
        self.saved.len() < MAX_SAVED_WORDS / 2
    }

    /// Runs the rules on a heap, and stops at the move with no value that uses up `patience`.
    pub fn pass(
        &mut self,
        machine: &mut Machine<'_>,
        heap: &[i64],
        patience: usize,
    ) -> Result<Pass> {
        (self.pass, self.patience, self.moves) = (self.pass + 1, patience, 0);
        self.unknown.clear();
        let start = self.saved.len();
        machine.run(heap, self)?;
        for &id in &self.unknown {
            self.positions.set(id, UNKNOWN);
        }
        if let Some(id) = self.cycle {
            return Ok(Pass::Cycle(id));
        }
        let Some(waiting) = self.waiting.take() else { return self.conclude().map(Pass::Valued) };
        if waiting == WaitingMoves::Saved {
            // No value above the number of moves can be the least that is missing.
            let cells = self.seen.len().min(VALUED as usize + 2 * (self.moves + 2));
            self.meter.spend(10 + self.moves as u64)?;
            let seen = (VALUED as usize..cells).filter(|&cell| self.seen[cell] == self.pass);
            self.saved.extend(seen.map(|cell| -(cell as i64)));
            self.saved.push((self.saved.len() - start) as i64);
        } else {
            self.saved.truncate(start);
        }
        if waiting == WaitingMoves::Unfinished {
            self.unknown.truncate(1);
        }
        Ok(Pass::Waiting(waiting))
    }

    /// Values the last heap whose moves were saved, now that all its options have values.
    pub fn resume(&mut self) -> Result<Cell> {
        let mut saved = std::mem::take(&mut self.saved);
        let len = saved.pop().expect("moves were saved") as usize;
        let start = saved.len() - len;
        (self.pass, self.moves) = (self.pass + 1, 1);
        let mut words = &saved[start..];
        while let Some(&first) = words.split_off_first() {
            if first < 0 {
                self.seen[-first as usize] = self.pass;
            } else {
                let left = words.split_off(..first as usize).expect("the move follows its length");
                let sum = self.sum_of(left).expect("its heaps were valued first");
                self.mark(sum);
            }
        }
        saved.truncate(start);
        self.saved = saved;
        self.meter.spend(len as u64)?;
        self.conclude()
    }

    fn conclude(&mut self) -> Result<Cell> {
        let cell = self.mex()?.bits() + VALUED;
        self.cover(cell);
        Ok(cell)
    }

    /// The least value that no option has, under each convention.
    fn mex(&mut self) -> Result<TameValue> {
        let (pass, seen) = (self.pass, &self.seen[VALUED as usize..]);
        let has =
            |normal, is_swap| seen[TameValue::new(Nimber(normal), is_swap).bits() as usize] == pass;
        // From 2 up there are no swaps, so the conventions agree.
        let mut high = 2;
        let mut mex = |has_0: bool, has_1: bool| {
            while has_0 && has_1 && has(high, false) {
                high += 1;
            }
            if has_0 && has_1 { high } else { has_0.into() }
        };
        let normal = mex(has(0, false) || has(0, true), has(1, false) || has(1, true));
        let misere = mex(has(0, false) || has(1, true), has(1, false) || has(0, true));
        let misere = if self.moves > 0 { misere } else { 1 };
        let is_swap = normal + misere == 1;
        self.has_met_wild |= !is_swap && normal != misere;
        self.meter.spend(15 + high / 2)?;
        Ok(TameValue::new(Nimber(normal), is_swap))
    }

    /// The sum of some heaps, if they all have values.
    #[inline(always)]
    fn sum_of(&self, words: &[i64]) -> Option<TameValue> {
        split(words).try_fold(TameValue::default(), |sum, heap| {
            let (cell, work) = self.positions.cell_of(heap);
            self.meter.count(work);
            Some(sum.plus(TameValue::from_bits(cell.checked_sub(VALUED)?)))
        })
    }

    #[inline(always)]
    fn mark(&mut self, sum: TameValue) {
        self.moves += 1;
        self.seen[(sum.bits() + VALUED) as usize] = self.pass;
    }

    /// Deals with a move that has no value yet.
    #[inline(never)]
    fn wait_for(&mut self, words: &[i64]) -> Flow {
        (self.moves, self.patience) = (self.moves + 1, self.patience - 1);
        let is_saved = self.waiting != Some(WaitingMoves::Dropped)
            && self.saved.len() + words.len() < MAX_SAVED_WORDS;
        self.waiting = Some(match is_saved {
            _ if self.patience == 0 => WaitingMoves::Unfinished,
            true => WaitingMoves::Saved,
            false => WaitingMoves::Dropped,
        });
        if self.descends_only {
            return BREAK;
        }
        if is_saved {
            self.saved.push(words.len() as i64);
            self.saved.extend(words);
        }
        for heap in split(words) {
            let (cell, work) = self.positions.cell_of(heap);
            self.meter.spend(work.min(10) + heap.len() as u64)?;
            if matches!(cell, UNKNOWN | ON_PATH) && self.note(heap, cell)?.is_break() {
                return BREAK;
            }
        }
        if self.patience == 0 { BREAK } else { CONTINUE }
    }

    /// Records a heap that has no value, and stops if it is on the path.
    fn note(&mut self, heap: &[i64], cell: Cell) -> Flow {
        self.meter.spend(20)?;
        let id = self.positions.id_of(heap, self.meter)?;
        if cell == ON_PATH {
            self.cycle = Some(id);
            return BREAK;
        }
        self.positions.set(id, NOTED);
        self.unknown.push(id);
        let own_bytes = size_of_val(&*self.unknown) + size_of_val(&*self.seen);
        check_bytes(self.positions.bytes() + self.other_bytes + own_bytes, self.meter)?;
        CONTINUE
    }

    /// Ends a marking that did not look whether each cell had a value, and says whether all had.
    fn were_all_valued(&mut self) -> bool {
        let marks = &mut self.seen[..VALUED as usize];
        let were_valued = !marks.contains(&self.pass);
        marks.fill(0);
        were_valued
    }

    /// Marks the values of dense counts, and says whether that covered every move.
    fn mark_dense(&mut self, counts: &[i64]) -> bool {
        let (dense, seen, pass) = (&*self.positions.dense, &mut *self.seen, self.pass);
        let is_within =
            counts.iter().all(|&count| match dense.get(saturating_usize(count as u64)) {
                Some(&cell) => {
                    seen[cell as usize] = pass;
                    true
                }
                None => count < 0,
            });
        self.were_all_valued() && is_within
    }

    /// Marks the values of the moves whose heaps are all dense or in the grid, a heap at a time.
    fn mark_block(&mut self, moves: MoveBlock<'_>, is_known: &mut [bool]) -> Option<()> {
        let (indices, sums) = (&mut self.indices[..moves.len], &mut self.sums[..moves.len]);
        sums.fill(TameValue::default());
        is_known.fill(true);
        let mut words = moves.words;
        while let Some(&first) = words.first() {
            let len = if let Lanes::All(header @ ..0) = first { 1 + !header as usize } else { 1 };
            let cells = self.positions.cells_of(words.split_off(..len)?, indices)?;
            let misses = (cells.len() >> 19).min(3);
            self.meter.count((15 + 2 * len + (2 + misses) * moves.len) as u64);
            for ((sum, is_known), &index) in sums.iter_mut().zip(&mut *is_known).zip(&*indices) {
                let cell = cells.get(index).map_or(UNKNOWN, |&cell| cell);
                *is_known &= cell >= VALUED;
                *sum = sum.plus(TameValue::from_bits(cell.wrapping_sub(VALUED)));
            }
        }
        let (seen, mut known) = (&mut *self.seen, 0);
        for (sum, _) in sums.iter().zip(&*is_known).filter(|(_, is_known)| **is_known) {
            seen[(sum.bits() + VALUED) as usize] = self.pass;
            known += 1;
        }
        self.moves += known;
        Some(())
    }
}

impl Sink for OptionScan<'_> {
    fn leave(&mut self, words: &[i64]) -> Flow {
        self.leave_if_known(words)?.map_or_else(|| self.wait_for(words), Ok)
    }

    /// Three times a value is that value again, so only the parity counts.
    fn leave_repeated(&mut self, words: &[i64], times: usize) -> Flow {
        self.meter.spend(20)?;
        if times % 2 == 1 { self.leave(words) } else { self.leave(&words.repeat(2)) }
    }

    /// Only a heap that meets `valid` is ever given a value.
    #[inline(always)]
    fn leave_if_known(&mut self, words: &[i64]) -> Fallible<Option<ControlFlow<()>>> {
        self.meter.spend(3)?;
        let Some(sum) = self.sum_of(words) else { return Ok(None) };
        self.mark(sum);
        CONTINUE.map(Some)
    }

    fn leave_known(&mut self, moves: MoveBlock<'_>, is_taken: &mut [bool]) -> Fallible<bool> {
        if let [Lanes::Each(counts)] = *moves.words {
            let misses = (self.positions.dense.len() as u64 >> 20).min(2);
            self.meter.spend(10 + (1 + 2 * misses) * counts.len() as u64)?;
            let is_covered = self.mark_dense(counts);
            if is_covered && counts.iter().any(|&count| count >= 0) {
                self.moves += counts.len();
            }
            return Ok(is_covered);
        }
        if self.mark_block(moves, is_taken).is_none() {
            is_taken.fill(false);
        }
        self.meter.spend(moves.len as u64)?;
        Ok(!is_taken.contains(&false))
    }

    fn leave_line(&mut self, moves: &MoveLine) -> Fallible<bool> {
        let Some((cells, mut index, stride)) = self.positions.cells_along(moves) else {
            return Ok(false);
        };
        let is_scattered = stride.unsigned_abs() > 8 && cells.len() > 1 << 18;
        let work = 15 + (2 + u64::from(is_scattered)) * moves.len as u64 / 2;
        self.meter.spend(work + 2 * moves.first.len() as u64)?;
        let (seen, pass) = (&mut *self.seen, self.pass);
        let is_within = (0..moves.len).all(|_| {
            let cell = cells.get(index).inspect(|&&cell| seen[cell as usize] = pass);
            index = index.wrapping_add_signed(stride);
            cell.is_some()
        });
        let is_covered = self.were_all_valued() && is_within;
        self.moves += if is_covered { moves.len } else { 0 };
        Ok(is_covered)
    }

    fn sorts_heaps(&self) -> bool {
        true
    }

    fn may_stop_soon(&self) -> bool {
        self.patience == 1 && !self.descends_only
    }
}
