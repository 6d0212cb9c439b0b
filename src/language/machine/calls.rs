//! Compiling calls.

use super::arguments::Argument;
use super::clauses::is_lazy;
use super::compiler::{Compiler, NODE_WORK};
use super::expressions::bit_test;
use super::frame::Operand;
use super::functions::better;
use super::loops::LOOP_WORK;
use crate::language::fault::Location;
use crate::language::syntax::{Clause, Expr, ExprKind, Function, Target};
use crate::language::value::RuleValue;

/// `m >> j & 1 for j in places`, perhaps with `not`: how a board in a bit mask looks at some squares.
#[derive(Clone, Copy)]
struct ListedBits<'e> {
    /// The slot of `m`.
    mask: usize,
    places: &'e Expr,
    is_negated: bool,
}

impl<'e> ListedBits<'e> {
    /// `places` is compiled twice, so it may be no larger than `near[i][k]`.
    const MAX_SIZE: u32 = 5;

    fn of(items: &'e Expr) -> Option<Self> {
        use ExprKind::{Generator, Not, Variable};
        let Generator(inner) = &items.kind else { return None };
        let [Clause::For(Target::Name { slot, .. }, places)] = &*inner.clauses else { return None };
        let negated = if let Not(bit) = &inner.element.kind { Some(&**bit) } else { None };
        let (operands, _) = bit_test(negated.unwrap_or(&inner.element))?;
        let [&Variable(mask), &Variable(place)] = operands.each_ref().map(|it| &it.kind) else {
            return None;
        };
        (place == *slot && mask != place && places.size <= Self::MAX_SIZE && !is_lazy(places))
            .then_some(Self { mask, places, is_negated: negated.is_some() })
    }
}

impl Compiler {
    /// `any` or `all` of some bits, without a turn of a loop for each. Whatever is not a number and a
    /// short list of places within it is left to the `general` code.
    fn bits_at_once(&mut self, bits: ListedBits<'_>, is_any: bool, general: Operand) -> Operand {
        let (ListedBits { mask, is_negated, .. }, places) = (bits, self.operand(bits.places));
        self.computed(move |frame| {
            use RuleValue::{List, Number, Tuple};
            let add = |all: i64, place: &RuleValue| match *place {
                Number(place @ 0..64) => Some(all | 1 << place),
                _ => None,
            };
            if let (Number(mask), List(span) | Tuple(span)) =
                (frame.variables[mask], places.get(frame)?)
                && span.len() <= 64
                && let Some(listed) = frame.arena.items(span).iter().try_fold(0, add)
            {
                frame.meter.count(span.len() as u64);
                let true_bits = listed & if is_negated { !mask } else { mask };
                return Ok((if is_any { true_bits != 0 } else { true_bits == listed }).into());
            }
            general.get(frame)
        })
    }

    pub(super) fn call(&mut self, call: &Expr, function: Function, arguments: &[Expr]) -> Operand {
        use Function::{All, Any, Len, List, Max, Min, Partitions, Set, Sorted, Sum, Tuple, Xor};
        let at = call.location;
        match (function, arguments) {
            (Partitions, _) => return self.reduction(List, call, None, at),
            _ if arguments.iter().any(Expr::is_spread) => {}
            (Sum, [items, start]) => return self.reduction(Sum, items, Some(start), at),
            (All | Any, [items]) if let Some(bits) = ListedBits::of(items) => {
                let general = self.reduction(function, items, None, at);
                return self.bits_at_once(bits, function == Any, general);
            }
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
