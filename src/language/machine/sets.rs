//! Sets, as sequences in ascending order. Python promises no order, and moves need one.

use std::cmp::Ordering;

use super::arena::Arena;
use crate::language::fault::{Fallible, Fault};
use crate::language::value::{RuleValue, Span};

/// The work of looking at one item of a member, and of one step of a binary search.
const STEP_WORK: u64 = 4;

impl Arena<'_> {
    /// Makes a set of the pending items from `start` on.
    pub fn finish_set(&mut self, start: usize) -> Fallible<Span> {
        self.pending[start..].iter().try_for_each(|&item| self.check_member(item, false))?;
        self.sort_pending(start)?;
        let mut end = start;
        for index in start..self.pending.len() {
            if end == start || !self.equal(self.pending[end - 1], self.pending[index])? {
                self.pending[end] = self.pending[index];
                end += 1;
            }
        }
        self.pending.truncate(end);
        self.finish(start)
    }

    /// A list may be sought, since it equals the tuple of its items. As a member it would stand for
    /// several heaps where that tuple stands for one.
    fn check_member(&self, value: RuleValue, is_sought: bool) -> Fallible<()> {
        self.meter.spend(STEP_WORK)?;
        match value {
            RuleValue::Number(_) => Ok(()),
            RuleValue::Tuple(span) | RuleValue::List(span)
                if is_sought || matches!(value, RuleValue::Tuple(_)) =>
            {
                self.items(span).iter().try_for_each(|&x| self.check_member(x, is_sought))
            }
            _ => Err(Fault::mistake(format!(
                "A set holds numbers or tuples, but this is {}. Convert it with `tuple(…)`.",
                value.kind()
            ))),
        }
    }

    pub fn has_member(&self, set: Span, sought: RuleValue) -> Fallible<bool> {
        self.check_member(sought, true)?;
        let mut members = self.items(set);
        while let Some(&middle) = members.get(members.len() / 2) {
            members = match self.rank(sought, middle)? {
                Ordering::Equal => return Ok(true),
                Ordering::Less => &members[..members.len() / 2],
                Ordering::Greater => &members[members.len() / 2 + 1..],
            };
        }
        Ok(false)
    }

    /// The order of members, with numbers before tuples so that a search cannot fail.
    fn rank(&self, a: RuleValue, b: RuleValue) -> Fallible<Ordering> {
        self.meter.spend(STEP_WORK)?;
        Ok(match (a, b) {
            (RuleValue::Number(a), RuleValue::Number(b)) => a.cmp(&b),
            (RuleValue::Tuple(a) | RuleValue::List(a), RuleValue::Tuple(b)) => {
                for (&a, &b) in self.items(a).iter().zip(self.items(b)) {
                    if let order @ (Ordering::Less | Ordering::Greater) = self.rank(a, b)? {
                        return Ok(order);
                    }
                }
                a.len().cmp(&b.len())
            }
            (RuleValue::Number(_), _) => Ordering::Less,
            _ => Ordering::Greater,
        })
    }

    pub fn union(&mut self, a: Span, b: Span) -> Fallible<Span> {
        self.check_room((a.len() + b.len()) as u64)?;
        let (start, mut pending) = (self.pending.len(), std::mem::take(&mut self.pending));
        pending.extend(self.items(a).iter().chain(self.items(b)));
        self.pending = pending;
        self.finish_set(start)
    }

    /// The members of `set` that are in `other`, or those that are not.
    pub fn sift(&mut self, set: Span, other: Span, are_in: bool) -> Fallible<Span> {
        let start = self.pending.len();
        for index in 0..set.len() {
            let member = self.items(set)[index];
            if self.has_member(other, member)? == are_in {
                self.pending.push(member);
            }
        }
        self.finish(start)
    }

    /// `Less` for a proper subset. `None` if neither set holds the other.
    pub fn inclusion(&self, a: Span, b: Span) -> Fallible<Option<Ordering>> {
        let (smaller, larger) = if a.len() <= b.len() { (a, b) } else { (b, a) };
        for &member in self.items(smaller) {
            if !self.has_member(larger, member)? {
                return Ok(None);
            }
        }
        Ok(Some(a.len().cmp(&b.len())))
    }
}
