//! Running the rules on a heap, and reading their results as moves.

use super::program::Rule;
use super::state::{CONTINUE, Flow, Machine, Sink};
use crate::error::Result;
use crate::language::fault::{Fallible, Fault};
use crate::language::heap::{Heap, tuple_header};
use crate::language::syntax::Expr;
use crate::language::value::RuleValue;

/// The work of starting on a heap, and of each word of a move.
const START_WORK: u64 = 30;
pub(super) const WORD_WORK: u64 = 3;

impl Machine<'_> {
    /// Gives `sink` the moves of a heap in flat form, until it has had enough.
    pub fn run(&mut self, heap: &[i64], sink: &mut dyn Sink) -> Result<()> {
        self.try_run(heap, sink).map_err(|fault| {
            fault.into_error("rules", format_args!(", with the heap {}", Heap::from_words(heap)))
        })
    }

    fn try_run(&mut self, heap: &[i64], sink: &mut dyn Sink) -> Fallible<()> {
        self.meter.start_heap();
        self.load(heap)?;
        match self.program.valid() {
            None => self.run_rules(sink),
            Some(_) => self.run_valid_only(sink),
        }
    }

    /// Gives the names of `state` their values.
    pub(super) fn load(&mut self, heap: &[i64]) -> Fallible<()> {
        self.meter.spend(START_WORK)?;
        self.arena.clear();
        let heap = match *heap {
            [count] if count >= 0 => RuleValue::Number(count),
            _ => {
                let count = |_: &_, index: usize| RuleValue::Number(heap[index + 1]);
                RuleValue::Tuple(self.arena.build(heap.len() as u64 - 1, count)?)
            }
        };
        self.assign(self.program.state(), heap)
    }

    pub(super) fn run_rules(&mut self, sink: &mut dyn Sink) -> Fallible<()> {
        for rule in &self.program.rules {
            if self.turn(|machine| machine.rule(rule, sink))?.is_break() {
                break;
            }
        }
        Ok(())
    }

    fn rule(&mut self, Rule { comprehension, plan }: &Rule, sink: &mut dyn Sink) -> Flow {
        let clauses = &comprehension.clauses;
        match plan {
            Some(plan) => self.clauses(&clauses[..plan.clause], &mut |machine| {
                machine.innermost_loop(comprehension, plan, sink)
            }),
            None => self.clauses(clauses, &mut |m| m.result(&comprehension.element, sink)),
        }
    }

    /// Evaluates a rule's result, and hands it on if it is a move.
    pub(super) fn result(&mut self, element: &Expr, sink: &mut dyn Sink) -> Flow {
        let result = self.evaluate(element)?;
        self.words.clear();
        if self.flatten(result).map_err(|fault| fault.at(element.location))? {
            sink.leave(&self.words)
        } else {
            CONTINUE
        }
    }

    /// Writes a result in flat form, and says whether it is a move.
    fn flatten(&mut self, result: RuleValue) -> Fallible<bool> {
        let heaps = match &result {
            RuleValue::List(span) | RuleValue::ConstantList(span) => self.arena.items(*span),
            heap => std::slice::from_ref(heap),
        };
        let (mut is_move, mut misfit) = (true, None);
        for heap in heaps {
            let (counts, arity) = match heap {
                RuleValue::Number(_) => (std::slice::from_ref(heap), None),
                RuleValue::Tuple(span) => (self.arena.items(*span), Some(span.len())),
                _ => return Err(not_a_heap(*heap)),
            };
            // A list may hold one long tuple many times over.
            self.arena.check_room((self.words.len() + counts.len()) as u64 / 2)?;
            self.meter.spend(WORD_WORK * (2 + counts.len() as u64))?;
            self.words.extend(arity.map(tuple_header));
            for &count in counts {
                let RuleValue::Number(count) = count else { return Err(not_a_count(count)) };
                is_move &= count >= 0;
                self.words.push(count);
            }
            misfit = misfit.or(self.program.arity().filter(|&names| arity != Some(names)));
        }
        match misfit {
            Some(names) if is_move => Err(Fault::mistake(format!(
                "`state` has {names} names, so each heap that is left must be a tuple of {names} \
                 numbers. `(a, b)` is one heap, and `[a, b]` is two."
            ))),
            _ => Ok(is_move),
        }
    }
}

#[cold]
fn not_a_heap(value: RuleValue) -> Fault {
    Fault::mistake(format!(
        "This gives {} where a heap should be. A heap is a number or a tuple. For a move to each \
         item, write `x for x in …`.",
        value.kind()
    ))
}

#[cold]
fn not_a_count(value: RuleValue) -> Fault {
    Fault::mistake(format!(
        "This gives a tuple with {} in it. A heap holds only numbers. To leave several heaps, \
         put them in square brackets.",
        value.kind()
    ))
}
