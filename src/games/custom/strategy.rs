//! Who wins from every heap: getting a proof, its formulas, and the verdict on a claim.

use super::proofs::{Attempt, ByShape, relations};
use super::rules::Custom;
use super::source::ValueRequest;
use super::tables::within;
use crate::budget::Budget;
use crate::engine::{self, Session, WholeTable};
use crate::error::{Error, ErrorCode, Result};
use crate::language::{Heap, RuleSet};
pub(crate) use crate::prover::FoundRule;
use crate::prover::{
    Claim, HeapShape, MoveRelation, PROOF_WORK, PatternProof, ProofGoal, ProofScope, Verdict,
    WinningRule, prove,
};
use crate::theory::Play;

/// The allowances for a proof of values where outcomes would do, and for a proof from a claim.
const VALUES_WORK: u64 = 128_000_000;
const CLAIM_WORK: u64 = 800_000_000;

/// In an explanation, the allowance for a proof, and for all of the rule.
const CHEAP_PROOF_WORK: u64 = 4_000_000;
const CHEAP_RULE_WORK: u64 = 16_000_000;

/// A game of single heaps, written as custom rules.
pub(crate) struct StrategySubject {
    pub rules: RuleSet,
    /// The heap of the game's shape whose counts are all 0. Every proof covers it.
    pub zero: Heap,
    /// Whether the position that was asked about has several.
    pub has_several_heaps: bool,
}

pub(crate) struct FoundStrategy {
    /// A reason in its place comes only with a claim that is false.
    pub rule: Attempt<FoundRule>,
    pub scope: ProofScope,
    /// The claim as it was read, and the verdict on it.
    pub claim: Option<(String, Verdict)>,
}

/// A proof from the store, or one that only this request has.
enum HeldProof {
    Stored(ByShape<PatternProof>),
    Claimed(PatternProof),
}

impl StrategySubject {
    pub fn find(&self, play: Play, text: Option<&str>, session: &Session) -> Result<FoundStrategy> {
        let (rules, shape, budget) = (&self.rules, HeapShape::of(&self.zero), &session.budget);
        // Compiled first, so that it is billed whether or not a table has to be built.
        let scope = ProofScope::new(&*rules.program(budget)?, shape);
        let claim = text.map(|text| Claim::new(rules, shape, text, budget)).transpose()?;
        let statement = claim.as_ref().map(Claim::statement);
        let held = match self.proof(play, claim.as_ref(), session)? {
            Ok(held) => held,
            Err(reason) => {
                let reason =
                    reason.about(format_args!("{} of every size", scope.narrowing("heaps")));
                let verdict = self.refutation(&reason, play, claim, session)?;
                return Ok(FoundStrategy {
                    rule: Err(reason),
                    scope,
                    claim: statement.zip(Some(verdict)),
                });
            }
        };
        let proof = match &held {
            HeldProof::Stored(proofs) => proofs.of(&self.zero),
            HeldProof::Claimed(proof) => proof,
        };
        let rule = WinningRule::new(rules, shape, proof, play, budget)?;
        let verdict = claim.as_ref().map(|claim| claim.judge(&rule)).transpose()?;
        let proved = claim.filter(|_| matches!(verdict, Some(Verdict::Holds)));
        let rule = Ok(rule.found(proved.and_then(|claim| claim.as_formula()))?);
        Ok(FoundStrategy { rule, scope, claim: statement.zip(verdict) })
    }

    /// Values say the most, so they come first. Checking a claim costs less than guessing outcomes.
    fn proof(
        &self,
        play: Play,
        claim: Option<&Claim<'_>>,
        session: &Session,
    ) -> Result<Attempt<HeldProof>> {
        let (heaps, budget) = (&[&self.zero], &session.budget);
        let request = ValueRequest { rules: &self.rules, heaps, play, session };
        let no_values = match request.prove_values(VALUES_WORK)? {
            Ok(proofs) => return Ok(Ok(HeldProof::Stored(proofs))),
            Err(reason) => reason,
        };
        if let Some(claim) = claim
            && let Ok(relations) = relations(&self.rules, heaps, budget)?
            && let Ok(Some(proof)) =
                within(CLAIM_WORK, budget, || claim.proof(relations.of(&self.zero), play))?
        {
            return Ok(Ok(HeldProof::Claimed(proof)));
        }
        let proofs = match (request.prove_outcomes()?, no_values.code()) {
            // A game that splits heaps has no proof of its outcomes alone.
            (Err(reason), code) if reason.code() == ErrorCode::Unsupported => match code {
                ErrorCode::LimitExceeded => request.prove_values(PROOF_WORK.value)?,
                _ => Err(no_values),
            },
            (outcomes, _) => outcomes,
        };
        Ok(proofs.map(HeldProof::Stored))
    }

