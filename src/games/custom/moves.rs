//! A position's moves: listed by running the rules or, where that cannot be done, counted from
//! their automata.
//!
//! The two give different orders, and a move is known by its index. So the choice depends on the
//! rules and the heaps alone, and not on how `listed_bytes` is set. All that needs the moves of a
//! position makes the same one.

use std::cell::{OnceCell, RefCell};
use std::sync::Arc;

use super::proofs::{ByShape, relations, without_proof};
use super::tables::unless_interrupted;
use crate::budget::{Budget, Cutoff, Held};
use crate::distinct::{IndexSet, distinct};
use crate::error::{Error, ErrorCode, Result};
use crate::language::{HEAP_WORK, Heap, MoveListing, RuleSet};
use crate::limits::LISTED_BYTES;
use crate::prover::{IndexedMoves, MoveRelation};

/// A heap is large if about so many lie below it. Listing its moves may then take for ever.
const LARGE_VOLUME: u64 = 1 << 20;

/// The automata are not asked if listing takes no more than this, with a large heap and without,
/// and a little more for each heap.
const QUICK_LARGE_WORK: u64 = 100_000;
const QUICK_WORK: u64 = 20_000_000;
const QUICK_HEAP_WORK: u64 = 10_000;

/// Rules that take longer than this for each move of a large heap, beyond `QUICK_WORK`, try too
/// much that is no move.
const SLOW_MOVE_WORK: u64 = 3_000;

/// The bytes of a listed move beyond its counts, of finding its repeats while one heap is listed,
/// and of a listing itself.
const MOVE_BYTES: u128 = 12;
const REPEAT_BYTES: u128 = 21;
const LISTING_BYTES: u128 = 100;

/// The work of spelling out one of a run of equal heaps, and of what is then done with it.
const SPELLING_WORK: u64 = 120;

/// The memory for keeping the counted moves of a position's first heaps.
const MAX_KEPT_BYTES: usize = 1 << 19;

/// How many heaps have no count above this one's.
pub(super) fn volume(heap: &Heap) -> u64 {
    heap.counts().iter().fold(1, |volume, &count| volume.saturating_mul(count as u64 + 1))
}

pub(super) fn is_large(heap: &Heap) -> bool {
    volume(heap) >= LARGE_VOLUME
}

/// The moves of one heap.
pub(super) enum HeapMoves {
    Listed(MoveListing),
    Counted(Arc<IndexedMoves>),
}

impl HeapMoves {
    pub fn len(&self) -> u128 {
        match self {
            Self::Listed(listing) => listing.len() as u128,
            Self::Counted(moves) => moves.len(),
        }
    }

    /// The heaps that a move leaves.
    pub fn get(&self, index: u128) -> Vec<Heap> {
        match self {
            Self::Listed(listing) => listing.get(index as usize).collect(),
            Self::Counted(moves) => moves.nth(index),
        }
    }

    /// About the work of [`HeapMoves::get`].
    pub fn move_work(&self) -> u64 {
        match self {
            Self::Listed(listing) => {
                60 + 4 * (listing.spelled_bytes() / listing.len().max(1)) as u64
            }
            Self::Counted(moves) => moves.move_work(),
        }
    }
}

/// The distinct heaps of a position whose moves are counted.
pub(super) struct CountedHeaps {
    rules: RuleSet,
    relations: ByShape<MoveRelation>,
    heaps: IndexSet<Heap>,
    /// How many moves each has.
    pub counts: Vec<u128>,
    /// The moves of the first few. Those of any other are worked out again when they are needed.
    kept: Vec<Arc<IndexedMoves>>,
}

impl CountedHeaps {
    fn moves(&self, index: usize, budget: &Budget) -> Result<Arc<IndexedMoves>> {
        let (heap, kept) = (&self.heaps[index], self.kept.get(index).cloned());
        kept.map_or_else(|| self.relations.of(heap).moves(heap, budget).map(Arc::new), Ok)
    }
}

