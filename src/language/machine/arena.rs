//! Where the items of sequences live, and what Python does with sequences.

use std::cmp::Ordering;

use super::program::Program;
use crate::language::arithmetic::overflow;
use crate::language::fault::{Fallible, Fault, RULE_ITEMS};
use crate::language::meter::Meter;
use crate::language::value::{Progression, RuleValue, Span};

/// The work of making a sequence, of each item in it, and of comparing two values.
const SEQUENCE_WORK: u64 = 12;
const ITEM_WORK: u64 = 2;
const COMPARISON_WORK: u64 = 5;

/// A stack of items. A loop frees what each turn made by cutting the stack back.
pub(super) struct Arena<'a> {
    /// The items of its constants have the lowest addresses.
    program: &'a Program,
    items: Vec<RuleValue>,
    /// Items of sequences that are still being built.
    pub pending: Vec<RuleValue>,
    /// Nothing below this is freed, since a sequence being built refers to it.
    pub floor: usize,
    meter: &'a Meter<'a>,
}

/// A sequence that can be read by index.
#[derive(Debug, Clone, Copy)]
pub(super) enum Indexable {
    Items(Span),
    Range(Progression),
}

impl Indexable {
    pub fn len(self) -> i64 {
        match self {
            Self::Items(span) => span.len() as i64,
            Self::Range(range) => range.len,
        }
    }
}

impl<'a> Arena<'a> {
    pub fn new(program: &'a Program, meter: &'a Meter<'a>) -> Self {
        Self { program, items: Vec::new(), pending: Vec::new(), floor: 0, meter }
    }

    pub fn clear(&mut self) {
        self.items.clear();
        self.pending.clear();
        self.floor = 0;
    }

    pub fn mark(&self) -> usize {
        self.items.len()
    }

    #[inline]
    pub fn free_to(&mut self, mark: usize) {
        self.items.truncate(mark.max(self.floor));
    }

    #[inline]
    pub fn items(&self, span: Span) -> &[RuleValue] {
        let (start, len) = (span.start(), span.len());
        match start.checked_sub(self.program.constant_items.len()) {
            Some(start) => &self.items[start..start + len],
            None => self.program.constant_items(span),
        }
    }

    #[inline]
    pub fn check_room(&self, more: u64) -> Fallible<()> {
        if more.saturating_add((self.items.len() + self.pending.len()) as u64) <= RULE_ITEMS.value {
            return Ok(());
        }
        let detail =
            "A rule builds tuples or lists that are too long. Loop over the items instead.";
        Err(RULE_ITEMS.exceeded(detail).at("rules").into())
    }

    /// Pays for `len` more items, and says where they will be.
    #[inline]
    fn reserve(&mut self, len: u64) -> Fallible<Span> {
        self.check_room(len)?;
        self.meter.spend(SEQUENCE_WORK + ITEM_WORK * len)?;
        Ok(Span::new(self.program.constant_items.len() + self.items.len(), len as usize))
    }

    /// A sequence of `len` items, each made from its index.
    #[inline]
    pub fn build(&mut self, len: u64, item: impl Fn(&Self, usize) -> RuleValue) -> Fallible<Span> {
        let span = self.reserve(len)?;
        for index in 0..len as usize {
            self.items.push(item(self, index));
        }
        Ok(span)
    }

    /// Makes a sequence of the pending items from `start` on.
    pub fn finish(&mut self, start: usize) -> Fallible<Span> {
        let span = self.reserve((self.pending.len() - start) as u64)?;
        self.items.extend_from_slice(&self.pending[start..]);
        self.pending.truncate(start);
        Ok(span)
    }

    pub fn range(&mut self, range: Progression) -> Fallible<RuleValue> {
        let numbers = [range.start, range.step, range.len];
        self.build(3, |_, index| RuleValue::Number(numbers[index])).map(RuleValue::Range)
    }

    #[inline]
    pub fn sequence(&self, value: RuleValue) -> Fallible<Indexable> {
        match value {
            RuleValue::Tuple(span) | RuleValue::List(span) | RuleValue::ConstantList(span) => {
                Ok(Indexable::Items(span))
            }
            RuleValue::Range(span) => match *self.items(span) {
                [RuleValue::Number(start), RuleValue::Number(step), RuleValue::Number(len)] => {
                    Ok(Indexable::Range(Progression { start, step, len }))
                }
                _ => unreachable!("a range is three numbers"),
            },
            RuleValue::Number(number) => Err(Fault::mistake(format!(
                "This needs a tuple, a list or a range, but got the number {number}. For the \
                 numbers below it, write `range(…)`."
            ))),
        }
    }

