//! Where the items of sequences live, and what Python does with sequences.

use std::cmp::Ordering;

use crate::language::arithmetic::overflow;
use crate::language::fault::{Fallible, Fault, RULE_ITEMS};
use crate::language::meter::Meter;
use crate::language::value::{Progression, RuleValue, Span};

/// The work of making a sequence, of each item in it, and of comparing two values.
const SEQUENCE_WORK: u64 = 8;
const ITEM_WORK: u64 = 1;
const COMPARISON_WORK: u64 = 4;

/// Past so many items nothing more is pinned, so that hoisting takes little of a rule's room.
const MAX_PINNED: usize = 10_000;

/// A stack of items. A loop frees what each turn made by cutting the stack back.
pub(super) struct Arena<'a> {
    /// The items of the program's constants, which have the lowest addresses.
    constants: &'a [RuleValue],
    items: Vec<RuleValue>,
    /// Items of sequences that are still being built.
    pub pending: Vec<RuleValue>,
    /// Nothing below this is freed, since a sequence being built refers to it.
    pub floor: usize,
    /// Nor is anything below this before the next heap, since a hoisted value refers to it.
    pinned: usize,
    pub meter: &'a Meter<'a>,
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
    pub fn new(constants: &'a [RuleValue], meter: &'a Meter<'a>) -> Self {
        Self { constants, items: Vec::new(), pending: Vec::new(), floor: 0, pinned: 0, meter }
    }

    pub fn clear(&mut self) {
        self.items.clear();
        self.pending.clear();
        (self.floor, self.pinned) = (0, 0);
    }

    /// Its own items. Put after those of the constants, they keep their addresses.
    pub fn into_items(self) -> Vec<RuleValue> {
        self.items
    }

    /// Keeps all that it holds until the next heap, unless that is much. Says whether it does.
    pub fn pin(&mut self) -> bool {
        let is_small = self.items.len() <= MAX_PINNED;
        if is_small {
            self.pinned = self.items.len();
        }
        is_small
    }

    /// Saves what `value` holds from being freed at the end of this turn.
    #[inline]
    pub fn keep(&mut self, value: RuleValue) {
        if !matches!(value, RuleValue::Number(_)) {
            self.floor = self.items.len();
        }
    }

    pub fn mark(&self) -> usize {
        self.items.len()
    }

    #[inline]
    pub fn free_to(&mut self, mark: usize) {
        if self.items.len() > mark {
            self.items.truncate(mark.max(self.floor).max(self.pinned));
        }
    }

    #[inline]
    pub fn items(&self, span: Span) -> &[RuleValue] {
        let (start, len) = (span.start(), span.len());
        match start.checked_sub(self.constants.len()) {
            Some(start) => &self.items[start..start + len],
            None => &self.constants[start..start + len],
        }
    }

    #[inline]
    pub fn check_room(&self, more: u64) -> Fallible<()> {
        if more.saturating_add((self.items.len() + self.pending.len()) as u64) <= RULE_ITEMS.value {
            return Ok(());
        }
        Err(too_many_items())
    }

    /// Pays for `len` more items, and says where they will be.
    #[inline]
    fn reserve(&mut self, len: u64) -> Fallible<Span> {
        self.check_room(len)?;
        self.meter.spend(SEQUENCE_WORK + ITEM_WORK * len)?;
        // Nothing keeps the place of an empty sequence, so it has the one that always exists.
        let start = if len == 0 { 0 } else { self.constants.len() + self.items.len() };
        Ok(Span::new(start, len as usize))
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

    /// Takes the room of `len` items for something that is held elsewhere, so that calls within
    /// calls share one limit on memory.
    pub fn occupy(&mut self, len: u64) -> Fallible<()> {
        self.build(len, |_, _| RuleValue::Number(0)).map(drop)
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

    /// What a loop over `value` visits.
    #[inline(always)]
    pub fn sequence(&self, value: RuleValue) -> Fallible<Indexable> {
        use RuleValue::{List, Set, Tuple};
        match value {
            Tuple(span) | List(span) | Set(span) => Ok(Indexable::Items(span)),
            RuleValue::Range(span) => match *self.items(span) {
                [RuleValue::Number(start), RuleValue::Number(step), RuleValue::Number(len)] => {
                    Ok(Indexable::Range(Progression { start, step, len }))
                }
                _ => unreachable!("a range is three numbers"),
            },
            RuleValue::Number(number) => Err(not_a_sequence(number)),
        }
    }

    /// As [`Arena::sequence`], for a use that Python refuses a set.
    #[inline(always)]
    pub fn ordered(&self, value: RuleValue) -> Fallible<Indexable> {
        if let RuleValue::Set(_) = value {
            return Err(Fault::mistake(
                "A set has no indices. Make a list of it with `sorted(…)`.",
            ));
        }
        self.sequence(value)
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

    #[inline]
    pub fn index(&self, items: RuleValue, index: i64) -> Fallible<RuleValue> {
        let sequence = self.ordered(items)?;
        let len = sequence.len();
        if !(-len..len).contains(&index) {
            return Err(no_such_index(items, len, index));
        }
        Ok(self.get(sequence, if index < 0 { index + len } else { index }))
    }

    pub fn slice(&mut self, items: RuleValue, bounds: [Option<i64>; 3]) -> Fallible<RuleValue> {
        let [start, stop, step] = bounds;
        if step == Some(0) {
            return Err(Fault::mistake("The step of a slice cannot be 0."));
        }
        let sequence = self.ordered(items)?;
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
            match start.checked_sub(self.constants.len()) {
                Some(start) => self.items.extend_from_within(start..start + len),
                None => self.items.extend_from_slice(&self.constants[start..start + len]),
            }
        }
        Ok(joined)
    }

    pub fn repeat(&mut self, span: Span, times: i64) -> Fallible<Span> {
        let len = (times.max(0) as u64).saturating_mul(span.len() as u64);
        let (repeated, start) = (self.reserve(len)?, self.items.len());
        for index in 0..span.len().min(len as usize) {
            self.items.push(self.items(span)[index]);
        }
        while let missing @ 1.. = start + len as usize - self.items.len() {
            self.items.extend_from_within(start..self.items.len().min(start + missing));
        }
        Ok(repeated)
    }

    /// The first index from `start` on whose item equals `sought`.
    pub fn find(&self, sought: RuleValue, items: Indexable, start: i64) -> Fallible<Option<i64>> {
        let span = match (items, sought) {
            (Indexable::Range(range), RuleValue::Number(number)) => {
                return Ok(range.index_of(number).filter(|&index| index >= start));
            }
            (Indexable::Range(_), _) => return Ok(None),
            (Indexable::Items(span), _) => span,
        };
        let items = &self.items(span)[start as usize..];
        if let RuleValue::Number(sought) = sought {
            let found =
                items.iter().position(|item| matches!(item, RuleValue::Number(n) if *n == sought));
            self.meter.spend(COMPARISON_WORK + ITEM_WORK * found.unwrap_or(items.len()) as u64)?;
            return Ok(found.map(|index| start + index as i64));
        }
        for (index, &item) in (start..).zip(items) {
            if self.equal(sought, item)? {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    /// Sorts the pending items from `start` on.
    pub fn sort_pending(&mut self, start: usize) -> Fallible<()> {
        let items = &mut self.pending[start..];
        let number =
            |item: &RuleValue| if let RuleValue::Number(n) = *item { Some(n) } else { None };
        let comparisons = items.len() as u64 * u64::from(items.len().max(1).ilog2() + 1);
        self.meter.spend(SEQUENCE_WORK + 2 * comparisons)?;
        if items.iter().all(|item| number(item).is_some()) {
            items.sort_unstable_by_key(number);
            return Ok(());
        }
        // A merge sort, since a comparison can fail or run out of budget.
        self.meter.spend(50 + 2 * comparisons)?;
        let mut items = self.pending.split_off(start);
        let mut merged = Vec::with_capacity(items.len());
        let mut width = 1;
        while width < items.len() {
            for pair in items.chunks(2 * width) {
                let (mut left, mut right) = pair.split_at(width.min(pair.len()));
                while let ([a, ..], [b, ..]) = (left, right) {
                    let side = if self.order(*b, *a)?.is_lt() { &mut right } else { &mut left };
                    merged.extend(side.split_off_first());
                }
                merged.extend(left.iter().chain(right));
            }
            std::mem::swap(&mut items, &mut merged);
            merged.clear();
            width *= 2;
        }
        self.pending.extend(items);
        Ok(())
    }

    pub fn equal(&self, a: RuleValue, b: RuleValue) -> Fallible<bool> {
        self.meter.spend(COMPARISON_WORK)?;
        Ok(match (a, b) {
            (RuleValue::Number(a), RuleValue::Number(b)) => a == b,
            (RuleValue::Range(_), RuleValue::Range(_)) => matches!(
                (self.sequence(a)?, self.sequence(b)?),
                (Indexable::Range(a), Indexable::Range(b)) if a.has_same_numbers(b)
            ),
            (RuleValue::Set(a), RuleValue::Set(b)) => {
                a.len() == b.len() && self.first_difference(a, b)?.is_none()
            }
            (RuleValue::Number(_), _) | (_, RuleValue::Number(_)) => false,
            _ => match a.comparable_items(b) {
                Some((a, b)) => a.len() == b.len() && self.first_difference(a, b)?.is_none(),
                None => return Err(never_equal(a, b)),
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
                "Cannot say which of {} and {} is larger. Compare two numbers, tuples or lists, \
                 and keep to one kind in a set.",
                a.kind(),
                b.kind()
            ))),
        }
    }
}

/// Python would say that `(0, 1) == range(2)` is false, whatever the items.
#[cold]
fn never_equal(a: RuleValue, b: RuleValue) -> Fault {
    Fault::mistake(format!(
        "This compares {} with {}, and those are never equal. Convert both with `list(…)`, or \
         with `set(…)` if their order does not matter.",
        a.kind(),
        b.kind()
    ))
}

#[cold]
fn too_many_items() -> Fault {
    let detail = "A rule builds tuples or lists that are too long. Loop over the items instead. If \
                  moves lengthen a heap by mistake, look for an index such as `i - 1` that is \
                  negative, and so counts from the end.";
    RULE_ITEMS.exceeded(detail).at("rules").into()
}

#[cold]
fn not_a_sequence(number: i64) -> Fault {
    Fault::mistake(format!(
        "This needs a tuple, a list or a range, but got the number {number}. For the numbers \
         below it, write `range(…)`, and for copies in `product`, `repeat=`. A heap of several \
         counts needs brackets of its own in `heaps`, as in `[[5, 5, 5]]`, and a rule must give it \
         as `tuple(…)`, since a list is several heaps."
    ))
}

#[cold]
fn no_such_index(items: RuleValue, len: i64, index: i64) -> Fault {
    let kind = items.kind();
    Fault::mistake(format!(
        "There is no index {index} in {kind} of length {len}. Indices count from 0."
    ))
}
