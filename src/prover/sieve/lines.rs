//! Moves along straight lines, which need one flag for each line in place of a strike for each heap.
//!
//! In Wythoff's game a heap can move any number of steps of (1, 0), (0, 1) or (1, 1). So once a lost
//! heap is found, every later heap on one of its three lines is won. The flags of parallel lines are
//! laid out so that those which cross a row of the box are neighbours, and 64 heaps of the row are
//! tested at once. Whatever other moves there are go through the [`Striker`].

use super::grid::{Counts, HeapBox, WORD_DIGITS, WorkTally, is_set};
use super::striker::Striker;
use crate::budget::Budget;
use crate::error::Result;
use crate::prover::automaton::{Automaton, Numeration, Sign, Track};
use crate::prover::translate::Linear;

/// Each count of a step is tried from 0 up to a bound that keeps the steps to about so many.
const MAX_STEPS: u64 = 256;
const MAX_STEP_COUNT: u64 = 4;

/// The work of trying a step on a few heaps, of finding the flags of a row for one direction, of
/// reading a word of them, and of looking at a heap that has no flag.
const STEP_WORK: u64 = 500;
const ROW_WORK: u64 = 12;
const FLAGS_WORK: u64 = 1;
const HEAP_WORK: u64 = 6;

/// The directions in which every heap can move any distance.
pub(super) struct Directions {
    steps: Vec<Counts>,
    /// The moves that are in none of those directions.
    pub other_moves: Automaton,
}

impl Directions {
    /// `moves` each leave one heap, and are between members of `valid`.
    pub fn find(moves: &Automaton, valid: &Automaton, budget: &Budget) -> Result<Self> {
        let counts = valid.tracks().len();
        let fits = |base: &u64| base.pow(counts as u32) <= MAX_STEPS;
        let base = (1..=MAX_STEP_COUNT + 1).rfind(fits).expect("1 fits");
        let (mut steps, mut other_moves) = (Vec::new(), moves.clone());
        for number in 1..base.pow(counts as u32) {
            budget.spend(STEP_WORK)?;
            let step: Counts = (0..counts as u32).map(|at| number / base.pow(at) % base).collect();
            let is_multiple = (2..base).any(|factor| step.iter().all(|count| count % factor == 0));
            if !is_multiple && is_likely(&step, moves, valid) {
                let along = moves_along(&step, valid, budget)?;
                if along.is_within(moves, budget)? {
                    other_moves = other_moves.minus(&along, budget)?;
                    steps.push(step);
                }
            }
        }
        Ok(Self { steps, other_moves })
    }

    /// `None` if there are no directions, or if their flags would outnumber the heaps. The counts
    /// change in this `order`, the last one fastest.
    pub fn lines<'a>(&self, grid: &'a HeapBox, order: &'a [usize]) -> Option<LineSieve<'a>> {
        let (&along, across) = order.split_last()?;
        let crossing =
            self.steps.iter().filter_map(|step| LineFlags::new(step, grid, across, along));
        let crossing: Vec<_> = crossing.collect();
        let flags = crossing.iter().fold(0, |all: u64, flags| all.saturating_add(flags.len));
        let has_rows = crossing.len() < self.steps.len();
        (!self.steps.is_empty() && flags <= grid.heaps()).then_some(LineSieve {
            grid,
            across,
            along,
            crossing,
            has_rows,
        })
    }
}

/// Whether a few moves by multiples of `step` are there, and none is seen to be missing.
fn is_likely(step: &[u64], moves: &Automaton, valid: &Automaton) -> bool {
    let pairs = [(0, 1), (0, 7), (1, 1), (1, 2)].into_iter().filter_map(|(start, times)| {
        let after = Vec::from_iter((0..step.len() as u128).map(|at| start * (40 + 9 * at)));
        let before = after.iter().zip(step).map(|(count, &step)| count + times * u128::from(step));
        let before = Vec::from_iter(before);
        let both = before.iter().zip(&after).flat_map(|(&before, &after)| [before, after]);
        (valid.contains(&before) && valid.contains(&after)).then(|| Vec::from_iter(both))
    });
    pairs.map(|pair| moves.contains(&pair)).min() == Some(true)
}

/// All pairs of valid heaps that are one or more of `step` apart. Its counts have no common factor.
fn moves_along(step: &[u64], valid: &Automaton, budget: &Budget) -> Result<Automaton> {
    let fall = |count| Linear::from(Track::count(count)) - Track::left(0, count);
    let pivot = step.iter().position(|&count| count > 0).expect("a step is not zero");
    let mut moves = (-fall(pivot) + 1).has(Sign::NotPositive, Numeration::Binary, budget)?;
    for count in (0..step.len()).filter(|&count| count != pivot) {
        let skew = match step[count] {
            0 => fall(count),
            steep => fall(count) * step[pivot] as i64 - fall(pivot) * steep as i64,
        };
        moves = moves.and(&skew.has(Sign::Zero, Numeration::Binary, budget)?, budget)?;
    }
    let valid_after = valid.renamed(|track| Track::left(0, track.group.into()));
    moves.and(valid, budget)?.and(&valid_after, budget)
}

