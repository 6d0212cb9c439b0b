//! Running an innermost loop a block of turns at a time.
//!
//! A block evaluates both sides of every `and`, `or` and `if`, and knows only numbers. Wherever
//! that goes wrong the same turns are run again one by one, and only that run reports mistakes.

use std::ops::{ControlFlow, Range};
use std::slice::ChunksMut;

use smallvec::SmallVec;

use super::arena::Indexable;
use super::frame::{BREAK, CONTINUE, Flow, RuleFrame};
use super::kernels::{gather, select, true_lanes};
use super::loops::{ForLoop, LoopNames, TURN_WORK, passes, turns};
use super::plan::{BlockPlan, ResultPiece, Step, StepInput};
use super::results::WORD_WORK;
use super::sink::{BLOCK, Lanes, MoveBlock, MoveLine, Sink};
use crate::language::fault::{Fallible, Fault};
use crate::language::heap::{StateShape, tuple_header};
use crate::language::value::{Progression, RuleValue};

/// A shorter loop is quicker one turn at a time.
const MIN_TURNS: i64 = 6;

/// A longer result is written one turn at a time, where its room is checked.
const MAX_WORDS: usize = 1_000;

/// The work of starting a step, and of wording a mistake that is then dropped.
const STEP_WORK: u64 = 12;
const MISTAKE_WORK: u64 = 400;

/// Why a block stopped.
enum BlockFailure {
    /// Its turns must be run one by one.
    NotNumbers,
    Refused(Fault),
}

use BlockFailure::NotNumbers;

impl<T: Into<Fault>> From<T> for BlockFailure {
    fn from(refusal: T) -> Self {
        Self::Refused(refusal.into())
    }
}

/// Evaluates a rule's result for the turn that the variables are set to, and hands it on.
pub(super) type FinishTurn<'f> = &'f dyn Fn(&mut RuleFrame<'_>, &mut dyn Sink) -> Flow;

/// One run of a planned loop.
pub(super) struct BlockRun<'r> {
    pub plan: &'r BlockPlan,
    pub innermost: &'r ForLoop,
    pub shape: StateShape,
    pub finish: FinishTurn<'r>,
}

/// The memory that one block after another works in.
#[derive(Default)]
pub(super) struct BlockRoom {
    numbers: Vec<i64>,
    line: MoveLine,
}

/// Columns of `stride` numbers each, of which the first `len` are of turns that are still going.
#[derive(Clone, Copy)]
struct Columns<'c> {
    numbers: &'c [i64],
    stride: usize,
    len: usize,
}