    /// For a game with no proof: the claim's counterexample among the small heaps, solved one by
    /// one. Without that, the request is refused for `reason`.
    fn refutation(
        &self,
        reason: &Error,
        play: Play,
        claim: Option<Claim<'_>>,
        session: &Session,
    ) -> Result<Verdict> {
        let evaluate = |heap: &Heap| {
            let alone = Custom { rules: self.rules.clone(), heaps: vec![heap.clone()] };
            let evaluation = engine::solve(&alone, play, session)?.evaluation();
            session.end_item();
            Ok(evaluation)
        };
        match claim.ok_or_else(|| reason.clone())?.search(evaluate)? {
            Verdict::Undecided(extent) => {
                Err(reason.clone().adding(format_args!("So the claim is undecided. {extent}")))
            }
            verdict => Ok(verdict),
        }
    }
}

impl Custom {
    pub fn strategy_subject(&self, budget: &Budget) -> Result<StrategySubject> {
        self.check_heaps(budget)?;
        let counts = match self.heaps.first() {
            Some(Heap::Count(_)) => None,
            Some(Heap::Tuple(counts)) => Some(counts.len()),
            None => self.rules.program(budget)?.arity(),
        };
        let zero = counts.map_or(Heap::Count(0), |counts| Heap::Tuple(vec![0; counts].into()));
        Ok(StrategySubject {
            rules: self.rules.clone(),
            zero,
            has_several_heaps: self.heaps.len() > 1,
        })
    }

    /// The rules must have been compiled in this request.
    pub fn cheap_rule(&self, play: Play, session: &Session) -> Result<Option<String>> {
        // An answer is not to be refused for the sake of one more sentence.
        let can_afford = session.budget.remaining() > 4 * CHEAP_RULE_WORK;
        let Some(heap) = self.heaps.first().filter(|_| can_afford) else { return Ok(None) };
        let key = (self.rules.clone(), HeapShape::of(heap), play);
        Ok(session.whole_table::<StoredSentence>(&key)?.0.clone())
    }
}

struct StoredSentence(Option<String>, usize);

impl WholeTable for StoredSentence {
    type Key = (RuleSet, HeapShape, Play);

    fn build(&(ref rules, shape, play): &Self::Key, budget: &Budget) -> Result<Self> {
        let sentence = || {
            let relation = MoveRelation::new(rules, shape, budget)?;
            let attempt =
                |goal| within(CHEAP_PROOF_WORK, budget, || prove(&relation, goal, budget));
            let proof = match attempt(ProofGoal::values(play))? {
                Ok(proof) => proof,
                Err(_) => attempt(ProofGoal::Outcomes(play))??,
            };
            let rule = WinningRule::new(rules, shape, &proof, play, budget)?;
            let heap = ProofScope::new(&*rules.program(budget)?, shape).narrowing("heap");
            let lost = rule
                .lost_formula()?
                .map(|lost| format!("with one {heap} the player to move {}", lost.as_predicate()));
            // An explanation adds the values of normal play, so misère values would confuse.
            let value = match play {
                Play::Normal => {
                    within(CHEAP_PROOF_WORK, budget, || rule.value_formula())?.unwrap_or_default()
                }
                Play::Misere => None,
            };
            let value = value.map(|value| format!("a {heap} has the value {value}"));
            let facts = Vec::from_iter(value.into_iter().chain(lost));
            let (play, facts) = (play.in_words(), facts.join(", and "));
            Ok((!facts.is_empty()).then(|| format!("At every size, in {play}, {facts}.")))
        };
        Ok(Self(within(CHEAP_RULE_WORK, budget, sentence)?.unwrap_or_default(), rules.bytes()))
    }

    fn bytes(&self) -> usize {
        self.1 + self.0.as_ref().map_or(0, String::len)
    }
}
