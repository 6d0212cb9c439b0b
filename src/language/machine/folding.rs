//! Running, while compiling, what no heap changes.
//!
//! In `… for i, j in combinations(range(len(A)), 2) if A[i] == A[j] if m >> i & 1`, only the last
//! condition reads the heap. The clauses before it become a table of the pairs that pass. Whatever
//! has a mistake or takes long is left to be run, so folding changes no meaning.

use super::clauses::Link;
use super::compiler::Compiler;
use super::frame::{BREAK, CONTINUE, RuleFrame, as_number};
use super::loops::TurnTable;
use crate::budget::{Budget, Cutoff};
use crate::language::fault::Fallible;
use crate::language::meter::Meter;
use crate::language::syntax::Expr;
use crate::language::value::RuleValue;

/// The work of setting a trial up, and of compiling a node for it.
const TRIAL_WORK: u64 = 200;
const COMPILED_NODE_WORK: u64 = 60;

impl Compiler {
    /// The value of an expression that has no variables from outside itself.
    pub(super) fn fold(&mut self, expr: &Expr) -> Option<RuleValue> {
        let compile = |trial: &mut Self| trial.compound(expr);
        let (value, items) = self.trial(expr.size, compile, |code, frame| code.get(frame))?;
        if !matches!(value, RuleValue::Number(_)) {
            self.spare_items = self.spare_items.checked_sub(items.len())?;
            self.constant_items.extend(items);
        }
        Some(value)
    }

    /// The turns of clauses that have no variables from outside themselves, if all are of numbers.
    pub(super) fn tabulate(&mut self, links: &[Link<'_>]) -> Option<TurnTable> {
        let slots: Vec<_> = links.iter().flat_map(|link| link.slots()).collect();
        let (size, room) = (links.iter().map(|link| link.expr().size).sum(), self.spare_items);
        let compile = |trial: &mut Self| trial.nest(links, |_, _| ()).0;
        let mut columns = vec![Vec::new(); slots.len()];
        let (flow, _) = self.trial(size, compile, |nest, frame| {
            nest.run(frame, &mut |frame| {
                frame.meter.count(2 * slots.len() as u64);
                for (column, &slot) in columns.iter_mut().zip(&slots) {
                    column.push(as_number(frame.variables[slot])?);
                }
                if columns[0].len() * slots.len() > room { BREAK } else { CONTINUE }
            })
        })?;
        flow.is_continue().then(|| {
            self.spare_items -= columns[0].len() * slots.len();
            let (rows, numbers) = (columns[0].len(), self.slice(columns.concat()));
            TurnTable { slots: self.slice(slots), rows, numbers }
        })
    }

    /// Compiles `size` nodes apart from the program, and runs them. Gives the arena's items too.
    fn trial<C, T>(
        &mut self,
        size: u32,
        compile: impl FnOnce(&mut Self) -> C,
        run: impl FnOnce(C, &mut RuleFrame<'_>) -> Fallible<T>,
    ) -> Option<(T, Vec<RuleValue>)> {
        let slots = self.levels.len();
        let setting_up = TRIAL_WORK + COMPILED_NODE_WORK * u64::from(size) + slots as u64;
        self.spare_work = self.spare_work.checked_sub(setting_up)?;
        // It folds nothing itself, or nested trials would take exponential time.
        let mut trial = Self { spare_work: 0, ..Self::new(Vec::new(), slots, &[]) };
        let code = compile(&mut trial);
        self.spare_work = self.spare_work.saturating_sub(trial.level_work.get());
        let budget = Budget::new(self.spare_work / 2, Cutoff::Never);
        let outcome: crate::error::Result<_> = Meter::run(&budget, |meter| {
            let mut frame = RuleFrame::new(&self.constant_items, slots, trial.hoisted, meter);
            Ok(run(code, &mut frame).ok().map(|value| (value, frame.arena.into_items())))
        });
        self.spare_work = self.spare_work.saturating_sub(budget.billed());
        outcome.ok()?
    }
}
