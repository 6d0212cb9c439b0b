//! Heaps with their Grundy values, as one automaton.
//!
//! An automaton can relate `n` to `n % 3` or to `2 * n + 1`, but not to `n.bit_length()`, which is
//! far shorter than `n`. It can relate `n` to `2**n.bit_length()`: a single one, just above the
//! first digit of `n`. So values that count digits are written as powers of two. That serves only
//! games that never split a heap, since no automaton takes the xor of two values in that form.

use smallvec::SmallVec;

use super::automaton::{Automaton, DEAD, Numeration, State, Track};
use super::tracks::VALUE;
use crate::budget::Budget;
use crate::error::Result;

/// How a Grundy value is written on the track [`VALUE`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum ValueCode {
    Plain,
    /// The value 3 is written as 8.
    PowerOfTwo,
}

impl ValueCode {
    /// The number on the track. A power past 128 bits becomes 0, which stands for no value.
    pub(super) fn written(self, value: u64) -> u128 {
        match self {
            Self::PowerOfTwo if value < u128::BITS.into() => 1 << value,
            Self::PowerOfTwo => 0,
            Self::Plain => value.into(),
        }
    }

    /// The tuples of `set` whose number on [`VALUE`] stands for a value.
    pub(super) fn well_written(self, set: Automaton, budget: &Budget) -> Result<Automaton> {
        if self == Self::Plain {
            return Ok(set);
        }
        set.and(&Automaton::powers_of_two(VALUE, budget)?, budget)
    }

    /// The tuples of `set` that have this value.
    pub(super) fn having(self, value: u64, set: &Automaton, budget: &Budget) -> Result<Automaton> {
        set.and(&Numeration::Binary.only(VALUE, self.written(value), budget)?, budget)
    }
}

/// Each heap with its one value.
#[derive(Debug, Clone, Copy)]
pub(super) struct ValuedHeaps<'a> {
    /// On a heap's counts and [`VALUE`], in binary.
    pub automaton: &'a Automaton,
    pub code: ValueCode,
    /// Values are looked for among the numbers of so many binary digits.
    pub places: u32,
}

impl ValuedHeaps<'_> {
    /// The heaps that have this value.
    pub fn having(self, value: u64, budget: &Budget) -> Result<Automaton> {
        self.code.having(value, self.automaton, budget)?.project(Track::is_count, budget)
    }

    /// `None` if the value does not fit in 64 bits.
    ///
    /// The value's digits are not given, so every start of it that is still possible is kept. Since
    /// a heap has only one value, no two of those are in the same state, and there are few.
    pub fn value(self, counts: &[i64], budget: &Budget) -> Result<Option<u64>> {
        let automaton = self.automaton;
        let count_places = i64::BITS - counts.iter().fold(0, |all, n| all | n).leading_zeros();
        let read = |state: State, place: u32| {
            let bits = counts.iter().map(|count| (count >> place.min(63) & 1) as usize).enumerate();
            let state =
                bits.fold(state, |state, (layer, bit)| automaton.successors(layer, state)[bit]);
            automaton.successors(counts.len(), state)
        };
        // A value has fewer digits beyond the heap's than the automaton has states. Otherwise a state
        // would repeat among them, and the heap would have another value with that stretch left out.
        let places = self.places.min(count_places + automaton.digit_states() as u32);
        let state = (places..count_places).rfold(automaton.start(), |state, at| read(state, at)[0]);
        let mut starts = SmallVec::<[(State, u128); 16]>::from_slice(&[(state, 0)]);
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
        let written = starts.iter().find(|(state, _)| automaton.accepts(*state));
        Ok(written.and_then(|&(_, written)| match self.code {
            ValueCode::Plain => written.try_into().ok(),
            ValueCode::PowerOfTwo => Some(written.ilog2().into()),
        }))
    }
}
