//! Summands that are known only by their moves, under a misère rule.

use std::cell::OnceCell;
use std::rc::Rc;

use super::classes::{TermClass, Terms, Wanted, class_of};
use super::summand::{ListedSummand, SiteOptions};
use crate::budget::Budget;
use crate::engine::{Component, MoveId, Session};
use crate::error::Result;
use crate::theory::MoveSet;
use crate::theory::quotient::{Algebra, Element};
use crate::theory::search::{GraphIndices, Searchable};

/// Work to find the element of one component, and to make a move in one.
const COMPONENT_WORK: u64 = 100;
const MOVE_WORK: u64 = 300;

/// The element of every component that some summands can come to hold.
pub(super) struct ListedElements {
    pub algebra: Algebra,
    pub indices: GraphIndices,
    pub elements: Vec<Element>,
}

/// A summand with its moves, and the components of each of its terms.
pub(super) struct OpenSummand<'a> {
    moves: Box<dyn SiteOptions + 'a>,
    is_by_site: bool,
    /// One for each site, or else all those of the one term.
    pub components: Vec<Component>,
}

impl<'a> OpenSummand<'a> {
    pub fn new(summand: &ListedSummand<'a>, budget: &'a Budget) -> Result<Self> {
        let moves = summand.position.list_moves(budget)?;
        let components: Vec<_> = match &summand.site_component {
            Some(component) => (0..moves.site_count()).map(component).collect(),
            None => summand.position.all_components(),
        };
        budget.spend(2 * COMPONENT_WORK * components.len() as u64)?;
        Ok(Self { moves, is_by_site: summand.site_component.is_some(), components })
    }
}

pub(super) struct ListedTerms<'a> {
    summand: OpenSummand<'a>,
    known: Rc<ListedElements>,
    session: &'a Session,
    classes: Vec<TermClass>,
    /// For each site, the element that each move leaves of its term.
    left: Vec<OnceCell<Vec<Element>>>,
}

impl<'a> ListedTerms<'a> {
    pub fn new(
        summand: OpenSummand<'a>,
        known: &Rc<ListedElements>,
        session: &'a Session,
    ) -> Result<Self> {
        let left = vec![OnceCell::new(); summand.moves.site_count()];
        let mut terms =
            Self { summand, known: Rc::clone(known), session, classes: Vec::new(), left };
        let class = |components: &[Component]| {
            Ok(class_of(&known.algebra, terms.element_of(components.to_vec())?))
        };
        terms.classes = match terms.summand.is_by_site {
            true => terms.summand.components.chunks(1).map(class).collect::<Result<_>>()?,
            false => vec![class(&terms.summand.components)?],
        };
        Ok(terms)
    }

    fn element_of(&self, components: Vec<Component>) -> Result<Element> {
        let (budget, ListedElements { algebra, indices, elements }) =
            (&self.session.budget, &*self.known);
        budget.spend(COMPONENT_WORK * components.len() as u64)?;
        let ids = self.session.deep_search().ids(components, budget)?;
        Ok(ids.into_iter().fold(0, |x, id| algebra.product(x, elements[indices.of(id)])))
    }

    fn left_at(&self, site: usize, budget: &Budget) -> Result<&[Element]> {
        if let Some(left) = self.left[site].get() {
            return Ok(left);
        }
        let mut left = Vec::new();
        let visit = &mut |components| {
            budget.spend(MOVE_WORK)?;
            self.element_of(components).map(|element| left.push(element))
        };
        match self.summand.is_by_site {
            true => self.summand.components[site].for_each_option(budget, visit)?,
            false => self.summand.moves.visit_site(site, budget, visit)?,
        }
        Ok(self.left[site].get_or_init(|| left))
    }
}

impl Terms for ListedTerms<'_> {
    fn sites(&self) -> usize {
        self.left.len()
    }

    fn classes(&self) -> &[TermClass] {
        &self.classes
    }

    fn class_after(&self, id: MoveId, budget: &Budget) -> Result<TermClass> {
        Ok(class_of(&self.known.algebra, self.left_at(id.site, budget)?[id.index as usize]))
    }

    fn moves_to(
        &self,
        site: usize,
        wanted: Wanted<'_>,
        budget: &Budget,
    ) -> Result<Option<MoveSet>> {
        let left = self.left_at(site, budget)?;
        budget.spend(4 * left.len() as u64)?;
        let hits = left.iter().zip(0..).filter(|&(&element, _)| wanted.accepts(element));
        Ok(Some(hits.map(|(_, index)| index).collect()))
    }
}
