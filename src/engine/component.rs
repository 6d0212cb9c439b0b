//! An independent part of a position, of any game.

use std::any::Any;
use std::fmt::Debug;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use crate::budget::Budget;
use crate::error::Result;
use crate::theory::search::{Searchable, Visit};

/// What a [`Component`] needs of its game. Every [`Rules`](super::Rules) has it.
pub(crate) trait ErasedRules: Any + Debug + Send + Sync {
    fn for_each_option(&self, budget: &Budget, visit: Visit<'_, Component>) -> Result<()>;

    fn is_over(&self, budget: &Budget) -> Result<bool>;

    /// [`Rules::weight`](super::Rules::weight), under a name that does not clash with it.
    fn erased_weight(&self) -> u64;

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
    fn for_each_option(&self, budget: &Budget, visit: Visit<'_, Self>) -> Result<()> {
        self.0.for_each_option(budget, visit)
    }

    fn is_over(&self, budget: &Budget) -> Result<bool> {
        self.0.is_over(budget)
    }

    fn weight(&self) -> u64 {
        self.0.erased_weight()
    }
}
