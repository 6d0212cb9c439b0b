//! The distinct components that a search has met, and the options of each.
//!
//! Other lists of options exist because they must keep something that this one drops. A position's
//! own moves keep their order and their repeats, which replies show. A quotient's `System` is
//! numbered by the graph and not by the search, so that requests can share it as a key.

use std::hash::Hash;
use std::ops::Range;

use super::cost::{COMPONENT_BYTES, Halt, cache_miss_work, check_size};
use super::post_order::PostOrder;
use crate::budget::Budget;
use crate::distinct::IndexMap;
use crate::error::Result;

/// Work to make one move through a game's own rules, and more for each number in the position.
const MOVE_WORK: u64 = 200;
const WORK_PER_WEIGHT: u64 = 8;

/// Work to make a component and find its number, apart from hashing it.
const ID_WORK: u64 = 100;

/// Work to follow one word of a listed option.
const WORD_WORK: u64 = 4;

/// Takes what one move leaves, as components.
pub(crate) type Visit<'a, C> = &'a mut dyn FnMut(Vec<C>) -> Result<()>;

/// A game that does not fall apart into smaller ones.
pub(crate) trait Searchable: Clone + Eq + Hash {
    /// What listing its moves needs of the request, which includes the budget.
    type Context: AsRef<Budget>;

    fn for_each_option(&self, context: &Self::Context, visit: Visit<'_, Self>) -> Result<()>;

    fn is_over(&self, context: &Self::Context) -> Result<bool>;

    /// How many numbers it takes to write down.
    fn weight(&self) -> u64;
}

pub(crate) type ComponentId = u32;

#[derive(Debug)]
pub(super) struct Components<C> {
    /// Each component, and its range of `options` once that is listed. A finished game's is empty.
    known: IndexMap<C, Option<Range<usize>>>,
    /// Options end to end: the number of parts that one leaves, then the parts.
    options: Vec<u32>,
    component_bytes: usize,
}

impl<C> Default for Components<C> {
    fn default() -> Self {
        Self { known: IndexMap::default(), options: Vec::new(), component_bytes: 0 }
    }
}

impl<C: Searchable> Components<C> {
    /// Counted rather than measured, so that a limit is the same on every machine.
    pub fn bytes(&self) -> usize {
        self.component_bytes + size_of_val(&*self.options)
    }

    /// The component's number, or `None` for a finished game, which adds nothing to a position.
    fn id(&mut self, component: C, context: &C::Context) -> Result<Option<ComponentId>> {
        if let Some(id) = self.find(&component) {
            return Ok(id);
        }
        let (id, is_over) = (self.known.len() as ComponentId, component.is_over(context)?);
        self.component_bytes += COMPONENT_BYTES as usize + 8 * component.weight() as usize;
        self.known.insert(component, is_over.then_some(0..0));
        Ok((!is_over).then_some(id))
    }

    /// As [`Components::id`], if the component has been met.
    pub fn find(&self, component: &C) -> Option<Option<ComponentId>> {
        let (id, _, options) = self.known.get_full(component)?;
        Some((*options != Some(0..0)).then_some(id as ComponentId))
    }

    pub fn get(&self, id: ComponentId) -> &C {
        self.known.get_index(id as usize).expect("an id is an index").0
    }

    pub fn sorted_ids(
        &mut self,
        components: Vec<C>,
        context: &C::Context,
    ) -> Result<Vec<ComponentId>> {
        // Moves pay for the few that they leave. A whole position can have thousands.
        if components.len() > 8 {
            context.as_ref().spend(components.iter().map(|each| ID_WORK + each.weight()).sum())?;
        }
        let ids = components.into_iter().filter_map(|each| self.id(each, context).transpose());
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
        context: &C::Context,
    ) -> Result<Range<usize>, Halt> {
        if let Some(listed) = &self.known[id as usize] {
            return Ok(listed.clone());
        }
        let component = self.get(id).clone();
        let work = MOVE_WORK
            + WORK_PER_WEIGHT * component.weight()
            + 4 * cache_miss_work(self.known.len());
        let (mut options, mut room) = (Vec::new(), Ok(()));
        let listed = component.for_each_option(context, &mut |parts| {
            context.as_ref().spend(work)?;
            options.push(self.sorted_ids(parts, context)?);
            room = check_size(options.len(), self.bytes() + other_bytes, max_states);
            if room.is_ok() { Ok(()) } else { Err(Halt::Full { max_states }.into()) }
        });
        room?;
        listed?;
        options.sort_unstable();
        options.dedup();
        let start = self.options.len();
        for parts in options {
            self.options.push(parts.len() as u32);
            self.options.extend(parts);
        }
        self.known[id as usize] = Some(start..self.options.len());
        Ok(start..self.options.len())
    }

    pub fn len(&self) -> usize {
        self.known.len()
    }

    /// Lists the options of all that `roots` can come to hold. Gives those components that `order`
    /// has not given before, each after all that it can leave.
    pub fn list_from(
        &mut self,
        roots: &[ComponentId],
        order: &mut PostOrder,
        max_states: u64,
        context: &C::Context,
    ) -> Result<Vec<ComponentId>, Halt> {
        // The cursor is the words that are left, and how many of those belong to this option.
        let next_child = |id, cursor: &mut Option<(Range<usize>, u32)>| {
            let (words, in_option) = match cursor {
                Some(cursor) => cursor,
                None => {
                    let words = self.options(id, 0, max_states, context)?;
                    check_size(self.len(), self.bytes(), max_states)?;
                    context.as_ref().spend(WORD_WORK * words.len() as u64)?;
                    cursor.insert((words, 0))
                }
            };
            for word in words.map(|at| self.options[at]) {
                if let Some(fewer) = in_option.checked_sub(1) {
                    *in_option = fewer;
                    return Ok(Some(word));
                }
                *in_option = word;
            }
            Ok(None)
        };
        // If play can go round in circles, no limit would be enough.
        order.walk(roots, next_child, || Halt::Full { max_states })
    }

    /// What each option of a component leaves, once those have been listed.
    pub fn options_of(&self, id: ComponentId) -> impl Iterator<Item = &[ComponentId]> {
        self.each_option(self.known[id as usize].clone().expect("the options have been listed"))
    }

    /// The parts of each of `options`.
    pub fn each_option(&self, mut options: Range<usize>) -> impl Iterator<Item = &[ComponentId]> {
        std::iter::from_fn(move || (!options.is_empty()).then(|| self.take_option(&mut options)))
    }

    /// The parts of the first option in `options`, which then starts at the next.
    pub fn take_option(&self, options: &mut Range<usize>) -> &[ComponentId] {
        let first_part = options.start + 1;
        options.start = first_part + self.options[options.start] as usize;
        &self.options[first_part..options.start]
    }
}
