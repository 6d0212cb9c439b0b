//! The prover's results, kept in the store. A failure is kept too, since it would come again.
//!
//! Each attempt has a fixed allowance of work, which is part of its key. So what a request gets,
//! and what it is billed, never depend on how far another request went.

use std::sync::Arc;

use super::gave_up::NoProof;
use super::request::RulesRequest;
use super::search::SampleSearch;
use crate::budget::Budget;
use crate::error::Result;
use crate::language::{Heap, RuleSet};
use crate::prover::{HeapScale, HeapShape, MoveRelation, PatternProof, ProofGoal, prove};
use crate::store::WholeTable;

/// The allowances for translating rules, and for showing that play is long.
const RELATION_WORK: u64 = 400_000_000;
const LENGTH_WORK: u64 = 16_000_000;

/// What the prover gave, or its reason for giving nothing.
type Provable<T> = Result<T, NoProof>;

/// One thing for each shape that some heaps have.
pub(crate) struct ByShape<T>(Vec<(HeapShape, Arc<T>)>);

impl<T> ByShape<T> {
    fn find(
        heaps: &[&Heap],
        find: impl Fn(HeapShape) -> Result<Provable<Arc<T>>>,
    ) -> Result<Provable<Self>> {
        let mut found = Vec::new();
        for shape in heaps.iter().map(|heap| HeapShape::of(heap)) {
            if found.iter().all(|(known, _)| *known != shape) {
                match find(shape)? {
                    Ok(one) => found.push((shape, one)),
                    Err(reason) => return Ok(Err(reason)),
                }
            }
        }
        Ok(Ok(Self(found)))
    }

    pub(super) fn of_one(heap: &Heap, one: Arc<T>) -> Self {
        Self(vec![(HeapShape::of(heap), one)])
    }

    pub fn of(&self, heap: &Heap) -> &Arc<T> {
        let found = self.0.iter().find(|(shape, _)| *shape == HeapShape::of(heap));
        &found.expect("a move keeps the shape of a heap").1
    }

    pub fn all(&self) -> impl Iterator<Item = &T> {
        self.0.iter().map(|(_, one)| &**one)
    }
}

/// Runs one of the prover's functions on an allowance of its own.
fn attempt<T>(
    allowance: u64,
    budget: &Budget,
    job: impl FnOnce() -> Result<T>,
) -> Result<Provable<Arc<T>>> {
    Ok(budget.within(allowance, job)?.map(Arc::new).map_err(|error| NoProof::of(&error)))
}

/// The second field, here and in the other tables, is the bytes of the key.
struct StoredRelation(Provable<Arc<MoveRelation>>, usize);

impl WholeTable for StoredRelation {
    type Key = (RuleSet, HeapShape);

    fn build((rules, shape): &Self::Key, budget: &Budget) -> Result<Self> {
        let translate = || MoveRelation::new(rules, *shape, budget);
        Ok(Self(attempt(RELATION_WORK, budget, translate)?, rules.bytes()))
    }

    fn bytes(&self) -> usize {
        self.1 + self.0.as_ref().map_or(0, |relation| relation.bytes())
    }
}

/// The automata of the moves, for all of `heaps`.
pub(super) fn relations(
    request: &RulesRequest<'_>,
    heaps: &[&Heap],
) -> Result<Provable<ByShape<MoveRelation>>> {
    ByShape::find(heaps, |shape| {
        let key = (request.rules.clone(), shape);
        let relation = request.whole_table::<StoredRelation>(&key)?.0.clone();
        let bytes = relation.as_ref().map_or(0, |relation| relation.bytes());
        request.store.hold_once::<StoredRelation>(&key, bytes, request.budget).map(|()| relation)
    })
}

struct StoredProof(Provable<Arc<PatternProof>>, usize);

impl WholeTable for StoredProof {
    type Key = (RuleSet, HeapShape, ProofGoal, u64);

    fn build(&(ref rules, shape, goal, allowance): &Self::Key, budget: &Budget) -> Result<Self> {
        let prove = || {
            let relation = MoveRelation::new(rules, shape, budget)?;
            prove(&relation, goal, &mut SampleSearch::new(rules), budget)
        };
        Ok(Self(attempt(allowance, budget, prove)?, rules.bytes()))
    }

    fn bytes(&self) -> usize {
        self.1 + self.0.as_ref().map_or(0, |proof| proof.bytes())
    }
}

/// Proofs that cover all of `heaps`.
pub(super) fn proofs(
    request: &RulesRequest<'_>,
    heaps: &[&Heap],
    goal: ProofGoal,
    allowance: u64,
) -> Result<Provable<ByShape<PatternProof>>> {
    let RulesRequest { rules, budget, store } = request;
    let allowance = allowance.min(budget.limits.table_work);
    budget.spend(heaps.iter().map(|heap| 20 * heap.counts().len() as u64).sum())?;
    let proofs = ByShape::find(heaps, |shape| {
        let key = (rules.clone(), shape, goal, allowance);
        let proof = request.whole_table::<StoredProof>(&key)?.0.clone();
        let bytes = proof.as_ref().map_or(0, |proof| proof.bytes());
        store.hold_once::<StoredProof>(&key, bytes, budget).map(|()| proof)
    })?;
    Ok(proofs.and_then(|proofs| {
        let covered = heaps.iter().try_for_each(|heap| proofs.of(heap).check_covers(heap));
        covered.map(|()| proofs).map_err(|error| NoProof::of(&error))
    }))
}

struct StoredLength(bool, usize);

impl WholeTable for StoredLength {
    type Key = (RuleSet, HeapScale);

    fn build((rules, scale): &Self::Key, budget: &Budget) -> Result<Self> {
        let is_long = budget.within(LENGTH_WORK, || scale.plays_long(rules, budget))?;
        Ok(Self(is_long == Ok(true), rules.bytes()))
    }

    fn bytes(&self) -> usize {
        self.1
    }
}

/// Whether play from `heap` is proved to go on for longer than a search can follow it.
pub(super) fn plays_long(request: &RulesRequest<'_>, heap: &Heap) -> Result<bool> {
    let Some(scale) = HeapScale::of(heap) else { return Ok(false) };
    Ok(request.whole_table::<StoredLength>(&(request.rules.clone(), scale))?.0)
}
