//! One function for each row of `methods.rs`: when the method is worth trying, and how it starts.

use std::sync::{Arc, MutexGuard};

use super::cycles::{self, KnownGraph};
use super::game::{EarlierResults, TypedGame};
use super::gave_up::{GaveUp, NoProof};
use super::proofs::{ByShape, proofs, relations};
use super::search::DecidedHeaps;
use super::searches::{self, PAUSES};
use super::tried::Tried;
use super::valuation::Valuation;
use crate::error::{Error, ErrorCode, Result};
use crate::language::Heap;
use crate::prover::{Claim, ProofGoal};
use crate::theory::Play;

/// At each pause of a search, the prover gets this fraction of the work that the search has had.
const PROOF_SHARE: u64 = 2;

/// Once a search has failed, later ones under those rules in the same request stop at this pause.
/// Otherwise each position in a line of play would fail at the same length.
const LAST_PAUSE_AFTER_FAILURE: u64 = PAUSES[1];

/// A method, which takes its allowance of work.
pub(super) type Attempt = fn(&mut HeapQuestion<'_>, u64) -> Found;

type Found = Result<Valuation, GaveUp>;

/// Some distinct heaps that are to be valued, and how far that has got.
pub(super) struct HeapQuestion<'a> {
    pub game: &'a TypedGame<'a>,
    pub heaps: &'a [&'a Heap],
    pub play: Play,
    pub claim: Option<&'a Claim<'a>>,
    /// Whether the values are known already, and do not add up in misère play.
    pub are_values_useless: bool,
    pub earlier: MutexGuard<'a, EarlierResults>,
    pub tried: Tried,
}

impl<'a> HeapQuestion<'a> {
    pub fn new(
        game: &'a TypedGame<'a>,
        heaps: &'a [&'a Heap],
        play: Play,
        claim: Option<&'a Claim<'a>>,
    ) -> Self {
        let (earlier, tried) = (game.earlier(), Tried::default());
        Self { game, heaps, play, claim, are_values_useless: false, earlier, tried }
    }

    /// A move is known by its index, and a graph has the moves in the order of a listing.
    fn in_graph(&self, known: KnownGraph) -> Found {
        if !self.game.moves(self.heaps)?.are_counted() {
            return Ok(Valuation::Cyclic(known));
        }
        let detail = "Play can return to a heap, so the moves have to be listed, and for these \
                      heaps that takes too long. Use smaller or fewer heaps, or loops that try \
                      fewer things that are no move.";
        Err(Error::unsupported(detail).at("rules").into())
    }

    /// Searches for the values. At each pause, `at_pause` may give another answer or stop the search.
    fn search(&mut self, at_pause: impl Fn(u64, &mut u64) -> Result<Option<Found>>) -> Found {
        let EarlierResults { values, sufficient_work, .. } = &mut *self.earlier;
        let (game, mut instead) = (self.game, None);
        let stops = &mut |pause| {
            instead = at_pause(pause, sufficient_work)?;
            Ok(instead.is_some())
        };
        let extended = values.take().filter(|_| game.shares_searches());
        match searches::values(&game.request, self.heaps, extended, stops) {
            Ok(Some(known)) => Ok(Valuation::Searched(values.insert(known).clone())),
            Ok(None) => instead.unwrap_or(Err(GaveUp::Skipped)),
            Err(gave_up) if game.budget().is_spent() => Err(gave_up),
            Err(gave_up) => Err(gave_up.within_allowance()),
        }
    }
}

pub(super) fn earlier_results(question: &mut HeapQuestion<'_>, _: u64) -> Found {
    let HeapQuestion { game, heaps, earlier, .. } = &*question;
    game.budget().spend(heaps.iter().map(|heap| 60 + 4 * heap.counts().len() as u64).sum())?;
    if let Some(known) = earlier.graph.as_ref().filter(|it| it.graph.has_cycle_from(heaps)) {
        return question.in_graph(known.clone());
    }
    let known = earlier.values.as_ref().and_then(|known| known.covering(heaps));
    known.map(Valuation::Searched).ok_or(GaveUp::Skipped)
}

/// Neither a search's cost nor a proof's can be told beforehand, so they take turns. The search goes
/// first, since only it shows a cycle or a mistake, and only a small game has a remoteness.
pub(super) fn search_and_prove(question: &mut HeapQuestion<'_>, _: u64) -> Found {
    let HeapQuestion { game, heaps, play, .. } = *question;
    let has_failed_before = question.earlier.has_search_failed;
    let is_provable = std::cell::Cell::new(true);
    let prove = |pause: u64, sufficient_work: &mut u64| {
        let (goal, allowance) =
            (ProofGoal::values(play), (pause / PROOF_SHARE).max(*sufficient_work));
        if is_provable.get() {
            match proofs(&game.request, heaps, goal, allowance)? {
                Ok(proofs) => {
                    *sufficient_work = allowance;
                    return Ok(Some(Ok(Valuation::Proved(proofs))));
                }
                Err(reason) => is_provable.set(matches!(reason, NoProof::NoPattern(_))),
            }
        }
        Ok((has_failed_before && pause >= LAST_PAUSE_AFTER_FAILURE).then_some(Err(GaveUp::Skipped)))
    };
    question.tried.is_search_hopeless = game.search_must_fail(heaps)?;
    let found = match question.tried.is_search_hopeless {
        true => Err(GaveUp::Skipped),
        false => question.search(prove),
    };
    if matches!(found, Err(GaveUp::Skipped | GaveUp::TooLarge(_))) {
        // The next row of a table may be far smaller.
        question.earlier.has_search_failed = !game.shares_searches();
    }
    found
}

