//! A position of which only the outcome is known, and that of each move, because its values were
//! too much work.

use super::moves::DistinctMoves;
use super::tables::within;
use crate::engine::{Explanation, Method, MoveId, MoveSet, Numbering, Parts, Session};
use crate::error::{ErrorCode, Result};
use crate::language::{Heap, RuleSet, outcomes};
use crate::theory::{Evaluation, Outcome, PartValue, Play, Wanted};

/// One part, since only one of its heaps has a move.
pub(super) struct DecidedHeap {
    play: Play,
    /// The outcome after each move.
    options: Vec<Outcome>,
}

impl DecidedHeap {
    /// Searches from the one of `heaps` that has moves. `None` if that is too much work too, or if a
    /// move leaves several heaps.
    pub fn search(
        rules: &RuleSet,
        heaps: &[&Heap],
        play: Play,
        session: &Session,
    ) -> Result<Option<Self>> {
        let budget = &session.budget;
        let search = || {
            let moves = DistinctMoves::new(rules, heaps, budget)?;
            let live = (0..heaps.len()).find(|&heap| moves.count(heap) > 0).unwrap_or(0);
            // The search must meet the moves in the order in which a reply has them.
            if moves.are_counted() {
                return Ok(None);
            }
            let options = (0..moves.count(live)).map(|index| moves.nth(live, index));
            outcomes(rules, heaps[live], options, play, budget).map(Some)
        };
        // The values have failed already, and a batch has other items to answer.
        let allowance = (budget.remaining() / 100 * 99).min(session.limits().table_work / 3 * 2);
        match within(allowance, budget, search)? {
            Ok(options) => Ok(options.map(|options| Self { play, options })),
            Err(error) if error.is_cycle() || error.code() == ErrorCode::InvalidPosition => {
                Err(error)
            }
            Err(_) => Ok(None),
        }
    }

    fn evaluation(&self, outcome: Outcome) -> Evaluation {
        let grundy = Evaluation::from_outcome(outcome, None).grundy;
        Evaluation::from_outcome(outcome, grundy.filter(|_| self.play == Play::Normal))
    }

    fn outcome(&self) -> Outcome {
        let has_won = self.options.is_empty() && self.play == Play::Misere;
        if has_won || self.options.contains(&Outcome::P) { Outcome::N } else { Outcome::P }
    }
}

impl Parts for DecidedHeap {
    fn value(&self, _: usize) -> PartValue {
        PartValue::Alone(self.evaluation(self.outcome()))
    }

    fn value_after(&self, id: MoveId) -> Result<PartValue> {
        Ok(PartValue::Alone(self.evaluation(self.options[id.index as usize])))
    }

    fn moves_to(&self, _: usize, _: Wanted<'_>) -> Result<MoveSet> {
        let winning = (0..).zip(&self.options).filter(|(_, left)| **left == Outcome::P);
        Ok(winning.map(|(index, _)| index).collect())
    }

    fn has_large_tree(&self) -> bool {
        true
    }

    fn explain(&self, _: Numbering) -> Result<Explanation> {
        let explanation = Explanation::new(Method::Search).say(
            "The Grundy values were too much work, so the search asked only who wins. From each \
             later heap it stopped at the first move that leaves a lost one.",
        );
        Ok(explanation.conclude(self.evaluation(self.outcome())))
    }
}