/// Solving one position asks for its order several times.
#[derive(Default)]
struct LastCounted(Option<Arc<CountedHeaps>>);

/// Which of the two a position's moves come from.
pub(super) enum MoveOrder {
    /// With the prover's reason, if it was asked and could not count them.
    Listed(Option<Error>),
    Counted(Arc<CountedHeaps>),
}

impl MoveOrder {
    /// For a position with these distinct `heaps`.
    pub fn of(rules: &RuleSet, heaps: &[&Heap], budget: &Budget) -> Result<Self> {
        Self::keeping(rules, heaps, budget, drop)
    }

    /// Gives `keep` the listings of the first heaps, where it has made them on the way.
    fn keeping(
        rules: &RuleSet,
        heaps: &[&Heap],
        budget: &Budget,
        keep: impl FnMut(MoveListing),
    ) -> Result<Self> {
        if let Some(last) = budget.with_local(|last: &mut LastCounted| last.0.clone())
            && last.rules == *rules
            && last.heaps.iter().eq(heaps.iter().copied())
        {
            return Ok(Self::Counted(last));
        }
        if list_quickly(rules, heaps, budget, keep)? {
            return Ok(Self::Listed(None));
        }
        let order = match relations(rules, heaps, budget)? {
            Ok(relations) => Self::by_counting(rules, relations, heaps, budget)?,
            Err(reason) => Self::Listed(Some(reason)),
        };
        if let Self::Counted(counted) = &order {
            budget.with_local(|last: &mut LastCounted| last.0 = Some(Arc::clone(counted)));
        }
        Ok(order)
    }

    fn by_counting(
        rules: &RuleSet,
        relations: ByShape<MoveRelation>,
        heaps: &[&Heap],
        budget: &Budget,
    ) -> Result<Self> {
        let (mut counts, mut kept, mut bytes_if_kept) = (Vec::new(), Vec::new(), 0);
        // While a position is solved, the moves of one heap are listed a second time.
        let (mut bytes, mut second_bytes) = (0u128, 0);
        for heap in heaps {
            let moves = match relations.of(heap).moves(heap, budget) {
                Err(reason) if reason.code() == ErrorCode::Unsupported => {
                    return Ok(Self::Listed(Some(reason)));
                }
                moves => moves?,
            };
            let bytes_with =
                |extra| moves.len().saturating_mul(extra).saturating_add(moves.listed_bytes());
            bytes = bytes.saturating_add(bytes_with(MOVE_BYTES)).saturating_add(LISTING_BYTES);
            second_bytes = second_bytes.max(bytes_with(MOVE_BYTES + REPEAT_BYTES));
            counts.push(moves.len());
            bytes_if_kept += moves.bytes();
            kept.extend((bytes_if_kept <= MAX_KEPT_BYTES).then(|| Arc::new(moves)));
        }
        let mut can_be_listed = bytes.saturating_add(second_bytes) <= LISTED_BYTES.value.into();
        for (heap, &count) in heaps.iter().zip(&counts) {
            if can_be_listed && is_large(heap) {
                let allowance = QUICK_WORK + SLOW_MOVE_WORK * count as u64;
                can_be_listed =
                    list_within(rules, heap, allowance.min(HEAP_WORK.value / 2), budget)?.is_some();
            }
        }
        if can_be_listed {
            return Ok(Self::Listed(None));
        }
        let (rules, heaps) = (rules.clone(), heaps.iter().copied().cloned().collect());
        Ok(Self::Counted(Arc::new(CountedHeaps { rules, relations, heaps, counts, kept })))
    }
}

/// The moves of a position, a heap at a time. A sequence asks for none, so nothing is done before.
pub(super) struct LazyMoves<'a> {
    rules: &'a RuleSet,
    heaps: &'a [Heap],
    order: OnceCell<Result<MoveOrder>>,
    budget: &'a Budget,
}

