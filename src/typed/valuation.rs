//! What a method has found out about some heaps.

use super::cycles::KnownGraph;
use super::growing::ExploredHeaps;
use super::proofs::ByShape;
use super::search::DecidedHeaps;
use super::searches::{KnownValues, PAUSES};
use super::sieves::KnownSieve;
use crate::budget::{Budget, Held};
use crate::error::{Error, Result};
use crate::language::{Heap, RuleSet};
use crate::prover::{PatternProof, ProofGoal};
use crate::theory::{Evaluation, Nimber, Outcome, PartValue, Play};

/// A search of the whole tree costs many times as much as the values do, so past this no trial
/// for the remoteness is made. No proof is tried before then, so none costs a remoteness.
const MAX_SMALL_TREE_WORK: u64 = PAUSES[0];

/// It covers the heaps that were asked about, and every heap that one move leaves of them.
pub(crate) enum Valuation {
    /// Values from following the rules to the end of the game.
    Searched(KnownValues),
    /// Values, or outcomes, from a proof for heaps of every size.
    Proved(ByShape<PatternProof>),
    /// Outcomes from a search that asked only who wins.
    Decided(DecidedHeaps, #[expect(dead_code, reason = "it is a guard")] Held),
    /// Outcomes from the sieve.
    Sieved(KnownSieve),
    /// Outcomes, which may be draws, from the nearest of the heaps that a growing one can reach.
    Explored(ExploredHeaps, #[expect(dead_code, reason = "it is a guard")] Held),
    /// One of the heaps can reach a cycle, so its value may be infinite.
    Cyclic(KnownGraph),
}

impl Valuation {
    /// Whether it knows only who wins each heap on its own, which says nothing of a sum.
    pub fn has_only_outcomes(&self) -> bool {
        match self {
            Self::Searched(_) | Self::Cyclic(_) => false,
            Self::Proved(proofs) => {
                proofs.all().any(|it| matches!(it.goal(), ProofGoal::Outcomes(_)))
            }
            Self::Decided(..) | Self::Sieved(_) | Self::Explored(..) => true,
        }
    }

    /// Whether a search has shown that the misère values of `heaps` cannot be added by the tame rule.
    /// Tameness is judged for independent heaps, so it says nothing of a row of coins.
    pub fn is_wild(&self, rules: &RuleSet, heaps: &[&Heap]) -> bool {
        let Self::Searched(known) = self else { return false };
        rules.has_coins() || !heaps.iter().all(|heap| known.values.is_tame(heap))
    }

    /// Whether finding it has shown that a trial search for the remoteness would be wasted.
    pub fn has_large_tree(&self, rules: &RuleSet) -> bool {
        // Checking `valid` adds to the work without adding to the tree.
        let checks = u64::from(rules.source().valid.is_some());
        match self {
            Self::Searched(known) => known.work > MAX_SMALL_TREE_WORK * (1 + checks),
            Self::Proved(_) | Self::Decided(..) | Self::Sieved(_) | Self::Explored(..) => true,
            Self::Cyclic(_) => false,
        }
    }

    pub fn value(&self, heap: &Heap, play: Play, budget: &Budget) -> Result<PartValue> {
        let value = match self {
            Self::Searched(known) => known.values.get(heap).map(PartValue::from),
            Self::Proved(proofs) => Some(proved_value(proofs.of(heap), heap, play, budget)?),
            Self::Decided(heaps, _) => heaps.outcome(heap).map(|outcome| alone(outcome, play)),
            Self::Sieved(known) => known.table.outcome_of(heap, budget)?.map(|it| alone(it, play)),
            Self::Explored(heaps, _) => heaps.outcome(heap).map(|outcome| alone(outcome, play)),
            Self::Cyclic(known) => known.graph.node_of(heap).map(|node| {
                known.graph.values.finite(node).map_or(PartValue::Infinite, PartValue::Normal)
            }),
        };
        value.ok_or_else(|| Error::missing("the value of a heap"))
    }
}

fn alone(outcome: Outcome, play: Play) -> PartValue {
    let is_zero = outcome == Outcome::P && play == Play::Normal;
    PartValue::Alone(Evaluation::from_outcome(outcome, is_zero.then_some(Nimber::ZERO)))
}

fn proved_value(
    proof: &PatternProof,
    heap: &Heap,
    play: Play,
    budget: &Budget,
) -> Result<PartValue> {
    Ok(match (proof.goal(), proof.value(heap, play, budget)?) {
        (ProofGoal::Values, Some(normal)) => PartValue::Normal(normal),
        (ProofGoal::TameValues, Some(misere @ Nimber(2..))) => PartValue::Normal(misere),
        (ProofGoal::TameValues, Some(misere)) => {
            let normal = proof.value(heap, Play::Normal, budget)?;
            let normal = normal.ok_or_else(|| Error::missing("the value of a heap"))?;
            PartValue::of_tame(|play| if play == Play::Normal { normal } else { misere })
        }
        (_, zero) => alone(if zero.is_some() { Outcome::P } else { Outcome::N }, play),
    })
}
