//! A position's moves: listed by running the rules or, where that cannot be done, counted from
//! their automata.
//!
//! The two give different orders, and a move is known by its index. So the choice depends on the
//! rules and the heaps alone, and not on how `listed_bytes` is set. All that needs the moves of a
//! position makes the same one.

use std::cell::RefCell;
use std::sync::Arc;

use super::gave_up::NoProof;
use super::proofs::{ByShape, relations};
use super::request::RulesRequest;
use crate::budget::{Budget, Cutoff, Held, unless_interrupted};
use crate::error::{ErrorCode, Result};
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

/// How many heaps have no count above this one's.
pub(super) fn volume(heap: &Heap) -> u64 {
    heap.counts().iter().fold(1, |volume, &count| volume.saturating_mul(count as u64 + 1))
}

pub(super) fn is_large(heap: &Heap) -> bool {
    volume(heap) >= LARGE_VOLUME
}

/// The moves of one heap.
pub(crate) enum HeapMoves {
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

    fn bytes(&self) -> usize {
        match self {
            Self::Listed(listing) => listing.bytes(),
            Self::Counted(moves) => moves.bytes(),
        }
    }
}

/// The moves that a request has worked out last. Solving a position asks for them several times.
#[derive(Default)]
pub(super) struct RecentMoves {
    position: RefCell<Option<Arc<MoveCounts>>>,
    /// The last heap whose moves the meter had no room to spare for.
    heap: RefCell<Option<(RuleSet, Heap, Arc<HeapMoves>)>>,
}

impl RecentMoves {
    pub fn forget(&self) {
        self.position.take();
        self.heap.take();
    }
}

/// How many moves each of a position's distinct heaps has, and the moves of the first few.
struct MoveCounts {
    rules: RuleSet,
    heaps: Vec<Heap>,
    /// The automata, if the moves are counted from those.
    relations: Option<ByShape<MoveRelation>>,
    counts: Vec<u128>,
    kept: Vec<(Arc<HeapMoves>, Held)>,
}

impl MoveCounts {
    fn new(request: &RulesRequest<'_>, heaps: &[&Heap], recent: &RecentMoves) -> Result<Self> {
        let RulesRequest { rules, budget, .. } = request;
        let none = || {
            let (rules, heaps) = (rules.clone(), heaps.iter().copied().cloned().collect());
            Self { rules, heaps, relations: None, counts: Vec::new(), kept: Vec::new() }
        };
        let mut listed = none();
        if listed.list_quickly(recent, budget)? {
            return Ok(listed);
        }
        let mut reason = None;
        match relations(request, heaps)? {
            Ok(relations) => match none().count(relations, recent, budget)? {
                Ok(Some(counted)) => return Ok(counted),
                other => reason = other.err(),
            },
            Err(no_proof) => _ = reason.insert(no_proof),
        }
        for heap in &heaps[listed.counts.len()..] {
            recent.heap.take();
            let listing = MoveListing::new(rules, heap, budget).map_err(|error| match &reason {
                Some(reason) if error.code() == ErrorCode::LimitExceeded => reason.added_to(error),
                _ => error,
            })?;
            listed.add(HeapMoves::Listed(listing), recent, budget);
        }
        Ok(listed)
    }

    /// Takes the moves of the next heap, and keeps them while the meter has room to spare.
    fn add(&mut self, moves: HeapMoves, recent: &RecentMoves, budget: &Budget) {
        let (index, moves) = (self.counts.len(), Arc::new(moves));
        self.counts.push(moves.len());
        match budget.hold_spare(moves.bytes()).filter(|_| self.kept.len() == index) {
            Some(held) => self.kept.push((moves, held)),
            None => {
                _ = recent.heap.replace(Some((
                    self.rules.clone(),
                    self.heaps[index].clone(),
                    moves,
                )))
            }
        }
    }

