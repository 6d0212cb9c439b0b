//! The distinct components that a search has met, and the options of each.

use std::hash::{BuildHasher, Hash};
use std::ops::Range;

use hashbrown::{DefaultHashBuilder, HashTable};

use super::{Memo, Terms, miss_work};
use crate::error::Result;

/// Work to make one move through a game's own rules, and more for each number in the position.
const MOVE_WORK: u64 = 200;
const WORK_PER_WEIGHT: u64 = 8;

/// A game that does not fall apart into smaller ones, and that has a move.
pub(crate) trait Component: Clone + Eq + Hash {
    /// What each move leaves, as components.
    fn options(&self) -> impl Iterator<Item = Vec<Self>>;

    /// How many numbers it takes to write down.
    fn weight(&self) -> u64;
}

pub(super) type ComponentId = u32;

#[derive(Debug)]
pub(super) struct Components<C> {
    /// Each component, and its stretch of `options` once that is listed.
    known: Vec<(C, Option<Range<usize>>)>,
    ids: HashTable<ComponentId>,
    hasher: DefaultHashBuilder,
    /// Options end to end: the number of pieces that one leaves, then the pieces.
    options: Vec<u32>,
    component_bytes: usize,
}

impl<C> Default for Components<C> {
    fn default() -> Self {
        Self {
            known: Vec::new(),
            ids: HashTable::new(),
            hasher: DefaultHashBuilder::default(),
            options: Vec::new(),
            component_bytes: 0,
        }
    }
}

impl<C: Component> Components<C> {
    /// Counted rather than measured, so that a limit falls at the same place on every machine.
    pub fn bytes(&self) -> usize {
        self.component_bytes + size_of_val(&*self.options)
    }

    pub fn id(&mut self, component: C) -> ComponentId {
        let Self { known, ids, hasher, .. } = self;
        let hash = hasher.hash_one(&component);
        if let Some(&id) = ids.find(hash, |&id| known[id as usize].0 == component) {
            return id;
        }
        let id = known.len() as ComponentId;
        self.component_bytes += 192 + 8 * component.weight() as usize;
        known.push((component, None));
        ids.insert_unique(hash, id, |&id| hasher.hash_one(&known[id as usize].0));
        id
    }

    /// The options of a component, each once, for [`Components::take_option`] to walk.
    pub fn options(&mut self, id: ComponentId, memo: &Memo, terms: Terms) -> Result<Range<usize>> {
        let (component, listed) = &self.known[id as usize];
        if let Some(listed) = listed {
            return Ok(listed.clone());
        }
        let component = component.clone();
        let work =
            MOVE_WORK + WORK_PER_WEIGHT * component.weight() + 4 * miss_work(self.known.len());
        let mut options = Vec::new();
        for pieces in component.options() {
            terms.spend(work)?;
            let mut pieces: Vec<_> = pieces.into_iter().map(|piece| self.id(piece)).collect();
            pieces.sort_unstable();
            options.push(pieces);
            terms.check_size(options.len(), self.bytes() + memo.bytes())?;
        }
        options.sort_unstable();
        options.dedup();
        let start = self.options.len();
        for pieces in options {
            self.options.push(pieces.len() as u32);
            self.options.extend(pieces);
        }
        self.known[id as usize].1 = Some(start..self.options.len());
        Ok(start..self.options.len())
    }

    /// The pieces of the first option in `options`, which then starts at the next.
    pub fn take_option(&self, options: &mut Range<usize>) -> &[ComponentId] {
        let first_piece = options.start + 1;
        options.start = first_piece + self.options[options.start] as usize;
        &self.options[first_piece..options.start]
    }
}
