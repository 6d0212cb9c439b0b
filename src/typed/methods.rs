//! The methods for typed rules, in the order in which they are tried.
//!
//! The first method that gives values answers. Outcomes say less, so a method that gives only those
//! answers once the later ones have found no values. That is why a heap has the same Grundy value
//! alone as in a sum, where outcomes would not do.
//!
//! With `RUST_LOG=nim_solver::typed=debug`, each attempt is logged with its bill.

use std::sync::Arc;

use super::attempts::{self, BRIEF_PROOF_WORK, HeapQuestion};
use super::game::TypedGame;
use super::gave_up::{GaveUp, NoProof};
use super::tried::Tried;
use super::valuation::Valuation;
use crate::error::{Error, Result};
use crate::language::Heap;
use crate::prover::{Claim, OutcomeTable, PROOF_WORK, PatternProof};
use crate::theory::{Period, Play};

/// The allowance of the search outward, which follows a search that has failed.
const OUTWARD_WORK: u64 = 400_000_000;

/// A search has no allowance here, since `table_work` and `position_bytes` bound it.
const BY_LIMITS: u64 = u64::MAX;

/// Each row has the method's name, what it gives, which heaps that covers, and its allowance of work.
#[rustfmt::skip]
const METHODS: &[TypedMethod] = {
    use {Covers::*, Gives::*};
    &[
        TypedMethod("earlier results", Values, TheseHeaps, BY_LIMITS, attempts::earlier_results),
        TypedMethod("search outward, as before", Outcomes, Growing, OUTWARD_WORK, attempts::explore_again),
        TypedMethod("search, with proofs at its pauses", Values, TheseHeaps, BY_LIMITS, attempts::search_and_prove),
        TypedMethod("brief proof of values", Values, EverySize, BRIEF_PROOF_WORK, attempts::prove_values),
        TypedMethod("sieve", Outcomes, SmallerHeaps, BY_LIMITS, attempts::sieve),
        TypedMethod("proof of a claim", Outcomes, EverySize, 800_000_000, attempts::prove_claim),
        TypedMethod("proof of outcomes", Outcomes, EverySize, PROOF_WORK.value, attempts::prove_outcomes),
        TypedMethod("full proof of values", Values, EverySize, PROOF_WORK.value, attempts::prove_values),
        TypedMethod("search for the outcome", Outcomes, TheseHeaps, BY_LIMITS, attempts::decide),
        TypedMethod("search to the end", Values, TheseHeaps, BY_LIMITS, attempts::search_to_the_end),
        TypedMethod("graph with cycles", Values, Cycles, BY_LIMITS, attempts::list_graph),
        TypedMethod("search outward", Outcomes, Growing, OUTWARD_WORK, attempts::explore),
    ]
};

struct TypedMethod(&'static str, Gives, Covers, u64, attempts::Attempt);

#[derive(Clone, Copy, PartialEq)]
enum Gives {
    /// Values that add up, in a sum of heaps or of games.
    Values,
    /// Who wins a heap that is played alone.
    Outcomes,
}

#[derive(Clone, Copy, PartialEq)]
enum Covers {
    /// The heaps in the question, if play from them must end.
    TheseHeaps,
    /// Those, and every heap with smaller counts.
    SmallerHeaps,
    /// Every heap of their shape.
    EverySize,
    /// The heaps in the question, once a search has met a cycle.
    Cycles,
    /// The heaps in the question, even if what they can reach has no end or overflows.
    Growing,
}

/// Which methods can answer a question.
#[derive(Clone, Copy)]
struct Demand<'a> {
    /// The heaps that the answer must cover.
    needs: Covers,
    takes_values: bool,
    /// It is asked only if a method for outcomes comes up, since the answer may be costly.
    takes_outcomes: &'a dyn Fn() -> Result<bool>,
    /// A cap on each method's allowance.
    max_work: u64,
}

const ANY_METHOD: Demand<'_> = Demand {
    needs: Covers::TheseHeaps,
    takes_values: true,
    takes_outcomes: &|| Ok(true),
    max_work: u64::MAX,
};

