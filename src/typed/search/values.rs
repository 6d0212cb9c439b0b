//! Valuing heaps: on demand from a position, or every count in turn.

use super::options::{OptionScan, Pass, WaitingMoves};
use super::positions::{Cell, Id, MAX_DENSE, ON_PATH, Positions, UNKNOWN, VALUED, check_bytes};
use crate::budget::Budget;
use crate::error::Result;
use crate::language::{Heap, Machine, Meter, MoveListing, RuleSet, Sharing};
use crate::prose::show_cycle;
use crate::theory::TameValue;
use crate::typed::gave_up::GaveUp;

/// The work of a visit to a heap on the stack.
const VISIT_WORK: u64 = 25;

/// A first pass gives up at so many moves that have no value.
const PATIENCE: usize = 32;

/// Values under one rule set. With each heap's come those of all the heaps that it can reach.
#[derive(Debug, Clone, Default)]
pub(crate) struct Values {
    positions: Positions,
    /// The largest cell of any heap that has a value.
    max_cell: Cell,
    /// If a heap is not tame: a count below which all still are.
    tame_below: Option<i64>,
    /// If the heaps are combined ones. Each is then held once, with its own heaps in ascending order.
    sharing: Option<Sharing>,
}

/// A heap that is waiting for a value. It is on the path once it has had a pass.
struct PendingHeap {
    id: Id,
    last_pass: Option<WaitingMoves>,
}

impl Values {
    /// Values the counts from `next` up, for about `work`, given the values of those below.
    ///
    /// Gives whether it could go on. It cannot past a count with a move to anything but smaller
    /// counts. Whatever the result, `next` is then the first count that has no value. Counts that
    /// fail `valid` are passed over.
    pub fn ascend(
        &mut self,
        rules: &RuleSet,
        next: &mut usize,
        work: u64,
        budget: &Budget,
    ) -> Result<bool> {
        let program = rules.program();
        Meter::run(budget, |meter| {
            let mut machine = Machine::new(program, meter);
            let mut options = OptionScan::new(&mut self.positions, self.max_cell, meter);
            options.descends_only = true;
            while meter.spent() < work {
                let heap = [*next as i64];
                if *next == MAX_DENSE {
                    return Ok(false);
                }
                let id = options.positions.id_of(&heap, meter)?;
                if !machine.is_valid(&heap)? {
                    *next += 1;
                    continue;
                }
                let Pass::Valued(cell) = options.pass(&mut machine, &heap, 1)? else {
                    return Ok(false);
                };
                options.positions.set(id, cell);
                self.max_cell = self.max_cell.max(cell);
                self.tame_below = self.tame_below.or(options.has_met_wild.then_some(heap[0]));
                *next += 1;
            }
            Ok(true)
        })
    }

    pub fn get(&self, heap: &Heap) -> Option<TameValue> {
        self.of_words(&heap.words())
    }

    #[inline]
    fn of_words(&self, heap: &[i64]) -> Option<TameValue> {
        let (cell, _) = match &self.sharing {
            Some(sharing) => self.positions.cell_of(&sharing.sorted(heap.to_vec())),
            None => self.positions.cell_of(heap),
        };
        cell.checked_sub(VALUED).map(TameValue::from_bits)
    }

    pub fn has_met_wild(&self) -> bool {
        self.tame_below.is_some()
    }

    /// Whether all that a heap with a value can reach is known to be tame.
    pub fn is_tame(&self, heap: &Heap) -> bool {
        self.tame_below.is_none_or(|below| matches!(heap, Heap::Count(count) if *count < below))
    }

    /// The value that a move leaves, if the heap that it is made in has a value here.
    pub fn after(&self, moves: &MoveListing, index: usize) -> Option<TameValue> {
        moves.runs(index).try_fold(TameValue::default(), |sum, (heap, times)| {
            let value = self.of_words(heap)?;
            Some(sum.plus(if times % 2 == 1 { value } else { value.plus(value) }))
        })
    }

    pub fn bytes(&self) -> usize {
        self.positions.bytes()
    }
}

/// The search for the values of some heaps, which can pause. The stack is ours, since a game can be
/// a million moves long.
///
/// Most heaps have few options without a value. Those moves are saved, so the rules run once. A heap
/// with many would fill the memory, and following one of them usually values all the others. So
/// its first pass gives up, and its rules are run again when that one has a value.
#[derive(Default)]
pub(crate) struct ValueSearch {
    values: Values,
    stack: HeapStack,
    /// What [`OptionScan::saved`] holds during a pause.
    saved: Vec<i64>,
    /// How many of the heaps it has started from.
    started: usize,
}

#[derive(Default)]
struct HeapStack {
    heaps: Vec<PendingHeap>,
    /// Whether a first pass goes on past a move that has no value. It does not at the start, when no
    /// heap has a value, nor just after a pass has given up, since the next heap is likely to be no
    /// better.
    is_patient: bool,
}

