//! The search for a proof: guessing from ever larger tables, until a guess passes its check.

use super::automaton::{Automaton, Numeration, PROOF_WORK, Sign, Track};
use super::confirm::confirm;
use super::ending::{Rank, Termination};
use super::guess::SampleTable;
use super::lost_search::prove_lost;
use super::moves::MoveRelation;
use super::pattern::ProvedPattern;
use super::proof::{PatternProof, ProofGoal};
use super::sampler::{Sampled, Sampler, SmallHeaps};
use super::scope::ProofScope;
use super::tracks::VALUE;
use super::translate::Translation;
use super::values::ValueCode;
use super::verify::{ProvedValues, Verifier};
use crate::budget::Budget;
use crate::error::{Error, ErrorCode, Result};
use crate::theory::Play;

/// Values that keep growing with the heaps have a simple pattern, such as a nim-sum, or none that
/// an automaton can read. So their tables get only this fraction of the work, or this much.
const GROWING_SHARE: u64 = 32;
const MIN_GROWING_WORK: u64 = 1_000_000;

/// Values may count digits if a table's largest is this near to the number of digits of its heaps.
const MAX_DIGIT_COUNT_OFFSET: u32 = 2;

/// Refuses a goal that says nothing about these rules.
fn check_goal(relation: &MoveRelation, goal: ProofGoal) -> Result<()> {
    let splits = relation.translation.branches.iter().any(|branch| branch.left.len() > 1);
    match goal {
        ProofGoal::TameValues | ProofGoal::Outcomes(Play::Misere) if relation.rules.has_coins() => {
            Err(Error::unsupported("In misère play a row of coins is not a sum of heaps."))
        }
        ProofGoal::Outcomes(_) if splits => {
            Err(Error::unsupported("A move can leave several heaps, whose outcomes do not add up."))
        }
        _ => Ok(()),
    }
}

/// Whether `powers` pass 2^126, but only on heaps too large for a position. Values that stay below
/// that have a plain form, which says more, and a larger power could not be read off in 128 bits.
fn grows_slowly(powers: &Automaton, budget: &Budget) -> Result<bool> {
    let is_huge = Numeration::Binary.linear(&[(VALUE, -1)], 1 << 126, Sign::NotPositive, budget)?;
    let heaps = powers.and(&is_huge, budget)?.project(Track::is_count, budget)?;
    Ok(!heaps.is_empty() && heaps.least(Numeration::Binary, i64::BITS, budget)?.is_none())
}

/// The proof that `lost`, in binary, is exactly the set of the lost heaps, or `None` if it is not.
pub(super) fn prove_guess(
    relation: &MoveRelation,
    lost: &Automaton,
    play: Play,
    budget: &Budget,
) -> Result<Option<PatternProof>> {
    let (translation, goal) = (&relation.translation, ProofGoal::Outcomes(play));
    check_goal(relation, goal)?;
    let ceiling = Termination::find(translation, budget)?.ceiling;
    let verifier = Verifier { translation, budget };
    let Some(pattern) = ProvedPattern::of_outcomes(&verifier, lost, play)? else { return Ok(None) };
    confirmed(relation, goal, vec![pattern], ceiling, budget).map(Some)
}

/// The proof that `values`, in plain binary, are those of normal play, or `None` if they are not.
pub(super) fn prove_guess_of_values(
    relation: &MoveRelation,
    values: Automaton,
    budget: &Budget,
) -> Result<Option<PatternProof>> {
    let verifier = Verifier { translation: &relation.translation, budget };
    let ceiling = Termination::find(verifier.translation, budget)?.ceiling;
    let Some(proved) = verifier.values(values, ValueCode::Plain)? else { return Ok(None) };
    let pattern = ProvedPattern::of_any_values(&verifier, proved, Play::Normal)?;
    confirmed(relation, ProofGoal::Values, vec![pattern], ceiling, budget).map(Some)
}

/// The proof that these patterns make, once it has been compared with the evaluator.
fn confirmed(
    relation: &MoveRelation,
    goal: ProofGoal,
    patterns: Vec<ProvedPattern>,
    ceiling: Rank,
    budget: &Budget,
) -> Result<PatternProof> {
    let Translation { shape, safe_count, .. } = relation.translation;
    let scope = ProofScope::new(relation.rules.program(), shape);
    let proof = PatternProof { goal, scope, patterns, ceiling, safe_count };
    confirm(&proof, relation, budget).map(|()| proof)
}

