//! Who wins from every heap: getting a proof, its formulas, and the verdict on a claim.

use super::rules::Custom;
use crate::engine::{self, Context, Session};
use crate::error::{Error, Result};
use crate::language::{Heap, RuleText};
pub(crate) use crate::prover::FoundRule;
use crate::prover::{Claim, HeapShape, ProofScope, Verdict, WinningRule};
use crate::theory::Play;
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
}

pub(crate) struct FoundStrategy {
    /// A reason in its place comes only with a claim that is false.
    pub rule: Result<FoundRule, NoProof>,
    pub scope: ProofScope,
    /// The claim as it was read, and the verdict on it.
    pub claim: Option<(String, Verdict)>,
}

impl StrategySubject {
    pub fn find(&self, play: Play, text: Option<&str>, session: &Session) -> Result<FoundStrategy> {
        let game = session.typed(&self.rules)?;
        let (rules, shape, budget) = (game.rules(), HeapShape::of(&self.zero), &session.budget);
        let scope = ProofScope::new(rules.program(), shape);
        let claim = text.map(|text| Claim::new(rules, shape, text, budget)).transpose()?;
        let statement = claim.as_ref().map(Claim::statement);
        let proof = match game.prove(&self.zero, play, claim.as_ref(), u64::MAX)? {
            Ok(proof) => proof,
            Err(reason) => {
                let refusal = reason.refusal(&scope.narrowing("heaps"), &budget.limits);
                let verdict = self.refutation(refusal, play, claim, session)?;
                return Ok(FoundStrategy {
                    rule: Err(reason),
                    scope,
                    claim: statement.zip(Some(verdict)),
                });
            }
        };
        let rule = WinningRule::new(rules, shape, &proof, play, budget)?;
        let verdict = claim.as_ref().map(|claim| claim.judge(&rule)).transpose()?;
        let proved = claim.filter(|_| matches!(verdict, Some(Verdict::Holds)));
        let rule = Ok(rule.found(proved.and_then(|claim| claim.as_formula()))?);
        Ok(FoundStrategy { rule, scope, claim: statement.zip(verdict) })
    }

    /// For a game with no proof: the claim's counterexample among the small heaps, solved one by
    /// one. Without that, the request gets `refusal`.
    fn refutation(
        &self,
        refusal: Error,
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
        match claim.ok_or_else(|| refusal.clone())?.search(evaluate)? {
            Verdict::Undecided(extent) => {
                Err(refusal.adding(format_args!("The claim is undecided. {extent}")))
            }
            verdict => Ok(verdict),
        }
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
