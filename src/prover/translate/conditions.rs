//! One expression about a heap as an automaton: a claim, or a formula that is to be checked.

use super::interpreter::Interpreter;
use super::linear::Linear;
use super::path::{Followed, Path};
use super::results::each_path;
use super::symbolic::Symbolic;
use crate::budget::Budget;
use crate::error::{ErrorCode, Result};
use crate::language::{Expr, ExprKind, Function, Program};
use crate::prover::automaton::{Automaton, Numeration, Sign, Tally};
use crate::prover::tracks::{HeapShape, VALUE};
use crate::prover::values::ValueCode;

/// Translates the condition of a program. Numbers have no bound here, as in Python.
pub(crate) struct ExpressionTranslator<'a> {
    pub program: &'a Program,
    pub shape: HeapShape,
    pub numeration: Numeration,
    /// How values are written, where the sets have each heap with its value on [`VALUE`].
    pub code: ValueCode,
    pub budget: &'a Budget,
}

impl ExpressionTranslator<'_> {
    /// Those of `heaps` of which it holds. A program with no condition has them all.
    pub fn members(&self, heaps: &Automaton) -> Result<Automaton> {
        self.program.valid().map_or_else(|| Ok(heaps.clone()), |expr| self.satisfying(expr, heaps))
    }

    /// Those of the `valued` heaps whose value is the number that it gives.
    pub fn agreeing(&self, valued: &Automaton) -> Result<Automaton> {
        let expr = self.program.valid().expect("the program is of an expression");
        self.union_of_paths(valued, |interpreter| {
            let excess = interpreter.number(expr)? - self.value(&mut interpreter.path)?;
            interpreter.path.require(excess, Sign::Zero).map(|()| true)
        })
    }

    /// The heap's Grundy value.
    fn value(&self, path: &mut Path<'_>) -> Followed<Linear> {
        Ok(match self.code {
            ValueCode::Plain => VALUE.into(),
            ValueCode::PowerOfTwo => path.count_digits(VALUE.into(), Tally::Length)? - 1,
        })
    }

    /// The outer connectives are operations on sets. Followed as paths, ten alternatives that can
    /// each fail in three ways would have 3^10.
    fn satisfying(&self, condition: &Expr, heaps: &Automaton) -> Result<Automaton> {
        let budget = self.budget;
        if heaps.is_empty() {
            return Ok(heaps.clone());
        }
        match &condition.kind {
            ExprKind::Not(operand) => {
                return heaps.minus(&self.satisfying(operand, heaps)?, budget);
            }
            ExprKind::And(sides) => {
                return self.satisfying(&sides[1], &self.satisfying(&sides[0], heaps)?);
            }
            ExprKind::Or(sides) => {
                let first = self.satisfying(&sides[0], heaps)?;
                return first
                    .or(&self.satisfying(&sides[1], &heaps.minus(&first, budget)?)?, budget);
            }
            ExprKind::Conditional(parts) => {
                let chosen = self.satisfying(&parts[0], heaps)?;
                let others = self.satisfying(&parts[2], &heaps.minus(&chosen, budget)?)?;
                return self.satisfying(&parts[1], &chosen)?.or(&others, budget);
            }
            ExprKind::Call(function @ (Function::Any | Function::All), arguments) => {
                if let [items] = &**arguments
                    && !items.is_spread()
                {
                    // Every item is looked at, even past the one that decides. If that runs into a
                    // mistake which the evaluator would not, the paths below still get it right.
                    let sought = *function == Function::Any;
                    match self.with_an_item(items, sought, heaps) {
                        Ok(found) if sought => return Ok(found),
                        Ok(found) => return heaps.minus(&found, budget),
                        Err(error) if error.code() == ErrorCode::Unsupported => {}
                        Err(error) => return Err(error),
                    }
                }
            }
            _ => {}
        }
        self.union_of_paths(heaps, |interpreter| interpreter.holds(condition))
    }

    /// The heaps for which one of `items` has this truth. The loop may be of any length.
    fn with_an_item(&self, items: &Expr, truth: bool, heaps: &Automaton) -> Result<Automaton> {
        self.union_of_paths(heaps, |interpreter| {
            let item = interpreter.pick(items)?;
            Ok(interpreter.path.is_true(&item)? == truth)
        })
    }

    /// What takes the paths on which `follow` gives `true`.
    fn union_of_paths(
        &self,
        heaps: &Automaton,
        follow: impl Fn(&mut Interpreter<'_>) -> Followed<bool>,
    ) -> Result<Automaton> {
        let Self { program, shape, numeration, budget, .. } = *self;
        let mut union = heaps.minus(heaps, budget)?;
        let mut interpreter =
            Interpreter::new(program, Path::new(heaps.clone(), numeration, budget));
        interpreter.path.needs_safe_count = false;
        each_path(&mut interpreter, shape, program.condition_field, |interpreter| {
            if let Some(slot) = program.grundy_slot() {
                interpreter.variables[slot] = Symbolic::Number(self.value(&mut interpreter.path)?);
            }
            if follow(interpreter)? {
                let taken = interpreter.path.set().project(|track| !track.is_local(), budget)?;
                union = union.or(&taken, budget)?;
            }
            Ok(())
        })?;
        Ok(union)
    }
}