    /// Lists the moves of each heap for as long as that is quick, and says whether all were listed.
    fn list_quickly(&mut self, recent: &RecentMoves, budget: &Budget) -> Result<bool> {
        let for_one = if self.heaps.iter().any(is_large) { QUICK_LARGE_WORK } else { QUICK_WORK };
        let end = budget.billed() + for_one + QUICK_HEAP_WORK * self.heaps.len() as u64;
        let mut bytes = 0;
        while let Some(heap) = self.heaps.get(self.counts.len()) {
            let allowance = for_one.min(end.saturating_sub(budget.billed()));
            let Some(listing) = list_within(&self.rules, heap, allowance, budget)? else {
                return Ok(false);
            };
            bytes += listing.spelled_bytes() as u64;
            self.add(HeapMoves::Listed(listing), recent, budget);
            if bytes > LISTED_BYTES.value * 3 / 4 {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Counts the moves from their automata. `None` if they turn out to be few enough to list.
    fn count(
        mut self,
        relations: ByShape<MoveRelation>,
        recent: &RecentMoves,
        budget: &Budget,
    ) -> Result<Result<Option<Self>, NoProof>> {
        // While a position is solved, the moves of one heap may be listed a second time.
        let (mut bytes, mut second_bytes) = (0u128, 0);
        while let Some(heap) = self.heaps.get(self.counts.len()) {
            let moves = match relations.of(heap).moves(heap, budget) {
                Err(error) if error.code() == ErrorCode::Unsupported => {
                    return Ok(Err(NoProof::of(&error)));
                }
                moves => moves?,
            };
            let bytes_with =
                |extra| moves.len().saturating_mul(extra).saturating_add(moves.listed_bytes());
            bytes = bytes.saturating_add(bytes_with(MOVE_BYTES)).saturating_add(LISTING_BYTES);
            second_bytes = second_bytes.max(bytes_with(MOVE_BYTES + REPEAT_BYTES));
            self.add(HeapMoves::Counted(Arc::new(moves)), recent, budget);
        }
        let mut can_be_listed = bytes.saturating_add(second_bytes) <= LISTED_BYTES.value.into();
        for (heap, &count) in self.heaps.iter().zip(&self.counts) {
            if can_be_listed && is_large(heap) {
                let allowance =
                    (QUICK_WORK + SLOW_MOVE_WORK * count as u64).min(HEAP_WORK.value / 2);
                can_be_listed = list_within(&self.rules, heap, allowance, budget)?.is_some();
            }
        }
        Ok(Ok((!can_be_listed).then_some(Self { relations: Some(relations), ..self })))
    }
}

/// The moves of a position's distinct heaps, each of which is named by its index among them.
pub(crate) struct PositionMoves<'a> {
    counted: Arc<MoveCounts>,
    recent: &'a RecentMoves,
    budget: &'a Budget,
}

impl<'a> PositionMoves<'a> {
    pub(super) fn new(
        request: &RulesRequest<'a>,
        heaps: &[&Heap],
        recent: &'a RecentMoves,
    ) -> Result<Self> {
        let is_same = |last: &Arc<MoveCounts>| {
            last.rules == request.rules && last.heaps.iter().eq(heaps.iter().copied())
        };
        let counted = match recent.position.take().filter(is_same) {
            Some(last) => last,
            None => Arc::new(MoveCounts::new(request, heaps, recent)?),
        };
        recent.position.replace(Some(Arc::clone(&counted)));
        Ok(Self { counted, recent, budget: request.budget })
    }

    /// Whether the moves come from automata, and so are not in the order of the rules.
    pub fn are_counted(&self) -> bool {
        self.counted.relations.is_some()
    }

    pub fn count(&self, heap: usize) -> u128 {
        self.counted.counts[heap]
    }

    pub fn of(&self, heap: usize) -> Result<Arc<HeapMoves>> {
        self.billed_to(heap, || self.budget)
    }

    /// The moves of a heap. If they have to be worked out again, `budget` gives what pays for that.
    fn billed_to<'b>(
        &self,
        index: usize,
        budget: impl FnOnce() -> &'b Budget,
    ) -> Result<Arc<HeapMoves>> {
        let MoveCounts { rules, heaps, relations, kept, .. } = &*self.counted;
        if let Some((moves, _)) = kept.get(index) {
            return Ok(Arc::clone(moves));
        }
        let heap = &heaps[index];
        let is_same = |(last_rules, last_heap, moves): &(RuleSet, Heap, Arc<HeapMoves>)| {
            let are_counted = matches!(**moves, HeapMoves::Counted(_));
            last_rules == rules && last_heap == heap && are_counted == self.are_counted()
        };
        let moves = match (self.recent.heap.take().filter(is_same), relations) {
            (Some((.., moves)), _) => moves,
            (None, Some(it)) => {
                HeapMoves::Counted(it.of(heap).moves(heap, budget())?.into()).into()
            }
            (None, None) => HeapMoves::Listed(MoveListing::new(rules, heap, budget())?).into(),
        };
        self.recent.heap.replace(Some((rules.clone(), heap.clone(), Arc::clone(&moves))));
        Ok(moves)
    }

    /// Whether a move leaves these heaps, which are in ascending order.
    pub fn contains(&self, heap: usize, left: &[Heap]) -> Result<bool> {
        let moves = self.of(heap)?;
        let listing = match &*moves {
            HeapMoves::Listed(listing) => listing,
            HeapMoves::Counted(moves) => return Ok(moves.index_of(left).is_some()),
        };
        self.budget.spend(100 * listing.len() as u64 + 4 * listing.spelled_bytes() as u64)?;
        Ok((0..listing.len()).any(|index| {
            let mut listed: Vec<_> = listing.get(index).collect();
            listed.sort_unstable();
            listed == left
        }))
    }

    /// With shared numbers: up to two different combined heaps that a move leaves, of those that have
    /// these `counts`. `None` stands for any count.
    pub fn matching(&self, heap: usize, counts: &[Option<i64>]) -> Result<Vec<Heap>> {
        if let Some(relations) = &self.counted.relations {
            let heap = &self.counted.heaps[heap];
            return relations.of(heap).first_two_matching(heap, counts, self.budget);
        }
        let moves = self.of(heap)?;
        self.budget.spend(moves.move_work().saturating_mul(moves.len() as u64))?;
        let is_match = |left: &Heap| {
            let mut pairs = left.counts().iter().zip(counts);
            left.counts().len() == counts.len() && pairs.all(|(&a, b)| b.is_none_or(|b| a == b))
        };
        let mut matches = (0..moves.len()).flat_map(|index| moves.get(index)).filter(is_match);
        let first = matches.next();
        let second = matches.find(|other| Some(other) != first.as_ref());
        Ok(first.into_iter().chain(second).collect())
    }

    /// With shared numbers: which heap of a combined one a listed move is made in. It has just been
    /// picked by [`PositionMoves::nth`].
    pub fn moved_heap(&self, heap: usize, index: u128) -> Option<usize> {
        match &*self.of(heap).expect("picking a move keeps its heap's moves") {
            HeapMoves::Listed(listing) => listing.moved_heap(index as usize),
            HeapMoves::Counted(_) => None,
        }
    }

    /// The heaps that a move leaves. Picking a move cannot fail, so it is paid for afterwards, and an
    /// overdraft stops the next step.
    pub fn nth(&self, heap: usize, index: u128) -> Vec<Heap> {
        let credit = std::cell::OnceCell::new();
        let open = || {
            let mut credit = Budget::new(u64::MAX, Cutoff::Never);
            credit.limits = self.budget.limits.clone();
            credit
        };
        let moves = self.billed_to(heap, || credit.get_or_init(open));
        let moves = moves.expect("they have been worked out once already");
        let left = moves.get(index);
        let work = match &*moves {
            HeapMoves::Listed(listing) => {
                SPELLING_WORK * (left.len() - listing.runs(index as usize).count()) as u64
            }
            HeapMoves::Counted(moves) => moves.move_work(),
        };
        let _ = self.budget.bill_only(work + credit.get().map_or(0, Budget::billed));
        left
    }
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
