//! Which heaps are lost, and their values where those are proved, as sets.

use super::theorem::PeriodicValues;
use crate::budget::Budget;
use crate::error::Result;
use crate::language::{Heap, Program, RuleSet, Target};
use crate::prover::automaton::{Automaton, MemberDiagram, Numeration};
use crate::prover::proof::{PatternProof, ProofGoal};
use crate::prover::tracks::HeapShape;
use crate::prover::translate::ExpressionTranslator;
use crate::prover::values::{ValueCode, ValuedHeaps};
use crate::theory::{Evaluation, Nimber, Outcome, Play};

/// What a proof says of single heaps under one convention.
pub(crate) struct WinningRule<'a> {
    pub(super) rules: &'a RuleSet,
    pub(super) shape: HeapShape,
    pub(super) numeration: Numeration,
    /// What the rules call each count of a heap, such as `n` or `h[0]`.
    pub(super) names: Vec<String>,
    /// The name of a whole heap, if it is a tuple that `state` does not unpack.
    pub(super) tuple_name: Option<String>,
    /// The heaps that meet `valid`.
    pub(super) heaps: Automaton,
    pub(super) lost: Automaton,
    pub(super) values: Option<ValuedHeaps<'a>>,
    /// Those of normal play, beside the misère values of a tame game.
    pub(super) normal_values: Option<ValuedHeaps<'a>>,
    /// Whether a move is known to leave several heaps.
    pub(super) splits: bool,
    pub(super) budget: &'a Budget,
}

impl<'a> WinningRule<'a> {
    /// `proof` is about these rules, this shape and this convention.
    pub fn new(
        rules: &'a RuleSet,
        shape: HeapShape,
        proof: &'a PatternProof,
        play: Play,
        budget: &'a Budget,
    ) -> Result<Self> {
        let pattern = proof.pattern(play);
        let (values, is_tame) = (pattern.values(), proof.goal() == ProofGoal::TameValues);
        let lost = match values {
            Some(values) => values.having(0, budget)?,
            None => pattern.heaps.clone(),
        };
        Ok(Self {
            values,
            normal_values: is_tame.then(|| proof.pattern(Play::Normal).values()).flatten(),
            splits: pattern.moves.has_split(),
            ..Self::of_lost(rules, shape, pattern.numeration, lost, budget)?
        })
    }

    /// For single counts whose values are known from a theorem. `rules` give only their name.
    pub fn of_theorem(
        rules: &'a RuleSet,
        values: &'a PeriodicValues,
        normal_values: Option<&'a PeriodicValues>,
        budget: &'a Budget,
    ) -> Result<Self> {
        let lost = values.as_valued().having(0, budget)?;
        Ok(Self {
            values: Some(values.as_valued()),
            normal_values: normal_values.map(PeriodicValues::as_valued),
            ..Self::of_lost(rules, HeapShape::Count, Numeration::Binary, lost, budget)?
        })
    }

    fn of_lost(
        rules: &'a RuleSet,
        shape: HeapShape,
        numeration: Numeration,
        lost: Automaton,
        budget: &'a Budget,
    ) -> Result<Self> {
        let (program, code) = (rules.program(), ValueCode::Plain);
        let translator = ExpressionTranslator { program, shape, numeration, code, budget };
        let heaps = translator.members(&numeration.every(shape.tracks(), budget)?)?;
        let (names, tuple_name) = match (names_in(program.state()), program.arity(), shape) {
            _ if let Some(it) = program.shared() => (it.sharing.count_names(shape.counts()), None),
            (mut whole, None, HeapShape::Tuple(counts)) => {
                ((0..counts).map(|index| format!("{}[{index}]", whole[0])).collect(), whole.pop())
            }
            (names, ..) => (names, None),
        };
        Ok(Self {
            rules,
            shape,
            numeration,
            names,
            tuple_name,
            heaps,
            lost,
            values: None,
            normal_values: None,
            splits: false,
            budget,
        })
    }

    pub(super) fn translator<'p>(&'p self, program: &'p Program) -> ExpressionTranslator<'p> {
        let Self { shape, numeration, budget, .. } = *self;
        let code = self.values.map_or(ValueCode::Plain, |values| values.code);
        ExpressionTranslator { program, shape, numeration, code, budget }
    }

    pub(super) fn has(&self, set: &Automaton, counts: &[i64]) -> Result<bool> {
        self.budget.spend(100 * counts.len() as u64)?;
        let digits = counts.iter().map(|&count| self.numeration.digits(count as u128));
        Ok(set.contains(&digits.collect::<Vec<_>>()))
    }

    /// Who wins from a heap that meets `valid`. A won heap's value is looked up if it `needs_value`.
    pub(super) fn evaluation(&self, heap: &Heap, needs_value: bool) -> Result<Evaluation> {
        let value = match self.values {
            _ if self.has(&self.lost, heap.counts())? => Some(0),
            Some(values) if needs_value => values.value(heap.counts(), self.budget)?,
            _ => None,
        };
        Ok(match value {
            Some(value) => Evaluation::from_value(Nimber(value), None),
            None => Evaluation::from_outcome(Outcome::N, None),
        })
    }

    /// The members of `set` with up to `places` digits, by index. Those with fewer digits come first.
    pub(super) fn members(&self, set: &Automaton, places: u32) -> Result<MemberDiagram> {
        MemberDiagram::new(set, &vec![None; self.shape.counts()], places, self.budget)
    }

    pub(super) fn member(&self, members: &MemberDiagram, index: u128) -> Heap {
        self.shape.heap(members.nth(index).into_iter().map(|it| self.numeration.number(it) as i64))
    }

    /// The heap of `set` that has the least total, or `None` if none has counts that fit in 63 bits.
    pub(super) fn smallest(&self, set: &Automaton) -> Result<Option<Heap>> {
        let places = self.numeration.places(i64::MAX as u128);
        let counts = set.least(self.numeration, places, self.budget)?;
        let counts: Option<Vec<i64>> =
            counts.and_then(|counts| counts.into_iter().map(|n| n.try_into().ok()).collect());
        Ok(counts.map(|counts| self.shape.heap(counts.into_iter())))
    }

    /// Up to `count` of the lost heaps, smallest first.
    pub(super) fn first_lost(&self, count: usize) -> Result<Vec<Heap>> {
        let (mut left, mut first, budget) = (self.lost.clone(), Vec::new(), self.budget);
        while first.len() < count
            && let Some(heap) = self.smallest(&left)?
        {
            let mut only = left.clone();
            for (track, &count) in self.shape.tracks().into_iter().zip(heap.counts()) {
                only = only.and(&self.numeration.only(track, count as u128, budget)?, budget)?;
            }
            left = left.minus(&only, budget)?;
            first.push(heap);
        }
        Ok(first)
    }
}

fn names_in(state: &Target) -> Vec<String> {
    match state {
        Target::Name { name, .. } => vec![name.clone()],
        Target::Unpack(targets, _) => targets.iter().flat_map(names_in).collect(),
    }
}
