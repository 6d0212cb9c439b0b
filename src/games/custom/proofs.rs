//! The prover's results, kept in the store. A failure is kept too, since it would come again.
//!
//! Each attempt has a fixed allowance of work, which is part of its key. So what a request gets,
//! and what it is billed, never depend on how far another request went.

use std::sync::Arc;

use super::tables::within;
use crate::budget::Budget;
use crate::engine::{Session, WholeTable, shared_table};
use crate::error::{Error, Result};
use crate::language::{Heap, RuleSet};
use crate::prover::{HeapScale, HeapShape, MoveRelation, PatternProof, ProofGoal, prove};

/// The allowances for translating rules, and for showing that play is long.
const RELATION_WORK: u64 = 400_000_000;
const LENGTH_WORK: u64 = 16_000_000;

/// What the prover gave, or its reason for giving nothing.
pub(super) type Attempt<T> = Result<T, Error>;

/// Adds to the refusal of a search, or of a listing, why the prover could not help.
pub(super) fn without_proof(refusal: Error, reason: &Error) -> Error {
    refusal.adding(format_args!("There is no proof for heaps of every size either. {reason}"))
}

/// One thing for each shape that some heaps have.
pub(super) struct ByShape<T>(Vec<(HeapShape, Arc<T>)>);

impl<T> ByShape<T> {
    fn find(
        heaps: &[&Heap],
        find: impl Fn(HeapShape) -> Result<Attempt<Arc<T>>>,
    ) -> Result<Attempt<Self>> {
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

    pub fn of(&self, heap: &Heap) -> &T {
        let found = self.0.iter().find(|(shape, _)| *shape == HeapShape::of(heap));
        &found.expect("a move keeps the shape of a heap").1
    }

    pub fn all(&self) -> impl Iterator<Item = &T> {
        self.0.iter().map(|(_, one)| &**one)
    }
}

struct StoredRelation(Attempt<Arc<MoveRelation>>, usize);

impl WholeTable for StoredRelation {
    type Key = (RuleSet, HeapShape);

    fn build((rules, shape): &Self::Key, budget: &Budget) -> Result<Self> {
        let relation = within(RELATION_WORK, budget, || MoveRelation::new(rules, *shape, budget))?;
        Ok(Self(relation.map(Arc::new), rules.bytes()))
    }

    fn bytes(&self) -> usize {
        self.1 + self.0.as_ref().map_or(0, |relation| relation.bytes())
    }
}

/// The rules must have been compiled in this request, as for every table here.
pub(super) fn relations(
    rules: &RuleSet,
    heaps: &[&Heap],
    budget: &Budget,
) -> Result<Attempt<ByShape<MoveRelation>>> {
    ByShape::find(heaps, |shape| {
        Ok(shared_table::<StoredRelation>(&(rules.clone(), shape), budget)?.0.clone())
    })
}

struct StoredProof(Attempt<Arc<PatternProof>>, usize);

impl WholeTable for StoredProof {
    type Key = (RuleSet, HeapShape, ProofGoal, u64);

    fn build(&(ref rules, shape, goal, allowance): &Self::Key, budget: &Budget) -> Result<Self> {
        let attempt = || prove(&MoveRelation::new(rules, shape, budget)?, goal, budget);
        Ok(Self(within(allowance, budget, attempt)?.map(Arc::new), rules.bytes()))
    }

    fn bytes(&self) -> usize {
        self.1 + self.0.as_ref().map_or(0, |proof| proof.bytes())
    }
}

/// Proofs that cover all of `heaps`.
pub(super) fn proofs(
    rules: &RuleSet,
    heaps: &[&Heap],
    goal: ProofGoal,
    allowance: u64,
    session: &Session,
) -> Result<Attempt<ByShape<PatternProof>>> {
    let allowance = allowance.min(session.limits().table_work);
    session.budget.spend(heaps.iter().map(|heap| 20 * heap.counts().len() as u64).sum())?;
    let proofs = ByShape::find(heaps, |shape| {
        Ok(session.whole_table::<StoredProof>(&(rules.clone(), shape, goal, allowance))?.0.clone())
    })?;
    Ok(proofs.and_then(|proofs| {
        heaps.iter().try_for_each(|heap| proofs.of(heap).check_covers(heap)).map(|()| proofs)
    }))
}

struct StoredLength(bool, usize);

impl WholeTable for StoredLength {
    type Key = (RuleSet, HeapScale);

    fn build((rules, scale): &Self::Key, budget: &Budget) -> Result<Self> {
        let is_long = within(LENGTH_WORK, budget, || scale.plays_long(rules, budget))?;
        Ok(Self(is_long.unwrap_or(false), rules.bytes()))
    }

    fn bytes(&self) -> usize {
        self.1
    }
}

/// Whether play from `heap` is proved to go on for longer than a search can follow it.
pub(super) fn plays_long(rules: &RuleSet, heap: &Heap, session: &Session) -> Result<bool> {
    let Some(scale) = HeapScale::of(heap) else { return Ok(false) };
    Ok(session.whole_table::<StoredLength>(&(rules.clone(), scale))?.0)
}
