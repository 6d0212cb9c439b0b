//! Guessing the automaton of all heaps from a table of small ones. Nothing here need be right.

use hashbrown::HashMap;

use super::automaton::{Automaton, State, Track};
use super::tracks::{HeapShape, VALUE};
use crate::budget::Budget;
use crate::error::Result;
use crate::theory::Period;

/// A guess with more states is taken for a sign that the table is still too small.
const MAX_GUESSED_STATES: usize = 5_000;

/// Something that is known of each heap whose counts are all below `side`.
pub(super) struct SampleTable {
    pub shape: HeapShape,
    pub side: usize,
    /// In the order of the heaps' counts. A set has 0 for a member, and `None` for any other heap.
    pub cells: Vec<Option<u32>>,
    /// Whether the cells are values, which the automaton reads on [`VALUE`].
    pub has_values: bool,
}

/// The least period of `length` things, if they repeat at least twice from halfway on.
fn period_of(
    length: usize,
    are_equal: impl Fn(usize, usize) -> bool,
    comparison_work: u64,
    budget: &Budget,
) -> Result<Option<Period>> {
    for period in 1..=length / 4 {
        let last_exception = (0..length - period).rfind(|&at| !are_equal(at, at + period));
        let preperiod = last_exception.map_or(0, |at| at + 1);
        budget.spend(comparison_work * (length - period - preperiod + 1) as u64)?;
        if preperiod <= length / 2 {
            return Ok(Some(Period { length: period as u64, preperiod: preperiod as u64 }));
        }
    }
    Ok(None)
}

impl SampleTable {
    fn tracks(&self) -> Vec<Track> {
        self.shape.tracks().into_iter().chain(self.has_values.then_some(VALUE)).collect()
    }

    pub fn largest(&self) -> u32 {
        self.cells.iter().flatten().copied().max().unwrap_or(0)
    }

    /// How far apart two cells are whose heaps differ by 1 in each count.
    fn strides(&self) -> Vec<usize> {
        (0..self.shape.counts() as u32).rev().map(|power| self.side.pow(power)).collect()
    }

    /// The period of each count, if the table repeats along all of them.
    pub fn periods(&self, budget: &Budget) -> Result<Option<Vec<Period>>> {
        let period_along = |stride: usize| {
            let are_equal = |a: usize, b: usize| {
                let same =
                    |block: &[_]| block[a * stride..][..stride] == block[b * stride..][..stride];
                self.cells.chunks(stride * self.side).all(same)
            };
            period_of(self.side, are_equal, 4 + 2 * (self.cells.len() / self.side) as u64, budget)
        };
        self.strides().into_iter().map(period_along).collect()
    }

    /// The table repeated for ever, in binary. A period shows in a far smaller table than its
    /// automaton would. A state is the cell that stands for the counts so far, and the value so far.
    pub fn repeated(&self, periods: &[Period], budget: &Budget) -> Result<Automaton> {
        let strides = self.strides();
        let largest = u64::from(self.largest());
        let step = |layer: usize, key: u64| {
            let (cell, value) = (key >> 32, key & u64::from(u32::MAX));
            Ok([0, 1].map(|bit| {
                let Some(&Period { length, preperiod }) = periods.get(layer) else {
                    return (2 * value + bit <= largest).then_some(cell << 32 | (2 * value + bit));
                };
                let stride = strides[layer] as u64;
                let count = cell / stride % self.side as u64;
                let longer = 2 * count + bit;
                let folded =
                    longer.checked_sub(preperiod).map_or(longer, |n| preperiod + n % length);
                Some((cell - count * stride + folded * stride) << 32 | value)
            }))
        };
        let accepts = |key: u64| self.cells[(key >> 32) as usize] == Some(key as u32);
        Automaton::explore(self.tracks(), Some(0), step, accepts, budget)?.minimal(budget)
    }

    /// Just the table, as an automaton in binary. `side` must be a power of two.
    pub fn automaton(&self, budget: &Budget) -> Result<Automaton> {
        let (tracks, strides) = (self.tracks(), self.strides());
        let members = self.cells.iter().enumerate().filter_map(|(index, &cell)| {
            let value = cell.filter(|&value| (value as usize) < self.side)?;
            let counts = strides.iter().map(|stride| (index / stride % self.side) as u64);
            Some(counts.chain(self.has_values.then_some(value.into())).collect())
        });
        Automaton::of_members(tracks, members, budget)
    }
}

/// The smallest automaton that is likely to agree with `table`, which is right on words of up to
/// `places` digits (Trakhtenbrot and Barzdin).
///
/// A state that is reached by a word of k digits is known on the `places - k` digits that may
/// follow. States are taken shortest word first, and each becomes the first one before it that
/// agrees with it on those digits. If one still differs from all others at the last digit, the
/// table is too small.
pub(super) fn generalised(
    table: &Automaton,
    places: u32,
    budget: &Budget,
) -> Result<Option<Automaton>> {
    // `classes[k]` tells apart the states that differ within k digits.
    let mut classes = vec![table.first_classes()];
    for known in 0..places as usize {
        classes.push(table.refine(&classes[known], budget)?.swap_remove(0));
    }
    let layers = table.tracks().len();
    let mut kept = vec![table.start()];
    let mut replacements = HashMap::<State, State>::from([(table.start(), table.start())]);
    let mut newest = kept.clone();
    for classes in classes.iter().rev().skip(1) {
        for layer in 0..layers {
            budget.spend(200 + 30 * newest.len() as u64)?;
            newest = newest.iter().flat_map(|&state| table.successors(layer, state)).collect();
            newest.sort_unstable();
            newest.dedup();
        }
        budget.spend(30 * (kept.len() + newest.len()) as u64)?;
        let mut first_of_class: HashMap<State, State> =
            kept.iter().rev().map(|&state| (classes[state as usize], state)).collect();
        newest.retain(|&state| {
            if replacements.contains_key(&state) {
                return false;
            }
            let first = *first_of_class.entry(classes[state as usize]).or_insert(state);
            replacements.insert(state, first);
            first == state
        });
        kept.extend(&newest);
    }
    if !newest.is_empty() || kept.len() > MAX_GUESSED_STATES {
        return Ok(None);
    }
    let step = |layer: usize, state: u64| {
        let next = table.successors(layer, state as State);
        let next = next.map(|next| if layer + 1 == layers { replacements[&next] } else { next });
        Ok(next.map(|next| Some(next.into())))
    };
    let (tracks, start) = (table.tracks().to_vec(), Some(table.start().into()));
    let guess = Automaton::explore(tracks, start, step, |s| table.accepts(s as State), budget)?;
    guess.minimal(budget).map(Some)
}
