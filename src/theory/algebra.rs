//! How the values of independent parts add up to the value of their sum.
//!
//! In normal play they add by xor: parts of value 3 and 5 make a position of value 6. In misère
//! play there is no such rule for all games. Instead the parts of some family of games fall into
//! *classes*, the class of a sum is a product of its parts' classes, and each class has a value.
//! The smallest example is Nim with heaps of 1: the classes are "even" and "odd", odd times odd is
//! even, and the odd positions are the lost ones.

use std::sync::Arc;

use super::quotient::{Element, Monoid};
use super::{Evaluation, Nimber, Outcome, PartValue, Play, TameValue};

#[derive(Debug, Clone)]
pub(crate) enum Algebra {
    Normal,
    /// Conway's rule. An element is the bits of a [`TameValue`].
    Tame,
    /// A quotient that tells values apart.
    Values(Arc<Monoid>),
    /// The misère quotient proper, which tells only outcomes apart.
    Outcomes(Arc<Monoid>),
    /// A theorem about one game: the misère value is the nim-sum xor the class's `correction`.
    Corrected {
        product: fn(Element, Element) -> Element,
        correction: fn(Element) -> u32,
    },
}

impl Algebra {
    /// The value of a sum of no parts.
    pub fn zero(&self) -> PartValue {
        if let Self::Normal = self { PartValue::Normal(Nimber::ZERO) } else { PartValue::FINISHED }
    }

    #[inline]
    pub fn plus(&self, a: PartValue, b: PartValue) -> PartValue {
        match (a, b) {
            (alone @ PartValue::Alone(_), _) | (_, alone @ PartValue::Alone(_)) => alone,
            (PartValue::Classed(a, x), PartValue::Classed(b, y)) => {
                PartValue::Classed(a ^ b, self.product(x, y))
            }
            _ => PartValue::Normal(a.normal() ^ b.normal()),
        }
    }

    /// Who wins a whole position that has this value.
    #[inline]
    pub fn evaluation(&self, value: PartValue) -> Evaluation {
        let grundy = match (self, value) {
            (_, PartValue::Alone(evaluation)) => return evaluation,
            (_, PartValue::Infinite) => unreachable!("it is left out of every sum"),
            (Self::Normal, _) | (_, PartValue::Normal(_)) => value.normal(),
            (Self::Corrected { .. }, PartValue::Classed(normal, x)) => {
                normal ^ Nimber(self.value(x).into())
            }
            (_, PartValue::Classed(_, x)) => Nimber(self.value(x).into()),
        };
        match self {
            Self::Outcomes(_) if grundy != Nimber::ZERO => {
                Evaluation::from_outcome(Outcome::N, Some(value.normal()))
            }
            _ => Evaluation::from_value(grundy, Some(value.normal())),
        }
    }

    /// The value of a part that has this normal value and this element.
    pub fn classed(&self, normal: Nimber, x: Element) -> PartValue {
        if let Self::Tame = self {
            TameValue::from_bits(x).into()
        } else {
            PartValue::Classed(normal, x)
        }
    }

    #[inline]
    pub fn product(&self, x: Element, y: Element) -> Element {
        match self {
            Self::Normal | Self::Tame => {
                TameValue::from_bits(x).plus(TameValue::from_bits(y)).bits()
            }
            Self::Values(monoid) | Self::Outcomes(monoid) => monoid.product(x, y),
            Self::Corrected { product, .. } => product(x, y),
        }
    }

    /// An element's misère value, as [`Algebra::capped`] leaves it, or else its correction.
    #[inline]
    pub fn value(&self, x: Element) -> u32 {
        match self {
            Self::Normal | Self::Tame => TameValue::from_bits(x).under(Play::Misere).0 as u32,
            Self::Values(monoid) | Self::Outcomes(monoid) => monoid.value(x),
            Self::Corrected { correction, .. } => correction(x),
        }
    }

    /// As much of a value as this algebra knows: with outcomes alone, 1 stands for any win.
    pub fn capped(&self, value: u32) -> u32 {
        if let Self::Outcomes(_) = self { value.min(1) } else { value }
    }

    pub fn monoid(&self) -> Option<&Arc<Monoid>> {
        match self {
            Self::Values(monoid) | Self::Outcomes(monoid) => Some(monoid),
            _ => None,
        }
    }
}

/// What a move must leave of its own part for the whole position to be lost.
#[derive(Clone, Copy)]
pub(crate) struct Wanted<'a> {
    pub algebra: &'a Algebra,
    /// The sum of all the other parts.
    pub rest: PartValue,
}

impl Wanted<'_> {
    #[inline]
    pub fn accepts(self, left: PartValue) -> bool {
        self.algebra.evaluation(self.algebra.plus(self.rest, left)).outcome == Outcome::P
    }

    /// For a tame game: the one value that is wanted, and under which convention. Beside nothing
    /// but swaps, a part's misère value is what counts.
    pub fn tame_value(self) -> (Play, Nimber) {
        let is_swap = matches!((self.algebra, self.rest), (Algebra::Tame, PartValue::Classed(..)));
        (if is_swap { Play::Misere } else { Play::Normal }, self.rest.normal())
    }

    /// For a part that plays like a Nim heap: the one size that is wanted.
    pub fn nim_heap(self) -> u64 {
        let (play, Nimber(value)) = self.tame_value();
        value ^ u64::from(play == Play::Misere)
    }
}