/// Finds a proof, with as much work as `budget` has left. `small_heaps` follows the same rules.
pub(crate) fn prove(
    relation: &MoveRelation,
    goal: ProofGoal,
    small_heaps: &mut dyn SmallHeaps,
    budget: &Budget,
) -> Result<PatternProof> {
    let translation = &relation.translation;
    check_goal(relation, goal)?;
    let sampler = Sampler { small_heaps, translation, budget };
    let verifier = Verifier { translation, budget };
    let mut search = ProofSearch { relation, sampler, verifier, side: 0, budget };
    search.run(goal).map_err(|error| {
        if error.code() != ErrorCode::LimitExceeded {
            return error;
        }
        let subject = if matches!(goal, ProofGoal::Outcomes(_)) { "outcomes" } else { "values" };
        Error::out_of_reach(
            PROOF_WORK.name,
            match search.side {
                0 => format!("No pattern was found in the {subject}."),
                side => format!("No pattern was found in the {subject} of counts below {side}."),
            },
        )
    })
}

struct ProofSearch<'a> {
    relation: &'a MoveRelation,
    sampler: Sampler<'a>,
    verifier: Verifier<'a>,
    /// Of the largest table so far.
    side: usize,
    budget: &'a Budget,
}

impl ProofSearch<'_> {
    fn run(&mut self, goal: ProofGoal) -> Result<PatternProof> {
        let translation = &self.relation.translation;
        let ending = Termination::find(translation, self.budget)?;
        let patterns = match goal {
            ProofGoal::Values => self.values(false)?,
            ProofGoal::TameValues => self.values(true)?,
            ProofGoal::Outcomes(play) => {
                vec![prove_lost(self.relation, play, &ending, &mut self.side, self.budget)?]
            }
        };
        confirmed(self.relation, goal, patterns, ending.ceiling, self.budget)
    }

    fn values(&mut self, must_be_tame: bool) -> Result<Vec<ProvedPattern>> {
        let (verifier, budget) = (self.verifier, self.budget);
        let mut left_while_growing = MIN_GROWING_WORK.max(budget.remaining() / GROWING_SHARE);
        let (mut side, mut largest, mut is_growing) = (2, 0, true);
        let (normal, table) = loop {
            let allowed =
                budget.remaining().min(if is_growing { left_while_growing } else { u64::MAX });
            let (table, work) =
                budget.with_own_bill(allowed, || self.sampler.table(Sampled::Values, side));
            budget.bill_only(work)?;
            let table = table?;
            self.side = side;
            left_while_growing = left_while_growing.saturating_sub(work);
            let (has_grown, places) = (table.largest() > largest, side.ilog2());
            largest = table.largest();
            let may_count_digits = has_grown
                && places > MAX_DIGIT_COUNT_OFFSET
                && largest.abs_diff(places) <= MAX_DIGIT_COUNT_OFFSET
                && !verifier.splits();
            is_growing = has_grown && !may_count_digits;
            self.check_tame(must_be_tame)?;
            let mut proved = self.values_from(&table, ValueCode::Plain)?;
            if proved.is_none() && may_count_digits {
                let powers = self.sampler.table(Sampled::Powers, side)?;
                proved = self.values_from(&powers, ValueCode::PowerOfTwo)?;
            }
            match proved {
                Some(proved) => break (proved, table),
                None => side *= 2,
            }
        };
        let mut patterns = Vec::new();
        while must_be_tame && patterns.is_empty() {
            let swaps = self.sampler.table(Sampled::Swaps, side)?;
            (self.side, side) = (side, 2 * side);
            self.check_tame(true)?;
            let check = |guess: Automaton| verifier.tame(&normal, &guess);
            if let Some(misere) = self.sampler.first_proved(Sampled::Swaps, &swaps, check)? {
                patterns.push(ProvedPattern::of_values(&verifier, misere, Play::Misere, &table)?);
            }
        }
        patterns.push(ProvedPattern::of_values(&verifier, normal, Play::Normal, &table)?);
        Ok(patterns)
    }

    /// Guesses the values from a table that has them in this code, and checks the guess.
    fn values_from(
        &mut self,
        table: &SampleTable,
        code: ValueCode,
    ) -> Result<Option<ProvedValues>> {
        let (verifier, budget) = (self.verifier, self.budget);
        let sampled = if code == ValueCode::Plain { Sampled::Values } else { Sampled::Powers };
        self.sampler.first_proved(sampled, table, |guess| {
            let guess = guess.and(&verifier.translation.heaps, budget)?;
            match code == ValueCode::Plain || grows_slowly(&guess, budget)? {
                true => verifier.values(guess, code),
                false => Ok(None),
            }
        })
    }

    fn check_tame(&self, must_be_tame: bool) -> Result<()> {
        if must_be_tame && self.sampler.small_heaps.has_met_wild() {
            return Err(Error::unsupported(
                "The game is not tame, so its misère values do not add up.",
            ));
        }
        Ok(())
    }
}
