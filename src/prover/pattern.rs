//! What has been proved about one convention, in the form that answers are read from.

use smallvec::SmallVec;

use super::automaton::{Automaton, DEAD, Numeration, Sign, State};
use super::guess::SampleTable;
use super::moves::MoveAutomata;
use super::sampler::unless_too_large;
use super::tracks::{HeapShape, VALUE};
use super::translate::Linear;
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
    /// Moves with the values that they leave, or only the winning moves.
    pub moves: MoveAutomata,
    pub period: Option<Period>,
    /// Values are looked for among the numbers of so many binary digits.
    value_places: u32,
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
        let numeration = translation.numeration;
        Ok(Some(Self { play, numeration, heaps, moves, period: None, value_places: 0 }))
    }

    /// `table` is the one that the values of normal play were guessed from.
    pub fn of_values(
        verifier: &Verifier<'_>,
        ProvedValues { values, moves }: ProvedValues,
        play: Play,
        table: &SampleTable,
    ) -> Result<Self> {
        let (Verifier { translation, budget }, numeration) = (*verifier, Numeration::Binary);
        let places = (table.largest() | 1).ilog2() + 1;
        let excess = Linear::from(VALUE) - ((1 << places) - 1);
        let is_bounded =
            values.is_within(&excess.has(Sign::NotPositive, numeration, budget)?, budget)?;
        let value_places = if is_bounded { places } else { u64::BITS };
        let moves = MoveAutomata::new(translation, moves, budget)?;
        let mut pattern =
            Self { play, numeration, heaps: values, moves, period: None, value_places };
        if is_bounded && translation.shape == HeapShape::Count {
            pattern.period = unless_too_large(pattern.proved_period(table.side, budget))?;
        }
        Ok(pattern)
    }

    /// A period that the first values show, if repeating them gives the very same automaton.
    fn proved_period(&self, side: usize, budget: &Budget) -> Result<Option<Period>> {
        for side in [side, MAX_PERIOD_TABLE.min(16 * side)] {
            let cell = |count| Ok(self.value(&[count], budget)?.map(|value| value as u32));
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

    /// For a pattern of values. `None` if the value does not fit in 64 bits.
    ///
    /// The value's digits are not given, so every start of it that is still possible is kept. Since
    /// a heap has only one value, no two of those are in the same state, and there are few.
    pub fn value(&self, counts: &[i64], budget: &Budget) -> Result<Option<u64>> {
        let count_places = i64::BITS - counts.iter().fold(0, |all, n| all | n).leading_zeros();
        let read = |state: State, place: u32| {
            let bits = counts.iter().map(|count| (count >> place & 1) as usize).enumerate();
            let state =
                bits.fold(state, |state, (layer, bit)| self.heaps.successors(layer, state)[bit]);
            self.heaps.successors(counts.len(), state)
        };
        // A value has fewer digits beyond the heap's than the automaton has states. Otherwise a state
        // would repeat among them, and the heap would have another value with that stretch left out.
        let places = self.value_places.min(count_places + self.heaps.digit_states() as u32);
        let state =
            (places..count_places).rfold(self.heaps.start(), |state, at| read(state, at)[0]);
        let mut starts = SmallVec::<[(State, u64); 16]>::from_slice(&[(state, 0)]);
        let mut steps = count_places as usize;
        for place in (0..places).rev() {
            steps += 2 * starts.len();
            for at in 0..starts.len() {
                let (state, value) = starts[at];
                let [zero, one] = read(state, place);
                starts[at] = if zero == DEAD { (one, 2 * value + 1) } else { (zero, 2 * value) };
                if zero != DEAD && one != DEAD {
                    starts.push((one, 2 * value + 1));
                }
            }
            starts.retain(|(state, _)| *state != DEAD);
        }
        budget.spend(20 + 2 * (steps * (1 + counts.len())) as u64)?;
        Ok(starts.iter().find(|(state, _)| self.heaps.accepts(*state)).map(|&(_, value)| value))
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.heaps.bytes() + self.moves.bytes()
    }
}
