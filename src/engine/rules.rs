//! What a game is: its moves, and what they do.

use std::any::Any;
use std::fmt::Debug;
use std::hash::{Hash, Hasher};

use super::component::ErasedRules;
use super::{Component, Context, MoveId, MoveText, Moves, Session, Side, TreeSize};
use crate::error::{Error, Result};
use crate::theory::search::Visit;

/// A valid position of one game, less its convention.
///
/// A game that can list its moves needs only `moves`, `apply`, `describe` and `weight`.
pub(crate) trait Rules: Debug + Clone + Eq + Hash + Send + Sync + 'static {
    type Move: Debug + Clone + Eq + Hash;

    /// The legal moves, in a fixed order. Spend the budget on any that are costly to find.
    fn moves<'a>(&'a self, context: &'a Context) -> Result<impl Moves<Self::Move>>;

    /// The position after a legal move.
    fn apply(&self, chosen: &Self::Move) -> Self;

    /// Writes a legal move in words.
    fn describe(&self, chosen: &Self::Move, text: &mut MoveText);

    /// Refuses an illegal move. The default looks through the legal ones, so a game with many, or
    /// one that can say what is wrong, has its own.
    fn check(&self, chosen: &Self::Move, session: &Session) -> Result<()> {
        match self.moves(session)?.each().any(|legal| legal == *chosen) {
            true => Ok(()),
            false => Err(Error::illegal("The rules do not allow this move here.")),
        }
    }

    /// A legal move as `moves` gives it, in a game where one can be written in several ways.
    fn canonical(&self, chosen: &Self::Move, _: &Session) -> Result<Self::Move> {
        Ok(chosen.clone())
    }

    /// In a game where some moves can be undone, how many at `site` cannot. They come first.
    fn irreversible_moves(&self, _site: usize) -> Option<u128> {
        None
    }

    /// The independent games that the position is the sum of. A search goes further the smaller
    /// they are, and the more often equal ones are written alike.
    fn components(&self) -> Vec<Component> {
        vec![Component::new(self.clone())]
    }

    /// The components after a legal move, written just as an option of one of
    /// [`Rules::components`] has them, since they are looked up among what a search has found. A
    /// game needs its own only if it can write one component in several ways.
    fn components_after(&self, chosen: &Self::Move) -> Vec<Component> {
        self.apply(chosen).components()
    }

    /// About how many numbers the position takes to write down.
    fn weight(&self) -> u64;

    /// How many sums lie one inside another in it, itself included.
    fn nesting(&self) -> u64 {
        0
    }

    /// How large its game tree can be. Without this, remoteness is found by trying a short search.
    fn tree_size(&self) -> TreeSize {
        TreeSize::UNKNOWN
    }

    /// Whose turn it is, in a game where the two players have different moves.
    fn to_move(&self) -> Option<Side> {
        None
    }

    /// The work to make a move in the position and look over all of the result.
    fn move_work(&self) -> u64 {
        move_work_by_weight(self.weight())
    }
}

/// The usual [`Rules::move_work`] of a position of this weight.
pub(crate) fn move_work_by_weight(weight: u64) -> u64 {
    400 + 25 * weight
}

impl<R: Rules> ErasedRules for R {
    fn for_each_option(&self, context: &Context, visit: Visit<'_, Component>) -> Result<()> {
        self.moves(context)?.each().try_for_each(|chosen| {
            // A move that leaves 100,000 heaps may have overdrawn the budget just by being built.
            context.budget.bill_only(0)?;
            visit(self.components_after(&chosen))
        })
    }

    fn for_each_option_at(
        &self,
        site: usize,
        context: &Context,
        visit: Visit<'_, Component>,
    ) -> Result<()> {
        let moves = self.moves(context)?;
        let (count, work) = (moves.count_at(site), self.move_work());
        // Billed first, so that a site with more moves than could be made is refused at once.
        context.budget.bill_only(u64::try_from(count).unwrap_or(u64::MAX).saturating_mul(work))?;
        (0..count).try_for_each(|index| {
            context.budget.spend_unbilled(work)?;
            visit(self.components_after(&moves.nth(MoveId { site, index })))
        })
    }

    fn sites_and_is_over(&self, context: &Context) -> Result<(usize, bool)> {
        self.moves(context).map(|moves| (moves.sites(), moves.is_over()))
    }

    fn move_count(&self, context: &Context) -> Result<u128> {
        Ok(self.moves(context)?.count())
    }

    fn erased_components(&self) -> Vec<Component> {
        self.components()
    }

    fn erased_tree_size(&self) -> TreeSize {
        self.tree_size()
    }

    fn erased_move_work(&self) -> u64 {
        self.move_work()
    }

    fn erased_weight(&self) -> u64 {
        self.weight()
    }

    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }

    fn hash_into(&self, mut hasher: &mut dyn Hasher) {
        self.hash(&mut hasher);
    }
}
