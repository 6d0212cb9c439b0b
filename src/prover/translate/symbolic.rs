//! The values of the language when a heap's counts are unknown, and what Python does with them.

use std::cmp::Ordering;
use std::rc::Rc;

use super::arithmetic::times;
use super::linear::Linear;
use super::path::{Followed, Path, PathEnd};
use crate::limits::saturating_usize;
use crate::prover::automaton::Sign;

/// The most items in a sequence that a rule builds, and the work of making or comparing one.
const MAX_ITEMS: usize = 4_096;
const ITEM_WORK: u64 = 40;

/// The length of a tuple or list is always known. Its numbers need not be.
#[derive(Debug, Clone)]
pub(super) enum Symbolic {
    Number(Linear),
    Sequence(SequenceKind, Rc<[Symbolic]>),
    Range(Rc<SymbolicRange>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum SequenceKind {
    Tuple,
    List,
}

#[derive(Debug)]
pub(super) struct SymbolicRange {
    pub start: Linear,
    pub step: i64,
    /// How far the stop lies from the start, in the direction of the step.
    pub distance: Linear,
}

impl SymbolicRange {
    pub fn get(&self, index: Linear) -> Followed<Symbolic> {
        Ok(Symbolic::Number(times(index, self.step)? + &self.start))
    }
}

impl Symbolic {
    pub fn number(self) -> Followed<Linear> {
        match self {
            Self::Number(number) => Ok(number),
            _ => Err(PathEnd::mistake()),
        }
    }
}

impl From<i64> for Symbolic {
    fn from(number: i64) -> Self {
        Self::Number(number.into())
    }
}

impl From<bool> for Symbolic {
    fn from(truth: bool) -> Self {
        i64::from(truth).into()
    }
}

impl Path<'_> {
    /// Pays for a sequence of this length, before it is built.
    pub fn make_room(&mut self, items: usize) -> Followed<()> {
        self.items = self.items.saturating_add(items);
        if items > MAX_ITEMS || self.items > 25 * MAX_ITEMS {
            return Err(PathEnd::too_long());
        }
        Ok(self.budget.spend(ITEM_WORK * (1 + items as u64))?)
    }

    pub fn sequence(&mut self, kind: SequenceKind, items: Vec<Symbolic>) -> Followed<Symbolic> {
        self.make_room(items.len())?;
        Ok(Symbolic::Sequence(kind, items.into()))
    }

    pub fn length(&mut self, value: &Symbolic) -> Followed<Linear> {
        match value {
            Symbolic::Number(_) => Err(PathEnd::mistake()),
            Symbolic::Sequence(_, items) => Ok((items.len() as i64).into()),
            Symbolic::Range(range) => match self.is_true(value)? {
                true => Ok(self.quotient(range.distance.clone() - 1, range.step.abs())? + 1),
                false => Ok(0.into()),
            },
        }
    }

    /// All the items, so there must be few.
    pub fn items(&mut self, value: &Symbolic) -> Followed<Rc<[Symbolic]>> {
        if let Symbolic::Sequence(_, items) = value {
            self.budget.spend(ITEM_WORK * items.len() as u64)?;
            return Ok(Rc::clone(items));
        }
        let length = self.length(value)?;
        let length = self.known(&length, "has an inner loop or a list whose length is")?;
        self.make_room(saturating_usize(length))?;
        (0..length).map(|index| self.item(value, index.into())).collect()
    }

    /// `index` is within the sequence.
    pub fn item(&mut self, value: &Symbolic, index: Linear) -> Followed<Symbolic> {
        match value {
            Symbolic::Number(_) => Err(PathEnd::mistake()),
            Symbolic::Sequence(_, items) => {
                Ok(items[self.known(&index, "picks an item by")? as usize].clone())
            }
            // It lies between the range's ends, so it fits in 64 bits.
            Symbolic::Range(range) => range.get(index),
        }
    }

    pub fn is_true(&mut self, value: &Symbolic) -> Followed<bool> {
        Ok(match value {
            Symbolic::Number(number) => !self.decide(number.clone(), Sign::Zero)?,
            Symbolic::Sequence(_, items) => !items.is_empty(),
            Symbolic::Range(range) => !self.decide(range.distance.clone(), Sign::NotPositive)?,
        })
    }

    pub fn are_equal(&mut self, a: &Symbolic, b: &Symbolic) -> Followed<bool> {
        self.budget.spend(ITEM_WORK)?;
        match (a, b) {
            (Symbolic::Number(a), Symbolic::Number(b)) => self.decide(a.clone() - b, Sign::Zero),
            (Symbolic::Sequence(_, a), Symbolic::Sequence(_, b)) => {
                Ok(a.len() == b.len() && self.first_difference(a, b)?.is_none())
            }
            (Symbolic::Range(_), Symbolic::Range(_)) => Err(PathEnd::beyond("compares two ranges")),
            (Symbolic::Number(_), _) | (_, Symbolic::Number(_)) => Ok(false),
            _ => Err(PathEnd::mistake()),
        }
    }

    fn first_difference(&mut self, a: &[Symbolic], b: &[Symbolic]) -> Followed<Option<usize>> {
        for (index, (a, b)) in a.iter().zip(b).enumerate() {
            if !self.are_equal(a, b)? {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    /// Whether `a < b`, or with `or_equal` whether `a <= b`.
    pub fn is_less(&mut self, a: &Symbolic, b: &Symbolic, or_equal: bool) -> Followed<bool> {
        self.budget.spend(ITEM_WORK)?;
        match (a, b) {
            (Symbolic::Number(a), Symbolic::Number(b)) => {
                self.decide(a.clone() - b + i64::from(!or_equal), Sign::NotPositive)
            }
            (Symbolic::Sequence(_, a), Symbolic::Sequence(_, b)) => {
                match (self.first_difference(a, b)?, a.len().cmp(&b.len())) {
                    (Some(at), _) => self.is_less(&a[at], &b[at], or_equal),
                    (None, order) => Ok(order.is_lt() || or_equal && order == Ordering::Equal),
                }
            }
            _ => Err(PathEnd::mistake()),
        }
    }

    /// Where `sought` first is among `items`.
    pub fn position(&mut self, sought: &Symbolic, items: &[Symbolic]) -> Followed<Option<usize>> {
        for (index, item) in items.iter().enumerate() {
            if self.are_equal(sought, item)? {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    pub fn is_in(&mut self, sought: &Symbolic, value: &Symbolic) -> Followed<bool> {
        match (sought, value) {
            (_, Symbolic::Number(_)) => Err(PathEnd::mistake()),
            (_, Symbolic::Sequence(_, items)) => Ok(self.position(sought, items)?.is_some()),
            (Symbolic::Number(number), Symbolic::Range(range)) => {
                let along = (number.clone() - &range.start) * range.step.signum();
                if self.is_negative(&along)?
                    || !self.is_negative(&(along.clone() - &range.distance))?
                {
                    return Ok(false);
                }
                let remainder = self.remainder(along, range.step.abs())?;
                self.decide(remainder, Sign::Zero)
            }
            (_, Symbolic::Range(_)) => Ok(false),
        }
    }

    /// A stable sort by insertion, which asks one question of an item that is already in place.
    pub fn sorted(&mut self, items: &[Symbolic]) -> Followed<Vec<Symbolic>> {
        let mut items = items.to_vec();
        for mut at in 1..items.len() {
            while at > 0 && self.is_less(&items[at], &items[at - 1], false)? {
                items.swap(at, at - 1);
                at -= 1;
            }
        }
        Ok(items)
    }
}
