//! Compiling the operators of an expression.

use std::cmp::Ordering;

use super::arena::Arena;
use super::compiler::{Compiler, NODE_WORK};
use super::frame::{Operand, RuleFrame};
use crate::language::arithmetic::Operator;
use crate::language::fault::{Fallible, Location};
use crate::language::syntax::{Comparison, Expr, ExprKind};
use crate::language::value::RuleValue::{self, Number};
use crate::language::value::Span;

/// The number and the place in `number >> place & 1`, and where the shift is.
pub(super) fn bit_test(expr: &Expr) -> Option<(&[Expr; 2], Location)> {
    let ExprKind::Binary(Operator::BitAnd, sides) = &expr.kind else { return None };
    match (&sides[0].kind, &sides[1].kind) {
        (ExprKind::Binary(Operator::ShiftRight, operands), ExprKind::Constant(Number(1))) => {
            Some((operands, sides[0].location))
        }
        _ => None,
    }
}

/// Whether a comparison holds of two numbers, as a bit for each of their three orders.
#[derive(Clone, Copy)]
pub(super) struct OrderMask(u8);

impl OrderMask {
    pub fn of(comparison: Comparison) -> Self {
        let bit = |order| u8::from(comparison.holds(order) == Some(true));
        Self(bit(Ordering::Less) | bit(Ordering::Equal) << 1 | bit(Ordering::Greater) << 2)
    }

    #[inline(always)]
    pub fn holds(self, a: i64, b: i64) -> bool {
        self.0 >> (u8::from(a >= b) + u8::from(a > b)) & 1 == 1
    }
}

impl Compiler {
    /// The code of an expression that is no leaf, without folding or hoisting it as a whole.
    pub(super) fn compound(&mut self, expr: &Expr) -> Operand {
        let at = expr.location;
        match &expr.kind {
            ExprKind::Binary(operator, operands) => match bit_test(expr) {
                Some((operands, at)) => {
                    let bit = |a, b| Operator::ShiftRight.apply(a, b).map(|shifted| shifted & 1);
                    self.on_numbers(Operator::ShiftRight, operands, at, bit)
                }
                None => self.binary(*operator, operands, at),
            },
            ExprKind::Not(operand) if let Some((operands, at)) = bit_test(operand) => {
                let bit = |a, b| Operator::ShiftRight.apply(a, b).map(|shifted| !shifted & 1);
                self.on_numbers(Operator::ShiftRight, operands, at, bit)
            }
            ExprKind::Not(operand) => {
                let operand = self.operand(operand);
                self.computed(move |frame| Ok((!operand.holds(frame)?).into()))
            }
            ExprKind::Compare(comparisons, operands) => self.chain(comparisons, operands, at),
            ExprKind::And(sides) | ExprKind::Or(sides) => {
                let is_or = matches!(expr.kind, ExprKind::Or(_));
                let [first, second] = sides.each_ref().map(|side| self.operand(side));
                self.computed(move |frame| {
                    let value = first.get(frame)?;
                    if frame.arena.is_true(value) == is_or { Ok(value) } else { second.get(frame) }
                })
            }
            ExprKind::Conditional(parts) => {
                let [condition, yes, no] = parts.each_ref().map(|part| self.operand(part));
                self.computed(move |frame| {
                    (if condition.holds(frame)? { &yes } else { &no }).get(frame)
                })
            }
            ExprKind::Index(operands) => {
                let index_at = operands[1].location;
                let [items, index] = operands.each_ref().map(|operand| self.operand(operand));
                self.computed(move |frame| {
                    let (items, index) = (items.get(frame)?, index.number(frame, index_at)?);
                    frame.arena.index(items, index).map_err(|fault| fault.at(at))
                })
            }
            ExprKind::Slice(items, bounds) => self.sliced(items, bounds, at),
            ExprKind::Tuple(items) => {
                let items = self.operands(items);
                self.computed(move |frame| display(&items, frame).map(RuleValue::Tuple))
            }
            ExprKind::List(items) => {
                let items = self.operands(items);
                self.computed(move |frame| display(&items, frame).map(RuleValue::List))
            }
            ExprKind::Call(function, arguments) => self.call(expr, *function, arguments),
            _ => unreachable!("names are resolved, generators looped over and arguments spread"),
        }
    }

    /// Each operator has a closure of its own, so that none is looked up while running.
    fn binary(&mut self, operator: Operator, operands: &[Expr; 2], at: Location) -> Operand {
        macro_rules! one_of {
            ($($name:ident)*) => {
                match operator {
                    $(Operator::$name => {
                        self.on_numbers(operator, operands, at, |a, b| Operator::$name.apply(a, b))
                    })*
                }
            };
        }
        self.work += match operator {
            Operator::Divide | Operator::Remainder => NODE_WORK,
            Operator::Power => 2 * NODE_WORK,
            _ => 0,
        };
        one_of!(Add Subtract Multiply Divide Remainder Power BitAnd BitOr ShiftLeft ShiftRight)
    }

