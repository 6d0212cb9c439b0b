//! What has been proved, and the answers that it gives for any one heap.

use super::automaton::Numeration;
use super::ending::Rank;
use super::moves::{IndexedMoves, check_safe};
use super::pattern::ProvedPattern;
use super::scope::ProofScope;
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::language::Heap;
use crate::theory::{Nimber, Period, Play};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum ProofGoal {
    /// The Grundy values of normal play.
    Values,
    /// Those, and misère values which show that the game is tame.
    TameValues,
    /// Which heaps are lost, each on its own.
    Outcomes(Play),
}

impl ProofGoal {
    /// The goal that gives values which add up under this convention.
    pub fn values(play: Play) -> Self {
        if play == Play::Normal { Self::Values } else { Self::TameValues }
    }
}

#[derive(Debug)]
pub(crate) struct PatternProof {
    pub(super) goal: ProofGoal,
    pub(super) scope: ProofScope,
    pub(super) patterns: Vec<ProvedPattern>,
    /// Play never reaches a count above this rank of the heap that it starts from.
    pub(super) ceiling: Rank,
    pub(super) safe_count: i64,
}

impl PatternProof {
    pub fn goal(&self) -> ProofGoal {
        self.goal
    }

    pub(super) fn pattern(&self, play: Play) -> &ProvedPattern {
        let pattern = self.patterns.iter().find(|pattern| pattern.play == play);
        pattern.expect("the goal covers this convention")
    }

    /// Refuses a heap from which the evaluator might meet a number past 64 bits. The other methods
    /// take a heap that passes this, or that play reaches from one. It has the proof's shape.
    pub fn check_covers(&self, heap: &Heap) -> Result<()> {
        check_safe(self.ceiling.of(heap), self.safe_count)
    }

    /// `None` for a won heap, if only outcomes were proved.
    pub fn value(&self, heap: &Heap, play: Play, budget: &Budget) -> Result<Option<Nimber>> {
        let pattern = self.pattern(play);
        let Some(values) = pattern.values() else {
            return Ok(pattern.is_lost(heap.counts(), budget)?.then_some(Nimber::ZERO));
        };
        let too_large =
            || Error::unsupported("A heap's value does not fit in 64 bits.").at("rules");
        values.value(heap.counts(), budget)?.map(|value| Some(Nimber(value))).ok_or_else(too_large)
    }

    /// The moves that leave `value`, which must be 0 if only outcomes were proved.
    pub fn moves_to(
        &self,
        heap: &Heap,
        play: Play,
        value: Nimber,
        budget: &Budget,
    ) -> Result<IndexedMoves> {
        assert!(value == Nimber::ZERO || !matches!(self.goal, ProofGoal::Outcomes(_)));
        let pattern = self.pattern(play);
        let written = pattern.values().map_or(0, |values| values.code.written(value.0));
        pattern.moves.of(heap, written, budget)
    }

    /// The period of the values of single counts, if they have one.
    pub fn period(&self, play: Play) -> Option<Period> {
        self.pattern(play).period
    }

    /// One sentence on what was proved.
    pub fn summary(&self) -> String {
        let subject = match self.goal {
            ProofGoal::Values => "each heap's value".to_owned(),
            ProofGoal::TameValues => {
                "each heap's values under both conventions, and so that the game is tame".to_owned()
            }
            ProofGoal::Outcomes(play) => format!("which heaps are lost in {}", play.in_words()),
        };
        let pattern = &self.patterns[0];
        let digits = match pattern.numeration {
            Numeration::Binary => "binary",
            Numeration::Zeckendorf => "Zeckendorf (Fibonacci)",
        };
        let period = match pattern.period {
            Some(Period { length, preperiod }) => {
                let play = pattern.play.in_words();
                format!(" From {preperiod} on, the values of {play} repeat with period {length}.")
            }
            None => String::new(),
        };
        format!(
            "A pattern found in small heaps was proved from the rules for {} of every size. It \
             tells {subject}, by an automaton of {} states that reads {digits} digits.{period}",
            self.scope.narrowing("heaps"),
            pattern.heaps.digit_states()
        )
    }

    pub fn bytes(&self) -> usize {
        self.patterns.iter().map(ProvedPattern::bytes).sum()
    }
}