impl<'a> LazyMoves<'a> {
    pub fn new(rules: &'a RuleSet, heaps: &'a [Heap], budget: &'a Budget) -> Self {
        Self { rules, heaps, order: OnceCell::new(), budget }
    }

    pub fn of(&self, heap: &Heap) -> Result<HeapMoves> {
        let Self { rules, heaps, budget, .. } = *self;
        let order = || MoveOrder::of(rules, &Vec::from_iter(distinct(heaps).0), budget);
        match self.order.get_or_init(order).as_ref().map_err(Error::clone)? {
            MoveOrder::Listed(reason) => {
                list(rules, heap, reason.as_ref(), budget).map(HeapMoves::Listed)
            }
            MoveOrder::Counted(counted) => {
                let index = counted.heaps.get_index_of(heap).expect("it is one of the position's");
                counted.moves(index, budget).map(HeapMoves::Counted)
            }
        }
    }
}

fn list(
    rules: &RuleSet,
    heap: &Heap,
    reason: Option<&Error>,
    budget: &Budget,
) -> Result<MoveListing> {
    MoveListing::new(rules, heap, budget).map_err(|error| match reason {
        Some(reason) if error.code() == ErrorCode::LimitExceeded => without_proof(error, reason),
        _ => error,
    })
}

/// `None` if it takes more work than `allowance`.
fn list_within(
    rules: &RuleSet,
    heap: &Heap,
    allowance: u64,
    budget: &Budget,
) -> Result<Option<MoveListing>> {
    // With less work left than that, running out of it fails the request.
    let allowance = allowance.min(budget.remaining().saturating_add(1));
    let (listing, work) = budget.with_own_bill(allowance, || MoveListing::new(rules, heap, budget));
    budget.bill_only(work.min(allowance))?;
    let listing = unless_interrupted(listing)?;
    if work > allowance { Ok(None) } else { listing.map(Some) }
}

/// Gives `keep` the listing of each heap for as long as that is quick, and says whether all were.
fn list_quickly(
    rules: &RuleSet,
    heaps: &[&Heap],
    budget: &Budget,
    mut keep: impl FnMut(MoveListing),
) -> Result<bool> {
    let for_one =
        if heaps.iter().any(|heap| is_large(heap)) { QUICK_LARGE_WORK } else { QUICK_WORK };
    let end = budget.billed() + for_one + QUICK_HEAP_WORK * heaps.len() as u64;
    let mut bytes = 0;
    for heap in heaps {
        let allowance = for_one.min(end.saturating_sub(budget.billed()));
        let Some(listing) = list_within(rules, heap, allowance, budget)? else { return Ok(false) };
        bytes += listing.spelled_bytes() as u64;
        if bytes > LISTED_BYTES.value * 3 / 4 {
            return Ok(false);
        }
        keep(listing);
    }
    Ok(true)
}

/// The moves of each of a position's distinct heaps.
pub(super) struct DistinctMoves<'a> {
    rules: &'a RuleSet,
    heaps: Vec<&'a Heap>,
    counts: Vec<u128>,
    /// If they are not counted, the listings of all the heaps, or of none.
    listings: Vec<(MoveListing, Held<'a>)>,
    counted: Option<Arc<CountedHeaps>>,
    /// Any other heap's moves are worked out again when they are needed. These are the last such.
    last: RefCell<Option<(usize, HeapMoves)>>,
    budget: &'a Budget,
}

