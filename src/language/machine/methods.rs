//! The methods of numbers and of sequences.

use super::arena::Indexable;
use super::state::Machine;
use crate::language::fault::{Fallible, Fault};
use crate::language::primes;
use crate::language::syntax::{Expr, Function};
use crate::language::value::RuleValue;

impl Machine<'_> {
    /// `bit_count` or `bit_length`. Python takes both of the absolute value.
    pub(super) fn bits(&mut self, method: Function, number: &Expr) -> Fallible<RuleValue> {
        let size = self.number(number)?.unsigned_abs();
        Ok(RuleValue::Number(match method {
            Function::BitCount => size.count_ones().into(),
            _ => primes::bits(size) as i64,
        }))
    }

    pub(super) fn count(&mut self, items: &Expr, sought: &Expr) -> Fallible<RuleValue> {
        let (items, sought) = (self.sequence(items)?, self.value(sought)?);
        let (mut count, mut start) = (0, 0);
        while let Some(index) = self.find(sought, items, start)? {
            (count, start) = (count + 1, index + 1);
        }
        Ok(RuleValue::Number(count))
    }

    pub(super) fn index_of(&mut self, items: &Expr, sought: &Expr) -> Fallible<RuleValue> {
        let (items, sought) = (self.sequence(items)?, self.value(sought)?);
        self.find(sought, items, 0)?.map(RuleValue::Number).ok_or_else(|| {
            Fault::mistake("`index` finds no such item. Rule that out with `if x in items`.")
        })
    }

    /// The first index from `start` on whose item equals `sought`.
    pub(super) fn find(
        &self,
        sought: RuleValue,
        items: Indexable,
        start: i64,
    ) -> Fallible<Option<i64>> {
        match (items, sought) {
            (Indexable::Range(range), RuleValue::Number(number)) => {
                Ok(range.index_of(number).filter(|&index| index >= start))
            }
            (Indexable::Range(_), _) => Ok(None),
            (Indexable::Items(span), _) => {
                for (index, &item) in (start..).zip(&self.arena.items(span)[start as usize..]) {
                    if self.arena.equal(sought, item)? {
                        return Ok(Some(index));
                    }
                }
                Ok(None)
            }
        }
    }
}