/// The layout of one flag for each line of a direction that crosses the rows.
///
/// A line is named by its point at the far side of the box: the one whose `pivot` count is within
/// a step of the largest. The flags are an array with an index for each count of that point.
struct LineFlags {
    step: Counts,
    pivot: usize,
    /// The most steps that fit in the pivot count.
    max_steps: u64,
    strides: Counts,
    len: u64,
}

impl LineFlags {
    /// `None` for the direction of the rows themselves.
    fn new(step: &Counts, grid: &HeapBox, across: &[usize], along: usize) -> Option<Self> {
        let moving = across.iter().copied().filter(|&count| step[count] > 0);
        let pivot = moving.min_by_key(|&count| grid.largest[count] / step[count])?;
        let max_steps = grid.largest[pivot] / step[pivot];
        let (mut strides, mut len) = (step.clone(), 1u64);
        for &count in [along].iter().chain(across.iter().rev()) {
            strides[count] = len;
            len = len.saturating_mul(match count == pivot {
                true => step[pivot],
                false => grid.largest[count] + max_steps * step[count] + 1,
            });
        }
        Some(Self { step: step.clone(), pivot, max_steps, strides, len })
    }

    /// The index of the flag of the line through the heap with these `counts`.
    fn index(&self, counts: &[u64]) -> u64 {
        let steps = self.max_steps - counts[self.pivot] / self.step[self.pivot];
        let far = |count: usize| match count == self.pivot {
            true => counts[count] % self.step[count],
            false => counts[count] + steps * self.step[count],
        };
        (0..counts.len()).map(|count| far(count) * self.strides[count]).sum()
    }
}

/// A sieve of one box that goes row by row, with flags.
pub(super) struct LineSieve<'a> {
    grid: &'a HeapBox,
    across: &'a [usize],
    along: usize,
    crossing: Vec<LineFlags>,
    /// Whether the rows are lines too, so that each has at most one lost heap.
    has_rows: bool,
}

impl LineSieve<'_> {
    /// Of the flags, and of the list of lost heaps: no line of any one direction has two.
    pub fn bytes(&self) -> u64 {
        let rows = self.has_rows.then(|| self.grid.heaps() / (self.grid.largest[self.along] + 1));
        let flags = || self.crossing.iter().map(|flags| flags.len);
        flags().sum::<u64>() / 8 + 8 * flags().chain(rows).min().expect("there is a direction")
    }

    /// Leaves set only the bits of the lost heaps.
    pub fn sieve(
        &self,
        bits: &mut [u64],
        striker: &mut Striker<'_>,
        budget: &Budget,
    ) -> Result<()> {
        let Self { grid, along, .. } = *self;
        let empty = |flags: &LineFlags| (vec![0u64; (flags.len / 64) as usize + 2], 0);
        // For each direction its flags, and the index of the one at the start of this row.
        let mut directions: Vec<_> = self.crossing.iter().map(empty).collect();
        let low_codes: [u64; 64] =
            std::array::from_fn(|count| grid.spread(along, grid.largest[along].min(count as u64)));
        let (mut counts, mut lost) = (Counts::from_elem(0, grid.largest.len()), Vec::new());
        let (length, mut tally) = (grid.largest[along] + 1, WorkTally::new(budget));
        loop {
            tally.spend(ROW_WORK * (2 + directions.len()) as u64)?;
            for ((_, start), flags) in directions.iter_mut().zip(&self.crossing) {
                *start = flags.index(&counts);
            }
            let row = grid.code(&counts);
            'row: for first in (0..length).step_by(64) {
                let flagged = directions.iter().map(|(flags, start)| window(flags, start + first));
                let mut open = !flagged.fold(0, |all, flagged| all | flagged);
                open &= u64::MAX >> 64u64.saturating_sub(length - first);
                tally.spend(FLAGS_WORK * (1 + directions.len()) as u64)?;
                let high_code = if open == 0 { continue } else { row | grid.spread(along, first) };
                while open != 0 {
                    tally.spend(HEAP_WORK)?;
                    let offset = open.trailing_zeros();
                    let code = high_code | low_codes[offset as usize];
                    open &= open - 1;
                    if !is_set(code, bits) {
                        continue;
                    }
                    lost.push(code);
                    striker.strike(code, bits)?;
                    for (flags, start) in &mut directions {
                        let index = *start + first + u64::from(offset);
                        flags[(index / 64) as usize] |= 1 << (index % 64);
                    }
                    if self.has_rows {
                        break 'row;
                    }
                }
            }
            let Some(at) = self.across.iter().rposition(|&it| counts[it] < grid.largest[it]) else {
                break;
            };
            counts[self.across[at]] += 1;
            self.across[at + 1..].iter().for_each(|&count| counts[count] = 0);
        }
        bits.fill(0);
        lost.into_iter().for_each(|code| bits[(code >> WORD_DIGITS) as usize] |= 1 << (code % 64));
        Ok(())
    }
}

/// The 64 flags from `index` on.
#[inline]
fn window(flags: &[u64], index: u64) -> u64 {
    let [low, high] = [0, 1].map(|next| u128::from(flags[(index / 64) as usize + next]));
    ((high << 64 | low) >> (index % 64)) as u64
}
