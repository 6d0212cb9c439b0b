//! Heaps and rings of any size under a misère rule.

use std::ops::Range;
use std::sync::Arc;

use super::classes::{TermClass, Terms, Wanted, class_of, product};
use super::summand::{HeapSite, HeapSites};
use crate::budget::Budget;
use crate::engine::{MoveId, nth_cut};
use crate::error::Result;
use crate::theory::quotient::{Algebra, Closing, Element, HeapGame, ProvedRule, Reach};
use crate::theory::{MoveSet, Nimber, Sequence};

/// Work to judge one move.
const MOVE_WORK: u64 = 6;

/// The element of every heap of one game that a position can come to hold.
pub(super) enum HeapElements {
    /// Ferguson's theorem: a subtraction game is tame, and its swaps have the values 0 and 1.
    Subtraction(Sequence),
    Computed {
        rule: Arc<ProvedRule>,
        index: usize,
        game: HeapGame,
        closing: Closing,
    },
}

impl HeapElements {
    /// Of the game at `index` in the system that `reach` is about.
    pub fn computed(reach: &Reach, index: usize, game: &HeapGame) -> Self {
        let closing = reach.closing(index);
        Self::Computed { rule: Arc::clone(&reach.rule), index, game: game.clone(), closing }
    }

    pub fn closing(&self) -> Closing {
        match self {
            Self::Subtraction(_) => Closing::default(),
            Self::Computed { closing, .. } => *closing,
        }
    }

    pub fn algebra(&self) -> &Algebra {
        match self {
            Self::Subtraction(_) => &Algebra::Tame,
            Self::Computed { rule, .. } => &rule.algebra,
        }
    }

    /// `heap` was computed, or follows from a period.
    #[inline]
    pub fn element(&self, heap: u64) -> Element {
        match self {
            Self::Subtraction(sequence) => {
                let Nimber(value) = sequence.value(heap);
                Algebra::tame_element(value as u32, value <= 1)
            }
            Self::Computed { rule, index, closing, .. } => {
                rule.heaps(*index)[closing.period.map_or(heap, |period| period.fold(heap)) as usize]
            }
        }
    }

    pub fn class(&self, heap: u64) -> TermClass {
        match self.closing().normal_past {
            Some(past) if heap > past => None,
            _ => class_of(self.algebra(), self.element(heap)),
        }
    }

    /// Whether every move at `site` leaves a heap that makes the position as in normal play.
    pub fn stays_normal(&self, site: HeapSite) -> bool {
        let Self::Computed { game, closing: Closing { normal_past: Some(past), .. }, .. } = self
        else {
            return false;
        };
        site.size > if site.is_ring { past + game.max_take() } else { game.largest_parent(*past) }
    }
}

/// The heaps that a move in a ring can leave.
pub(super) fn ring_options(ring: u64, game: &HeapGame) -> Range<u64> {
    ring.saturating_sub(game.max_take())..ring
}

pub(super) struct HeapTerms<'a> {
    position: &'a dyn HeapSites,
    sites: Vec<HeapSite>,
    classes: Vec<TermClass>,
    elements: HeapElements,
}

impl<'a> HeapTerms<'a> {
    /// `ring` gives the element of a ring that does not stay normal, or `None` if it has none.
    pub fn new(
        (position, sites): (&'a dyn HeapSites, Vec<HeapSite>),
        elements: HeapElements,
        ring: impl Fn(u64, &HeapElements) -> Option<Element>,
    ) -> Option<Self> {
        let class = |&site: &HeapSite| match site {
            HeapSite { size, is_ring: false } | HeapSite { size: size @ 0, .. } => {
                Some(elements.class(size))
            }
            _ if elements.stays_normal(site) => Some(None),
            _ => ring(site.size, &elements).map(|x| class_of(elements.algebra(), x)),
        };
        let classes = sites.iter().map(class).collect::<Option<_>>()?;
        Some(Self { position, sites, classes, elements })
    }
}

impl Terms for HeapTerms<'_> {
    fn sites(&self) -> usize {
        self.sites.len()
    }

    fn classes(&self) -> &[TermClass] {
        &self.classes
    }

    fn class_after(&self, id: MoveId, _: &Budget) -> Result<TermClass> {
        let (HeapSite { size, is_ring }, elements) = (self.sites[id.site], &self.elements);
        let (take, first) = nth_cut(self.position.cuts_at(id.site).into_iter(), id.index);
        let first = if is_ring { 0 } else { first };
        Ok(product(elements.algebra(), elements.class(first), elements.class(size - take - first)))
    }

    fn moves_to(
        &self,
        site: usize,
        wanted: Wanted<'_>,
        budget: &Budget,
    ) -> Result<Option<MoveSet>> {
        let (HeapSite { size, is_ring }, elements) = (self.sites[site], &self.elements);
        if elements.stays_normal(self.sites[site]) {
            return Ok(None);
        }
        let (mut moves, mut first_index) = (MoveSet::default(), 0);
        for cut in self.position.cuts_at(site) {
            let total = size - cut.take;
            let is_hit = |&first: &u64| {
                let (first, second) = (elements.element(first), elements.element(total - first));
                wanted.accepts(wanted.algebra.product(first, second))
            };
            let index = |first: u64| first_index + u128::from(first - cut.firsts.start);
            let scan = |firsts: Range<u64>, moves: &mut MoveSet| {
                budget.spend(MOVE_WORK * (firsts.end - firsts.start + 2))?;
                firsts
                    .filter(is_hit)
                    .for_each(|first| moves.add_span(index(first)..index(first) + 1));
                Ok(())
            };
            let period = elements.closing().period;
            if is_ring {
                // Where a move starts in a ring makes no difference to what it leaves.
                if is_hit(&0) {
                    moves.add_span(first_index..first_index + cut.len());
                }
            } else if let Some((middle, length)) =
                period.and_then(|period| period.repeating_splits(total, &cut.firsts))
            {
                scan(cut.firsts.start..middle.start, &mut moves)?;
                budget.spend(MOVE_WORK * length)?;
                let cycle = (0..length).filter(|offset| is_hit(&(middle.start + offset)));
                moves.add_repeating(
                    index(middle.start)..index(middle.end),
                    length,
                    cycle.collect(),
                );
                scan(middle.end..cut.firsts.end, &mut moves)?;
            } else if cut.len() > 0 {
                scan(cut.firsts.clone(), &mut moves)?;
            }
            first_index += cut.len();
        }
        Ok(Some(moves))
    }

    fn site_key(&self, site: usize) -> Option<u64> {
        let HeapSite { size, is_ring } = self.sites[site];
        (!is_ring).then_some(size)
    }
}
