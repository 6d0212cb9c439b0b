//! What every method works with.

use std::sync::Arc;

use crate::budget::Budget;
use crate::error::Result;
use crate::language::RuleSet;
use crate::store::{StoreAccess, Table, WholeTable};

/// One rule set, with the budget and the store of the request that asks about it.
#[derive(Clone)]
pub(crate) struct RulesRequest<'a> {
    pub rules: RuleSet,
    pub budget: &'a Budget,
    pub(super) store: &'a StoreAccess,
}

impl RulesRequest<'_> {
    pub(super) fn table<T: Table>(&self, key: &T::Key, size: u64) -> Result<Arc<T>> {
        self.store.table(key, size, self.budget)
    }

    pub(super) fn whole_table<T: WholeTable>(&self, key: &T::Key) -> Result<Arc<T>> {
        self.store.whole_table(key, self.budget)
    }
}
