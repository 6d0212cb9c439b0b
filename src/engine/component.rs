//! An independent part of a position, of any game.

use std::any::Any;
use std::fmt::Debug;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::{Context, TreeSize};
use crate::error::Result;
use crate::theory::search::{Searchable, Visit};

/// [`Rules`](super::Rules) with the game's type erased. Every game has it. A method that begins
/// with `erased_` is the one of `Rules`, under a name that does not clash.
pub(crate) trait ErasedRules: Any + Debug + Send + Sync {
    fn for_each_option(&self, context: &Context, visit: Visit<'_, Component>) -> Result<()>;

    /// Visits what each move at `site` leaves of the whole position, and bills for making it.
    fn for_each_option_at(
        &self,
        site: usize,
        context: &Context,
        visit: Visit<'_, Component>,
    ) -> Result<()>;

    fn sites_and_is_over(&self, context: &Context) -> Result<(usize, bool)>;

    fn move_count(&self, context: &Context) -> Result<u128>;

    fn erased_components(&self) -> Vec<Component>;

    fn erased_tree_size(&self) -> TreeSize;

    fn erased_weight(&self) -> u64;

    fn erased_move_work(&self) -> u64;

    fn equals(&self, other: &dyn Any) -> bool;

    fn hash_into(&self, hasher: &mut dyn Hasher);
}

/// A position with its game's type erased, so that one search can hold parts of different games.
#[derive(Debug, Clone)]
pub(crate) struct Component(Arc<dyn ErasedRules>);

impl Component {
    pub fn new(position: impl ErasedRules) -> Self {
        Self(Arc::new(position))
    }
}

impl PartialEq for Component {
    fn eq(&self, other: &Self) -> bool {
        self.0.equals(&*other.0)
    }
}

impl Eq for Component {}

impl Hash for Component {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.hash_into(hasher);
    }
}

impl Searchable for Component {
    type Context = Context;

    fn for_each_option(&self, context: &Context, visit: Visit<'_, Self>) -> Result<()> {
        self.0.for_each_option(context, visit)
    }

    fn is_over(&self, context: &Context) -> Result<bool> {
        Ok(self.0.sites_and_is_over(context)?.1)
    }

    fn weight(&self) -> u64 {
        self.0.erased_weight()
    }
}
