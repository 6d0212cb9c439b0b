//! The prover against the evaluator, brute force and published formulas.

mod automata;
mod generator;
mod proofs;
mod refusals;
mod sieve;
mod translation;

use super::{HeapShape, MoveRelation, PROOF_WORK, PatternProof, ProofGoal, prove};
use crate::budget::{Budget, Cutoff};
use crate::error::Result;
use crate::language::{Heap, MoveListing, RuleSet, RuleSource};

const HUGE: i64 = 1_000_000_000_000_000_000;

fn budget() -> Budget {
    Budget::new(PROOF_WORK.value, Cutoff::Never)
}

fn source(state: &str, rules: &str) -> RuleSource {
    let (state, rules) = (state.to_owned(), rules.to_owned());
    RuleSource { state, rules, ..RuleSource::default() }
}

fn heap(counts: &[i64]) -> Heap {
    match counts {
        &[count] => Heap::Count(count),
        _ => Heap::Tuple(counts.into()),
    }
}

fn shape(counts: usize) -> HeapShape {
    HeapShape::of(&heap(&vec![0; counts]))
}

fn try_to_prove(
    source: RuleSource,
    counts: usize,
    goal: ProofGoal,
    budget: &Budget,
) -> Result<(MoveRelation, PatternProof)> {
    let relation = MoveRelation::new(&RuleSet::new(source), shape(counts), budget)?;
    let small_heaps = &mut crate::typed::SampleSearch::new(&relation.rules);
    prove(&relation, goal, small_heaps, budget).map(|proof| (relation, proof))
}

/// The evaluator's moves, each in ascending order.
fn listed(rules: &RuleSet, heap: &Heap) -> Result<Vec<Vec<Heap>>> {
    let listing = MoveListing::new(rules, heap, &budget())?;
    let mut moves: Vec<Vec<_>> = (0..listing.len()).map(|at| listing.get(at).collect()).collect();
    moves.iter_mut().for_each(|heaps| heaps.sort());
    moves.sort();
    Ok(moves)
}
