//! Arguments that stand for several: `*items`, and the `repeat=` of `product`.

use super::state::Machine;
use crate::language::fault::{Fallible, Fault};
use crate::language::syntax::{Expr, ExprKind, Function};
use crate::language::value::RuleValue;

/// The work of making the list of arguments, and of making and then reading each one.
const LIST_WORK: u64 = 40;
const ARGUMENT_WORK: u64 = 25;

/// An argument takes the memory of this many items.
const ARGUMENT_ITEMS: u64 = (size_of::<Expr>() / size_of::<RuleValue>() + 1) as u64;

impl Machine<'_> {
    /// Evaluates the arguments of a call, and gives them as if each value had been written out.
    pub(super) fn spread(&mut self, function: Function, arguments: &[Expr]) -> Fallible<Vec<Expr>> {
        self.meter.spend(LIST_WORK)?;
        let mut values = Vec::new();
        for argument in arguments {
            let constant = |value| Expr::constant(value, argument.location);
            match &argument.kind {
                ExprKind::Starred(source) => {
                    let items = self.sequence(source)?;
                    self.pay_for_arguments(items.len() as u64)?;
                    values.extend((0..items.len()).map(|at| constant(self.arena.get(items, at))));
                }
                ExprKind::Repeat(times) => {
                    let times = self.number(times)?;
                    let Ok(times) = u64::try_from(times) else {
                        let cause = format!("`product` cannot repeat {times} times.");
                        return Err(Fault::mistake(cause));
                    };
                    let count = times.saturating_mul(values.len() as u64);
                    self.pay_for_arguments(count)?;
                    values = values.iter().cycle().take(count as usize).cloned().collect();
                }
                _ if Self::is_lazy(argument)
                    && matches!(function, Function::Product | Function::Zip) =>
                {
                    values.push(constant(RuleValue::List(self.collect(argument)?)));
                }
                _ => values.push(constant(self.value(argument)?)),
            }
        }
        let count = values.len() - usize::from(function.is_method());
        function.signature().check_count(count).map(|()| values)
    }

    /// Takes room in the arena as well, so that calls within calls share one limit on memory.
    fn pay_for_arguments(&mut self, count: u64) -> Fallible<()> {
        self.arena.build(count.saturating_mul(ARGUMENT_ITEMS), |_, _| RuleValue::Number(0))?;
        Ok(self.meter.spend(ARGUMENT_WORK * count)?)
    }
}
