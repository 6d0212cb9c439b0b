//! What a game may draw on while it answers one request.

use std::any::Any;
use std::cell::RefCell;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use hashbrown::HashMap;

use super::tables::{AnyTable, Tables};
use super::{SEARCH_HEAP, TableKey};
use crate::budget::{Budget, Cutoff};
use crate::error::Result;
use crate::games::State;
use crate::limits::{Limit, Limits};
use crate::theory::search::{Search, Solved, Terms, too_many_states};
use crate::theory::{HeapRules, Ledger, Sequence, Sequences};

/// Memos of small searches kept between requests, and the size past which one is let go.
const SPARE_MEMOS: usize = 3;
const SPARE_MEMO_BYTES: usize = 8 << 20;

/// Past this, a memo of small searches starts afresh. One small search alone is well below it.
const SMALL_MEMO_BYTES: usize = 24 << 20;

pub(crate) const HELD_VALUES: Limit = Limit {
    name: "held_values",
    value: 1 << 24,
    description: "Values in all the tables that the parts of one sum need",
};

/// What requests share. None of it can change a reply.
pub(crate) struct Caches {
    limits: Limits,
    sequences: Sequences,
    tables: Tables,
    /// A request borrows a memo whole, so no search ever waits for another's lock.
    spare_memos: Mutex<Vec<Search<State>>>,
}

impl Caches {
    pub fn new(limits: Limits) -> Self {
        let table_bytes = limits.table_cache_bytes / 4;
        Self {
            sequences: Sequences::new(limits.table_cache_bytes - table_bytes, limits.table_work),
            tables: Tables::new(table_bytes),
            spare_memos: Mutex::default(),
            limits,
        }
    }

    fn spare_memos(&self) -> MutexGuard<'_, Vec<Search<State>>> {
        self.spare_memos.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// One request's budget, and its hold on the caches. It pays for each table once.
pub(crate) struct Session {
    pub budget: Budget,
    caches: Arc<Caches>,
    ledger: RefCell<Ledger>,
    /// How many values of each sequence the position needs in memory, and of all of them.
    held_values: RefCell<(HashMap<HeapRules, u64>, u64)>,
    tables: RefCell<HashMap<TableKey, AnyTable>>,
    small_memo: RefCell<Option<Search<State>>>,
    /// A request about one position makes few small searches, so it gets them free, and may
    /// use a shared memo. A batch could make any number, so it pays, with a memo of its own.
    pays_for_small_searches: bool,
    deep_memo: RefCell<Option<Search<State>>>,
}

impl Session {
    pub fn new(caches: &Arc<Caches>, cutoff: Cutoff) -> Self {
        Self {
            budget: Budget::new(caches.limits.request_work, cutoff),
            caches: Arc::clone(caches),
            ledger: RefCell::default(),
            held_values: RefCell::default(),
            tables: RefCell::default(),
            small_memo: RefCell::default(),
            pays_for_small_searches: false,
            deep_memo: RefCell::default(),
        }
    }

    pub fn for_batch(caches: &Arc<Caches>) -> Self {
        let mut session = Self::new(caches, Cutoff::Never);
        session.pays_for_small_searches = true;
        session.small_memo = RefCell::new(Some(Search::default()));
        session
    }

    /// Ends a batch's item, so that the next has the limits on memory to itself.
    pub fn end_item(&self) {
        self.deep_memo.take();
        self.held_values.take();
    }

    /// The values of every heap up to `heap`.
    pub fn sequence(&self, rules: &HeapRules, heap: u64) -> Result<Sequence> {
        let ledger = &mut self.ledger.borrow_mut();
        let sequence = self.caches.sequences.reach(rules, heap, ledger, &self.budget)?;
        let proving = sequence.period().map(|period| 2 * (period.preperiod + period.length));
        self.hold(rules, proving.map_or(heap, |proving| proving.min(heap)))?;
        Ok(sequence)
    }

    /// The cache bounds what it keeps, but not what a sum of many rule sets is still using.
    fn hold(&self, rules: &HeapRules, values: u64) -> Result<()> {
        // Short tables are bounded by the number of parts.
        if values < 1_000 {
            return Ok(());
        }
        let (each, total) = &mut *self.held_values.borrow_mut();
        let held = each.entry(rules.clone()).or_default();
        *total += values.saturating_sub(*held);
        *held = values.max(*held);
        if *total > HELD_VALUES.value {
            let detail =
                "The parts need too many long tables. Use fewer rule sets or smaller heaps.";
            return Err(HELD_VALUES.exceeded(detail));
        }
        Ok(())
    }

    /// The table under `key`. `build` gives it and its size in bytes, for about `work`.
    pub fn table<T: Any + Send + Sync>(
        &self,
        key: TableKey,
        work: u64,
        build: impl FnOnce() -> (T, usize),
    ) -> Result<Arc<T>> {
        let mut tables = self.tables.borrow_mut();
        if !tables.contains_key(&key) {
            self.budget.bill_only(work)?;
            tables.insert(key, self.caches.tables.get(key, work, &self.budget, build)?);
        }
        Ok(Arc::clone(&tables[&key]).downcast().expect("a game keeps one type of table"))
    }

    /// Searches a position whose extent is small.
    pub fn search_small(&self, state: &State) -> Result<Solved> {
        let mut memo = self.small_memo.borrow_mut();
        let memo = memo.get_or_insert_with(|| self.caches.spare_memos().pop().unwrap_or_default());
        if memo.bytes() > SMALL_MEMO_BYTES {
            *memo = Search::default();
        }
        let billed = self.pays_for_small_searches;
        let terms = Terms { budget: &self.budget, billed, most_states: u64::MAX };
        memo.solve(state.live_components(), terms)
    }

    /// Searches any position, up to the limits.
    pub fn search_deep(&self, state: &State) -> Result<Solved> {
        let most_states = self.caches.limits.search_states;
        let terms = Terms { budget: &self.budget, billed: true, most_states };
        self.deep_memo.borrow_mut().get_or_insert_default().solve(state.live_components(), terms)
    }

    /// Refuses at once a position that a deep search would only give up on.
    pub fn check_searchable(&self, state: &State) -> Result<()> {
        let heap = state.extent().splittable_heap;
        if heap > SEARCH_HEAP.value {
            return Err(SEARCH_HEAP.exceeded(format!(
                "No proved rule covers this position in misère play, and a heap of {heap} is too \
                 large to search. Use fewer tokens, or normal play."
            )));
        }
        let most_states = self.caches.limits.search_states;
        if state.move_count() > most_states.into() {
            return Err(too_many_states(most_states));
        }
        Ok(())
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        let is_sound = !std::thread::panicking();
        let memo = self.small_memo.take().filter(|m| is_sound && m.bytes() <= SPARE_MEMO_BYTES);
        if let Some(memo) = memo {
            let mut spare = self.caches.spare_memos();
            if spare.len() < SPARE_MEMOS {
                spare.push(memo);
            }
        }
    }
}
