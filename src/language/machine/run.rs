//! Running a program on a heap.

use super::block::{BlockRoom, BlockRun};
use super::frame::{CONTINUE, Flow, RuleFrame};
use super::program::{Program, Rule};
use super::sink::{MoveBlock, MoveLine, Sink};
use crate::error::Result;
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
    /// Evaluates `valid` on each result, while this machine is in the middle of a rule.
    validator: Option<Box<Self>>,
}

impl<'a> Machine<'a> {
    pub fn new(program: &'a Program, meter: &'a Meter<'a>) -> Self {
        let frame =
            RuleFrame::new(&program.constant_items, program.slots(), program.hoisted, meter);
        Self { program, frame, room: BlockRoom::default(), validator: None }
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
        outcome.map_err(|fault| {
            fault.into_error("rules", format_args!(", with the heap {}", Heap::from_words(heap)))
        })
    }

    /// Whether a heap in flat form meets `valid`.
    pub fn is_valid(&mut self, heap: &[i64]) -> Result<bool> {
        let Some((condition, work)) = &self.program.condition else { return Ok(true) };
        self.frame.meter.spend(*work)?;
        self.load(heap).and_then(|()| condition.holds(&mut self.frame)).map_err(|fault| {
            let (heap, field) = (Heap::from_words(heap), self.program.condition_field);
            fault.into_error(field, format_args!(", with the heap {heap}"))
        })
    }

    /// Gives the names of `state` their values.
    fn load(&mut self, heap: &[i64]) -> Fallible<()> {
        let frame = &mut self.frame;
        frame.meter.spend(START_WORK)?;
        frame.arena.clear();
        let heap = match *heap {
            [count] if count >= 0 => RuleValue::Number(count),
            _ => {
                let count = |_: &_, index: usize| RuleValue::Number(heap[index + 1]);
                RuleValue::Tuple(frame.arena.build(heap.len() as u64 - 1, count)?)
            }
        };
        frame.assign(self.program.state(), heap)
    }

    fn run_rules(&mut self, heap: &[i64], sink: &mut dyn Sink) -> Fallible<()> {
        self.load(heap)?;
        let Self { program, frame, room, .. } = self;
        let (mark, shape) = (frame.arena.mark(), program.shape());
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
                break;
            }
            frame.arena.free_to(mark);
        }
        Ok(())
    }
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

    fn may_stop_soon(&self) -> bool {
        self.sink.may_stop_soon()
    }
}
