//! One function for each row of `methods.rs`: when the method is worth trying, and how it starts.

use std::sync::{Arc, MutexGuard};

use super::cycles::{self, KnownGraph};
use super::game::{EarlierResults, TypedGame};
use super::gave_up::{GaveUp, NoProof};
use super::growing::ExploredHeaps;
use super::moves::{PositionMoves, volume};
use super::proofs::{ByShape, proofs, relations};
use super::search::DecidedHeaps;
use super::searches::{self, PAUSES};
use super::sieves;
use super::tried::Tried;
use super::valuation::Valuation;
use crate::error::{Error, ErrorCode, Result};
use crate::language::Heap;
use crate::limits::POSITION_BYTES;
use crate::prover::{Claim, ProofGoal};
use crate::theory::Play;

/// The allowance of a proof that most patterns need no more than.
pub(super) const BRIEF_PROOF_WORK: u64 = 32_000_000;

/// The winning moves of a sieved heap are found by looking at each move. Of moves that are counted
/// from their automata, that takes too long past so many.
const MAX_SIEVED_MOVES: u128 = 1 << 20;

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
    /// Whether the one heap stands for all those with smaller counts, and may itself fail `valid`.
    pub is_corner: bool,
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
        Self {
            game,
            heaps,
            play,
            claim,
            are_values_useless: false,
            is_corner: false,
            earlier,
            tried,
        }
    }

    /// Where outcomes will do: the moves of the heaps, and the index of the one heap that has any.
    fn live_heap(&self) -> Result<(PositionMoves<'a>, usize)> {
        let moves = self.game.moves(self.heaps)?;
        let live = (0..self.heaps.len()).find(|&heap| moves.count(heap) > 0).unwrap_or(0);
        Ok((moves, live))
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
    // The rows of a table are not all to be lost for the sake of one row's value.
    let is_sieved =
        |heap: &&Heap| question.earlier.sieve.as_ref().is_some_and(|it| it.covers(heap, play));
    let budget = game.budget();
    if budget.remaining() < budget.limits.request_work / 4 * 3 && heaps.iter().any(is_sieved) {
        return Err(GaveUp::Skipped);
    }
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

/// Sieves the heaps up to the one that has moves. A pattern that is quick to prove costs less than a
/// large sieve, so the prover first gets about half a unit of work for each heap.
pub(super) fn sieve(question: &mut HeapQuestion<'_>, allowance: u64) -> Found {
    let HeapQuestion { game, heaps, play, is_corner, .. } = *question;
    let (mut heap, budget) = (heaps[0], game.budget());
    if !is_corner {
        let (moves, live) = question.live_heap()?;
        if moves.are_counted() && moves.count(live) > MAX_SIEVED_MOVES {
            return Err(GaveUp::Skipped);
        }
        heap = heaps[live];
    }
    if let Some(known) = question.earlier.sieve.as_ref().filter(|it| it.covers(heap, play)) {
        return Ok(Valuation::Sieved(known.clone()));
    }
    if volume(heap) / 8 > budget.limits.as_set(POSITION_BYTES).value {
        return Err(GaveUp::Skipped);
    }
    // An allowance is part of a table's key, so it is rounded, for like requests to share the table.
    let rounded = |work: u64| 1 << work.max(1).ilog2();
    let for_proof = BRIEF_PROOF_WORK.min(allowance).min(rounded(volume(heap) / 2));
    if for_proof >= PAUSES[0]
        && let Ok(proofs) = proofs(&game.request, heaps, ProofGoal::Outcomes(play), for_proof)?
    {
        return Ok(Valuation::Proved(proofs));
    }
    let allowance = rounded(allowance.min(budget.remaining() / 2)).min(budget.limits.table_work);
    question.earlier.sieve = None;
    question.earlier.sieve = sieves::sieve(&game.request, heap, play, allowance)?;
    question.earlier.sieve.clone().map(Valuation::Sieved).ok_or(GaveUp::Skipped)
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
    let ((moves, live), budget) = (question.live_heap()?, game.budget());
    // The search must meet the moves in the order in which a reply has them.
    if moves.are_counted() {
        return Err(GaveUp::Skipped);
    }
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

/// Once the heaps are known to grow, later positions go straight to the search outward. Each would
/// otherwise fail in every other method first.
pub(super) fn explore_again(question: &mut HeapQuestion<'_>, allowance: u64) -> Found {
    if question.earlier.has_explored { explore(question, allowance) } else { Err(GaveUp::Skipped) }
}

/// Searches outward from the one heap that has moves. If that fails too, the refusal is the one that
/// an earlier method has given.
pub(super) fn explore(question: &mut HeapQuestion<'_>, allowance: u64) -> Found {
    let HeapQuestion { game, heaps, play, .. } = *question;
    let ((moves, live), budget) = (question.live_heap()?, game.budget());
    if moves.are_counted() || game.rules().has_coins() || question.are_values_useless {
        return Err(GaveUp::Skipped);
    }
    let (allowance, mut has_grown) = (allowance.min(budget.remaining() / 2), false);
    let search = || ExploredHeaps::search(game.rules(), heaps[live], play, &mut has_grown, budget);
    match budget.within(allowance, search)? {
        Ok(Some(explored)) => {
            question.earlier.has_explored = true;
            let held = budget.hold(explored.bytes())?;
            return Ok(Valuation::Explored(explored, held));
        }
        Err(error) if error.code() != ErrorCode::LimitExceeded => {}
        _ if has_grown => {
            let Tried { failure, too_large, .. } = &mut question.tried;
            let unsettled =
                "The heap can grow, and the heaps nearest to it do not settle who wins.";
            for refusal in [failure, too_large] {
                *refusal = refusal.take().map(|refusal| refusal.adding(unsettled));
            }
        }
        _ => {}
    }
    Err(GaveUp::Skipped)
}
