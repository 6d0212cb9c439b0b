//! What an evaluator may draw on while it answers one request.

use std::cell::{Cell, RefCell, RefMut};
use std::ops::{Deref, DerefMut};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use hashbrown::HashMap;

use super::sequence_table::stored_sequence;
use super::{Component, Context, Numbering};
use crate::budget::{Cutoff, Held};
use crate::error::Result;
use crate::limits::{HELD_VALUES, Limits, saturating_usize};
use crate::store::{Store, WholeTable};
use crate::theory::search::{BackwardSearch, Search, Solved};
use crate::theory::{GraphValues, HeapRules, Sequence};

/// The bytes of one value in a Grundy sequence.
const VALUE_BYTES: usize = 2;

/// Memos of small searches kept between requests, and the size past which one is let go.
const SPARE_MEMOS: usize = 3;
const SPARE_MEMO_BYTES: usize = 8 << 20;

/// Past this, a memo of small searches starts afresh. One small search alone is well below it.
const SMALL_MEMO_BYTES: usize = 24 << 20;

/// What requests share. None of it can change a reply.
pub(crate) struct Caches {
    pub limits: Limits,
    store: Arc<Store>,
    /// The sum of all bills so far, and of the small searches that were free.
    pub billed: AtomicU64,
    /// A request borrows a memo whole, so no search ever waits for another's lock.
    spare_memos: Mutex<Vec<Search<Component>>>,
}

impl Caches {
    pub fn new(limits: Limits) -> Self {
        let store = Arc::new(Store::new(limits.table_cache_bytes, limits.table_work));
        Self { limits, store, billed: AtomicU64::new(0), spare_memos: Mutex::default() }
    }

    fn spare_memos(&self) -> MutexGuard<'_, Vec<Search<Component>>> {
        self.spare_memos.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// One request's budget, its use of the caches, and its searches.
pub(crate) struct Session {
    context: Context,
    pub numbering: Numbering,
    caches: Arc<Caches>,
    held_values: RefCell<HeldValues>,
    small_memo: RefCell<Option<Search<Component>>>,
    /// A request about one position makes few small searches, so it gets them free, and may
    /// use a shared memo. A batch could make any number, so it has a memo of its own, and pays
    /// after its first item.
    pays_for_small_searches: Cell<bool>,
    deep_memo: RefCell<Search<Component>>,
    pub earlier: RefCell<EarlierSearches>,
}

/// What has been found from one position and covers those that follow, so that a line of play, or a
/// table, pays for it once.
#[derive(Default)]
pub(crate) struct EarlierSearches {
    pub(super) backward: Option<Arc<BackwardSearch<Component>>>,
    /// The trial for remoteness that the rows of a table share.
    pub(super) trial: Option<Arc<Mutex<Search<Component>>>>,
    /// The values of each graph that a request has given, under its digest.
    pub graphs: HashMap<u64, Arc<GraphValues>>,
}

/// How many values of each Grundy sequence the position needs in memory, and of all of them.
#[derive(Default)]
struct HeldValues {
    each: HashMap<HeapRules, u64>,
    total: u64,
    guards: Vec<Held>,
}

impl Deref for Session {
    type Target = Context;

    fn deref(&self) -> &Context {
        &self.context
    }
}

impl DerefMut for Session {
    fn deref_mut(&mut self) -> &mut Context {
        &mut self.context
    }
}

impl Session {
    pub fn new(caches: &Arc<Caches>, cutoff: Cutoff) -> Self {
        Self {
            context: Context::new(&caches.limits, Arc::clone(&caches.store), cutoff),
            numbering: Numbering::default(),
            caches: Arc::clone(caches),
            held_values: RefCell::default(),
            small_memo: RefCell::default(),
            pays_for_small_searches: Cell::new(false),
            deep_memo: RefCell::default(),
            earlier: RefCell::default(),
        }
    }

    /// For a request about many positions, each of which ends with [`Session::end_item`].
    pub fn for_many_positions(self) -> Self {
        self.small_memo.replace(Some(Search::default()));
        self
    }

    pub fn limits(&self) -> &Limits {
        &self.caches.limits
    }

    /// Whether the request's positions are the rows of one table, which share their searches.
    pub fn shares_searches(&self) -> bool {
        self.rule_sets.shares_searches.get()
    }

    pub fn set_shares_searches(&self, shares: bool) {
        self.rule_sets.shares_searches.set(shares);
    }

    /// Ends a batch's item, so that the next has the limits on memory to itself. The next row of a
    /// table keeps the searches, while they leave it most of that.
    pub fn end_item(&self) {
        self.pays_for_small_searches.set(true);
        self.held_values.take();
        self.forget_unshared();
        if !self.shares_searches() || !self.deep_search().has_room(self.limits().search_states / 8)
        {
            self.deep_memo.take();
        }
    }

    /// Lets go of the rules and the results of earlier positions, unless the next shares them.
    pub fn forget_unshared(&self) {
        if !self.shares_searches() {
            self.rule_sets.forget();
            self.store.release();
            self.earlier.take();
        }
    }

    pub fn whole_table<T: WholeTable>(&self, key: &T::Key) -> Result<Arc<T>> {
        self.store.whole_table(key, &self.budget)
    }

    /// The values of every heap up to `heap`.
    pub fn sequence(&self, rules: &HeapRules, heap: u64) -> Result<Sequence> {
        let sequence = stored_sequence(rules, heap, &self.store, &self.budget)?;
        let proving = sequence.period().map(|period| 2 * (period.preperiod + period.length));
        self.count_held_values(rules, proving.map_or(heap, |proving| proving.min(heap)))?;
        Ok(sequence)
    }

    /// The cache bounds what it keeps, but not what a sum of many rule sets is still using.
    fn count_held_values(&self, rules: &HeapRules, values: u64) -> Result<()> {
        // Short tables are bounded by the number of parts.
        if values < 1_000 {
            return Ok(());
        }
        let HeldValues { each, total, guards } = &mut *self.held_values.borrow_mut();
        let held = each.entry(rules.clone()).or_default();
        let added = values.saturating_sub(*held);
        (*total, *held) = (*total + added, *held + added);
        let limit = self.limits().as_set(HELD_VALUES);
        if *total > limit.value {
            let detail =
                "The parts need too many long tables. Use fewer rule sets or smaller heaps.";
            return Err(limit.exceeded(detail));
        }
        if added > 0 {
            guards.push(self.budget.hold(VALUE_BYTES.saturating_mul(saturating_usize(added)))?);
        }
        Ok(())
    }

    /// Searches a position whose [`TreeSize`](super::TreeSize) is small.
    pub fn search_small(&self, components: Vec<Component>) -> Result<Solved> {
        let mut memo = self.small_memo.borrow_mut();
        let memo = memo.get_or_insert_with(|| self.caches.spare_memos().pop().unwrap_or_default());
        if memo.bytes() > SMALL_MEMO_BYTES {
            *memo = Search::default();
        }
        let search = || Ok(memo.solve(components, u64::MAX, self)?);
        match self.pays_for_small_searches.get() {
            true => search(),
            false => {
                let (solved, work) = self.budget.with_own_bill(u64::MAX, search);
                self.caches.billed.fetch_add(work, Ordering::Relaxed);
                solved
            }
        }
    }

    /// The search that is bounded by the limits, with the components that it has listed.
    pub(super) fn deep_search(&self) -> RefMut<'_, Search<Component>> {
        self.deep_memo.borrow_mut()
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        let billed = self.budget.billed().min(self.caches.limits.request_work);
        self.caches.billed.fetch_add(billed, Ordering::Relaxed);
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
