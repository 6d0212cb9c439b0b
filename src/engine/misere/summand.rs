//! What a game tells the misère evaluator about itself.

use smallvec::SmallVec;

use super::tree_bound::TreeBound;
use crate::budget::Budget;
use crate::engine::{Component, Cut, MoveId, Moves, Rules, Session, Solution};
use crate::error::Result;
use crate::theory::HeapRules;
use crate::theory::search::Visit;

/// A position of one game, as a part of a sum. The summands' sites follow one another.
pub(crate) enum Summand<'a> {
    /// Its heaps may be of any size.
    Heaps(&'a dyn HeapSites),
    Listed(ListedSummand<'a>),
}

/// A position whose every site is a heap of one heap game, or a ring of it.
pub(crate) trait HeapSites {
    /// The rules of normal play.
    fn heap_rules(&self) -> HeapRules;

    fn heap_sites(&self) -> Vec<HeapSite>;

    fn cuts_at(&self, site: usize) -> SmallVec<[Cut; 4]>;
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct HeapSite {
    pub size: u64,
    /// A move in a ring takes from 1 token up to the game's largest take, and leaves one heap.
    pub is_ring: bool,
}

type TameSolution<'a> = dyn Fn(&'a Session) -> Result<Box<dyn Solution + 'a>> + 'a;

/// A position that is known by its moves, and perhaps by more.
pub(crate) struct ListedSummand<'a> {
    pub(super) position: &'a dyn ListMoves,
    pub(super) tame: Option<Box<TameSolution<'a>>>,
    pub(super) bounds: SmallVec<[TreeBound; 2]>,
    pub(super) site_component: Option<Box<dyn Fn(usize) -> Component + 'a>>,
}

impl<'a> Summand<'a> {
    pub fn listed(position: &'a impl Rules) -> Self {
        let bounds = SmallVec::new();
        Self::Listed(ListedSummand { position, tame: None, bounds, site_component: None })
    }

    /// Declares the game tame. `solve` gives both values in misère play, and the moves to any
    /// value, so the game's tree is never listed beside other tame games.
    pub fn tame(
        self,
        solve: impl Fn(&'a Session) -> Result<Box<dyn Solution + 'a>> + 'a,
        bounds: impl IntoIterator<Item = TreeBound>,
    ) -> Self {
        let Self::Listed(listed) = self else { return self };
        let bounds = bounds.into_iter().collect();
        Self::Listed(ListedSummand { tame: Some(Box::new(solve)), bounds, ..listed })
    }

    /// Declares each site a game of its own, whose moves are the site's, in order. A move is then
    /// judged without making the whole position.
    pub fn by_site(self, component: impl Fn(usize) -> Component + 'a) -> Self {
        let Self::Listed(listed) = self else { return self };
        Self::Listed(ListedSummand { site_component: Some(Box::new(component)), ..listed })
    }
}

/// [`Rules`], as an object.
pub(super) trait ListMoves {
    fn all_components(&self) -> Vec<Component>;

    fn list_moves<'a>(&'a self, budget: &'a Budget) -> Result<Box<dyn SiteOptions + 'a>>;
}

pub(super) trait SiteOptions {
    fn site_count(&self) -> usize;

    /// Visits what each move at `site` leaves of the whole position.
    fn visit_site(&self, site: usize, budget: &Budget, visit: Visit<'_, Component>) -> Result<()>;
}

impl<R: Rules> ListMoves for R {
    fn all_components(&self) -> Vec<Component> {
        self.components()
    }

    fn list_moves<'a>(&'a self, budget: &'a Budget) -> Result<Box<dyn SiteOptions + 'a>> {
        Ok(Box::new((self, self.moves(budget)?)))
    }
}

impl<R: Rules, M: Moves<R::Move>> SiteOptions for (&R, M) {
    fn site_count(&self) -> usize {
        self.1.sites()
    }

    fn visit_site(&self, site: usize, budget: &Budget, visit: Visit<'_, Component>) -> Result<()> {
        let (position, moves) = self;
        let (count, work) = (moves.count_at(site), position.move_work());
        // Billed first, so that a site with more moves than could be made is refused at once.
        budget.bill_only(u64::try_from(count).unwrap_or(u64::MAX).saturating_mul(work))?;
        (0..count).try_for_each(|index| {
            budget.spend_unbilled(work)?;
            visit(position.apply(&moves.nth(MoveId { site, index })).components())
        })
    }
}
