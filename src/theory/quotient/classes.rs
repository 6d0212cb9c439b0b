//! A proved rule for the misère play of sums of some components.

use std::sync::Arc;

use super::closing::Closing;
use super::monoid::Element;
use super::system::{ComponentKey, PerComponent};
use crate::theory::Algebra;

/// What a rule is to tell, from the most to the least.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Goal {
    Tame,
    Values,
    Outcomes,
    /// Outcomes, going on until the heaps' elements repeat and so the quotient is whole.
    Quotient,
}

/// The elements of the components that were computed, and how they combine.
#[derive(Debug, Clone)]
pub(crate) struct ProvedClasses {
    pub algebra: Algebra,
    pub(super) elements: PerComponent<Element>,
    /// For each heap game.
    pub(super) closings: Arc<[Closing]>,
}

impl ProvedClasses {
    pub fn element(&self, part: ComponentKey) -> Element {
        self.elements[part]
    }

    /// The elements of a game's heaps, as far as they were computed.
    pub fn heaps(&self, game: usize) -> &[Element] {
        &self.elements.heaps[game]
    }

    /// Its bytes, had it `heaps` of each game.
    pub(super) fn bytes(&self, heaps: usize) -> usize {
        let elements = self.elements.listed.len() + self.elements.heaps.len() * heaps;
        self.algebra.monoid().map_or(0, |monoid| monoid.bytes()) + 4 * elements + 256
    }
}
