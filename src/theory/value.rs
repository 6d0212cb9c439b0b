//! What is known of the value of a position, or of one of its parts.

use super::quotient::Element;
use super::{Nimber, Outcome, Play, TameValue};

/// Who wins a position, and its Grundy values where they are known.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Evaluation {
    pub outcome: Outcome,
    /// Under the position's convention.
    pub grundy: Option<Nimber>,
    pub normal: Option<Nimber>,
}

impl Evaluation {
    pub fn from_value(grundy: Nimber, normal: Option<Nimber>) -> Self {
        let outcome = if grundy == Nimber::ZERO { Outcome::P } else { Outcome::N };
        Self { outcome, grundy: Some(grundy), normal }
    }

    /// A lost position has the value 0. That of any other stays unknown.
    pub fn from_outcome(outcome: Outcome, normal: Option<Nimber>) -> Self {
        Self { outcome, grundy: (outcome == Outcome::P).then_some(Nimber::ZERO), normal }
    }
}

/// The value of a part, as an [`Algebra`](super::Algebra) adds it to others.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum PartValue {
    /// The Grundy value in normal play, which is all that matters: in misère play, every sum that
    /// holds this part is won or lost as if the last move won. A Nim heap of 2 is such a part.
    Normal(Nimber),
    /// That value, and the class that decides misère play beside other parts that have one.
    Classed(Nimber, Element),
    /// It is known only as a whole game, so no other part may have a move.
    Alone(Evaluation),
    /// It has no finite value in normal play, since it can be kept going round a cycle. An algebra
    /// leaves it out of a sum, and the solution deals with it.
    Infinite,
}

impl PartValue {
    /// Under every misère algebra, a finished game has the class 0.
    pub const FINISHED: Self = Self::Classed(Nimber::ZERO, 0);

    pub fn of_nim_heap(size: u64) -> Self {
        TameValue::of_nim_heap(size).into()
    }

    /// Of a position in a tame game, from its value under each convention.
    pub fn of_tame(value: impl Fn(Play) -> Nimber) -> Self {
        let normal = value(Play::Normal);
        TameValue::new(normal, normal != value(Play::Misere)).into()
    }

    /// What the part adds to a nim-sum. One that is alone is in no sum, and adds nothing.
    pub fn normal(self) -> Nimber {
        match self {
            Self::Normal(normal) | Self::Classed(normal, _) => normal,
            Self::Alone(_) | Self::Infinite => Nimber::ZERO,
        }
    }

    pub fn class(self) -> Option<Element> {
        match self {
            Self::Classed(_, class) => Some(class),
            Self::Normal(_) | Self::Alone(_) | Self::Infinite => None,
        }
    }
}

impl From<TameValue> for PartValue {
    fn from(value: TameValue) -> Self {
        let normal = value.under(Play::Normal);
        if value.is_swap() { Self::Classed(normal, value.bits()) } else { Self::Normal(normal) }
    }
}
