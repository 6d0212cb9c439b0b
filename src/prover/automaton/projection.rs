//! "There exists": dropping tracks, by the subset construction.

use std::cell::RefCell;
use std::hash::BuildHasher;
use std::ops::Range;

use hashbrown::{DefaultHashBuilder, HashTable};

use super::dfa::{Automaton, DEAD, PROOF_STATES, State, Track};
use crate::budget::Budget;
use crate::error::Result;

/// The work of looking a subset up, of each state in it, and of following a state through a layer.
const SUBSET_WORK: u64 = 40;
const MEMBER_WORK: u64 = 6;
const FOLLOW_WORK: u64 = 3;

/// The most states that all the subsets may hold between them.
const MAX_MEMBERS: u64 = 10 * PROOF_STATES.value;

/// The distinct subsets that have been met, end to end. A subset's key is its span in `members`.
#[derive(Default)]
struct Subsets {
    members: Vec<State>,
    keys: HashTable<u64>,
    hasher: DefaultHashBuilder,
}

fn span(key: u64) -> Range<usize> {
    (key >> 32) as usize..key as u32 as usize
}

impl Subsets {
    fn key(&mut self, subset: &mut [State]) -> Option<u64> {
        if subset.is_empty() {
            return None;
        }
        subset.sort_unstable();
        let Self { members, keys, hasher } = self;
        let hash = hasher.hash_one(&*subset);
        if let Some(&key) = keys.find(hash, |&key| members[span(key)] == *subset) {
            return Some(key);
        }
        let key = (members.len() as u64) << 32 | (members.len() + subset.len()) as u64;
        members.extend_from_slice(subset);
        keys.insert_unique(hash, key, |&key| hasher.hash_one(&members[span(key)]));
        Some(key)
    }
}

/// Moves a set of states through the layers.
struct Follower<'a> {
    automaton: &'a Automaton,
    /// For each state, the last step that reached it.
    reached_at: Vec<u64>,
    steps: u64,
    spare: Vec<State>,
    work: u64,
}

impl Follower<'_> {
    /// Replaces `states` with the live ones that follow them on any of `bits`.
    #[inline]
    fn read(&mut self, states: &mut Vec<State>, layer: usize, bits: Range<usize>) {
        self.steps += 1;
        self.work += FOLLOW_WORK * (2 + states.len() * bits.len()) as u64;
        self.reached_at[DEAD as usize] = self.steps;
        self.spare.clear();
        let successors = &self.automaton.layers[layer];
        for &state in &*states {
            for &next in &successors[state as usize][bits.clone()] {
                if std::mem::replace(&mut self.reached_at[next as usize], self.steps) != self.steps
                {
                    self.spare.push(next);
                }
            }
        }
        std::mem::swap(states, &mut self.spare);
    }

    fn skip(&mut self, states: &mut Vec<State>, layers: Range<usize>) {
        layers.for_each(|layer| self.read(states, layer, 0..2));
    }
}

impl Automaton {
    /// The tuples on the tracks that `keeps` holds of, for which the other tracks have some numbers.
    pub fn project(&self, keeps: impl Fn(Track) -> bool, budget: &Budget) -> Result<Self> {
        let layers = self.tracks.len();
        let kept: Vec<_> = (0..layers).filter(|&layer| keeps(self.tracks[layer])).collect();
        if kept.len() == layers {
            return Ok(self.clone());
        }
        let reached_at = vec![0; self.layers.iter().map(Vec::len).max().unwrap_or(0)];
        let mut follower =
            Follower { automaton: self, reached_at, steps: 0, spare: Vec::new(), work: 0 };

        // A dropped number may be longer than all that are kept, so the start is every state that
        // can be reached while the kept tracks still read zeros. That set only grows.
        let (mut start, mut size) = (vec![self.start], 0);
        while start.len() > size {
            size = start.len();
            for (layer, &track) in self.tracks.iter().enumerate() {
                follower.read(&mut start, layer, if keeps(track) { 0..1 } else { 0..2 });
            }
            budget.spend(std::mem::take(&mut follower.work))?;
        }

        let subsets = RefCell::new(Subsets::default());
        let start = subsets.borrow_mut().key(&mut start);
        let mut states = Vec::new();
        let step = |index: usize, key| {
            let mut subsets = subsets.borrow_mut();
            let (layer, end) = (kept[index], kept.get(index + 1).copied().unwrap_or(layers));
            let keys = [0, 1].map(|bit| {
                states.clear();
                states.extend_from_slice(&subsets.members[span(key)]);
                follower.skip(&mut states, if index == 0 { 0..layer } else { 0..0 });
                follower.read(&mut states, layer, bit..bit + 1);
                follower.skip(&mut states, layer + 1..end);
                let sorting = u64::from(states.len().checked_ilog2().unwrap_or(0));
                follower.work += SUBSET_WORK + (MEMBER_WORK + sorting) * states.len() as u64;
                subsets.key(&mut states)
            });
            if follower.work > 20_000 {
                budget.spend(std::mem::take(&mut follower.work))?;
            }
            match subsets.members.len() as u64 > MAX_MEMBERS {
                true => Err(Self::too_large()),
                false => Ok(keys),
            }
        };
        let accepts = |key| subsets.borrow().members[span(key)].iter().any(|&s| self.accepts(s));
        let tracks = kept.iter().map(|&layer| self.tracks[layer]).collect();
        let projected = Self::explore(tracks, start, step, accepts, budget)?;
        budget.spend(follower.work)?;
        drop(subsets);
        projected.minimal(budget)
    }
}
