//! Every component that a position can come to hold, each after all that it can leave.

use super::components::{ComponentId, Components, Searchable};
use crate::budget::Budget;
use crate::error::Result;

/// Components are named by their index in this order, which is by the length of their longest game.
pub(crate) struct ComponentGraph<'a, C> {
    components: &'a Components<C>,
    ids: Vec<ComponentId>,
    /// By a component's id: the moves in its longest game, and its index.
    heights: Vec<u32>,
    pub(super) indices: Vec<u32>,
}

impl<'a, C: Searchable> ComponentGraph<'a, C> {
    /// Each of `ids` comes after all that it can leave.
    pub(super) fn of(
        mut ids: Vec<ComponentId>,
        components: &'a Components<C>,
        budget: &Budget,
    ) -> Result<Self> {
        budget.spend(components.len() as u64 + 20 * ids.len() as u64)?;
        let mut heights = vec![0u32; components.len()];
        for &id in &ids {
            let height = |option: &[ComponentId]| {
                option.iter().map(|&left| heights[left as usize]).fold(1, u32::saturating_add)
            };
            heights[id as usize] = components.options_of(id).map(height).max().unwrap_or(0);
        }
        // The sort is stable, so heights that have saturated stay in an order that is sound.
        ids.sort_by_key(|&id| heights[id as usize]);
        let mut indices = vec![0; heights.len()];
        ids.iter().zip(0..).for_each(|(&id, index)| indices[id as usize] = index);
        Ok(Self { components, ids, heights, indices })
    }

    pub fn len(&self) -> usize {
        self.ids.len()
    }

    pub fn component(&self, index: usize) -> &C {
        self.components.get(self.ids[index])
    }

    pub(super) fn bytes(&self) -> usize {
        self.components.bytes()
    }

    pub(super) fn height(&self, id: ComponentId) -> u64 {
        self.heights[id as usize].into()
    }

    /// The indices of the components that each option leaves.
    pub fn options(&self, index: usize) -> impl Iterator<Item = impl Iterator<Item = u32>> {
        let options = self.components.options_of(self.ids[index]);
        options.map(|left| left.iter().map(|&id| self.indices[id as usize]))
    }
}
