//! Judging a condition that is said to hold of exactly the lost heaps.

use super::phrase::Formula;
use super::rule::WinningRule;
use crate::budget::Budget;
use crate::error::{Error, ErrorCode, Result};
use crate::language::{Expr, ExprKind, Function, Heap, Operator, Program, RuleSet, RuleValue};
use crate::prose::{printable, quoted};
use crate::prover::automaton::Numeration;
use crate::prover::moves::MoveRelation;
use crate::prover::proof::PatternProof;
use crate::prover::scope::ProofScope;
use crate::prover::search::prove_guess;
use crate::prover::tracks::HeapShape;
use crate::prover::translate::ExpressionTranslator;
use crate::theory::{Evaluation, Outcome, Play};

/// The work of going on to the next heap, for each of its counts.
const COUNT_WORK: u64 = 100;

/// The work of trying heaps one by one: before the automata are compared, and where they cannot be.
const FIRST_TRIAL_WORK: u64 = 500_000;
const TRIAL_WORK: u64 = 100_000_000;

/// The allowance for translating a claim and comparing it with a proof.
const COMPARISON_WORK: u64 = 400_000_000;

pub(crate) enum Verdict {
    Holds,
    /// It is wrong about this heap, and about no smaller one.
    Fails {
        heap: Heap,
        truth: Evaluation,
    },
    /// It is wrong only about heaps that are too large for a position.
    FailsPastLimit,
    /// Sentences on how far it is known to be right, and why no further.
    Undecided(String),
}

pub(crate) struct Claim<'a> {
    rules: &'a RuleSet,
    shape: HeapShape,
    /// On one line, without its comments.
    text: String,
    program: Program,
    budget: &'a Budget,
}

impl<'a> Claim<'a> {
    pub fn new(
        rules: &'a RuleSet,
        shape: HeapShape,
        text: &str,
        budget: &'a Budget,
    ) -> Result<Self> {
        let program = rules.expression(text, "claim", budget)?;
        let lines = text.split(['\n', '\r']).flat_map(|line| line.split(['#', '＃', '\\']).next());
        let words: Vec<_> = lines.flat_map(str::split_whitespace).collect();
        let text = printable(words.join(" ").trim_matches([';', ' '])).to_string();
        let has_truths = text.contains("True") || text.contains("False");
        if !program.valid().is_some_and(|claim| is_condition(claim, has_truths)) {
            return Err(Error::invalid(format!(
                "A claim is true or false of a heap, and {} is not. Write a comparison that holds \
                 of the lost heaps, such as `n % 3 == 0`.",
                quoted(&text)
            ))
            .at("claim"));
        }
        Ok(Self { rules, shape, text, program, budget })
    }

    /// What it was read as, to follow "It says that".
    pub fn statement(&self) -> String {
        format!("the player to move loses exactly when `{}`", self.text)
    }

    /// The claim as a formula for a reply, unless it has characters that Python would refuse.
    pub fn as_formula(&self) -> Option<Formula> {
        let is_python = self.text.is_ascii() && !self.text.contains('\\');
        is_python.then(|| Formula::verbatim(&self.text))
    }

    /// Checks the claim itself against the rules. That proves games whose pattern is too intricate
    /// to be guessed from the heaps that a table can hold.
    pub fn proof(&self, relation: &MoveRelation, play: Play) -> Result<Option<PatternProof>> {
        let Self { shape, budget, ref program, .. } = *self;
        let translator =
            ExpressionTranslator { program, shape, numeration: Numeration::Binary, budget };
        prove_guess(relation, &translator.members(&relation.translation.heaps)?, play, budget)
    }

    pub fn judge(&self, rule: &WinningRule<'_>) -> Result<Verdict> {
        let evaluate = |heap: &Heap| rule.evaluation(heap);
        // Most false claims fail early. And as this runs the evaluator, it guards the translation.
        if let fails @ Verdict::Fails { .. } = self.try_heaps(FIRST_TRIAL_WORK, evaluate)? {
            return Ok(fails);
        }
        let compare = || {
            let claimed = rule.translator(&self.program).members(&rule.heaps)?;
            let misjudged = claimed.differences(&rule.lost, self.budget)?;
            Ok(match rule.smallest(&misjudged)? {
                Some(heap) => Verdict::Fails { truth: evaluate(&heap)?, heap },
                None if misjudged.is_empty() => Verdict::Holds,
                None => Verdict::FailsPastLimit,
            })
        };
        let compared = self.budget.within(COMPARISON_WORK, compare)?;
        let obstacle = match compared.map_err(|error: Error| (error.code(), error)) {
            Ok(verdict) => return Ok(verdict),
            Err((ErrorCode::LimitExceeded, _)) => "Its automaton is too large.".to_owned(),
            Err((ErrorCode::Unsupported, error)) => format!("No automaton can follow it. {error}"),
            Err((_, error)) => return Err(error),
        };
        Ok(match self.search(evaluate)? {
            Verdict::Undecided(extent) => Verdict::Undecided(format!("{obstacle} {extent}")),
            verdict => verdict,
        })
    }