impl TypedGame<'_> {
    /// Values `heaps`. `outcomes_will_do` says whether only one heap, in all the position, has moves.
    pub fn value(
        &self,
        heaps: &[&Heap],
        play: Play,
        outcomes_will_do: &dyn Fn() -> Result<bool>,
    ) -> Result<Valuation> {
        let demand = Demand { takes_outcomes: outcomes_will_do, ..ANY_METHOD };
        answer(HeapQuestion::new(self, heaps, play, None), demand)?
            .map_err(|tried| tried.refusal(&self.budget().limits))
    }

    /// Who wins the one of `heaps` that has moves, for when their values are of no use.
    pub fn outcomes(&self, heaps: &[&Heap], play: Play) -> Result<Option<Valuation>> {
        let question =
            HeapQuestion { are_values_useless: true, ..HeapQuestion::new(self, heaps, play, None) };
        Ok(answer(question, Demand { takes_values: false, ..ANY_METHOD })?.ok())
    }

    /// Who wins each heap that has no count above that of `corner`, which need not meet `valid`. No
    /// attempt at that takes more than `max_work`.
    pub fn outcome_table(
        &self,
        corner: &Heap,
        play: Play,
        max_work: u64,
    ) -> Result<Option<Arc<OutcomeTable>>> {
        let heaps = &[corner];
        let ask = |takes_values: bool| {
            let question =
                HeapQuestion { is_corner: true, ..HeapQuestion::new(self, heaps, play, None) };
            let takes_outcomes = &|| Ok(!takes_values);
            answer(
                question,
                Demand { needs: Covers::SmallerHeaps, takes_values, takes_outcomes, max_work },
            )
        };
        // Values cost more than outcomes, but a game that splits heaps has no other proof.
        let found = match ask(false)? {
            Err(Tried { no_outcomes: Some(NoProof::Unprovable(_)), .. }) => ask(true)?,
            found => found,
        };
        Ok(match found {
            Ok(Valuation::Sieved(known)) => Some(known.table),
            Ok(Valuation::Proved(proofs)) => {
                Some(OutcomeTable::proved(proofs.of(corner), play, self.budget())?.into())
            }
            _ => None,
        })
    }

    /// The proof that says most about the heaps that have the shape of `heap`. No attempt at it takes
    /// more than `max_work`.
    pub fn prove(
        &self,
        heap: &Heap,
        play: Play,
        claim: Option<&Claim<'_>>,
        max_work: u64,
    ) -> Result<Result<Arc<PatternProof>, NoProof>> {
        self.proof(heap, play, claim, Demand { max_work, ..ANY_METHOD })
    }

    /// The period of the values of single counts, if a brief proof shows one. No search could.
    pub fn period(&self, play: Play) -> Result<Option<Period>> {
        if self.rules().source().sharing.is_some() {
            return Ok(None);
        }
        let demand =
            Demand { takes_outcomes: &|| Ok(false), max_work: BRIEF_PROOF_WORK, ..ANY_METHOD };
        let proof = self.proof(&Heap::Count(0), play, None, demand)?;
        Ok(proof.ok().and_then(|proof| proof.period(play)))
    }

    fn proof(
        &self,
        heap: &Heap,
        play: Play,
        claim: Option<&Claim<'_>>,
        demand: Demand<'_>,
    ) -> Result<Result<Arc<PatternProof>, NoProof>> {
        let demand = Demand { needs: Covers::EverySize, ..demand };
        let found = match answer(HeapQuestion::new(self, &[heap], play, claim), demand)? {
            Ok(Valuation::Proved(proofs)) => Some(Ok(Arc::clone(proofs.of(heap)))),
            Ok(_) => None,
            Err(tried) => tried.no_proof().cloned().map(Err),
        };
        found.ok_or_else(|| Error::missing("a proof"))
    }
}

/// The answer of the best method that has one, or else what each has reported.
fn answer(mut question: HeapQuestion<'_>, demand: Demand<'_>) -> Result<Result<Valuation, Tried>> {
    let budget = question.game.budget();
    for &TypedMethod(name, gives, covers, allowance, attempt) in METHODS {
        let tried = &question.tried;
        let can_go_on =
            tried.failure.is_none() && (covers == Covers::Cycles) == tried.cycle.is_some();
        let applies = (can_go_on || covers == Covers::Growing)
            && (covers == Covers::EverySize
                || [covers, Covers::TheseHeaps].contains(&demand.needs))
            && match gives {
                Gives::Values => demand.takes_values,
                Gives::Outcomes => tried.outcomes.is_none() && (demand.takes_outcomes)()?,
            };
        if !applies {
            continue;
        }
        let before = budget.billed();
        let found = attempt(&mut question, allowance.min(demand.max_work));
        let (work, tried) = (budget.billed() - before, &mut question.tried);
        match &found {
            Ok(_) => log::debug!("{name}: answered, for {work} units of work"),
            Err(GaveUp::Skipped) => {}
            Err(gave_up) => log::debug!("{name}: {gave_up:?}, after {work} units of work"),
        }
        match found {
            // Heaps that grow have no values to look for.
            Ok(valuation) if valuation.has_only_outcomes() && covers != Covers::Growing => {
                tried.outcomes = Some(valuation)
            }
            Ok(valuation) => return Ok(Ok(valuation)),
            // The search has failed first, and its refusal says better what to try.
            Err(_) if budget.is_spent() && tried.too_large.is_some() => {
                return Err(tried.refusal(&budget.limits));
            }
            Err(GaveUp::Refused(error)) if budget.is_spent() => return Err(error),
            Err(gave_up) => tried.note(gave_up, gives == Gives::Values)?,
        }
    }
    if let Some(failure) = question.tried.failure {
        return Err(failure);
    }
    Ok(question.tried.outcomes.take().ok_or(question.tried))
}