impl ValueSearch {
    /// A search that adds to what an earlier one found.
    pub fn adding_to(values: Values) -> Self {
        Self { values, ..Self::default() }
    }

    /// Goes on for about `work`, and gives the values if it came to its end.
    pub fn advance(
        &mut self,
        rules: &RuleSet,
        heaps: &[Heap],
        work: u64,
        budget: &Budget,
    ) -> Result<Option<Values>, GaveUp> {
        let program = rules.program();
        let Self { values, stack, saved, started } = self;
        values.sharing = rules.source().sharing.clone();
        let sorted = values.sharing.as_ref().map(|sharing| {
            Vec::from_iter(heaps.iter().map(|heap| Heap::from_words(&sharing.sorted(heap.words()))))
        });
        let heaps = sorted.as_deref().unwrap_or(heaps);
        Meter::run(budget, |meter| {
            if values.max_cell == UNKNOWN {
                (values.positions, values.max_cell) = (Positions::around(heaps, meter)?, VALUED);
            }
            let mut machine = Machine::new(program, meter);
            let mut options = OptionScan::new(&mut values.positions, values.max_cell, meter);
            options.saved = std::mem::take(saved);
            loop {
                search(stack, &mut values.max_cell, work, &mut machine, &mut options, meter)?;
                let Some(heap) = heaps.get(*started).filter(|_| stack.heaps.is_empty()) else {
                    break;
                };
                let id = options.positions.id_of(&heap.words(), meter)?;
                stack.heaps.push(PendingHeap { id, last_pass: None });
                *started += 1;
            }
            *saved = options.saved;
            values.tame_below = values.tame_below.or(options.has_met_wild.then_some(0));
            Ok(stack.heaps.is_empty().then(|| std::mem::take(values)))
        })
    }

    pub fn bytes(&self) -> usize {
        self.values.bytes() + size_of_val(&*self.stack.heaps) + size_of_val(&*self.saved)
    }
}

/// Values the heaps on the stack, until there are none or `meter` has counted `work`.
fn search(
    HeapStack { heaps: stack, is_patient }: &mut HeapStack,
    max_cell: &mut Cell,
    work: u64,
    machine: &mut Machine<'_>,
    options: &mut OptionScan<'_>,
    meter: &Meter<'_>,
) -> Result<(), GaveUp> {
    let mut heap = Vec::new();
    while let Some(frame) = stack.last_mut().filter(|_| meter.spent() < work) {
        meter.spend(VISIT_WORK)?;
        let PendingHeap { id, last_pass } = *frame;
        let patience = match last_pass {
            Some(_) => usize::MAX,
            None if options.positions.cell(id) != UNKNOWN => {
                stack.pop();
                continue;
            }
            None if *is_patient && options.has_room() => PATIENCE,
            None => 1,
        };
        let pass = if last_pass == Some(WaitingMoves::Saved) {
            Pass::Valued(options.resume()?)
        } else {
            frame.last_pass = Some(WaitingMoves::Unfinished);
            options.positions.set(id, ON_PATH);
            heap.clear();
            options.positions.write_heap(id, &mut heap);
            options.other_bytes = size_of_val(&**stack);
            options.pass(machine, &heap, patience)?
        };
        *is_patient = !matches!(pass, Pass::Waiting(WaitingMoves::Unfinished));
        match pass {
            Pass::Valued(cell) => {
                options.positions.set(id, cell);
                *max_cell = cell.max(*max_cell);
                stack.pop();
            }
            Pass::Cycle(start) => {
                let path = stack.iter().filter(|frame| frame.last_pass.is_some());
                return Err(cycle(start, path.map(|frame| frame.id), options.positions));
            }
            Pass::Waiting(moves) => {
                stack.last_mut().expect("it is on top").last_pass = Some(moves);
                // The smallest go on top. They tend to be options of the rest, which then need one
                // pass each and add nothing to the stack.
                let OptionScan { unknown, positions, .. } = options;
                meter.spend(unknown.len() as u64 * u64::from(5 * unknown.len().ilog2()))?;
                unknown.sort_by_cached_key(|&id| -positions.size(id));
                stack.extend(unknown.iter().map(|&id| PendingHeap { id, last_pass: None }));
                check_bytes(positions.bytes() + size_of_val(&**stack), meter)?;
            }
        }
    }
    Ok(())
}

/// The cycle that is closed by a move from the end of `path` back to `start`, which is on it.
#[cold]
pub(super) fn cycle(start: Id, path: impl Iterator<Item = Id>, positions: &Positions) -> GaveUp {
    let heap = |id| {
        let mut words = Vec::new();
        positions.write_heap(id, &mut words);
        Heap::from_words(&words)
    };
    let path = Vec::from_iter(path);
    let start = heap(start);
    let first = path.iter().rposition(|&id| heap(id) == start).expect("the heap is on the path");
    GaveUp::Cycle(show_cycle(&path[first..], |&id| heap(id)))
}
