//! Choosing between a search and a proof for the values of some heaps.
//!
//! Neither's cost can be told beforehand, so they take turns. The search goes first, since only it
//! shows a cycle or a mistake, and at each of its pauses the prover gets half as much work as the
//! search has had. A proof of outcomes alone says less than a search would, so it comes next to
//! last. The last resort is a search for the outcome alone.

use std::sync::Arc;

use hashbrown::HashMap;

use super::cycles::{self, HeapGraph};
use super::decided::DecidedHeap;
use super::moves::{MoveOrder, is_large, volume};
use super::proofs::{Attempt, ByShape, plays_long, proofs, without_proof};
use super::tables::{self, KnownValues, PAUSES};
use crate::engine::Session;
use crate::error::{Error, ErrorCode, Result};
use crate::language::{Heap, RuleSet};
use crate::prover::{PROOF_WORK, PatternProof, ProofGoal};
use crate::theory::Play;

/// A heap with so many moves leads to thousands that have about as many, too much for any search.
const HOPELESS_MOVES: u128 = 1 << 20;

/// Of up to so many heaps the moves are counted together, as the reply will need them.
const FEW_HEAPS: usize = 16;

/// The allowance for a proof of values that is only a gain: where outcomes would do, or for a period.
pub(super) const OPTIONAL_PROOF_WORK: u64 = 32_000_000;

/// Once a search has failed, later ones under those rules in the same request stop at this pause.
/// Otherwise each position in a line of play would fail at the same length.
const LAST_PAUSE_AFTER_FAILURE: u64 = PAUSES[1];

/// What this request has learnt from earlier positions under some rules.
#[derive(Clone, Copy, Default)]
struct Experience {
    has_search_failed: bool,
    /// Whether a search for the outcome alone has answered.
    has_decided: bool,
    /// An allowance with which values were proved, or 0.
    sufficient_work: u64,
}

#[derive(Default)]
struct Experiences(HashMap<RuleSet, Experience>);

pub(super) enum ValueSource {
    Searched(KnownValues),
    Proved(ByShape<PatternProof>),
    Decided(DecidedHeap),
    /// One of the heaps can reach a cycle.
    Cyclic(Arc<HeapGraph>),
}

/// What the values of some distinct heaps are wanted for.
pub(super) struct ValueRequest<'a> {
    pub rules: &'a RuleSet,
    pub heaps: &'a [&'a Heap],
    pub play: Play,
    pub session: &'a Session,
}

