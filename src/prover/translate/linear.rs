//! Numbers that are not known yet: sums of multiples of tracks.

use std::ops::{Add, Mul, Neg, Sub};

use smallvec::{SmallVec, smallvec};

use crate::budget::Budget;
use crate::error::Result;
use crate::prover::automaton::{Automaton, Numeration, Sign, Track};

/// `constant`, plus each track times its coefficient. A track's number is never negative.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Linear {
    /// In the order of their tracks. No coefficient is 0.
    pub terms: SmallVec<[(Track, i64); 3]>,
    pub constant: i128,
}

impl Linear {
    pub fn as_constant(&self) -> Option<i128> {
        self.terms.is_empty().then_some(self.constant)
    }

    pub fn as_track(&self) -> Option<Track> {
        match (&*self.terms, self.constant) {
            (&[(track, 1)], 0) => Some(track),
            _ => None,
        }
    }

    /// Whether it has this sign, if that does not depend on the tracks.
    pub fn evident(&self, sign: Sign) -> Option<bool> {
        let coefficients = || self.terms.iter().map(|&(_, coefficient)| coefficient);
        let never_falls = coefficients().all(i64::is_positive);
        let never_rises = coefficients().all(i64::is_negative);
        match (sign, self.constant) {
            (_, 1..) if never_falls => Some(false),
            (Sign::NotPositive, ..=0) if never_rises => Some(true),
            (Sign::Zero, ..0) if never_rises => Some(false),
            (Sign::Zero, 0) if self.terms.is_empty() => Some(true),
            _ => None,
        }
    }

    /// The tuples for which it has this sign. It must have a track.
    pub fn has(&self, sign: Sign, numeration: Numeration, budget: &Budget) -> Result<Automaton> {
        numeration.linear(&self.terms, self.constant, sign, budget)
    }
}

impl From<Track> for Linear {
    fn from(track: Track) -> Self {
        Self { terms: smallvec![(track, 1)], constant: 0 }
    }
}

impl From<i64> for Linear {
    fn from(number: i64) -> Self {
        Self { terms: SmallVec::new(), constant: number.into() }
    }
}

impl From<&Linear> for Linear {
    fn from(other: &Linear) -> Self {
        other.clone()
    }
}

impl<T: Into<Linear>> Add<T> for Linear {
    type Output = Self;

    fn add(mut self, other: T) -> Self {
        let other = other.into();
        for (track, coefficient) in other.terms {
            match self.terms.binary_search_by_key(&track, |&(track, _)| track) {
                Ok(at) => self.terms[at].1 += coefficient,
                Err(at) => self.terms.insert(at, (track, coefficient)),
            }
        }
        self.terms.retain(|(_, coefficient)| *coefficient != 0);
        self.constant += other.constant;
        self
    }
}

impl<T: Into<Linear>> Sub<T> for Linear {
    type Output = Self;

    fn sub(self, other: T) -> Self {
        self + -other.into()
    }
}

impl Neg for Linear {
    type Output = Self;

    fn neg(self) -> Self {
        self * -1
    }
}

impl Mul<i64> for Linear {
    type Output = Self;

    fn mul(mut self, factor: i64) -> Self {
        self.terms.iter_mut().for_each(|(_, coefficient)| *coefficient *= factor);
        self.terms.retain(|(_, coefficient)| *coefficient != 0);
        self.constant *= i128::from(factor);
        self
    }
}