    /// `apply` is the short cut for two numbers. It fails only where `operator` does.
    fn on_numbers(
        &mut self,
        operator: Operator,
        operands: &[Expr; 2],
        at: Location,
        apply: impl Fn(i64, i64) -> Option<i64> + Send + Sync + 'static,
    ) -> Operand {
        let operands = operands.each_ref().map(|operand| self.operand(operand));
        self.pairwise(operands, apply, move |a, b, arena| {
            arena.binary(operator, a, b).map_err(|fault| fault.at(at))
        })
    }

    /// Code that tries `on_numbers` first, and leaves all else to `otherwise`.
    pub(super) fn pairwise(
        &mut self,
        operands: [Operand; 2],
        on_numbers: impl Fn(i64, i64) -> Option<i64> + Send + Sync + 'static,
        otherwise: impl Fn(RuleValue, RuleValue, &mut Arena<'_>) -> Fallible<RuleValue>
        + Send
        + Sync
        + 'static,
    ) -> Operand {
        let apply = move |a, b, frame: &mut RuleFrame<'_>| {
            if let (Number(a), Number(b)) = (a, b)
                && let Some(result) = on_numbers(a, b)
            {
                return Ok(Number(result));
            }
            otherwise(a, b, &mut frame.arena)
        };
        match operands {
            // With no call to make, this saves no registers.
            [Operand::Variable(a), Operand::Variable(b)] => {
                self.computed(move |frame| apply(frame.variables[a], frame.variables[b], frame))
            }
            [a, b] => self.computed(move |frame| apply(a.get(frame)?, b.get(frame)?, frame)),
        }
    }

    fn sliced(&mut self, items: &Expr, bounds: &[Option<Expr>; 3], at: Location) -> Operand {
        let items = self.operand(items);
        let bounds = bounds
            .each_ref()
            .map(|bound| bound.as_ref().map(|bound| (self.operand(bound), bound.location)));
        self.work += 2 * NODE_WORK;
        self.computed(move |frame| {
            let (items, mut numbers) = (items.get(frame)?, [None; 3]);
            for (number, bound) in numbers.iter_mut().zip(&bounds) {
                if let Some((bound, at)) = bound {
                    *number = Some(bound.number(frame, *at)?);
                }
            }
            frame.arena.slice(items, numbers).map_err(|fault| fault.at(at))
        })
    }

    fn chain(&mut self, comparisons: &[Comparison], operands: &[Expr], at: Location) -> Operand {
        let first = self.operand(&operands[0]);
        if let &[comparison] = comparisons
            && !comparison.is_membership()
        {
            let (second, mask) = (self.operand(&operands[1]), OrderMask::of(comparison));
            let on_numbers = move |a, b| Some(mask.holds(a, b).into());
            return self.pairwise([first, second], on_numbers, move |a, b, arena| {
                arena.compare(comparison, a, b).map(RuleValue::from).map_err(|fault| fault.at(at))
            });
        }
        // A last `in` may search an iterator, which has no value.
        let searched = comparisons.last().filter(|last| last.is_membership());
        let compared = comparisons.len() - usize::from(searched.is_some());
        let links = comparisons[..compared].iter().zip(&operands[1..]);
        let links = links.map(|(&link, right)| (link, OrderMask::of(link), self.operand(right)));
        let links = links.collect();
        let links = self.slice(links);
        let searched = searched.map(|&last| {
            let source = self.source(&operands[comparisons.len()]);
            (last == Comparison::In, self.boxed(source))
        });
        self.work += NODE_WORK * comparisons.len() as u64;
        self.computed(move |frame| {
            let mut left = first.get(frame)?;
            for (comparison, mask, right) in &links {
                let right = right.get(frame)?;
                let holds = match (left, right) {
                    (Number(a), Number(b)) if !comparison.is_membership() => mask.holds(a, b),
                    _ => frame.arena.compare(*comparison, left, right).map_err(|f| f.at(at))?,
                };
                if !holds {
                    return Ok(false.into());
                }
                left = right;
            }
            let Some((is_wanted, source)) = &searched else { return Ok(true.into()) };
            Ok((source.contains(left, frame).map_err(|fault| fault.at(at))? == *is_wanted).into())
        })
    }
}

/// The items of a tuple or list that is written out.
fn display(items: &[Operand], frame: &mut RuleFrame<'_>) -> Fallible<Span> {
    let start = frame.arena.pending.len();
    for item in items {
        let item = item.get(frame)?;
        frame.arena.pending.push(item);
    }
    frame.arena.finish(start)
}
