//! The value of an expression.

use super::state::{BREAK, CONTINUE, Machine};
use crate::language::arithmetic::Operator;
use crate::language::fault::{Fallible, Fault};
use crate::language::syntax::{Comparison, Expr, ExprKind};
use crate::language::value::{RuleValue, Span};

#[inline]
pub(super) fn as_number(value: RuleValue) -> Fallible<i64> {
    match value {
        RuleValue::Number(number) => Ok(number),
        _ => Err(not_a_number(value)),
    }
}

#[cold]
fn not_a_number(value: RuleValue) -> Fault {
    let kind = value.kind();
    Fault::mistake(format!("This needs a number, but got {kind}. Pick an item, as in `h[0]`."))
}

impl Machine<'_> {
    /// The value of a tree that has been paid for. Most nodes are leaves, which need no call.
    #[inline(always)]
    pub(super) fn value(&mut self, expr: &Expr) -> Fallible<RuleValue> {
        match expr.kind {
            ExprKind::Constant(value) => Ok(value),
            ExprKind::Variable(slot) => Ok(self.variables[slot]),
            _ => self.compound(expr).map_err(|fault| fault.at(expr.location)),
        }
    }

    #[inline]
    pub(super) fn number(&mut self, expr: &Expr) -> Fallible<i64> {
        as_number(self.value(expr)?).map_err(|fault| fault.at(expr.location))
    }

    fn compound(&mut self, expr: &Expr) -> Fallible<RuleValue> {
        match &expr.kind {
            ExprKind::Binary(operator, operands) => {
                let (a, b) = (self.value(&operands[0])?, self.value(&operands[1])?);
                self.binary(*operator, a, b)
            }
            ExprKind::Not(operand) => self.value(operand).map(|v| (!self.arena.is_true(v)).into()),
            ExprKind::Compare(comparisons, operands) => {
                self.chain(comparisons, operands).map(RuleValue::from)
            }
            ExprKind::And(operands) | ExprKind::Or(operands) => {
                let first = self.value(&operands[0])?;
                let is_decided = self.arena.is_true(first) == matches!(expr.kind, ExprKind::Or(_));
                if is_decided { Ok(first) } else { self.value(&operands[1]) }
            }
            ExprKind::Conditional(parts) => {
                let chosen = self.choose(parts)?;
                self.value(chosen)
            }
            ExprKind::Index(operands) => {
                let (items, index) = (self.value(&operands[0])?, self.number(&operands[1])?);
                self.arena.index(items, index)
            }
            ExprKind::Slice(items, bounds) => self.slice(items, bounds),
            ExprKind::Tuple(items) => self.display(items).map(RuleValue::Tuple),
            ExprKind::List(items) => self.display(items).map(RuleValue::List),
            ExprKind::Call(function, arguments) => self.call(expr, *function, arguments),
            ExprKind::Constant(_) | ExprKind::Variable(_) => self.value(expr),
            ExprKind::Name(_)
            | ExprKind::Generator(_)
            | ExprKind::Starred(_)
            | ExprKind::Repeat(_) => {
                unreachable!("names are resolved, generators looped over and arguments spread")
            }
        }
    }

    /// The branch that a conditional takes.
    pub(super) fn choose<'e>(&mut self, parts: &'e [Expr; 3]) -> Fallible<&'e Expr> {
        let condition = self.value(&parts[0])?;
        Ok(if self.arena.is_true(condition) { &parts[1] } else { &parts[2] })
    }

    #[inline]
    pub(super) fn binary(
        &mut self,
        operator: Operator,
        a: RuleValue,
        b: RuleValue,
    ) -> Fallible<RuleValue> {
        let (RuleValue::Number(a), RuleValue::Number(b)) = (a, b) else {
            return self.binary_on_sequences(operator, a, b);
        };
        operator.apply(a, b).map(RuleValue::Number).ok_or_else(|| operator.fault(a, b))
    }

    #[inline(never)]
    fn binary_on_sequences(
        &mut self,
        operator: Operator,
        a: RuleValue,
        b: RuleValue,
    ) -> Fallible<RuleValue> {
        use RuleValue::{ConstantList, List, Number, Tuple};
        match (operator, a, b) {
            (Operator::Add, Tuple(x), Tuple(y)) | (Operator::Add, List(x), List(y)) => {
                Ok(a.with_items(self.arena.join(x, y)?))
            }
            (Operator::Add, List(x) | ConstantList(x), List(y) | ConstantList(y)) => {
                Ok(ConstantList(self.arena.join(x, y)?))
            }
            (
                Operator::Multiply,
                items @ (Tuple(span) | List(span) | ConstantList(span)),
                Number(times),
            )
            | (
                Operator::Multiply,
                Number(times),
                items @ (Tuple(span) | List(span) | ConstantList(span)),
            ) => Ok(items.with_items(self.arena.repeat(span, times)?)),
            _ => {
                let advice = match (a, b) {
                    (Number(_), Tuple(_)) | (Tuple(_), Number(_)) => {
                        "A heap of several counts needs a `state` such as `a, b`, a tuple of one \
                         is written `(x,)`, and rules are separated by `;`."
                    }
                    (Number(_), _) | (_, Number(_)) => "Loop over the items, as in `for k in …`.",
                    _ => "`+` joins two tuples or two lists: convert with `tuple(…)` or `list(…)`.",
                };
                let (symbol, a, b) = (operator.symbol(), a.kind(), b.kind());
                Err(Fault::mistake(format!("`{symbol}` cannot take {a} and {b}. {advice}")))
            }
        }
    }

    #[inline(never)]
    fn slice(&mut self, items: &Expr, bounds: &[Option<Expr>; 3]) -> Fallible<RuleValue> {
        let items = self.value(items)?;
        let mut numbers = [None; 3];
        for (number, bound) in numbers.iter_mut().zip(bounds) {
            *number = bound.as_ref().map(|bound| self.number(bound)).transpose()?;
        }
        self.arena.slice(items, numbers)
    }

    /// The items of a tuple or list that is written out.
    #[inline(never)]
    pub(super) fn display(&mut self, items: &[Expr]) -> Fallible<Span> {
        let start = self.arena.pending.len();
        for item in items {
            let item = self.value(item)?;
            self.arena.pending.push(item);
        }
        self.arena.finish(start)
    }

    #[inline(never)]
    fn chain(&mut self, comparisons: &[Comparison], operands: &[Expr]) -> Fallible<bool> {
        let mut left = self.value(&operands[0])?;
        for (index, (&comparison, operand)) in comparisons.iter().zip(&operands[1..]).enumerate() {
            let is_last = index + 1 == comparisons.len();
            if is_last && comparison.is_membership() {
                return Ok(self.is_among(left, operand)? == (comparison == Comparison::In));
            }
            let right = self.value(operand)?;
            let holds = match (comparison, left, right) {
                (Comparison::In, ..) => self.is_in(left, right)?,
                (Comparison::NotIn, ..) => !self.is_in(left, right)?,
                (_, RuleValue::Number(a), RuleValue::Number(b)) => {
                    comparison.holds(a.cmp(&b)) == Some(true)
                }
                (Comparison::Equal, ..) => self.arena.equal(left, right)?,
                (Comparison::NotEqual, ..) => !self.arena.equal(left, right)?,
                _ => comparison.holds(self.arena.order(left, right)?) == Some(true),
            };
            if !holds {
                return Ok(false);
            }
            left = right;
        }
        Ok(true)
    }

    /// `sought in source`, where the source may be an iterator.
    fn is_among(&mut self, sought: RuleValue, source: &Expr) -> Fallible<bool> {
        if let ExprKind::Conditional(parts) = &source.kind {
            let chosen = self.choose(parts)?;
            return self.is_among(sought, chosen);
        }
        if !Self::is_lazy(source) {
            let items = self.value(source)?;
            return self.is_in(sought, items);
        }
        let flow =
            self.each(source, &mut |machine, item| match machine.arena.equal(sought, item)? {
                true => BREAK,
                false => CONTINUE,
            });
        Ok(flow?.is_break())
    }

    fn is_in(&self, sought: RuleValue, items: RuleValue) -> Fallible<bool> {
        Ok(self.find(sought, self.arena.sequence(items)?, 0)?.is_some())
    }
}