    #[inline]
    pub fn get(&self, sequence: Indexable, index: i64) -> RuleValue {
        match sequence {
            Indexable::Items(span) => self.items(span)[index as usize],
            Indexable::Range(range) => RuleValue::Number(range.get(index)),
        }
    }

    #[inline]
    pub fn is_true(&self, value: RuleValue) -> bool {
        match value {
            RuleValue::Number(number) => number != 0,
            _ => self.sequence(value).is_ok_and(|sequence| sequence.len() > 0),
        }
    }

    pub fn index(&self, items: RuleValue, index: i64) -> Fallible<RuleValue> {
        let sequence = self.sequence(items)?;
        let len = sequence.len();
        if !(-len..len).contains(&index) {
            return Err(Fault::mistake(format!(
                "There is no index {index} in {} of length {len}. Indices count from 0.",
                items.kind()
            )));
        }
        Ok(self.get(sequence, if index < 0 { index + len } else { index }))
    }

    pub fn slice(&mut self, items: RuleValue, bounds: [Option<i64>; 3]) -> Fallible<RuleValue> {
        let [start, stop, step] = bounds;
        if step == Some(0) {
            return Err(Fault::mistake("The step of a slice cannot be 0."));
        }
        let sequence = self.sequence(items)?;
        let picked = Progression::slice(sequence.len(), start, stop, step.unwrap_or(1));
        match sequence {
            Indexable::Range(range) => {
                let step = range.step.checked_mul(picked.step).ok_or_else(|| overflow("step"))?;
                self.range(Progression { start: range.get(picked.start), step, len: picked.len })
            }
            Indexable::Items(span) if picked.step == 1 => {
                let start = span.start() + picked.start as usize;
                Ok(items.with_items(Span::new(start, picked.len as usize)))
            }
            Indexable::Items(_) => {
                let item = |arena: &Self, index| arena.get(sequence, picked.get(index as i64));
                Ok(items.with_items(self.build(picked.len as u64, item)?))
            }
        }
    }

    pub fn join(&mut self, first: Span, second: Span) -> Fallible<Span> {
        let joined = self.reserve((first.len() + second.len()) as u64)?;
        for span in [first, second] {
            let (start, len) = (span.start(), span.len());
            match start.checked_sub(self.program.constant_items.len()) {
                Some(start) => self.items.extend_from_within(start..start + len),
                None => self.items.extend_from_slice(self.program.constant_items(span)),
            }
        }
        Ok(joined)
    }

    pub fn repeat(&mut self, span: Span, times: i64) -> Fallible<Span> {
        let len = (times.max(0) as u64).saturating_mul(span.len() as u64);
        self.build(len, |arena, index| arena.items(span)[index % span.len()])
    }

    pub fn equal(&self, a: RuleValue, b: RuleValue) -> Fallible<bool> {
        self.meter.spend(COMPARISON_WORK)?;
        Ok(match (a, b) {
            (RuleValue::Number(a), RuleValue::Number(b)) => a == b,
            (RuleValue::Range(_), RuleValue::Range(_)) => matches!(
                (self.sequence(a)?, self.sequence(b)?),
                (Indexable::Range(a), Indexable::Range(b)) if a.has_same_numbers(b)
            ),
            _ => match a.comparable_items(b) {
                Some((a, b)) => a.len() == b.len() && self.first_difference(a, b)?.is_none(),
                None => false,
            },
        })
    }

    fn first_difference(&self, a: Span, b: Span) -> Fallible<Option<(RuleValue, RuleValue)>> {
        for (&a, &b) in self.items(a).iter().zip(self.items(b)) {
            if !self.equal(a, b)? {
                return Ok(Some((a, b)));
            }
        }
        Ok(None)
    }

    pub fn order(&self, a: RuleValue, b: RuleValue) -> Fallible<Ordering> {
        self.meter.spend(COMPARISON_WORK)?;
        match (a, b, a.comparable_items(b)) {
            (RuleValue::Number(a), RuleValue::Number(b), _) => Ok(a.cmp(&b)),
            (.., Some((a, b))) => match self.first_difference(a, b)? {
                Some((a, b)) => self.order(a, b),
                None => Ok(a.len().cmp(&b.len())),
            },
            _ => Err(Fault::mistake(format!(
                "Cannot say which of {} and {} is larger. Compare two numbers, tuples or lists.",
                a.kind(),
                b.kind()
            ))),
        }
    }
}