impl ValueRequest<'_> {
    /// `outcomes_will_do` is asked only if there are no values.
    pub fn find(&self, outcomes_will_do: impl Fn() -> Result<bool>) -> Result<ValueSource> {
        let Self { rules, heaps, session, .. } = *self;
        // Compiled first, so that it is billed whether or not a table has to be built.
        rules.program(&session.budget)?;
        if let Some(graph) = cycles::recent(rules, heaps, session)? {
            return Ok(ValueSource::Cyclic(graph));
        }
        match self.search_or_prove(outcomes_will_do) {
            // Two heads on one place cancel, and two parts of infinite value do not.
            Err(error) if error.is_cycle() && !rules.has_coins() => {
                cycles::graph(rules, heaps, session).map(ValueSource::Cyclic)
            }
            source => source,
        }
    }

    fn search_or_prove(&self, outcomes_will_do: impl Fn() -> Result<bool>) -> Result<ValueSource> {
        let Self { rules, heaps, play, session } = *self;
        let search_must_fail = self.search_must_fail()?;
        let mut refusal = None;
        if !search_must_fail {
            match self.take_turns() {
                Ok(Some(source)) => return Ok(source),
                Ok(None) => {}
                Err(error) if is_limit_of_search(&error) => refusal = Some(error),
                Err(error) => return Err(error),
            }
        }
        // The next row of a table may be far smaller.
        self.recall(|experience| experience.has_search_failed = !session.is_table.get());
        let reason = match self.prove_in_full(&outcomes_will_do) {
            Ok(Ok(proofs)) => return Ok(ValueSource::Proved(proofs)),
            Ok(Err(reason)) => reason,
            Err(error) => return Err(refusal.filter(|_| error.limit().is_some()).unwrap_or(error)),
        };
        if (refusal.is_some() || self.recall(|experience| experience.has_decided))
            && outcomes_will_do()?
            && let Some(heap) = DecidedHeap::search(rules, heaps, play, session)?
        {
            self.recall(|experience| experience.has_decided = true);
            return Ok(ValueSource::Decided(heap));
        }
        if let Some(refusal) = refusal {
            return Err(without_proof(refusal, &reason));
        }
        // If only a pattern is lacking, the search has no cycle or mistake to show.
        if search_must_fail && reason.code() == ErrorCode::LimitExceeded {
            return Err(reason.about("heaps that are too large to search"));
        }
        match tables::values(rules, heaps, session, &mut |_| Ok(false)) {
            Ok(known) => Ok(ValueSource::Searched(known.expect("nothing stops it"))),
            Err(error) if is_limit_of_search(&error) => Err(without_proof(error, &reason)),
            Err(error) => Err(error),
        }
    }

    fn recall<T>(&self, action: impl FnOnce(&mut Experience) -> T) -> T {
        let rules = self.rules.clone();
        self.session.with_local(|all: &mut Experiences| action(all.0.entry(rules).or_default()))
    }

    /// Whether that shows at a glance.
    pub fn search_must_fail(&self) -> Result<bool> {
        let largest = self.heaps.iter().copied().max_by_key(|heap| volume(heap));
        let Some(heap) = largest.filter(|heap| is_large(heap)) else { return Ok(false) };
        // A sequence may have a million heaps, and needs the moves of none.
        let asked = if self.heaps.len() <= FEW_HEAPS { self.heaps } else { &[heap] };
        let has_too_many_moves = match MoveOrder::of(self.rules, asked, &self.session.budget) {
            Ok(MoveOrder::Counted(counted)) => {
                counted.counts.iter().any(|&count| count >= HOPELESS_MOVES)
            }
            order => order.map(|_| false)?,
        };
        Ok(has_too_many_moves || plays_long(self.rules, heap, self.session)?)
    }

    /// `None` if it stopped early, because a search has failed before.
    fn take_turns(&self) -> Result<Option<ValueSource>> {
        let Self { rules, heaps, session, .. } = *self;
        let (mut proved, mut may_be_proved) = (None, true);
        let known = tables::values(rules, heaps, session, &mut |pause| {
            let Experience { has_search_failed, sufficient_work, .. } = self.recall(|known| *known);
            if may_be_proved {
                match self.prove_values(sufficient_work.max(pause / 2))? {
                    Ok(proofs) => proved = Some(ValueSource::Proved(proofs)),
                    Err(reason) => may_be_proved = reason.code() == ErrorCode::LimitExceeded,
                }
            }
            Ok(proved.is_some() || has_search_failed && pause >= LAST_PAUSE_AFTER_FAILURE)
        })?;
        Ok(known.map(ValueSource::Searched).or(proved))
    }

    pub fn prove_values(&self, allowance: u64) -> Result<Attempt<ByShape<PatternProof>>> {
        let goal = ProofGoal::values(self.play);
        let proofs = proofs(self.rules, self.heaps, goal, allowance, self.session)?;
        if proofs.is_ok() {
            self.recall(|experience| experience.sufficient_work = allowance);
        }
        Ok(proofs)
    }

    pub fn prove_outcomes(&self) -> Result<Attempt<ByShape<PatternProof>>> {
        proofs(
            self.rules,
            self.heaps,
            ProofGoal::Outcomes(self.play),
            PROOF_WORK.value,
            self.session,
        )
    }

    fn prove_in_full(
        &self,
        outcomes_will_do: impl Fn() -> Result<bool>,
    ) -> Result<Attempt<ByShape<PatternProof>>> {
        let values = self.prove_values(OPTIONAL_PROOF_WORK)?;
        let Err(reason) = &values else { return Ok(values) };
        if outcomes_will_do()? {
            // Where the outcomes have no pattern, neither have the values.
            match self.prove_outcomes()? {
                Err(reason) if reason.code() == ErrorCode::Unsupported => {}
                outcomes => return Ok(outcomes),
            }
        }
        match reason.code() {
            ErrorCode::LimitExceeded => self.prove_values(PROOF_WORK.value),
            _ => Ok(values),
        }
    }
}

/// Whether a search passed a limit of its own, so that the request can still try something else.
fn is_limit_of_search(error: &Error) -> bool {
    error.limit().is_some_and(|limit| limit != "request_work")
}
