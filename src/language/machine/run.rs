//! Running a program on a heap.

use std::mem::take;

use super::block::{BlockRoom, BlockRun};
use super::frame::{BREAK, CONTINUE, Flow, RuleFrame};
use super::program::{Program, Rule, SharedSlots};
use super::recombine::Recombiner;
use super::sink::{MoveBlock, MoveLine, Sink};
use crate::error::{Error, Result};
use crate::language::fault::{Fallible, Fault};
use crate::language::heap::{Heap, StateShape, split};
use crate::language::meter::Meter;
use crate::language::value::RuleValue;

/// The work of starting on a heap, and on a rule.
const START_WORK: u64 = 15;
const RULE_WORK: u64 = 5;

/// Runs one program, on one heap after another.
pub(crate) struct Machine<'a> {
    program: &'a Program,
    frame: RuleFrame<'a>,
    room: BlockRoom,
    combined: MoveLine,
    /// Evaluates `valid` on each result, while this machine is in the middle of a rule.
    validator: Option<Box<Self>>,
}

impl<'a> Machine<'a> {
    pub fn new(program: &'a Program, meter: &'a Meter<'a>) -> Self {
        let frame =
            RuleFrame::new(&program.constant_items, program.slots(), program.hoisted, meter);
        Self {
            program,
            frame,
            room: BlockRoom::default(),
            combined: MoveLine::default(),
            validator: None,
        }
    }

    /// Gives `sink` the moves of a heap in flat form, until it has had enough.
    pub fn run(&mut self, heap: &[i64], sink: &mut dyn Sink) -> Result<()> {
        self.frame.meter.start_heap();
        let outcome = if self.program.condition.is_none() {
            self.run_rules(heap, sink)
        } else {
            let fresh = || Box::new(Self::new(self.program, self.frame.meter));
            let mut validator = self.validator.take().unwrap_or_else(fresh);
            let outcome = self.run_rules(heap, &mut ValidOnly { validator: &mut validator, sink });
            self.validator = Some(validator);
            outcome
        };
        outcome.map_err(|fault| self.refusal(fault, "rules", heap))
    }

    #[cold]
    fn refusal(&self, fault: Fault, field: &str, heap: &[i64]) -> Error {
        let heap = Heap::from_words(heap);
        match self.program.shared() {
            Some(it) => fault.into_error(field, format_args!(", at {}", it.sharing.shown(&heap))),
            None => fault.into_error(field, format_args!(", with the heap {heap}")),
        }
    }

    /// Sets what the condition means by `grundy`, if it names that.
    pub fn set_grundy(&mut self, value: i64) {
        if let Some(slot) = self.program.grundy_slot() {
            self.frame.variables[slot] = RuleValue::Number(value);
        }
    }

    /// Whether a heap in flat form meets `valid`.
    pub fn is_valid(&mut self, heap: &[i64]) -> Result<bool> {
        let Some((condition, work)) = &self.program.condition else { return Ok(true) };
        self.frame.meter.spend(*work)?;
        let loaded = match self.program.shared() {
            Some(shared) => self.load_all_heaps(shared, &heap[1..]),
            None => self.load(&heap[usize::from(heap[0] < 0)..], heap[0] < 0),
        };
        let holds = loaded.and_then(|()| condition.holds(&mut self.frame));
        holds.map_err(|fault| self.refusal(fault, self.program.condition_field, heap))
    }

    /// Gives the names of `state` their values.
    fn load(&mut self, counts: &[i64], is_tuple: bool) -> Fallible<()> {
        let frame = &mut self.frame;
        frame.meter.spend(START_WORK)?;
        frame.arena.clear();
        let heap = heap_value(counts, is_tuple, frame)?;
        frame.assign(self.program.state(), heap)
    }

    /// Gives a condition the heaps and the shared numbers, from the counts of a combined heap.
    fn load_all_heaps(&mut self, shared: &SharedSlots, counts: &[i64]) -> Fallible<()> {
        let (frame, (heaps, values)) = (&mut self.frame, shared.sharing.separate(counts));
        frame.meter.spend(START_WORK + 2 * counts.len() as u64)?;
        frame.arena.clear();
        let start = frame.arena.pending.len();
        for heap in heaps {
            let heap = heap_value(heap, shared.sharing.linked_counts.is_some(), frame)?;
            frame.arena.pending.push(heap);
        }
        frame.variables[shared.heaps] = RuleValue::Tuple(frame.arena.finish(start)?);
        self.load_shared(shared, values);
        Ok(())
    }

    fn load_shared(&mut self, shared: &SharedSlots, values: &[i64]) {
        for (&slot, &value) in shared.values.iter().zip(values) {
            self.frame.variables[slot] = RuleValue::Number(value);
        }
    }

    fn run_rules(&mut self, heap: &[i64], sink: &mut dyn Sink) -> Fallible<()> {
        if let Some(shared) = self.program.shared() {
            return self.run_on_each_heap(shared, &heap[1..], sink);
        }
        self.load(&heap[usize::from(heap[0] < 0)..], heap[0] < 0)?;
        self.run_loaded(self.program.shape(), sink).map(drop)
    }

