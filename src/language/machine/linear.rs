//! Blocks whose moves lie on a straight line.
//!
//! In `(a - k, b - 2*k) for k in range(1, n)` each count changes by the same amount from one turn
//! to the next. So the steps are worked out for the first and last turns alone: if nothing overflows
//! there, nothing does between them. A search then reads the values at equal strides in its table.

use super::frame::RuleFrame;
use super::kernels::Kernel;
use super::plan::{BlockPlan, MAX_LINEAR_STEPS, ResultPiece, Step, StepInput};
use super::sink::MoveLine;
use crate::language::arithmetic::Operator;
use crate::language::heap::tuple_header;
use crate::language::value::{Progression, RuleValue};

/// A number in the first turn, and what each turn adds to it.
type Slope = (i64, i64);

/// No table that is read by index has longer tuples.
const MAX_WORDS: usize = 16;

impl BlockPlan {
    /// Writes the moves of these turns of a linear plan, without those that have a negative count.
    /// `None` if anything is amiss, which is left for the usual path to meet.
    pub fn line(
        &self,
        turns: Progression,
        line: &mut MoveLine,
        frame: &mut RuleFrame<'_>,
    ) -> Option<()> {
        let last = turns.len - 1;
        let mut columns = [(turns.start, turns.step); MAX_LINEAR_STEPS + 1];
        let slope = |input, columns: &[Slope], frame: &mut RuleFrame<'_>| match input {
            StepInput::Column(index) => Some(columns[index]),
            StepInput::Invariant(index) => match self.invariants[index].get(frame).ok()? {
                RuleValue::Number(number) => Some((number, 0)),
                _ => None,
            },
        };
        line.first.clear();
        line.steps.clear();
        for (column, &step) in (1..).zip(&self.steps) {
            let (first, step) = match step {
                Step::Map(Kernel::Arithmetic(operator), a, b) => {
                    let (a, b) = (slope(a, &columns, frame)?, slope(b, &columns, frame)?);
                    match operator {
                        Operator::Add => (a.0.checked_add(b.0)?, a.1.checked_add(b.1)?),
                        Operator::Subtract => (a.0.checked_sub(b.0)?, a.1.checked_sub(b.1)?),
                        _ if a.1 == 0 => (a.0.checked_mul(b.0)?, a.0.checked_mul(b.1)?),
                        _ => (a.0.checked_mul(b.0)?, a.1.checked_mul(b.0)?),
                    }
                }
                Step::Filter(truth) => {
                    Some(slope(truth, &columns, frame)?).filter(|it| it.0 != 0)?
                }
                _ => unreachable!("the plan is linear"),
            };
            first.checked_add(step.checked_mul(last)?)?;
            columns[column] = (first, step);
        }
        let is_tuple = matches!(self.result.as_deref()?, [ResultPiece::Tuple(_), ..]);
        // The turns in which no count is negative.
        let (mut start, mut end) = (0, turns.len);
        for &piece in self.result.as_deref()? {
            match piece {
                ResultPiece::Tuple(_) => line.push(0, 0),
                ResultPiece::Count(input) => {
                    let (first, step) = slope(input, &columns, frame)?;
                    match (first < 0, first.checked_add(step.checked_mul(last)?)? < 0) {
                        (true, true) => end = 0,
                        (true, false) => start = start.max(!first / step + 1),
                        (false, true) => end = end.min(1 - first / step),
                        (false, false) => {}
                    }
                    line.push(first, step);
                }
                ResultPiece::Counts(index) => {
                    let RuleValue::Tuple(counts) = self.invariants[index].get(frame).ok()? else {
                        return None;
                    };
                    for count in frame.arena.items(counts) {
                        let (&RuleValue::Number(count @ 0..), ..MAX_WORDS) =
                            (count, line.first.len())
                        else {
                            return None;
                        };
                        line.push(count, 0);
                    }
                }
            }
        }
        if is_tuple {
            line.first[0] = tuple_header(line.first.len() - 1);
        }
        line.len = (end - start).max(0).try_into().ok()?;
        if start > 0 {
            line.first.iter_mut().zip(&line.steps).for_each(|(first, step)| *first += start * step);
        }
        Some(())
    }
}
