//! What an evaluator may draw on while it answers one request.

use std::any::Any;
use std::cell::{Cell, RefCell, RefMut};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use hashbrown::HashMap;

use super::store::Store;
use super::table::{OneStage, Table, WholeTable};
use super::table_bill::TableBill;
use super::{Component, Numbering};
use crate::budget::{Budget, Cutoff};
use crate::error::Result;
use crate::limits::{HELD_VALUES, Limits};
use crate::theory::search::{Search, Solved};
use crate::theory::{HeapRules, Sequence};

/// Memos of small searches kept between requests, and the size past which one is let go.
const SPARE_MEMOS: usize = 3;
const SPARE_MEMO_BYTES: usize = 8 << 20;

/// Past this, a memo of small searches starts afresh. One small search alone is well below it.
const SMALL_MEMO_BYTES: usize = 24 << 20;

/// What requests share. None of it can change a reply.
pub(crate) struct Caches {
    pub limits: Limits,
    store: Store,
    /// The sum of all bills so far, and of the small searches that were free.
    pub billed: AtomicU64,
    /// A request borrows a memo whole, so no search ever waits for another's lock.
    spare_memos: Mutex<Vec<Search<Component>>>,
}

impl Caches {
    pub fn new(limits: Limits) -> Self {
        let store = Store::new(limits.table_cache_bytes, limits.table_work);
        Self { limits, store, billed: AtomicU64::new(0), spare_memos: Mutex::default() }
    }

    fn spare_memos(&self) -> MutexGuard<'_, Vec<Search<Component>>> {
        self.spare_memos.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The store, and what one request has paid for. It is attached to the request's budget, since a
/// game that needs a table to count its moves is given only that.
struct StoreAccess {
    caches: Arc<Caches>,
    bill: RefCell<TableBill>,
}

impl StoreAccess {
    fn of(budget: &Budget) -> Option<&Self> {
        budget.attachment.as_ref()?.downcast_ref()
    }
}

/// The table under `key`, from the store of the session that `budget` belongs to.
///
/// While another table is being grown, this one is built afresh instead, so that the other's work
/// does not depend on what the request has already paid for.
pub(crate) fn shared_table<T: WholeTable>(key: &T::Key, budget: &Budget) -> Result<Arc<T>> {
    if let Some(StoreAccess { caches, bill }) = StoreAccess::of(budget)
        && let Ok(mut bill) = bill.try_borrow_mut()
    {
        let stage = caches.store.get::<OneStage<T>>(key, 0, &mut bill, budget)?;
        let (table, _) = stage.0.as_ref().expect("a table that has grown has been built");
        return Ok(Arc::clone(table));
    }
    T::build(key, budget).map(Arc::new)
}

/// One request's budget, and its use of the caches. It pays for each table once.
pub(crate) struct Session {
    pub budget: Budget,
    pub numbering: Numbering,
    caches: Arc<Caches>,
    /// How many values of each sequence the position needs in memory, and of all of them.
    held_values: RefCell<(HashMap<HeapRules, u64>, u64)>,
    small_memo: RefCell<Option<Search<Component>>>,
    /// A request about one position makes few small searches, so it gets them free, and may
    /// use a shared memo. A batch could make any number, so it has a memo of its own, and pays
    /// after its first item.
    pays_for_small_searches: Cell<bool>,
    deep_memo: RefCell<Search<Component>>,
    /// Whether its positions are the rows of one table, which share their searches.
    pub is_table: Cell<bool>,
}

impl Session {
    pub fn new(caches: &Arc<Caches>, cutoff: Cutoff) -> Self {
        let mut budget = Budget::new(caches.limits.request_work, cutoff);
        let access = StoreAccess { caches: Arc::clone(caches), bill: RefCell::default() };
        budget.limits = caches.limits.clone();
        budget.attachment = Some(Box::new(access));
        Self {
            budget,
            numbering: Numbering::default(),
            caches: Arc::clone(caches),
            held_values: RefCell::default(),
            small_memo: RefCell::default(),
            pays_for_small_searches: Cell::new(false),
            deep_memo: RefCell::default(),
            is_table: Cell::new(false),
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

    /// Ends a batch's item, so that the next has the limits on memory to itself. The next row of a
    /// table keeps the searches, while they leave it most of that.
    pub fn end_item(&self) {
        self.pays_for_small_searches.set(true);
        self.held_values.take();
        if !self.is_table.get() {
            self.budget.clear_locals();
        }
        if !self.is_table.get() || !self.deep_search().has_room(self.limits().search_states / 8) {
            self.deep_memo.take();
        }
    }

    /// Runs `action` on what an evaluator keeps from one position of this request to the next.
    pub fn with_local<T: Any + Send + Default, R>(&self, action: impl FnOnce(&mut T) -> R) -> R {
        self.budget.with_local(action)
    }

    fn table_bill(&self) -> RefMut<'_, TableBill> {
        StoreAccess::of(&self.budget).expect("a session's budget has it").bill.borrow_mut()
    }

    /// The table under `key`, grown enough for `size`.
    pub fn table<T: Table>(&self, key: &T::Key, size: u64) -> Result<Arc<T>> {
        self.caches.store.get(key, size, &mut self.table_bill(), &self.budget)
    }

    pub fn whole_table<T: WholeTable>(&self, key: &T::Key) -> Result<Arc<T>> {
        shared_table(key, &self.budget)
    }

    /// The values of every heap up to `heap`.
    pub fn sequence(&self, rules: &HeapRules, heap: u64) -> Result<Sequence> {
        let bill = &mut self.table_bill();
        let sequence = self.caches.store.sequence(rules, heap, bill, &self.budget)?;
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
        let (each, total) = &mut *self.held_values.borrow_mut();
        let held = each.entry(rules.clone()).or_default();
        *total += values.saturating_sub(*held);
        *held = values.max(*held);
        let limit = self.limits().as_set(HELD_VALUES);
        if *total > limit.value {
            let detail =
                "The parts need too many long tables. Use fewer rule sets or smaller heaps.";
            return Err(limit.exceeded(detail));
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
        let search = || memo.solve(components, u64::MAX, &self.budget);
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
