//! Striking out all the heaps that have a move to a given one.
//!
//! The automaton of the moves reads a digit of the heap before the move, and then the same digit of
//! the heap after it. With the heap after given, each digit of the heap before is a fork, and the
//! paths that do not die are the heaps to strike. The last six forks stay within one word of the grid,
//! so their result is worked out beforehand, as a mask.

use hashbrown::HashMap;

use super::grid::{HeapBox, WORD_DIGITS, WorkTally};
use crate::budget::Budget;
use crate::error::Result;
use crate::prover::automaton::{Automaton, DEAD, State};

/// The work of unrolling one state, and of the masks of one state.
const UNROLL_WORK: u64 = 120;
const MASKS_WORK: u64 = 300;

/// The work of striking for one lost heap, of each level that is walked, and of each path at that level.
const HEAP_WORK: u64 = 10;
const LEVEL_WORK: u64 = 6;
const PATH_WORK: u64 = 2;

/// From so many words on, the grid is outside the processor's caches, and each word costs more.
const MANY_WORDS: u64 = 1 << 21;

/// For each digit of the heap after a move, the state that each digit of the heap before leads to.
type DigitFork = [[State; 2]; 2];

/// An automaton of moves, or of heaps, unrolled over the digits of a grid's codes. Each level
/// numbers its own states, and has only those from which a heap of the box can be completed.
pub(super) struct Unrolled {
    /// A level for each digit of a word's number.
    levels: Vec<Vec<DigitFork>>,
    /// For each way in which the code of the heap after a move may end, the mask of each last state.
    masks: Vec<u64>,
    start: State,
}

impl Unrolled {
    /// `automaton` has a track for each count of a heap, or a pair of tracks for each.
    pub fn new(automaton: &Automaton, grid: &HeapBox, budget: &Budget) -> Result<Self> {
        let counts = grid.largest.len();
        let read = |state, count: usize, [before, after]: [usize; 2]| {
            if automaton.tracks().len() == counts {
                return automaton.successors(count, state)[before];
            }
            let between = automaton.successors(2 * count, state)[before];
            automaton.successors(2 * count + 1, between)[after]
        };
        // A key is a state, and a bit for each count whose digits so far are those of its largest.
        let mut keys = vec![(DEAD, 0), (automaton.start(), u32::MAX)];
        let (mut levels, mut states) = (Vec::<Vec<DigitFork>>::new(), 0);
        for place in (0..=grid.digits[0].1).rev() {
            for count in 0..counts {
                budget.spend(UNROLL_WORK * keys.len() as u64)?;
                if grid.digits.get(levels.len()) != Some(&(count, place)) {
                    keys.iter_mut().for_each(|(state, _)| *state = read(*state, count, [0, 0]));
                    continue;
                }
                let limit = (grid.largest[count] >> place & 1) as usize;
                let (mut next, mut numbers) = (vec![(DEAD, 0)], HashMap::new());
                let mut step = |(state, at_limit): (State, u32), digits: [usize; 2]| {
                    let state = read(state, count, digits);
                    if state == DEAD || digits[0] > limit && at_limit >> count & 1 == 1 {
                        return DEAD;
                    }
                    let key = (state, at_limit & !(u32::from(digits[0] < limit) << count));
                    *numbers.entry(key).or_insert_with(|| {
                        next.push(key);
                        next.len() as State - 1
                    })
                };
                let fork = |&key| [0, 1].map(|after| [0, 1].map(|bit| step(key, [bit, after])));
                levels.push(keys.iter().map(fork).collect());
                keys = next;
                states += keys.len();
                Automaton::check_total(states)?;
            }
        }
        let accepting: Vec<_> = keys.iter().map(|&(state, _)| automaton.accepts(state)).collect();
        let is_empty = !remove_dead_ends(&mut levels, accepting.clone())[1];
        let in_word = levels.split_off(levels.len() - WORD_DIGITS);
        Automaton::check_total(in_word.iter().rev().zip(0..).map(|(it, k)| it.len() << k).sum())?;
        budget.spend(MASKS_WORK * in_word[0].len() as u64)?;
        Ok(Self { levels, masks: masks(&in_word, &accepting), start: (!is_empty).into() })
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.masks) + self.levels.iter().map(|it| size_of_val(&**it)).sum::<usize>()
    }

    /// Sets the bit of each member of a set of heaps.
    pub fn set_members(&self, bits: &mut [u64], budget: &Budget) -> Result<()> {
        let (mut paths, mut tally) = (vec![(0, self.start, 0)], WorkTally::new(budget));
        while let Some((level, state, word)) = paths.pop() {
            match self.levels.get(level) {
                _ if state == DEAD => {}
                None => bits[word] = self.masks[state as usize],
                Some(forks) => {
                    let [zero, one] = forks[state as usize][0];
                    paths.extend([(level + 1, one, 2 * word + 1), (level + 1, zero, 2 * word)]);
                }
            }
            tally.spend(2 * PATH_WORK)?;
        }
        Ok(())
    }
}

