//! Compiling calls.

use super::arguments::Argument;
use super::compiler::{Compiler, NODE_WORK};
use super::frame::Operand;
use super::functions::better;
use super::loops::LOOP_WORK;
use crate::language::fault::Location;
use crate::language::syntax::{Expr, Function};
use crate::language::value::RuleValue;

impl Compiler {
    pub(super) fn call(&mut self, call: &Expr, function: Function, arguments: &[Expr]) -> Operand {
        use Function::{All, Any, Len, List, Max, Min, Partitions, Set, Sorted, Sum, Tuple, Xor};
        let at = call.location;
        match (function, arguments) {
            (Partitions, _) => return self.reduction(List, call, None, at),
            _ if arguments.iter().any(Expr::is_spread) => {}
            (Sum, [items, start]) => return self.reduction(Sum, items, Some(start), at),
            (All | Any | List | Max | Min | Set | Sorted | Sum | Tuple | Xor, [items]) => {
                return self.reduction(function, items, None, at);
            }
            // A longer list would nest too deeply.
            (Max | Min, [first, rest @ ..]) if rest.len() < 4 => {
                let pick = move |a: i64, b| Some(if function == Max { a.max(b) } else { a.min(b) });
                return rest.iter().fold(self.operand(first), |best, item| {
                    let operands = [best, self.operand(item)];
                    self.pairwise(operands, pick, move |a, b, arena| {
                        better(function, a, b, arena).map_err(|fault| fault.at(at))
                    })
                });
            }
            (_, [a, b]) => {
                let [(a, a_at), (b, b_at)] = [a, b].map(|it| (self.operand(it), it.location));
                self.work += 2 * NODE_WORK;
                return self.computed(move |frame| {
                    let a = Argument { value: a.get(frame)?, location: a_at };
                    let b = Argument { value: b.get(frame)?, location: b_at };
                    frame.apply(function, &[a, b]).map_err(|fault| fault.at(at))
                });
            }
            (Len, [items]) => {
                let items = self.operand(items);
                return self.computed(move |frame| {
                    let items = items.get(frame)?;
                    let items = frame.arena.sequence(items).map_err(|fault| fault.at(at))?;
                    Ok(RuleValue::Number(items.len()))
                });
            }
            (_, [only]) => {
                let (location, only) = (only.location, self.operand(only));
                self.work += NODE_WORK;
                return self.computed(move |frame| {
                    let argument = Argument { value: only.get(frame)?, location };
                    frame.apply(function, &[argument]).map_err(|fault| fault.at(at))
                });
            }
            _ => {}
        }
        let arguments = self.arguments(function, arguments);
        self.computed(move |frame| {
            let value = arguments.evaluate(frame).and_then(|all| frame.apply(function, &all));
            value.map_err(|fault| fault.at(at))
        })
    }

    /// A function that makes one value of all the `items`. Only `sum` has a `start`.
    pub(super) fn reduction(
        &mut self,
        function: Function,
        items: &Expr,
        start: Option<&Expr>,
        at: Location,
    ) -> Operand {
        let source = self.source(items);
        let start = start.map_or(Operand::Constant(RuleValue::Number(0)), |it| self.operand(it));
        self.work += LOOP_WORK;
        self.computed(move |frame| {
            let start = start.get(frame)?;
            frame.reduce(function, &source, start).map_err(|fault| fault.at(at))
        })
    }
}
