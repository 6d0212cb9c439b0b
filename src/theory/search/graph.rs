//! Every component that a position can come to hold, each after all that it can leave.

use super::components::{ComponentId, Components, Searchable};
use super::cost::{check_size, too_many_states};
use crate::budget::Budget;
use crate::error::Result;

/// Work to follow one piece of an option.
const PIECE_WORK: u64 = 4;

const UNSEEN: u32 = u32::MAX;
const OPEN: u32 = u32::MAX - 1;

/// Components are named by their index in this order, which is by the length of their longest game.
pub(crate) struct ComponentGraph<'a, C> {
    components: &'a Components<C>,
    ids: Vec<ComponentId>,
    /// The moves in the longest game, by index.
    heights: Vec<u32>,
    indices: GraphIndices,
}

/// The index in a [`ComponentGraph`] of each component of the search.
pub(crate) struct GraphIndices(Vec<u32>);

impl GraphIndices {
    pub fn of(&self, id: ComponentId) -> usize {
        self.0[id as usize] as usize
    }
}

impl<'a, C: Searchable> ComponentGraph<'a, C> {
    pub(super) fn of(
        roots: &[ComponentId],
        components: &'a mut Components<C>,
        max_states: u64,
        budget: &Budget,
    ) -> Result<Self> {
        let (mut ids, mut heights) = (Vec::new(), Vec::new());
        // Each open component, its options that are still to be followed, and its height so far.
        let mut stack = Vec::new();
        for &root in roots {
            let mut wanted =
                Some(root).filter(|&id| heights.get(id as usize).is_none_or(|&h| h == UNSEEN));
            loop {
                if let Some(id) = wanted.take() {
                    stack.push((id, components.options(id, 0, max_states, budget)?, 0));
                    check_size(components.len(), components.bytes(), max_states)?;
                    heights.resize(components.len(), UNSEEN);
                    heights[id as usize] = OPEN;
                }
                let Some((id, options, height)) = stack.last_mut() else { break };
                if options.start == options.end {
                    heights[*id as usize] = *height;
                    ids.push(*id);
                    stack.pop();
                    continue;
                }
                let mut rest = options.clone();
                let pieces = components.take_option(&mut rest);
                budget.spend(PIECE_WORK * (1 + pieces.len() as u64))?;
                match pieces.iter().find(|&&piece| heights[piece as usize] >= OPEN) {
                    // Play can go round in circles, which no limit would be enough for.
                    Some(&piece) if heights[piece as usize] == OPEN => {
                        return Err(too_many_states(max_states));
                    }
                    Some(&piece) => wanted = Some(piece),
                    None => {
                        let below = pieces.iter().map(|&piece| heights[piece as usize]);
                        *height = below.fold(1, u32::saturating_add).min(OPEN - 1).max(*height);
                        *options = rest;
                    }
                }
            }
        }
        budget.spend(heights.len() as u64 + 20 * ids.len() as u64)?;
        // The sort is stable, so heights that have saturated stay in an order that is sound.
        ids.sort_by_key(|&id| heights[id as usize]);
        let mut indices = vec![UNSEEN; heights.len()];
        ids.iter().zip(0..).for_each(|(&id, index)| indices[id as usize] = index);
        let heights = ids.iter().map(|&id| heights[id as usize]).collect();
        Ok(Self { components, ids, heights, indices: GraphIndices(indices) })
    }

    pub fn len(&self) -> usize {
        self.ids.len()
    }

    pub(super) fn bytes(&self) -> usize {
        self.components.bytes()
    }

    pub(super) fn height(&self, index: usize) -> u64 {
        self.heights[index].into()
    }

    pub(super) fn index(&self, id: ComponentId) -> usize {
        self.indices.of(id)
    }

    /// The indices of the pieces that each option leaves.
    pub fn options(&self, index: usize) -> impl Iterator<Item = impl Iterator<Item = usize>> {
        let options = self.components.each_option(self.components.listed_options(self.ids[index]));
        options.map(|pieces| pieces.iter().map(|&id| self.indices.of(id)))
    }

    pub fn into_indices(self) -> GraphIndices {
        self.indices
    }
}
