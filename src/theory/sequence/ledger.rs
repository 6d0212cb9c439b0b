//! What one request has paid for tables.

use std::collections::HashMap;
use std::sync::Arc;

use super::HeapRules;
use super::table::Table;
use crate::budget::Budget;
use crate::error::Result;

/// Past this, a ledger starts afresh, and the request pays again for what it asks again.
const MOST_BYTES: usize = 48 << 20;

/// The bytes of an account apart from its table.
const ACCOUNT_BYTES: usize = 1024;

/// What one request has paid for each rule set, so that it pays for a table once.
///
/// It keeps those tables too, or an eviction could make the request compute one again unbilled.
#[derive(Debug, Default)]
pub(crate) struct Ledger {
    accounts: HashMap<HeapRules, Account>,
    /// The sum of the accounts' `room`. Like the bill, it does not depend on what is cached.
    bytes: usize,
}

impl Ledger {
    /// Runs `action` on the account for `rules`.
    pub(super) fn with<T>(
        &mut self,
        rules: &HeapRules,
        action: impl FnOnce(&mut Account) -> T,
    ) -> T {
        if self.bytes > MOST_BYTES {
            *self = Self::default();
        }
        let account = self.accounts.entry(rules.clone()).or_default();
        let room_before = account.room;
        let result = action(account);
        self.bytes += account.room - room_before;
        result
    }
}

#[derive(Debug, Default)]
pub(super) struct Account {
    paid: u64,
    /// The bytes that the account would hold if nothing had been cached.
    room: usize,
    table: Option<Arc<Table>>,
}

impl Account {
    pub fn pay_up_to(&mut self, work: u64, budget: &Budget) -> Result<()> {
        let owed = work.saturating_sub(self.paid);
        self.paid += owed;
        budget.bill_only(owed)
    }

    /// The table at hand, if it decides a request for `heap`.
    pub fn table_for(&self, heap: u64) -> Option<Arc<Table>> {
        self.table.as_ref().filter(|table| table.decides(heap)).cloned()
    }

    /// Keeps the table that decided a request for `heap`, unless others have made it larger.
    pub fn keep(&mut self, table: &Arc<Table>, heap: u64) {
        self.room = self.room.max(ACCOUNT_BYTES + table.most_bytes_towards(heap));
        if table.bytes() <= self.room {
            self.table = Some(Arc::clone(table));
        }
    }
}
