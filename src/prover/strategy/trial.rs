//! Trying a claim on one heap after another. That can refute it, but never prove it.
//!
//! Lost heaps are few, and a claim that is nearly right goes wrong at them or beside them. So they
//! are tried first, where a proof has them. `min(a, b) == abs(a - b) * 1618 // 1000` misses the lost
//! heap (377, 610) of Wythoff's game, which is among the first 500. Half a million heaps have fewer
//! tokens, and only then is it worth trying them all, for the smallest counterexample.

use super::claim::{Claim, Solve, Verdict};
use super::rule::WinningRule;
use crate::error::{Error, ErrorCode, Result};
use crate::language::Heap;
use crate::prover::scope::ProofScope;
use crate::prover::tracks::HeapShape;
use crate::theory::{Evaluation, Outcome};

/// The work of going on to the next heap, and of picking a lost one, for each of its counts.
const COUNT_WORK: u64 = 100;
const LOST_COUNT_WORK: u64 = 400;

/// The work of trying the small heaps, and of trying lost heaps.
const TRIAL_WORK: u64 = 150_000_000;
const LOST_TRIAL_WORK: u64 = 100_000_000;

/// The work of looking for a smaller counterexample, where there are at most so many smaller heaps.
const LONG_TRIAL_WORK: u64 = 700_000_000;
const LONG_TRIAL_HEAPS: f64 = 1e6;

/// Late in the trial of the lost heaps, each index is larger than the last by this fraction.
const STRIDE: u128 = 16;

/// What the lost heaps have shown.
struct LostTrial {
    /// The claim is right about so many of them.
    right: u128,
    counterexample: Option<(Heap, Evaluation)>,
}

impl Claim<'_> {
    /// For a game that has no proof.
    pub fn search(&self, solve: Solve<'_>) -> Result<Verdict> {
        self.try_small_heaps(TRIAL_WORK, solve)
    }

    pub(super) fn try_beside_proof(
        &self,
        rule: &WinningRule<'_>,
        evaluate: Solve<'_>,
    ) -> Result<Verdict> {
        let LostTrial { right, counterexample } = self.try_lost_heaps(rule)?;
        let is_near = counterexample.as_ref().is_some_and(|(heap, _)| {
            let total: f64 = heap.counts().iter().map(|&count| count as f64).sum();
            let smaller = (1..=heap.counts().len()).map(|k| total / k as f64 + 1.0);
            smaller.product::<f64>() <= LONG_TRIAL_HEAPS
        });
        let work = if is_near { LONG_TRIAL_WORK } else { TRIAL_WORK };
        Ok(match (self.try_small_heaps(work, evaluate)?, counterexample) {
            (Verdict::Undecided(extent), Some((heap, truth))) => {
                Verdict::Fails { heap, truth, extent: Some(extent) }
            }
            (Verdict::Undecided(extent), None) if right > 1 => {
                Verdict::Undecided(format!("It is right for {right} of the lost heaps. {extent}"))
            }
            (verdict, _) => verdict,
        })
    }

    /// What is true of a heap that meets `valid`, if the claim says otherwise.
    fn refuted_by(&self, heap: &Heap, evaluate: Solve<'_>) -> Result<Option<Evaluation>> {
        if !self.is_about_values() {
            let (is_claimed, truth) = (self.program.holds_of(heap, self.budget)?, evaluate(heap)?);
            return Ok((is_claimed != (truth.outcome == Outcome::P)).then_some(truth));
        }
        let truth = evaluate(heap)?;
        let value = truth.grundy.and_then(|value| value.0.try_into().ok()).ok_or_else(|| {
            Error::unsupported("No Grundy value that fits in 64 bits is known for that heap.")
        })?;
        Ok((!self.program.holds_with_value(heap, value, self.budget)?).then_some(truth))
    }

    /// Tries the first lost heaps, and then ever fewer of the larger ones, each with its neighbours.
    fn try_lost_heaps(&self, rule: &WinningRule<'_>) -> Result<LostTrial> {
        let (budget, counts) = (self.budget, self.shape.counts());
        let allowance = LOST_TRIAL_WORK.min(budget.remaining() / 2);
        let knows_neighbours = !self.is_about_values() || rule.values.is_some();
        let evaluate = |heap: &Heap| rule.evaluation(heap, self.is_about_values());
        let mut trial = LostTrial { right: 0, counterexample: None };
        let mut try_all = || {
            let lost = rule.members(&rule.lost, rule.numeration.places(i64::MAX as u128) - 1)?;
            let mut index = 0;
            while index < lost.len() {
                budget.spend(LOST_COUNT_WORK * counts as u64)?;
                let heap = rule.member(&lost, index);
                let changes = (0..counts).flat_map(|at| [(at, -1), (at, 1)]);
                for (at, change) in [(0, 0)].into_iter().chain(changes.filter(|_| knows_neighbours))
                {
                    let mut near = heap.counts().to_vec();
                    near[at] += change;
                    if near[at] >= 0 && rule.has(&rule.heaps, &near)? {
                        let near = self.shape.heap(near.into_iter());
                        if let Some(truth) = self.refuted_by(&near, &evaluate)? {
                            trial.counterexample = Some((near, truth));
                            return Ok(());
                        }
                    }
                }
                trial.right += 1;
                let skipped = if budget.remaining() > allowance / 4 { 0 } else { index / STRIDE };
                index = index.saturating_add(1 + skipped);
            }
            Ok(())
        };
        // A claim often overflows on a large heap, which ends this trial as its allowance does.
        _ = budget.within(allowance, &mut try_all)?;
        Ok(trial)
    }

    /// Tries every heap in order of its tokens, so a counterexample is the smallest.
    pub(super) fn try_small_heaps(&self, work: u64, evaluate: Solve<'_>) -> Result<Verdict> {
        let budget = self.budget;
        let end = budget.billed() + work.min(budget.remaining() / 2);
        let (mut counts, mut has_tried_one) = (vec![0; self.shape.counts()], false);
        let mut obstacle = String::new();
        while budget.billed() < end && !counts.is_empty() {
            budget.spend(COUNT_WORK * counts.len() as u64)?;
            let heap = self.shape.heap(counts.iter().copied());
            let compare = || match self.rules.is_valid(&heap, budget)? {
                true => self.refuted_by(&heap, evaluate).map(Some),
                false => Ok(None),
            };
            match compare().map_err(|error: Error| (error.pointer() == Some("/claim"), error)) {
                Ok(Some(Some(truth))) => return Ok(Verdict::Fails { heap, truth, extent: None }),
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
