//! The distinct components that a search has met, and the options of each.

use std::hash::{BuildHasher, Hash};
use std::ops::Range;

use hashbrown::{DefaultHashBuilder, HashTable};

use super::cost::{COMPONENT_BYTES, cache_miss_work, check_size};
use crate::budget::Budget;
use crate::error::Result;

/// Work to make one move through a game's own rules, and more for each number in the position.
const MOVE_WORK: u64 = 200;
const WORK_PER_WEIGHT: u64 = 8;

/// Work to make a component and find its number, apart from hashing it.
const ID_WORK: u64 = 100;

/// Takes what one move leaves, as components.
pub(crate) type Visit<'a, C> = &'a mut dyn FnMut(Vec<C>) -> Result<()>;

/// A game that does not fall apart into smaller ones, and that must end.
pub(crate) trait Searchable: Clone + Eq + Hash {
    fn for_each_option(&self, budget: &Budget, visit: Visit<'_, Self>) -> Result<()>;

    fn is_over(&self, budget: &Budget) -> Result<bool>;

    /// How many numbers it takes to write down.
    fn weight(&self) -> u64;
}

pub(crate) type ComponentId = u32;

#[derive(Debug)]
pub(super) struct Components<C> {
    /// Each component, and its range of `options` once that is listed. A finished game's is empty.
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

impl<C: Searchable> Components<C> {
    /// Counted rather than measured, so that a limit is the same on every machine.
    pub fn bytes(&self) -> usize {
        self.component_bytes + size_of_val(&*self.options)
    }

    /// The component's number, or `None` for a finished game, which adds nothing to a position.
    pub fn id(&mut self, component: C, budget: &Budget) -> Result<Option<ComponentId>> {
        let Self { known, ids, hasher, .. } = self;
        let hash = hasher.hash_one(&component);
        let id = match ids.find(hash, |&id| known[id as usize].0 == component) {
            Some(&id) => id,
            None => {
                let (id, options) =
                    (known.len() as ComponentId, component.is_over(budget)?.then_some(0..0));
                self.component_bytes += COMPONENT_BYTES as usize + 8 * component.weight() as usize;
                known.push((component, options));
                ids.insert_unique(hash, id, |&id| hasher.hash_one(&known[id as usize].0));
                id
            }
        };
        Ok((known[id as usize].1 != Some(0..0)).then_some(id))
    }

    pub fn sorted_ids(&mut self, components: Vec<C>, budget: &Budget) -> Result<Vec<ComponentId>> {
        // Moves pay for the few that they leave. A whole position can have thousands.
        if components.len() > 8 {
            budget.spend(components.iter().map(|each| ID_WORK + each.weight()).sum())?;
        }
        let ids = components.into_iter().filter_map(|each| self.id(each, budget).transpose());
        let mut ids = ids.collect::<Result<Vec<_>>>()?;
        ids.sort_unstable();
        Ok(ids)
    }

    /// The options of a component, each once, for [`Components::take_option`] to walk. The search
    /// holds `other_bytes` besides.
    pub fn options(
        &mut self,
        id: ComponentId,
        other_bytes: usize,
        max_states: u64,
        budget: &Budget,
    ) -> Result<Range<usize>> {
        let (component, listed) = &self.known[id as usize];
        if let Some(listed) = listed {
            return Ok(listed.clone());
        }
        let component = component.clone();
        let work = MOVE_WORK
            + WORK_PER_WEIGHT * component.weight()
            + 4 * cache_miss_work(self.known.len());
        let mut options = Vec::new();
        component.for_each_option(budget, &mut |pieces| {
            budget.spend(work)?;
            options.push(self.sorted_ids(pieces, budget)?);
            check_size(options.len(), self.bytes() + other_bytes, max_states)
        })?;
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

    pub fn len(&self) -> usize {
        self.known.len()
    }

    /// As [`Components::options`], once those have been asked for.
    pub fn listed_options(&self, id: ComponentId) -> Range<usize> {
        self.known[id as usize].1.clone().expect("the options have been listed")
    }

    /// The pieces of each of `options`.
    pub fn each_option(&self, mut options: Range<usize>) -> impl Iterator<Item = &[ComponentId]> {
        std::iter::from_fn(move || (!options.is_empty()).then(|| self.take_option(&mut options)))
    }

    /// The pieces of the first option in `options`, which then starts at the next.
    pub fn take_option(&self, options: &mut Range<usize>) -> &[ComponentId] {
        let first_piece = options.start + 1;
        options.start = first_piece + self.options[options.start] as usize;
        &self.options[first_piece..options.start]
    }
}
