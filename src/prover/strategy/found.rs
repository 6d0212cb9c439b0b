//! All that a reply says of a winning rule, as plain data.

use super::claim::ClaimedFormula;
use super::phrase::Formula;
use super::rule::WinningRule;
use super::table::TransitionTable;
use crate::error::Result;
use crate::language::Heap;
use crate::prover::automaton::{Numeration, Track};
use crate::prover::values::{ValueCode, ValuedHeaps};

/// The allowance for finding one formula.
const FORMULA_WORK: u64 = 250_000_000;

/// So many lost heaps are listed where there is no formula.
const FIRST_LOST: usize = 9;

pub(crate) struct FoundRule {
    pub numeration: Numeration,
    /// What the rules call each count of a heap.
    pub names: Vec<String>,
    /// Whether a move can leave several heaps.
    pub splits: bool,
    pub lost: TransitionTable,
    pub lost_formula: Option<Formula>,
    /// Only where there is no formula.
    pub first_lost: Vec<Heap>,
    /// Under the rule's convention.
    pub values: Option<FoundValues>,
    /// For the misère play of a tame game: its values in normal play, and a formula for the swaps,
    /// which are the heaps whose two values differ.
    pub normal_values: Option<FoundValues>,
    pub swap_formula: Option<Formula>,
}

pub(crate) struct FoundValues {
    pub table: TransitionTable,
    pub code: ValueCode,
    pub formula: Option<String>,
}

impl WinningRule<'_> {
    /// `claimed` is already proved. Of it and the formula that is found, the shorter is kept.
    pub fn found(self, claimed: Option<ClaimedFormula>) -> Result<FoundRule> {
        let (claimed_lost, claimed_value) = match claimed {
            Some(ClaimedFormula::Lost(formula)) => (Some(formula), None),
            Some(ClaimedFormula::Value(formula)) => (None, Some(formula)),
            None => (None, None),
        };
        let (budget, lost_formula) =
            (self.budget, self.optional(FORMULA_WORK, || self.lost_formula())?);
        let lost_formula = Formula::shortest(lost_formula.into_iter().chain(claimed_lost));
        let listed = if lost_formula.is_none() { FIRST_LOST } else { 0 };
        let swap_formula = || {
            let Some((misere, normal)) = self.values.zip(self.normal_values) else {
                return Ok(None);
            };
            let swaps = misere.automaton.minus(normal.automaton, budget)?;
            self.formula_of(&swaps.project(Track::is_count, budget)?)
        };
        Ok(FoundRule {
            numeration: self.numeration,
            splits: self.splits,
            lost: TransitionTable::of(&self.lost, budget)?,
            lost_formula,
            first_lost: self.optional(FORMULA_WORK, || self.first_lost(listed))?,
            values: self.values.map(|it| self.found_values(it, claimed_value)).transpose()?,
            normal_values: self.normal_values.map(|it| self.found_values(it, None)).transpose()?,
            swap_formula: self.optional(FORMULA_WORK, swap_formula)?,
            names: self.names,
        })
    }

    fn found_values(
        &self,
        values: ValuedHeaps<'_>,
        claimed: Option<Formula>,
    ) -> Result<FoundValues> {
        let found = self.optional(FORMULA_WORK, || self.formula_of_values(values))?;
        let formulas = found.as_deref().map(Formula::verbatim).into_iter().chain(claimed);
        Ok(FoundValues {
            table: TransitionTable::of(values.automaton, self.budget)?,
            code: values.code,
            formula: Formula::shortest(formulas).map(|formula| formula.code),
        })
    }
}