impl BlockRun<'_> {
    pub fn run(
        &self,
        frame: &mut RuleFrame<'_>,
        BlockRoom { numbers, line }: &mut BlockRoom,
        sink: &mut dyn Sink,
    ) -> Flow {
        let items = self.innermost.start(frame)?.expect("a planned loop is not lazy");
        if items.len() < MIN_TURNS {
            return self.one_by_one(items, 0..items.len(), frame, sink);
        }
        let mut start = i64::from(sink.may_stop_soon());
        if start > 0 && self.one_by_one(items, 0..start, frame, sink)?.is_break() {
            return BREAK;
        }
        let stride = items.len().min(BLOCK as i64) as usize;
        let room = stride * (self.plan.slots.len() + self.plan.steps.len());
        numbers.resize(numbers.len().max(room), 0);
        while start < items.len() {
            let indices = start..items.len().min(start.saturating_add(BLOCK as i64));
            let (mark, pending) = (frame.arena.mark(), frame.arena.pending.len());
            start = indices.end;
            if self.leave_line(items, indices.clone(), line, frame, sink)? {
                frame.arena.free_to(mark);
                continue;
            }
            frame.arena.pending.truncate(pending);
            let len = self.run_steps(items, indices.clone(), numbers, stride, frame);
            let flow =
                len.and_then(|len| self.hand_on(Columns { numbers, stride, len }, frame, sink));
            frame.arena.free_to(mark);
            let flow = match flow {
                Ok(flow) => flow,
                Err(BlockFailure::Refused(fault)) => return Err(fault),
                Err(NotNumbers) => {
                    frame.arena.pending.truncate(pending);
                    self.one_by_one(items, indices, frame, sink)?
                }
            };
            if flow.is_break() {
                return BREAK;
            }
        }
        CONTINUE
    }

    /// Says whether these turns were a line of moves that `sink` has taken.
    #[inline]
    fn leave_line(
        &self,
        items: Indexable,
        indices: Range<i64>,
        line: &mut MoveLine,
        frame: &mut RuleFrame<'_>,
        sink: &mut dyn Sink,
    ) -> Fallible<bool> {
        let (Indexable::Range(range), LoopNames::Item(_), true) =
            (items, &self.innermost.names, self.plan.is_linear)
        else {
            return Ok(false);
        };
        let turns = Progression {
            start: range.get(indices.start),
            len: indices.end - indices.start,
            ..range
        };
        let is_line =
            self.plan.line(turns, line, frame).is_some() && self.shape.fits(line.first[0]);
        let work = self.plan.work + 4 * self.plan.steps.len() as u64 + 3 * line.first.len() as u64;
        frame.meter.spend(STEP_WORK + work)?;
        Ok(is_line && (line.len == 0 || sink.leave_line(line)?))
    }

    fn one_by_one(
        &self,
        items: Indexable,
        indices: Range<i64>,
        frame: &mut RuleFrame<'_>,
        sink: &mut dyn Sink,
    ) -> Flow {
        turns(frame, indices, self.innermost.work, |frame, index| {
            self.innermost.enter(items, index, frame)?;
            if passes(&self.innermost.guards, frame)? {
                (self.finish)(frame, sink)
            } else {
                CONTINUE
            }
        })
    }

    #[inline(always)]
    fn invariant(
        &self,
        index: usize,
        frame: &mut RuleFrame<'_>,
    ) -> Result<RuleValue, BlockFailure> {
        self.plan.invariants[index].get(frame).map_err(|fault| match fault.is_mistake() {
            true => {
                frame.meter.count(MISTAKE_WORK);
                NotNumbers
            }
            false => fault.into(),
        })
    }

    #[inline(always)]
    fn lanes<'c>(
        &self,
        input: StepInput,
        Columns { numbers, stride, len }: Columns<'c>,
        frame: &mut RuleFrame<'_>,
    ) -> Result<Lanes<'c>, BlockFailure> {
        match input {
            StepInput::Column(index) => Ok(Lanes::Each(&numbers[index * stride..][..len])),
            StepInput::Invariant(index) => match self.invariant(index, frame)? {
                RuleValue::Number(number) => Ok(Lanes::All(number)),
                _ => Err(NotNumbers),
            },
        }
    }

    /// Fills the columns of the loop's variables.
    fn load(
        &self,
        items: Indexable,
        indices: Range<i64>,
        columns: ChunksMut<'_, i64>,
        frame: &RuleFrame<'_>,
    ) -> Option<()> {
        let (start, len) = (indices.start as usize, (indices.end - indices.start) as usize);
        for (index, column) in columns.take(self.plan.slots.len()).enumerate() {
            let column = &mut column[..len];
            match (&self.innermost.names, items) {
                (LoopNames::Row(table), _) => {
                    column.copy_from_slice(&table.numbers[index * table.rows + start..][..len]);
                }
                (_, Indexable::Range(range)) => {
                    let mut next = range.get(indices.start);
                    for lane in column {
                        *lane = next;
                        next = next.wrapping_add(range.step);
                    }
                }
                (_, Indexable::Items(span)) => {
                    for (lane, item) in column.iter_mut().zip(&frame.arena.items(span)[start..]) {
                        let RuleValue::Number(number) = item else { return None };
                        *lane = *number;
                    }
                }
            }
        }
        Some(())
    }

    /// Gives how many turns pass the planned conditions.
    fn run_steps(
        &self,
        items: Indexable,
        indices: Range<i64>,
        numbers: &mut [i64],
        stride: usize,
        frame: &mut RuleFrame<'_>,
    ) -> Result<usize, BlockFailure> {
        let (mut len, variables) = ((indices.end - indices.start) as usize, self.plan.slots.len());
        frame.meter.spend(STEP_WORK + self.plan.work + (len * variables) as u64 / 2)?;
        self.load(items, indices, numbers.chunks_mut(stride), frame).ok_or(NotNumbers)?;
        for (column, &step) in (variables..).zip(&self.plan.steps) {
            let (earlier, later) = numbers.split_at_mut(column * stride);
            let (columns, out) = (Columns { numbers: earlier, stride, len }, &mut later[..len]);
            let mut work = 3 * len as u64 / 2;
            match step {
                Step::Map(kernel, a, b) => {
                    let (a, b) = (self.lanes(a, columns, frame)?, self.lanes(b, columns, frame)?);
                    work = kernel.work(a, len);
                    kernel.run(a, b, out).ok_or(NotNumbers)?;
                }
                Step::Index(items, indices) => {
                    let (items, indices) =
                        (self.invariant(items, frame)?, self.lanes(indices, columns, frame)?);
                    let (RuleValue::Tuple(span) | RuleValue::List(span)) = items else {
                        return Err(NotNumbers);
                    };
                    gather(frame.arena.items(span), indices, out).ok_or(NotNumbers)?;
                }
                Step::Select(condition, yes, no) => {
                    let condition = self.lanes(condition, columns, frame)?;
                    let (yes, no) =
                        (self.lanes(yes, columns, frame)?, self.lanes(no, columns, frame)?);
                    select(condition, yes, no, out);
                }
                Step::Filter(condition) => match self.lanes(condition, columns, frame)? {
                    Lanes::All(truth) => (len, work) = (if truth == 0 { 0 } else { len }, 0),
                    Lanes::Each(truths) => {
                        let mut kept = [0; BLOCK];
                        work = len as u64;
                        len = true_lanes(truths, &mut kept);
                        work += (len * variables) as u64 / 2;
                        for variable in 0..variables {
                            let column = &mut earlier[variable * stride..][..stride];
                            for (out, &lane) in out.iter_mut().zip(&kept[..len]) {
                                *out = column[usize::from(lane)];
                            }
                            column[..len].copy_from_slice(&out[..len]);
                        }
                    }
                },
            }
            frame.meter.count(STEP_WORK + work);
            // No turn is left to need the invariants of later steps.
            if len == 0 {
                break;
            }
        }
        Ok(len)
    }

    /// Finishes the turns that have passed the planned conditions.
    fn hand_on(
        &self,
        columns: Columns<'_>,
        frame: &mut RuleFrame<'_>,
        sink: &mut dyn Sink,
    ) -> Result<ControlFlow<()>, BlockFailure> {
        let Some(pieces) = self.plan.result.as_deref().filter(|_| columns.len > 0) else {
            return Ok(self.finish_each(columns, frame, sink)?);
        };
        let (mut words, mut signs) = (SmallVec::<[Lanes<'_>; 32]>::new(), 0);
        // Where the tuple being written starts, and the index of its last piece.
        let mut tuple = None;
        for (index, &piece) in pieces.iter().enumerate() {
            match piece {
                ResultPiece::Tuple(len) => {
                    tuple = Some((words.len(), index + len));
                    words.push(Lanes::All(0));
                }
                ResultPiece::Count(_) if tuple.is_none() && !self.shape.fits(0) => {
                    return Err(NotNumbers);
                }
                ResultPiece::Count(input) => {
                    let counts = self.lanes(input, columns, frame)?;
                    signs |= if let Lanes::All(count) = counts { count } else { 0 };
                    words.push(counts);
                }
                ResultPiece::Counts(counts) => {
                    let RuleValue::Tuple(span) = self.invariant(counts, frame)? else {
                        return Err(NotNumbers);
                    };
                    for &count in frame.arena.items(span) {
                        let (RuleValue::Number(count), ..MAX_WORDS) = (count, words.len()) else {
                            return Err(NotNumbers);
                        };
                        signs |= count;
                        words.push(Lanes::All(count));
                    }
                }
            }
            if let Some((start, _)) = tuple.take_if(|(_, last)| *last == index) {
                let header = tuple_header(words.len() - start - 1);
                words[start] =
                    Lanes::All(Some(header).filter(|&it| self.shape.fits(it)).ok_or(NotNumbers)?);
            }
        }
        frame.meter.count(STEP_WORK + 3 * words.len() as u64);
        let moves = MoveBlock { words: &words, len: if signs < 0 { 0 } else { columns.len } };
        Ok(leave_all(moves, frame, sink)?)
    }

    /// Runs what the plan leaves of each turn.
    fn finish_each(
        &self,
        columns: Columns<'_>,
        frame: &mut RuleFrame<'_>,
        sink: &mut dyn Sink,
    ) -> Flow {
        let (planned, guards) = self.innermost.guards.split_at(self.plan.guards);
        let work =
            TURN_WORK + self.plan.slots.len() as u64 + planned.last().map_or(0, |it| it.work);
        turns(frame, 0..columns.len as i64, work, |frame, lane| {
            for (column, &slot) in self.plan.slots.iter().enumerate() {
                let number = columns.numbers[column * columns.stride + lane as usize];
                frame.variables[slot] = RuleValue::Number(number);
            }
            if passes(guards, frame)? { (self.finish)(frame, sink) } else { CONTINUE }
        })
    }
}

fn leave_all(moves: MoveBlock<'_>, frame: &mut RuleFrame<'_>, sink: &mut dyn Sink) -> Flow {
    let is_taken = &mut [false; BLOCK][..moves.len];
    if moves.len == 0 || sink.leave_known(moves, is_taken)? {
        return CONTINUE;
    }
    // The words that all share are written once.
    frame.words.clear();
    frame.words.extend(moves.words.iter().map(|word| word.get(0)));
    let mut varying = SmallVec::<[(usize, &[i64]); 8]>::new();
    for (index, word) in moves.words.iter().enumerate() {
        if let Lanes::Each(counts) = word {
            varying.push((index, counts));
        }
    }
    let varying = &*varying;
    frame.meter.count(STEP_WORK + moves.len as u64 / 2);
    for lane in (0..moves.len).filter(|&lane| !is_taken[lane]) {
        frame.meter.count(WORD_WORK * (1 + varying.len() as u64));
        let mut signs = 0;
        for &(index, counts) in varying {
            frame.words[index] = counts[lane];
            signs |= counts[lane];
        }
        if signs >= 0 && sink.leave(&frame.words)?.is_break() {
            return BREAK;
        }
    }
    CONTINUE
}
