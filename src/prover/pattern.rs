//! What has been proved about one convention, in the form that answers are read from.

use smallvec::SmallVec;

use super::automaton::{Automaton, Numeration, Sign, unless_too_large};
use super::guess::SampleTable;
use super::moves::MoveAutomata;
use super::tracks::{HeapShape, VALUE};
use super::translate::Linear;
use super::values::{ValueCode, ValuedHeaps};
use super::verify::{ProvedValues, Verifier};
use crate::budget::Budget;
use crate::error::Result;
use crate::theory::{Period, Play};

/// The most values that are looked through for a period.
const MAX_PERIOD_TABLE: usize = 1 << 18;

#[derive(Debug)]
pub(super) struct ProvedPattern {
    pub play: Play,
    pub numeration: Numeration,
    /// Heaps with their values, or only the lost heaps.
    pub heaps: Automaton,
    /// The heaps that meet `valid`, in this numeration.
    pub valid: Automaton,
    /// Moves with the values that they leave, or only the winning moves.
    pub moves: MoveAutomata,
    pub period: Option<Period>,
    /// How values are written, and in at most how many digits. `None` for a pattern of outcomes.
    value_form: Option<(ValueCode, u32)>,
}

impl ProvedPattern {
    /// `None` if the guess is wrong.
    pub fn of_outcomes(
        verifier: &Verifier<'_>,
        guess: &Automaton,
        play: Play,
    ) -> Result<Option<Self>> {
        let Verifier { translation, budget } = *verifier;
        let heaps = guess.and(&translation.heaps, budget)?;
        let Some(winning) = verifier.lost(&heaps, play)? else { return Ok(None) };
        let moves = MoveAutomata::new(translation, winning, budget)?;
        let (numeration, valid) = (translation.numeration, translation.heaps.clone());
        Ok(Some(Self { play, numeration, heaps, valid, moves, period: None, value_form: None }))
    }

    /// With no bound on the values, and no period.
    pub fn of_any_values(
        verifier: &Verifier<'_>,
        ProvedValues { values, code, moves }: ProvedValues,
        play: Play,
    ) -> Result<Self> {
        let moves = MoveAutomata::new(verifier.translation, moves, verifier.budget)?;
        let (numeration, value_form) = (Numeration::Binary, Some((code, u128::BITS)));
        let valid = verifier.translation.heaps.clone();
        Ok(Self { play, numeration, heaps: values, valid, moves, period: None, value_form })
    }

    /// `table` is the one that the values of normal play were guessed from.
    pub fn of_values(
        verifier: &Verifier<'_>,
        proved: ProvedValues,
        play: Play,
        table: &SampleTable,
    ) -> Result<Self> {
        let (Verifier { translation, budget }, code) = (*verifier, proved.code);
        let mut pattern = Self::of_any_values(verifier, proved, play)?;
        let places = (table.largest() | 1).ilog2() + 1;
        let excess = Linear::from(VALUE) - ((1 << places) - 1);
        let is_small = excess.has(Sign::NotPositive, pattern.numeration, budget)?;
        if pattern.heaps.is_within(&is_small, budget)? {
            pattern.value_form = Some((code, places));
            if translation.shape == HeapShape::Count {
                pattern.period =
                    unless_too_large(pattern.proved_period(table.side, budget), budget)?;
            }
        }
        Ok(pattern)
    }

    /// A period that the first values show, if repeating them gives the very same automaton.
    fn proved_period(&self, side: usize, budget: &Budget) -> Result<Option<Period>> {
        let Some(values) = self.values() else { return Ok(None) };
        for side in [side, MAX_PERIOD_TABLE.min(16 * side)] {
            let cell = |count| Ok(values.value(&[count], budget)?.map(|value| value as u32));
            let cells = (0..side as i64).map(cell).collect::<Result<_>>()?;
            let table = SampleTable { shape: HeapShape::Count, side, cells, has_values: true };
            if let Some(periods) = table.periods(budget)?
                && table.repeated(&periods, budget)?.equals(&self.heaps, budget)?
            {
                return Ok(Some(periods[0]));
            }
        }
        Ok(None)
    }

    /// For a pattern of outcomes.
    pub fn is_lost(&self, counts: &[i64], budget: &Budget) -> Result<bool> {
        budget.spend(300 * counts.len() as u64)?;
        let digits = counts.iter().map(|&count| self.numeration.digits(count as u128));
        Ok(self.heaps.contains(&digits.collect::<SmallVec<[_; 8]>>()))
    }

    /// `None` for a pattern of outcomes.
    pub fn values(&self) -> Option<ValuedHeaps<'_>> {
        self.value_form.map(|(code, places)| ValuedHeaps { automaton: &self.heaps, code, places })
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.heaps.bytes() + self.valid.bytes() + self.moves.bytes()
    }
}
