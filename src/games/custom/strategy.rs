//! Who wins from every heap: getting a proof, its formulas, and the verdict on a claim.

use super::rules::Custom;
use crate::engine::{self, Context, Session};
use crate::error::Result;
use crate::language::{Heap, RuleText};
pub(crate) use crate::prover::FoundRule;
use crate::prover::{
    Claim, HeapShape, JudgedClaim, PeriodicValues, ProofScope, Verdict, WinningRule,
};
use crate::theory::{Evaluation, Play};
use crate::typed::NoProof;

/// In an explanation, the allowance for each attempt at a proof, and for its formulas.
const CHEAP_PROOF_WORK: u64 = 4_000_000;
const CHEAP_RULE_WORK: u64 = 16_000_000;

/// A game of single heaps, written as custom rules.
pub(crate) struct StrategySubject {
    pub rules: RuleText,
    /// The heap of the game's shape whose counts are all 0. Every proof covers it.
    pub zero: Heap,
    /// Whether the position that was asked about has several.
    pub has_several_heaps: bool,
    pub basis: StrategyBasis,
}

/// Where a game's winning rule comes from.
pub(crate) enum StrategyBasis {
    /// The prover finds it from the written rules.
    Proof,
    /// A theorem gives the values of single heaps and, in misère play, those of normal play too.
    Theorem(PeriodicValues, Option<PeriodicValues>),
    /// The heaps do not decide who wins, so the game has no such rule.
    Absent,
}

pub(crate) struct FoundStrategy {
    pub rule: Result<FoundRule, MissingRule>,
    pub scope: ProofScope,
    pub claim: Option<JudgedClaim>,
}

pub(crate) enum MissingRule {
    /// This comes only with a claim that is false.
    Unproved(NoProof),
    /// See [`StrategyBasis::Absent`].
    Absent,
}

impl StrategySubject {
    pub fn find(&self, play: Play, text: Option<&str>, session: &Session) -> Result<FoundStrategy> {
        let game = session.typed(&self.rules)?;
        let (rules, shape, budget) = (game.rules(), HeapShape::of(&self.zero), &session.budget);
        let scope = ProofScope::new(rules.program(), shape);
        let claim = text.map(|text| Claim::new(rules, shape, text, budget)).transpose()?;
        let solve = |heap: &Heap| self.solve(heap, play, session);
        let proof;
        let rule = match &self.basis {
            StrategyBasis::Proof => {
                proof = game.prove(&self.zero, play, claim.as_ref(), u64::MAX)?;
                match &proof {
                    Ok(proof) => WinningRule::new(rules, shape, proof, play, budget)?,
                    Err(reason) => {
                        let refusal = reason.refusal(&scope.narrowing("heaps"), &budget.limits);
                        let Some(claim) = claim else { return Err(refusal) };
                        let verdict = claim.search(&solve)?;
                        if let Verdict::Undecided(extent) = verdict {
                            let undecided = format_args!("The claim is undecided. {extent}");
                            return Err(refusal.adding(undecided));
                        }
                        let rule = Err(MissingRule::Unproved(reason.clone()));
                        return Ok(FoundStrategy {
                            rule,
                            scope,
                            claim: Some(claim.judged(verdict)),
                        });
                    }
                }
            }
            StrategyBasis::Theorem(values, normal) => {
                WinningRule::of_theorem(rules, values, normal.as_ref(), budget)?
            }
            StrategyBasis::Absent => {
                let why =
                    "A claim cannot be judged, since `n` does not decide who wins.".to_owned();
                let claim = claim.map(|claim| claim.judged(Verdict::Undecided(why)));
                return Ok(FoundStrategy { rule: Err(MissingRule::Absent), scope, claim });
            }
        };
        let verdict = claim.as_ref().map(|claim| claim.judge(&rule, &solve)).transpose()?;
        let proved = claim.as_ref().filter(|_| matches!(verdict, Some(Verdict::Holds)));
        let rule = Ok(rule.found(proved.and_then(Claim::as_formula))?);
        let claim = claim.zip(verdict).map(|(claim, verdict)| claim.judged(verdict));
        Ok(FoundStrategy { rule, scope, claim })
    }

    /// One small heap, for a claim that no proof can judge.
    fn solve(&self, heap: &Heap, play: Play, session: &Session) -> Result<Evaluation> {
        let alone = Custom { rules: self.rules.clone(), heaps: vec![heap.clone()] };
        let evaluation = engine::solve(&alone, play, session)?.evaluation();
        session.end_item();
        Ok(evaluation)
    }
}

impl Custom {
    pub fn strategy_subject(&self, context: &Context) -> Result<StrategySubject> {
        let game = self.checked_game(context)?;
        let counts = match self.heaps.first() {
            Some(Heap::Count(_)) => None,
            Some(Heap::Tuple(counts)) => Some(counts.len()),
            None => game.rules().program().arity(),
        };
        let zero = counts.map_or(Heap::Count(0), |counts| Heap::Tuple(vec![0; counts].into()));
        Ok(StrategySubject {
            rules: self.rules.clone(),
            zero,
            has_several_heaps: self.heaps.len() > 1,
            basis: StrategyBasis::Proof,
        })
    }

    /// The winning rule in a sentence, if it is cheap to find and covers every heap of the position.
    pub fn cheap_rule(&self, play: Play, context: &Context) -> Result<Option<String>> {
        let (game, budget) = (context.typed(&self.rules)?, &context.budget);
        // An answer is not to be refused for the sake of one more sentence.
        let can_afford = budget.remaining() > 4 * CHEAP_RULE_WORK;
        let Some(heap) = self.heaps.first().filter(|_| can_afford) else { return Ok(None) };
        let (rules, shape) = (game.rules(), HeapShape::of(heap));
        if self.heaps.iter().any(|other| HeapShape::of(other) != shape) {
            return Ok(None);
        }
        let Ok(proof) = game.prove(heap, play, None, CHEAP_PROOF_WORK)? else { return Ok(None) };
        let sentence = || {
            let rule = WinningRule::new(rules, shape, &proof, play, budget)?;
            let scope = ProofScope::new(rules.program(), shape);
            let (heap, in_play) = (scope.narrowing("heap"), scope.in_play());
            let lost = rule
                .lost_formula()?
                .map(|lost| format!("with {in_play} the player to move {}", lost.as_predicate()));
            // An explanation adds the values of normal play, so misère values would confuse.
            let value = match play {
                Play::Normal => {
                    budget.within(CHEAP_PROOF_WORK, || rule.value_formula())?.unwrap_or_default()
                }
                Play::Misere => None,
            };
            let value = value.map(|value| format!("a {heap} has the value {value}"));
            let facts = Vec::from_iter(value.into_iter().chain(lost));
            let (play, facts) = (play.in_words(), facts.join(", and "));
            Ok((!facts.is_empty()).then(|| format!("At every size, in {play}, {facts}.")))
        };
        Ok(budget.within(CHEAP_RULE_WORK, sentence)?.unwrap_or_default())
    }
}