/// Sends to [`DEAD`] each step after which nothing is accepted. Gives which first states are alive.
fn remove_dead_ends(levels: &mut [Vec<DigitFork>], accepting: Vec<bool>) -> Vec<bool> {
    levels.iter_mut().rfold(accepting, |is_alive, forks| {
        let steps = forks.as_flattened_mut().as_flattened_mut();
        steps.iter_mut().filter(|state| !is_alive[**state as usize]).for_each(|it| *it = DEAD);
        forks.iter().map(|fork| *fork != [[DEAD; 2]; 2]).collect()
    })
}

/// Each level, from the last, doubles both the endings of the heap after and the width of a mask.
fn masks(levels: &[Vec<DigitFork>], accepting: &[bool]) -> Vec<u64> {
    let mut masks: Vec<_> = accepting.iter().map(|&accepts| u64::from(accepts)).collect();
    for (done, forks) in levels.iter().rev().enumerate() {
        let mut wider = Vec::with_capacity(forks.len() << (done + 1));
        for after in 0..2 {
            for below in masks.chunks(masks.len() >> done) {
                let halves = forks.iter().map(|fork| fork[after].map(|it| below[it as usize]));
                wider.extend(halves.map(|[zero, one]| zero | one << (1 << done)));
            }
        }
        masks = wider;
    }
    masks
}

/// The first digits of a heap before a move, and the state that they lead to.
#[derive(Clone, Copy, Default)]
struct DigitPath {
    state: State,
    digits: u32,
}

/// The paths at one level. Only the first `len` count: the others are room to write in.
#[derive(Clone, Default)]
struct LevelPaths {
    all: Vec<DigitPath>,
    len: usize,
}

pub(super) struct Striker<'a> {
    moves: Unrolled,
    /// The paths at each level for the last heap. The next shares those of its common first digits.
    paths: Vec<LevelPaths>,
    last_word: Option<u64>,
    word_work: u64,
    tally: WorkTally<'a>,
    /// How many more bytes the paths may take.
    room: usize,
}

impl<'a> Striker<'a> {
    pub fn new(moves: Unrolled, grid: &HeapBox, room: usize, budget: &'a Budget) -> Self {
        let mut paths = vec![LevelPaths::default(); moves.levels.len() + 1];
        let start = DigitPath { state: moves.start, digits: 0 };
        paths[0] = LevelPaths { all: vec![start], len: 1 };
        let word_work = if grid.words() < MANY_WORDS { 2 } else { 4 };
        let room = room.saturating_sub(moves.bytes());
        Self { moves, paths, last_word: None, word_work, tally: WorkTally::new(budget), room }
    }

    /// Clears the bits of the heaps that have a move to the one with this `code`.
    #[inline]
    pub fn strike(&mut self, code: u64, bits: &mut [u64]) -> Result<()> {
        if self.moves.start == DEAD {
            return Ok(());
        }
        let (word, depth) = (code >> WORD_DIGITS, self.moves.levels.len());
        let changed = self.last_word.replace(word).map_or(u64::MAX, |last| last ^ word);
        for level in depth.saturating_sub((u64::BITS - changed.leading_zeros()) as usize)..depth {
            self.extend(level, (word >> (depth - 1 - level) & 1) as usize)?;
        }
        let (LevelPaths { all, len }, states) = (&self.paths[depth], self.moves.masks.len() / 64);
        let masks = &self.moves.masks[(code % 64) as usize * states..][..states];
        for path in &all[..*len] {
            bits[path.digits as usize] &= !masks[path.state as usize];
        }
        self.tally.spend(HEAP_WORK + self.word_work * *len as u64)
    }

    /// Follows each path at `level` through both forks, with this digit of the heap after.
    #[inline]
    fn extend(&mut self, level: usize, after: usize) -> Result<()> {
        let [from, to, ..] = &mut self.paths[level..] else { unreachable!("a level has a next") };
        if let Some(more @ 1..) = (2 * from.len).checked_sub(to.all.len()) {
            let room = self.room.checked_sub(more * size_of::<DigitPath>());
            self.room = room.ok_or_else(Automaton::too_large)?;
            to.all.resize(2 * from.len, DigitPath::default());
        }
        let (forks, room, mut len) = (&*self.moves.levels[level], &mut *to.all, 0);
        // Whether a path dies cannot be predicted, so it is written anyway, and then written over.
        for path in &from.all[..from.len] {
            let [zero, one] = forks[path.state as usize][after];
            room[len] = DigitPath { state: zero, digits: 2 * path.digits };
            len += usize::from(zero != DEAD);
            room[len] = DigitPath { state: one, digits: 2 * path.digits + 1 };
            len += usize::from(one != DEAD);
        }
        to.len = len;
        self.tally.spend(LEVEL_WORK + PATH_WORK * from.len as u64)
    }
}