    /// Gives `sink` the moves of a combined heap, which has these `counts`.
    fn run_on_each_heap(
        &mut self,
        shared: &SharedSlots,
        counts: &[i64],
        sink: &mut dyn Sink,
    ) -> Fallible<()> {
        let (sharing, meter, sorts) = (&shared.sharing, self.frame.meter, sink.sorts_heaps());
        let ((heaps, values), combined) = (sharing.separate(counts), &mut take(&mut self.combined));
        self.load_shared(shared, values);
        for (index, heap) in heaps.enumerate() {
            let (before, rest) = counts[..counts.len() - values.len()].split_at(index * heap.len());
            if sorts && before.ends_with(heap) {
                continue;
            }
            sink.start_next_heap();
            self.load(heap, sharing.linked_counts.is_some())?;
            let after = &rest[heap.len()..];
            let sink = &mut Recombiner { sharing, before, after, sorts, combined, sink, meter };
            if self.run_loaded(StateShape::Whole, sink)?.is_break() {
                break;
            }
        }
        self.combined = take(combined);
        Ok(())
    }

    /// Runs the rules on the heap that `state` holds. Each heap that they leave must fit `shape`.
    fn run_loaded(&mut self, shape: StateShape, sink: &mut dyn Sink) -> Flow {
        let Self { program, frame, room, .. } = self;
        let mark = frame.arena.mark();
        for rule in &program.rules {
            frame.meter.count(RULE_WORK);
            let finish =
                |frame: &mut RuleFrame<'_>, sink: &mut dyn Sink| leave(rule, shape, frame, sink);
            let flow = match (&rule.plan, &*rule.nest.loops) {
                (Some(plan), [outer @ .., innermost]) => {
                    let block = BlockRun { plan, innermost, shape, finish: &finish };
                    rule.nest.run_outer(outer.len(), frame, &mut |it| block.run(it, room, sink))
                }
                _ => rule.nest.run(frame, &mut |frame| finish(frame, sink)),
            };
            if flow?.is_break() {
                return BREAK;
            }
            frame.arena.free_to(mark);
        }
        CONTINUE
    }
}

#[inline]
fn heap_value(counts: &[i64], is_tuple: bool, frame: &mut RuleFrame<'_>) -> Fallible<RuleValue> {
    if !is_tuple {
        return Ok(RuleValue::Number(counts[0]));
    }
    let count = |_: &_, index: usize| RuleValue::Number(counts[index]);
    frame.arena.build(counts.len() as u64, count).map(RuleValue::Tuple)
}

/// Evaluates a rule's result, and hands it on if it is a move.
#[inline]
fn leave(rule: &Rule, shape: StateShape, frame: &mut RuleFrame<'_>, sink: &mut dyn Sink) -> Flow {
    let at = rule.comprehension.element.location;
    frame.words.clear();
    (frame.signs, frame.times) = (0, 1);
    (rule.result)(frame).map_err(|fault| fault.at(at))?;
    if frame.signs < 0 {
        return CONTINUE;
    }
    if shape != StateShape::Whole && !split(&frame.words).all(|heap| shape.fits(heap[0])) {
        return Err(misfit(shape).at(at));
    }
    match frame.times {
        1 => sink.leave(&frame.words),
        times => sink.leave_repeated(&frame.words, times),
    }
}

#[cold]
fn misfit(shape: StateShape) -> Fault {
    let (names, counts) = shape.in_words();
    Fault::mistake(format!(
        "`state` has {names}, so each heap that is left must be a tuple of {counts} numbers. \
         `(a, b)` is one heap, and `[a, b]` is two."
    ))
}

/// Keeps only the results whose heaps all meet `valid`.
struct ValidOnly<'s, 'a> {
    validator: &'s mut Machine<'a>,
    sink: &'s mut dyn Sink,
}

impl ValidOnly<'_, '_> {
    fn are_valid(&mut self, words: &[i64]) -> Result<bool> {
        for heap in split(words) {
            if !self.validator.is_valid(heap)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

impl Sink for ValidOnly<'_, '_> {
    fn leave(&mut self, words: &[i64]) -> Flow {
        // A search meets each heap many times, and `valid` can cost as much as the rule does.
        match self.sink.leave_if_known(words)? {
            Some(flow) => Ok(flow),
            None if self.are_valid(words)? => self.sink.leave(words),
            None => CONTINUE,
        }
    }

    fn leave_repeated(&mut self, words: &[i64], times: usize) -> Flow {
        if self.are_valid(words)? { self.sink.leave_repeated(words, times) } else { CONTINUE }
    }

    fn leave_known(&mut self, moves: MoveBlock<'_>, is_taken: &mut [bool]) -> Fallible<bool> {
        self.sink.leave_known(moves, is_taken)
    }

    fn leave_line(&mut self, moves: &MoveLine) -> Fallible<bool> {
        self.sink.leave_line(moves)
    }

    fn sorts_heaps(&self) -> bool {
        self.sink.sorts_heaps()
    }

    fn start_next_heap(&mut self) {
        self.sink.start_next_heap();
    }

    fn may_stop_soon(&self) -> bool {
        self.sink.may_stop_soon()
    }
}