pub(super) fn prove_values(question: &mut HeapQuestion<'_>, allowance: u64) -> Found {
    let HeapQuestion { game, heaps, play, earlier, tried, .. } = question;
    // Where the outcomes have no pattern, neither have the values.
    let is_futile = matches!(tried.no_values, Some(NoProof::Unprovable(_)))
        || matches!(tried.no_outcomes, Some(NoProof::NoPattern(_)));
    // An answer that is at hand is not to be lost for the sake of a better one.
    let is_risky = tried.outcomes.is_some() && game.budget().remaining() / 17 < allowance / 16;
    if is_futile || is_risky {
        return Err(GaveUp::Skipped);
    }
    let allowance = allowance.max(earlier.sufficient_work);
    let proofs = proofs(&game.request, heaps, ProofGoal::values(*play), allowance)??;
    earlier.sufficient_work = allowance;
    Ok(Valuation::Proved(proofs))
}

/// Checking a user's claim costs less than guessing the outcomes.
pub(super) fn prove_claim(question: &mut HeapQuestion<'_>, allowance: u64) -> Found {
    let HeapQuestion { game, heaps, play, claim, .. } = *question;
    let (Some(claim), &[heap]) = (claim, heaps) else { return Err(GaveUp::Skipped) };
    let relations = relations(&game.request, heaps)?.map_err(|_| GaveUp::Skipped)?;
    match game.budget().within(allowance, || claim.proof(relations.of(heap), play))? {
        Ok(Some(proof)) => Ok(Valuation::Proved(ByShape::of_one(heap, Arc::new(proof)))),
        _ => Err(GaveUp::Skipped),
    }
}

pub(super) fn prove_outcomes(question: &mut HeapQuestion<'_>, allowance: u64) -> Found {
    let HeapQuestion { game, heaps, play, .. } = *question;
    Ok(Valuation::Proved(proofs(&game.request, heaps, ProofGoal::Outcomes(play), allowance)??))
}

/// Searches for who wins the one heap that has moves. Heaps that are hopeless for values are so for
/// this too.
pub(super) fn decide(question: &mut HeapQuestion<'_>, _: u64) -> Found {
    let HeapQuestion { game, heaps, play, .. } = *question;
    if !(question.are_values_useless
        || question.tried.too_large.is_some()
        || question.earlier.has_decided)
    {
        return Err(GaveUp::Skipped);
    }
    let (moves, budget) = (game.moves(heaps)?, game.budget());
    // The search must meet the moves in the order in which a reply has them.
    if moves.are_counted() {
        return Err(GaveUp::Skipped);
    }
    let live = (0..heaps.len()).find(|&heap| moves.count(heap) > 0).unwrap_or(0);
    let options = (0..moves.count(live)).map(|index| moves.nth(live, index));
    // The values have failed already, and a batch has other items to answer.
    let allowance = (budget.remaining() / 100 * 99).min(budget.limits.table_work / 3 * 2);
    let search = || DecidedHeaps::search(game.rules(), heaps[live], options, play, budget);
    let (decided, work) = budget.with_own_bill(allowance, search);
    budget.bill_only(work.min(allowance))?;
    let decided = decided.map_err(|gave_up| match gave_up {
        GaveUp::Refused(error)
            if matches!(error.code(), ErrorCode::LimitExceeded | ErrorCode::Unsupported) =>
        {
            GaveUp::Skipped
        }
        other => other,
    })?;
    question.earlier.has_decided = true;
    let held = budget.hold(decided.bytes())?;
    Ok(Valuation::Decided(decided, held))
}

/// For a search that was left out or cut short, when nothing else has answered.
pub(super) fn search_to_the_end(question: &mut HeapQuestion<'_>, _: u64) -> Found {
    let tried = &question.tried;
    // If only a pattern is lacking, a hopeless search has no cycle or mistake to show.
    let is_futile =
        tried.is_search_hopeless && matches!(tried.no_proof(), Some(NoProof::NoPattern(_)));
    if is_futile || tried.too_large.is_some() || tried.outcomes.is_some() {
        return Err(GaveUp::Skipped);
    }
    question.search(|_, _| Ok(None))
}

pub(super) fn list_graph(question: &mut HeapQuestion<'_>, _: u64) -> Found {
    // Two heads on one place cancel, and two parts of infinite value do not.
    if question.game.rules().has_coins() {
        return Err(GaveUp::Skipped);
    }
    question.earlier.graph = None;
    let known = cycles::graph(&question.game.request, question.heaps)?;
    question.earlier.graph = Some(known.clone());
    question.in_graph(known)
}