    /// Looks for a counterexample among the small heaps, so it never finds that the claim holds.
    pub fn search(&self, evaluate: impl Fn(&Heap) -> Result<Evaluation>) -> Result<Verdict> {
        self.try_heaps(TRIAL_WORK, evaluate)
    }

    fn try_heaps(
        &self,
        work: u64,
        evaluate: impl Fn(&Heap) -> Result<Evaluation>,
    ) -> Result<Verdict> {
        let (budget, end) = (self.budget, self.budget.billed().saturating_add(work));
        let (mut counts, mut has_tried_one) = (vec![0; self.shape.counts()], false);
        let mut obstacle = String::new();
        while budget.billed() < end && !counts.is_empty() {
            budget.spend(COUNT_WORK * counts.len() as u64)?;
            let heap = self.shape.heap(counts.iter().copied());
            let compare = || match self.rules.is_valid(&heap, budget)? {
                true => Ok(Some((self.program.holds_of(&heap, budget)?, evaluate(&heap)?))),
                false => Ok(None),
            };
            match compare().map_err(|error: Error| (error.pointer() == Some("/claim"), error)) {
                Ok(Some((is_claimed, truth))) if is_claimed != (truth.outcome == Outcome::P) => {
                    return Ok(Verdict::Fails { heap, truth });
                }
                Ok(tried) => has_tried_one |= tried.is_some(),
                Err((_, error)) if error.code() == ErrorCode::Interrupted => return Err(error),
                // A claim that cannot be run on any heap so far is a mistake in the request.
                Err((true, error)) if !has_tried_one => return Err(error),
                Err((_, error)) => {
                    obstacle = format!(" It could not be tried on the heap {heap}. {error}");
                    break;
                }
            }
            advance(&mut counts);
        }
        let total: i64 = counts.iter().sum();
        let heap = ProofScope::new(self.rules.program(), self.shape).narrowing("heap");
        Ok(Verdict::Undecided(match self.shape {
            _ if total == 0 || !has_tried_one => format!("It was compared on no heap.{obstacle}"),
            HeapShape::Count => format!("It is right for every {heap} below {total}.{obstacle}"),
            HeapShape::Tuple(_) => format!(
                "It is right for every {heap} whose counts add up to less than {total}.{obstacle}"
            ),
        }))
    }
}

/// Whether `expr` is meant as true or false. Python would take `n % 3` as true where it is not 0,
/// but its writer more likely meant the values, or the heaps where it is 0. The tree has `True` and
/// `False` as 1 and 0, so `has_truths` says whether the text has those words.
fn is_condition(expr: &Expr, has_truths: bool) -> bool {
    use ExprKind::*;
    let test = |part: &Expr| is_condition(part, has_truths);
    match &expr.kind {
        Compare(..) | Not(_) | Call(Function::All | Function::Any | Function::IsPrime, _) => true,
        Constant(RuleValue::Number(0 | 1)) => has_truths,
        And(sides) | Or(sides) => sides.iter().any(test),
        Conditional(parts) => parts[1..].iter().all(test),
        Binary(Operator::BitAnd | Operator::BitOr, sides) => sides.iter().all(test),
        Call(Function::Xor, operands) => operands.iter().all(test),
        Index(sides) => matches!(&sides[0].kind, Tuple(all) | List(all) if all.iter().all(test)),
        _ => false,
    }
}

/// Goes to the next heap by total and then by counts: (0, 0), (0, 1), (1, 0), (0, 2), (1, 1), …
fn advance(counts: &mut [i64]) {
    let last = counts.len() - 1;
    match counts.iter().rposition(|&count| count > 0).unwrap_or(0) {
        0 => counts[last] = std::mem::take(&mut counts[0]) + 1,
        at => {
            counts[at - 1] += 1;
            counts[last] = std::mem::take(&mut counts[at]) - 1;
        }
    }
}
