//! Reading and judging a claim: a condition that is said to hold of exactly the lost heaps or, if it
//! names `grundy`, of every heap with its value.

use super::phrase::Formula;
use super::rule::WinningRule;
use crate::budget::Budget;
use crate::error::{Error, ErrorCode, Result};
use crate::language::{
    Comparison, Expr, ExprKind, Function, GRUNDY, Heap, Operator, Program, RuleSet, RuleValue,
};
use crate::prose::{printable, quoted};
use crate::prover::automaton::{Automaton, Numeration, Sign, Track};
use crate::prover::moves::MoveRelation;
use crate::prover::proof::PatternProof;
use crate::prover::search::{prove_guess, prove_guess_of_values};
use crate::prover::tracks::{HeapShape, VALUE};
use crate::prover::translate::{ExpressionTranslator, Linear};
use crate::prover::values::ValueCode;
use crate::theory::{Evaluation, Play};

/// The work of trying heaps one by one, before the automata are compared.
const FIRST_TRIAL_WORK: u64 = 500_000;

/// The allowance for translating a claim and comparing it with a proof.
const COMPARISON_WORK: u64 = 400_000_000;

pub(crate) enum Verdict {
    Holds,
    /// It is wrong about this heap.
    Fails {
        heap: Heap,
        truth: Evaluation,
        /// Sentences on how far the smaller heaps were tried, unless it is right about them all.
        extent: Option<String>,
    },
    /// It is wrong only about heaps that are too large for a position.
    FailsPastLimit,
    /// Sentences on how far it is known to be right, and why no further.
    Undecided(String),
}

pub(crate) struct JudgedClaim {
    /// As it was read: on one line, without its comments.
    pub text: String,
    /// Whether it names `grundy`.
    pub is_about_values: bool,
    pub verdict: Verdict,
}

/// A proved claim, as a formula for the reply.
pub(crate) enum ClaimedFormula {
    Lost(Formula),
    /// What follows `grundy ==`.
    Value(Formula),
}

/// Solves one heap by other means than the proof.
pub(super) type Solve<'a> = &'a dyn Fn(&Heap) -> Result<Evaluation>;

