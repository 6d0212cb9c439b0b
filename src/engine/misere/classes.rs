//! What a misère rule knows of each summand.

use crate::budget::Budget;
use crate::engine::MoveId;
use crate::error::Result;
use crate::theory::quotient::{Algebra, Closing, Element};
use crate::theory::{MoveSet, Nimber};

/// The element of a position, or `None` if every sum that holds it is as in normal play.
pub(super) type TermClass = Option<Element>;

pub(super) fn class_of(algebra: &Algebra, element: Element) -> TermClass {
    (!algebra.is_normal(element)).then_some(element)
}

pub(super) fn product(algebra: &Algebra, a: TermClass, b: TermClass) -> TermClass {
    Some(algebra.product(a?, b?))
}

/// The moves that are sought at a site: those after which the whole position has `value`.
#[derive(Clone, Copy)]
pub(super) struct Wanted<'a> {
    pub algebra: &'a Algebra,
    /// The element of the rest of the position.
    pub rest: Element,
    pub value: Nimber,
}

impl Wanted<'_> {
    #[inline]
    pub fn accepts(self, left: Element) -> bool {
        u64::from(self.algebra.value(self.algebra.product(self.rest, left))) == self.value.0
    }
}

/// One summand under a rule. Its *terms* are independent: one for each site, or one for all.
pub(super) trait Terms {
    fn sites(&self) -> usize;

    /// The class of each term.
    fn classes(&self) -> &[TermClass];

    /// The class of what a move leaves of its term.
    fn class_after(&self, id: MoveId, budget: &Budget) -> Result<TermClass>;

    /// The wanted moves, or `None` if every move at `site` leaves what is as in normal play.
    fn moves_to(&self, site: usize, wanted: Wanted<'_>, budget: &Budget)
    -> Result<Option<MoveSet>>;

    /// What two sites have in common if they have the same options, where that is cheap to say.
    fn site_key(&self, _site: usize) -> Option<u64> {
        None
    }
}

/// A position under a rule that covers it.
pub(super) struct Classified<'a> {
    pub algebra: Algebra,
    pub summands: Vec<Box<dyn Terms + 'a>>,
    /// For each heap game, what is proved of larger heaps than were computed.
    pub closings: Vec<Closing>,
}
