//! How the elements of components combine into the misère value of their sum.

use std::sync::Arc;

use super::monoid::{Element, Monoid};
use crate::theory::nimber::mex;

/// Values of this size or more are not computed.
pub(super) const VALUE_CAP: u32 = 128;

#[derive(Debug, Clone)]
pub(crate) enum Algebra {
    /// Conway's rule for tame games. An element is twice the normal value, plus 1 unless it is a
    /// *swap*: a position whose two values are 0 and 1.
    Tame,
    /// A quotient that tells values apart.
    Values(Arc<Monoid>),
    /// The misère quotient proper, which tells only outcomes apart.
    Outcomes(Arc<Monoid>),
}

impl Algebra {
    pub fn tame_element(normal: u32, is_swap: bool) -> Element {
        2 * normal + u32::from(!is_swap)
    }

    pub fn tame_normal_value(x: Element) -> u32 {
        x >> 1
    }

    /// The element of a position whose `options` are tame, unless it is wild itself.
    pub fn tame_parent(options: &[Element]) -> Option<Element> {
        if options.is_empty() {
            return Some(0);
        }
        let normal = mex(options.iter().map(|&x| Self::tame_normal_value(x)));
        let misere = mex(options.iter().map(|&x| Self::Tame.value(x)));
        (normal == misere || normal + misere == 1)
            .then(|| Self::tame_element(normal, normal != misere))
    }

    /// Whether the element alone shows that every sum with it is as in normal play.
    pub fn is_normal(&self, x: Element) -> bool {
        matches!(self, Self::Tame) && x & 1 == 1
    }

    #[inline]
    pub fn product(&self, x: Element, y: Element) -> Element {
        match self {
            Self::Tame => (x ^ y) | ((x | y) & 1),
            Self::Values(monoid) | Self::Outcomes(monoid) => monoid.product(x, y),
        }
    }

    /// The misère value, as [`Algebra::capped`] leaves it.
    #[inline]
    pub fn value(&self, x: Element) -> u32 {
        match self {
            Self::Tame => (x >> 1) ^ (!x & 1),
            Self::Values(monoid) | Self::Outcomes(monoid) => monoid.value(x),
        }
    }

    /// As much of a value as this algebra knows: with outcomes alone, 1 stands for any win.
    pub fn capped(&self, value: u32) -> u32 {
        if let Self::Outcomes(_) = self { value.min(1) } else { value }
    }

    pub fn monoid(&self) -> Option<&Arc<Monoid>> {
        match self {
            Self::Tame => None,
            Self::Values(monoid) | Self::Outcomes(monoid) => Some(monoid),
        }
    }
}
