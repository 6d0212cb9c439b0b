//! What a game may draw on to list its moves.

use std::sync::Arc;

use crate::budget::{Budget, Cutoff};
use crate::error::Result;
use crate::language::RuleText;
use crate::limits::Limits;
use crate::store::{Store, StoreAccess};
use crate::typed::{RuleSets, TypedGame};

/// The part of a [`Session`](super::Session) that holds no search, so that a search can pass it on
/// to the games that it asks for their moves.
pub(crate) struct Context {
    pub budget: Budget,
    pub(super) store: StoreAccess,
    pub(super) rule_sets: RuleSets,
}

impl Context {
    pub(super) fn new(limits: &Limits, store: Arc<Store>, cutoff: Cutoff) -> Self {
        let mut budget = Budget::new(limits.request_work, cutoff);
        budget.limits = limits.clone();
        Self { budget, store: StoreAccess::new(store), rule_sets: RuleSets::default() }
    }

    /// For work that belongs to no solver. It has the default limits.
    pub fn uncached() -> Self {
        let limits = Limits::default();
        Self::new(&limits, Arc::new(Store::new(0, limits.table_work)), Cutoff::Never)
    }

    /// The game of these typed rules, or the first mistake in them.
    pub fn typed(&self, rules: &RuleText) -> Result<TypedGame<'_>> {
        self.rule_sets.game(rules, &self.store, &self.budget)
    }
}

impl AsRef<Budget> for Context {
    fn as_ref(&self) -> &Budget {
        &self.budget
    }
}
