//! Python's operators on values of any kind. Compiled code comes here unless it has two numbers.

use super::arena::Arena;
use crate::language::arithmetic::Operator;
use crate::language::fault::{Fallible, Fault};
use crate::language::syntax::Comparison;
use crate::language::value::RuleValue::{self, List, Number, Set, Tuple};

impl Arena<'_> {
    #[inline(never)]
    pub fn binary(
        &mut self,
        operator: Operator,
        a: RuleValue,
        b: RuleValue,
    ) -> Fallible<RuleValue> {
        use Operator::{Add, BitAnd, BitOr, Multiply, Subtract};
        match (operator, a, b) {
            (_, Number(a), Number(b)) => {
                operator.apply(a, b).map(Number).ok_or_else(|| operator.fault(a, b))
            }
            (Add, Tuple(x), Tuple(y)) | (Add, List(x), List(y)) => {
                Ok(a.with_items(self.join(x, y)?))
            }
            (Multiply, items @ (Tuple(span) | List(span)), Number(times))
            | (Multiply, Number(times), items @ (Tuple(span) | List(span))) => {
                Ok(items.with_items(self.repeat(span, times)?))
            }
            (BitOr, Set(x), Set(y)) => self.union(x, y).map(Set),
            (BitAnd | Subtract, Set(x), Set(y)) => self.sift(x, y, operator == BitAnd).map(Set),
            _ => Err(mismatch(operator, a, b)),
        }
    }

    #[inline(never)]
    pub fn compare(&self, comparison: Comparison, a: RuleValue, b: RuleValue) -> Fallible<bool> {
        Ok(match (comparison, a, b) {
            (Comparison::In, ..) => self.is_in(a, b)?,
            (Comparison::NotIn, ..) => !self.is_in(a, b)?,
            (Comparison::Equal, ..) => self.equal(a, b)?,
            (Comparison::NotEqual, ..) => !self.equal(a, b)?,
            (_, Set(a), Set(b)) => {
                self.inclusion(a, b)?.and_then(|order| comparison.holds(order)) == Some(true)
            }
            _ => comparison.holds(self.order(a, b)?) == Some(true),
        })
    }

    #[inline]
    pub fn is_in(&self, sought: RuleValue, items: RuleValue) -> Fallible<bool> {
        match items {
            Set(members) => self.has_member(members, sought),
            _ => Ok(self.find(sought, self.sequence(items)?, 0)?.is_some()),
        }
    }
}

/// The mistake of an operator that cannot take these kinds of value.
#[cold]
pub(super) fn mismatch(operator: Operator, a: RuleValue, b: RuleValue) -> Fault {
    let advice = match (a, b) {
        (Set(_), _) | (_, Set(_)) => "`|`, `&` and `-` take two sets, as in `s - {k}`.",
        (Number(_), Tuple(_)) | (Tuple(_), Number(_)) => {
            "A result `(a, b)` is one heap, which needs a `state` such as `a, b`, and `[a, b]` is \
             two. A tuple of one is written `(x,)`, and rules are separated by `;`."
        }
        (Number(_), _) | (_, Number(_)) => "Loop over the items, as in `for k in …`.",
        (Tuple(_), Tuple(_) | List(_)) if operator == Operator::Subtract => {
            "Write each count, as in `(x - dx, y - dy) for dx, dy in [(1, 0), (0, 1)]`."
        }
        _ if operator == Operator::Add => {
            "`+` joins two tuples or two lists: convert with `tuple(…)` or `list(…)`."
        }
        _ => "`|`, `&` and `-` take two sets: convert with `set(…)`.",
    };
    let (symbol, a, b) = (operator.symbol(), a.kind(), b.kind());
    Fault::mistake(format!("`{symbol}` cannot take {a} and {b}. {advice}"))
}