pub(crate) struct Claim<'a> {
    pub(super) rules: &'a RuleSet,
    pub(super) shape: HeapShape,
    text: String,
    pub(super) program: Program,
    pub(super) budget: &'a Budget,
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
        let claim = Self { rules, shape, text, program, budget };
        let has_truths = claim.text.contains("True") || claim.text.contains("False");
        if claim.program.valid().is_some_and(|claim| is_condition(claim, has_truths)) {
            return Ok(claim);
        }
        // Python reads `grundy == 0 if n == 0 else n` as `(grundy == 0) if n == 0 else n`, which is
        // a number for most heaps. Its writer can only have meant the whole formula.
        if let Some(value) = claim.value_text() {
            return Self::new(rules, shape, &format!("{GRUNDY} == ({value})"), budget);
        }
        Err(Error::invalid(format!(
            "A claim is true or false of a heap, and {} is not. Write a comparison that holds of \
             the lost heaps, such as `n % 3 == 0`, or one about values, such as `grundy == n % 3`.",
            quoted(&claim.text)
        ))
        .at("claim"))
    }

    pub fn is_about_values(&self) -> bool {
        self.program.grundy_slot().is_some()
    }

    /// What follows `grundy ==` at the claim's start, if that does not name `grundy` again.
    fn value_text(&self) -> Option<&str> {
        let value = self.text.strip_prefix(GRUNDY)?.trim_start().strip_prefix("==")?.trim_start();
        (self.is_about_values() && !value.contains(GRUNDY)).then_some(value)
    }

    pub fn judged(self, verdict: Verdict) -> JudgedClaim {
        JudgedClaim { is_about_values: self.is_about_values(), text: self.text, verdict }
    }

    /// The claim as a formula for a reply, unless it has characters that Python would refuse.
    pub fn as_formula(&self) -> Option<ClaimedFormula> {
        let is_python = self.text.is_ascii() && !self.text.contains('\\');
        match &self.program.valid().filter(|_| is_python)?.kind {
            _ if !self.is_about_values() => {
                Some(ClaimedFormula::Lost(Formula::verbatim(&self.text)))
            }
            ExprKind::Compare(comparisons, _) if *comparisons == [Comparison::Equal] => {
                self.value_text().map(Formula::verbatim).map(ClaimedFormula::Value)
            }
            _ => None,
        }
    }

    /// Checks the claim itself against the rules. That proves games whose pattern is too intricate
    /// to be guessed from the heaps that a table can hold.
    pub fn proof(&self, relation: &MoveRelation, play: Play) -> Result<Option<PatternProof>> {
        let Self { shape, budget, ref program, .. } = *self;
        let (heaps, numeration) = (&relation.translation.heaps, Numeration::Binary);
        let translator =
            ExpressionTranslator { program, shape, numeration, code: ValueCode::Plain, budget };
        match (self.is_about_values(), play) {
            (false, _) => prove_guess(relation, &translator.members(heaps)?, play, budget),
            (true, Play::Normal) => {
                let with_any_value = heaps.and(&numeration.every(vec![VALUE], budget)?, budget)?;
                prove_guess_of_values(relation, translator.members(&with_any_value)?, budget)
            }
            // Misère values are proved only beside those of normal play.
            (true, Play::Misere) => Ok(None),
        }
    }

    /// `solve` is asked for the values of small heaps, if the claim needs them and `rule` has none.
    pub fn judge(&self, rule: &WinningRule<'_>, solve: Solve<'_>) -> Result<Verdict> {
        let lacks_values = self.is_about_values() && rule.values.is_none();
        let evaluate = |heap: &Heap| match rule.evaluation(heap, self.is_about_values())? {
            Evaluation { grundy: None, .. } if lacks_values => solve(heap),
            evaluation => Ok(evaluation),
        };
        // Most false claims fail early. And as this runs the evaluator, it guards the translation.
        if let fails @ Verdict::Fails { .. } = self.try_small_heaps(FIRST_TRIAL_WORK, &evaluate)? {
            return Ok(fails);
        }
        let compare = || {
            let misjudged = self.misjudged(rule)?;
            if lacks_values && !misjudged.is_empty() {
                return Ok(None);
            }
            Ok(Some(match rule.smallest(&misjudged)? {
                Some(heap) => Verdict::Fails { truth: evaluate(&heap)?, heap, extent: None },
                None if misjudged.is_empty() => Verdict::Holds,
                None => Verdict::FailsPastLimit,
            }))
        };
        let compared = self.budget.within(COMPARISON_WORK, compare)?;
        let obstacle = match compared.map_err(|error: Error| (error.code(), error)) {
            Ok(Some(verdict)) => return Ok(verdict),
            Ok(None) => "Only who wins was proved for every heap, not the values.".to_owned(),
            Err((ErrorCode::LimitExceeded, _)) => "Its automaton is too large.".to_owned(),
            Err((ErrorCode::Unsupported, error)) => format!("No automaton can follow it. {error}"),
            Err((_, error)) => return Err(error),
        };
        Ok(match self.try_beside_proof(rule, &evaluate)? {
            Verdict::Undecided(extent) => Verdict::Undecided(format!("{obstacle} {extent}")),
            verdict => verdict,
        })
    }

    /// The heaps about which the claim is wrong. Where it is about values that are not proved, these
    /// are the heaps about which it may be wrong: a won heap is taken to have every value but 0.
    fn misjudged(&self, rule: &WinningRule<'_>) -> Result<Automaton> {
        let (translator, budget) = (rule.translator(&self.program), self.budget);
        if !self.is_about_values() {
            return translator.members(&rule.heaps)?.differences(&rule.lost, budget);
        }
        let valued = match rule.values {
            Some(values) => values.automaton.clone(),
            None => {
                let any = rule.heaps.and(&rule.numeration.every(vec![VALUE], budget)?, budget)?;
                let zero = Linear::from(VALUE).has(Sign::Zero, rule.numeration, budget)?;
                any.minus(&zero.differences(&rule.lost, budget)?, budget)?
            }
        };
        valued.minus(&translator.members(&valued)?, budget)?.project(Track::is_count, budget)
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
