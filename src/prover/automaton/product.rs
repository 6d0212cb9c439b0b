//! Intersection, union and difference: running two automata side by side.
//!
//! The result has the tracks of both. An automaton allows anything on a track that it lacks.

use std::collections::VecDeque;

use super::dfa::{Automaton, DEAD, State};
use crate::budget::Budget;
use crate::error::Result;

impl Automaton {
    pub fn and(&self, other: &Self, budget: &Budget) -> Result<Self> {
        self.product(other, |a, b| a && b, budget)?.minimal(budget)
    }

    pub fn or(&self, other: &Self, budget: &Budget) -> Result<Self> {
        self.product(other, |a, b| a || b, budget)?.minimal(budget)
    }

    pub fn minus(&self, other: &Self, budget: &Budget) -> Result<Self> {
        self.product(other, |a, b| a && !b, budget)?.minimal(budget)
    }

    /// The tuples that are in just one of the two sets.
    pub fn differences(&self, other: &Self, budget: &Budget) -> Result<Self> {
        self.product(other, |a, b| a != b, budget)?.minimal(budget)
    }

    /// The union of any number of sets, or `None` of none. Merging by pairs keeps the operands small.
    pub fn union(sets: Vec<Self>, budget: &Budget) -> Result<Option<Self>> {
        let mut size: usize = sets.iter().map(Self::size).sum();
        let mut sets = VecDeque::from(sets);
        while let Some(first) = sets.pop_front() {
            let Some(second) = sets.pop_front() else { return Ok(Some(first)) };
            let both = first.or(&second, budget)?;
            size = size + both.size() - first.size() - second.size();
            Self::check_total(size)?;
            sets.push_back(both);
        }
        Ok(None)
    }

    pub fn meets(&self, other: &Self, budget: &Budget) -> Result<bool> {
        Ok(!self.product(other, |a, b| a && b, budget)?.is_empty())
    }

    pub fn is_within(&self, other: &Self, budget: &Budget) -> Result<bool> {
        Ok(self.product(other, |a, b| a && !b, budget)?.is_empty())
    }

    pub fn equals(&self, other: &Self, budget: &Budget) -> Result<bool> {
        Ok(self.product(other, |a, b| a != b, budget)?.is_empty())
    }

    /// `keeps` says whether a tuple is in the result, from whether it is in each set. It must not
    /// keep one that is in neither.
    fn product(
        &self,
        other: &Self,
        keeps: impl Fn(bool, bool) -> bool,
        budget: &Budget,
    ) -> Result<Self> {
        let mut tracks = [&*self.tracks, &*other.tracks].concat();
        tracks.sort_unstable();
        tracks.dedup();
        let layers_of = |automaton: &Self| -> Vec<_> {
            tracks.iter().map(|track| automaton.tracks.binary_search(track).ok()).collect()
        };
        let (own_layers, other_layers) = (layers_of(self), layers_of(other));
        let pair = |a: State, b: State| {
            let is_alive = match (a, b) {
                (DEAD, DEAD) => false,
                (DEAD, _) => keeps(false, true),
                (_, DEAD) => keeps(true, false),
                _ => true,
            };
            is_alive.then_some(u64::from(a) << 32 | u64::from(b))
        };
        let unpair = |key: u64| ((key >> 32) as State, key as State);
        let step = |layer: usize, key| {
            let (a, b) = unpair(key);
            let a = own_layers[layer].map_or([a; 2], |layer| self.successors(layer, a));
            let b = other_layers[layer].map_or([b; 2], |layer| other.successors(layer, b));
            Ok([pair(a[0], b[0]), pair(a[1], b[1])])
        };
        let accepts = |key| {
            let (a, b) = unpair(key);
            keeps(self.accepts(a), other.accepts(b))
        };
        Self::explore(tracks, pair(self.start, other.start), step, accepts, budget)
    }
}
