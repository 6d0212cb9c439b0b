//! Running an innermost loop a block of turns at a time.
//!
//! A block evaluates both sides of every `and`, `or` and `if`, and knows only numbers. Wherever
//! that goes wrong the same turns are run again one by one, and only that run reports mistakes.

use std::ops::Range;

use super::arena::Indexable;
use super::kernels::{Lanes, run_step, step_work};
use super::plan::{BlockPlan, Operand, Step, Word};
use super::results::WORD_WORK;
use super::state::{BLOCK, BREAK, CONTINUE, Flow, Machine, NODE_WORK, Sink, TURN_WORK};
use crate::language::fault::Fallible;
use crate::language::syntax::{Clause, Comprehension};
use crate::language::value::RuleValue;

/// A shorter loop is quicker one turn at a time.
const MIN_TURNS: i64 = 6;

/// The work of starting a step, and of wording a mistake that is then dropped.
const STEP_WORK: u64 = 12;
const MISTAKE_WORK: u64 = 400;

fn lanes<'c>(operand: Operand, columns: &'c [[i64; BLOCK]], invariants: &[i64]) -> Lanes<'c> {
    match operand {
        Operand::Column(index) => Lanes::Each(&columns[index]),
        Operand::Invariant(index) => Lanes::All(invariants[index]),
    }
}

impl Machine<'_> {
    pub(super) fn innermost_loop(
        &mut self,
        rule: &Comprehension,
        plan: &BlockPlan,
        sink: &mut dyn Sink,
    ) -> Flow {
        let [Clause::For(target, source), conditions @ ..] = &rule.clauses[plan.clause..] else {
            unreachable!("a plan starts at a `for`")
        };
        if Self::is_lazy(source) {
            let clauses = &rule.clauses[plan.clause..];
            return self.clauses(clauses, &mut |machine| machine.result(&rule.element, sink));
        }
        self.meter.spend(TURN_WORK + NODE_WORK * u64::from(source.size))?;
        let items = self.sequence(source)?;
        let one_by_one = |machine: &mut Self, turns, sink: &mut dyn Sink| {
            machine.each_at(items, turns, &mut |machine, item| {
                machine.assign(target, item)?;
                machine.clauses(conditions, &mut |machine| machine.result(&rule.element, sink))
            })
        };
        let mut start = i64::from(sink.may_stop_soon()).min(items.len());
        if one_by_one(self, 0..start, sink)?.is_break() {
            return BREAK;
        }
        if items.len() < MIN_TURNS || !self.prepare(plan)? {
            return one_by_one(self, start..items.len(), sink);
        }
        while start < items.len() {
            let turns = start..items.len().min(start.saturating_add(BLOCK as i64));
            start = turns.end;
            let flow = match self.block(plan, items, turns.clone())? {
                Some(kept) => self.hand_on(plan, kept, sink)?,
                None => one_by_one(self, turns, sink)?,
            };
            if flow.is_break() {
                return Ok(flow);
            }
        }
        CONTINUE
    }

    /// Evaluates the invariants, and says whether they are all numbers.
    fn prepare(&mut self, plan: &BlockPlan) -> Fallible<bool> {
        if self.columns.len() <= plan.steps.len() {
            self.meter.spend(100 * (plan.steps.len() as u64 + 1))?;
            self.columns.resize(plan.steps.len() + 1, [0; BLOCK]);
        }
        self.invariants.clear();
        let pending = self.arena.pending.len();
        for invariant in &plan.invariants {
            match self.evaluate(invariant) {
                Ok(RuleValue::Number(number)) => self.invariants.push(number),
                Ok(_) => return Ok(false),
                Err(fault) if fault.is_mistake() => {
                    self.arena.pending.truncate(pending);
                    self.meter.spend(MISTAKE_WORK)?;
                    return Ok(false);
                }
                Err(refusal) => return Err(refusal),
            }
        }
        Ok(true)
    }

    /// Runs the steps. Gives how many turns pass the conditions, or `None` if a step failed.
    fn block(
        &mut self,
        plan: &BlockPlan,
        items: Indexable,
        turns: Range<i64>,
    ) -> Fallible<Option<usize>> {
        let mut len = (turns.end - turns.start) as usize;
        self.meter.spend(STEP_WORK + len as u64 / 2)?;
        let variable = &mut self.columns[0][..len];
        match items {
            Indexable::Range(range) => {
                let mut next = range.get(turns.start);
                for lane in variable {
                    *lane = next;
                    next = next.wrapping_add(range.step);
                }
            }
            Indexable::Items(span) => {
                let items = &self.arena.items(span)[turns.start as usize..];
                for (lane, item) in variable.iter_mut().zip(items) {
                    let RuleValue::Number(number) = item else { return Ok(None) };
                    *lane = *number;
                }
            }
        }
        for (index, &step) in plan.steps.iter().enumerate() {
            let (earlier, later) = self.columns.split_at_mut(index + 1);
            let operand = |operand| lanes(operand, earlier, &self.invariants);
            self.meter.spend(STEP_WORK + step_work(step, operand, len))?;
            let Some(kept) = run_step(step, operand, &mut later[0][..len]) else { return Ok(None) };
            if let Step::Filter(_) = step {
                earlier[0][..kept].copy_from_slice(&later[0][..kept]);
                len = kept;
            }
        }
        Ok(Some(len))
    }

    fn hand_on(&mut self, plan: &BlockPlan, len: usize, sink: &mut dyn Sink) -> Flow {
        if let [Word::Count(Operand::Column(column))] = *plan.result {
            return sink.leave_each(&self.columns[column][..len]);
        }
        self.meter.spend(len as u64 * (1 + WORD_WORK * plan.result.len() as u64))?;
        self.words.resize(plan.result.len(), 0);
        for lane in 0..len {
            let mut signs = 0;
            for (slot, word) in self.words.iter_mut().zip(&plan.result) {
                *slot = match *word {
                    Word::Header(header) => header,
                    Word::Count(operand) => {
                        let count = lanes(operand, &self.columns, &self.invariants).get(lane);
                        signs |= count;
                        count
                    }
                };
            }
            if signs >= 0 && sink.leave(&self.words)?.is_break() {
                return BREAK;
            }
        }
        CONTINUE
    }
}