impl<'a> DistinctMoves<'a> {
    pub fn new(rules: &'a RuleSet, heaps: &[&'a Heap], budget: &'a Budget) -> Result<Self> {
        let (counts, listings, last) = Default::default();
        let mut moves =
            Self { rules, heaps: heaps.to_vec(), counts, listings, counted: None, last, budget };
        let reason = match MoveOrder::keeping(rules, heaps, budget, |listing| moves.add(listing))? {
            MoveOrder::Listed(reason) => reason,
            MoveOrder::Counted(counted) => {
                let (counts, listings) = (counted.counts.clone(), Vec::new());
                return Ok(Self { counts, listings, counted: Some(counted), ..moves });
            }
        };
        for heap in &heaps[moves.counts.len()..] {
            let listing = match list(rules, heap, reason.as_ref(), budget) {
                Err(error)
                    if error.limit() == Some(LISTED_BYTES.name) && !moves.listings.is_empty() =>
                {
                    moves.listings.clear();
                    list(rules, heap, reason.as_ref(), budget)?
                }
                listing => listing?,
            };
            moves.add(listing);
        }
        Ok(moves)
    }

    /// Takes the listing of the next heap. Once they fill half the room, none is kept: each heap
    /// is listed again while the position is solved, and that needs room too.
    fn add(&mut self, listing: MoveListing) {
        let has_kept_all = self.listings.len() == self.counts.len();
        self.counts.push(listing.len() as u128);
        let bytes =
            self.budget.held_bytes() + listing.bytes() + REPEAT_BYTES as usize * listing.len();
        if has_kept_all && bytes as u64 <= self.budget.limits.listed_bytes / 2 {
            let held = self.budget.hold(listing.bytes());
            self.listings.push((listing, held));
        } else {
            self.listings.clear();
        }
    }

    pub fn are_counted(&self) -> bool {
        self.counted.is_some()
    }

    pub fn count(&self, heap: usize) -> u128 {
        self.counts[heap]
    }

    fn work_out(&self, heap: usize, budget: &Budget) -> Result<HeapMoves> {
        match &self.counted {
            Some(counted) => counted.moves(heap, budget).map(HeapMoves::Counted),
            None => MoveListing::new(self.rules, self.heaps[heap], budget).map(HeapMoves::Listed),
        }
    }

    /// Whether a move leaves these heaps, which are in ascending order.
    pub fn contains(&self, heap: usize, left: &[Heap]) -> Result<bool> {
        let is_among = |listing: &MoveListing| {
            self.budget.spend(100 * listing.len() as u64 + 4 * listing.spelled_bytes() as u64)?;
            Ok((0..listing.len()).any(|index| {
                let mut listed: Vec<_> = listing.get(index).collect();
                listed.sort_unstable();
                listed == left
            }))
        };
        match self.listings.get(heap) {
            Some((listing, _)) => is_among(listing),
            None => match self.work_out(heap, self.budget)? {
                HeapMoves::Listed(listing) => is_among(&listing),
                HeapMoves::Counted(moves) => Ok(moves.index_of(left).is_some()),
            },
        }
    }

    /// This cannot fail, so it is paid for afterwards, and an overdraft stops the next step.
    pub fn nth(&self, heap: usize, index: u128) -> Vec<Heap> {
        let spelled_out = |listing: &MoveListing| {
            let left: Vec<_> = listing.get(index as usize).collect();
            let repeats = left.len() - listing.runs(index as usize).count();
            let _ = self.budget.bill_only(SPELLING_WORK * repeats as u64);
            left
        };
        if let Some((listing, _)) = self.listings.get(heap) {
            return spelled_out(listing);
        }
        let mut last = self.last.borrow_mut();
        last.take_if(|(last, _)| *last != heap);
        let (_, moves) = last.get_or_insert_with(|| {
            let mut credit = Budget::new(u64::MAX, Cutoff::Never);
            credit.limits = self.budget.limits.clone();
            let moves = self.work_out(heap, &credit);
            let _ = self.budget.bill_only(credit.billed());
            (heap, moves.expect("they have been worked out once already"))
        });
        match moves {
            HeapMoves::Listed(listing) => spelled_out(listing),
            HeapMoves::Counted(moves) => {
                let _ = self.budget.bill_only(moves.move_work());
                moves.nth(index)
            }
        }
    }
}
