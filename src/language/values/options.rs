//! One pass over the moves of a heap: the values that they leave, or the heaps that have none yet.

use super::positions::{Cell, Id, NOTED, ON_PATH, Positions, UNKNOWN, VALUED, check_bytes};
use crate::error::Result;
use crate::language::fault::Fallible;
use crate::language::heap::split;
use crate::language::machine::{BREAK, CONTINUE, Flow, Machine, Sink};
use crate::language::meter::Meter;
use crate::theory::{Nimber, TameValue};

pub(super) enum Pass {
    Valued(Cell),
    /// The heaps that need values first are in [`OptionScan::unknown`].
    Waiting,
    /// A move leads back to this heap, which is on the path.
    Cycle(Id),
}

pub(super) struct OptionScan<'a> {
    pub positions: &'a mut Positions,
    pub unknown: Vec<Id>,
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
    stops_at_unknown: bool,
    has_move: bool,
    is_waiting: bool,
    cycle: Option<Id>,
}

impl<'a> OptionScan<'a> {
    /// No cell in `positions` is above `max_cell`.
    pub fn new(positions: &'a mut Positions, max_cell: Cell, meter: &'a Meter<'a>) -> Self {
        let mut options = Self {
            positions,
            unknown: Vec::new(),
            other_bytes: 0,
            descends_only: false,
            has_met_wild: false,
            meter,
            seen: Vec::new(),
            pass: 0,
            stops_at_unknown: false,
            has_move: false,
            is_waiting: false,
            cycle: None,
        };
        options.cover(max_cell);
        options
    }

    fn cover(&mut self, cell: Cell) {
        let len = (cell.saturating_sub(VALUED) + 1).next_power_of_two().max(4) + VALUED + 2;
        self.seen.resize(self.seen.len().max(len as usize), 0);
    }

    pub fn pass(
        &mut self,
        machine: &mut Machine<'_>,
        heap: &[i64],
        stops_at_unknown: bool,
    ) -> Result<Pass> {
        self.pass += 1;
        self.stops_at_unknown = stops_at_unknown;
        (self.has_move, self.is_waiting) = (false, false);
        self.unknown.clear();
        machine.run(heap, self)?;
        for &id in &self.unknown {
            self.positions.set(id, UNKNOWN);
        }
        if let Some(id) = self.cycle {
            return Ok(Pass::Cycle(id));
        }
        if self.is_waiting {
            return Ok(Pass::Waiting);
        }
        let value = self.mex()?;
        self.cover(value.bits() + VALUED);
        Ok(Pass::Valued(value.bits() + VALUED))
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
        let misere = if self.has_move { misere } else { 1 };
        let is_swap = normal + misere == 1;
        self.has_met_wild |= !is_swap && normal != misere;
        self.meter.spend(15 + high / 2)?;
        Ok(TameValue::new(Nimber(normal), is_swap))
    }

    /// Deals with a heap that has no value.
    #[cold]
    fn note(&mut self, heap: &[i64], cell: Cell) -> Flow {
        self.is_waiting = true;
        if self.descends_only {
            return BREAK;
        }
        if cell == NOTED {
            return CONTINUE;
        }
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
        if self.stops_at_unknown { BREAK } else { CONTINUE }
    }

    /// Marks the values of dense counts, and says whether that covered every move.
    fn mark_dense(&mut self, counts: &[i64]) -> bool {
        let (dense, seen, pass) = (&*self.positions.dense, &mut *self.seen, self.pass);
        for &count in counts {
            match dense.get(count as usize) {
                Some(&cell) => seen[cell as usize] = pass,
                None if count < 0 => {}
                None => return false,
            }
        }
        let marks = &mut seen[..VALUED as usize];
        let is_covered = !marks.contains(&pass);
        marks.fill(0);
        is_covered
    }
}

impl Sink for OptionScan<'_> {
    fn leave(&mut self, words: &[i64]) -> Flow {
        let (mut sum, mut work) = (TameValue::default(), 2);
        self.has_move = true;
        for heap in split(words) {
            let (cell, lookup_work) = self.positions.cell_of(heap);
            work += lookup_work;
            match cell {
                cell @ VALUED.. => sum = sum.plus(TameValue::from_bits(cell - VALUED)),
                cell if self.note(heap, cell)?.is_break() => return BREAK,
                _ => {}
            }
        }
        self.meter.spend(work)?;
        // With an unknown heap the sum is wrong, but then the pass gives no value.
        self.seen[(sum.bits() + VALUED) as usize] = self.pass;
        CONTINUE
    }

    /// Only a heap that meets `valid` is ever given a value.
    fn leave_if_known(&mut self, words: &[i64]) -> Fallible<bool> {
        let mut sum = TameValue::default();
        for heap in split(words) {
            let (cell, lookup_work) = self.positions.cell_of(heap);
            self.meter.spend(2 + lookup_work)?;
            let Some(value) = cell.checked_sub(VALUED) else { return Ok(false) };
            sum = sum.plus(TameValue::from_bits(value));
        }
        self.has_move = true;
        self.seen[(sum.bits() + VALUED) as usize] = self.pass;
        Ok(true)
    }

    fn leave_each(&mut self, counts: &[i64]) -> Flow {
        let misses = (self.positions.dense.len() as u64 >> 20).min(2);
        self.meter.spend(10 + (1 + 2 * misses) * counts.len() as u64)?;
        self.has_move = self.has_move || counts.iter().any(|&count| count >= 0);
        if self.mark_dense(counts) { CONTINUE } else { self.leave_one_by_one(counts) }
    }

    fn may_stop_soon(&self) -> bool {
        self.stops_at_unknown
    }
}
