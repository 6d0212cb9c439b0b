//! Backward induction over every position that play can reach, for games that need not end.

use smallvec::SmallVec;

use super::components::{ComponentId, Components, Searchable};
use super::cost::{Halt, OPTION_WORK, cache_miss_work, check_size};
use crate::distinct::IndexSet;
use crate::error::{Error, Result};
use crate::theory::retrograde::remoteness_of_each;
use crate::theory::{Adjacency, Play};

/// The bytes of a position apart from its components, and the work for each of those in an option.
const STATE_BYTES: usize = 64;
const COMPONENT_WORK: u64 = 8;

/// A solved graph of positions, each a multiset of components.
pub(crate) struct BackwardSearch<C> {
    pub play: Play,
    components: Components<C>,
    positions: IndexSet<SmallVec<[ComponentId; 4]>>,
    remoteness: Vec<Option<u32>>,
}

impl<C: Searchable> BackwardSearch<C> {
    pub fn new(
        root: Vec<C>,
        play: Play,
        max_states: u64,
        context: &C::Context,
    ) -> Result<Self, Halt> {
        let (mut components, mut graph) = (Components::default(), Adjacency::default());
        let mut positions = IndexSet::<SmallVec<_>>::default();
        positions.insert(components.sorted_ids(root, context)?.into());
        let (mut bytes, mut targets) = (0, Vec::new());
        while let Some(position) = positions.get_index(graph.len()).cloned() {
            // Equal components have the same options, so only the last is moved in.
            for at in (0..position.len()).filter(|&at| position.get(at + 1) != position.get(at)) {
                let options = components.options(position[at], bytes, max_states, context)?;
                for left in components.each_option(options) {
                    let mut after = position.clone();
                    after.remove(at);
                    for &id in left {
                        after.insert(after.partition_point(|&other| other < id), id);
                    }
                    let (len, misses) = (after.len(), cache_miss_work(positions.len()));
                    context
                        .as_ref()
                        .spend(2 * (OPTION_WORK + misses) + COMPONENT_WORK * len as u64)?;
                    let (target, is_new) = positions.insert_full(after);
                    targets.push(target as u32);
                    // An edge is kept in both directions.
                    bytes += 8 + usize::from(is_new) * (STATE_BYTES + 4 * len);
                    check_size(positions.len(), bytes + components.bytes(), max_states)?;
                }
            }
            graph.push(targets.drain(..));
        }
        Ok(Self { play, components, positions, remoteness: remoteness_of_each(&graph, play) })
    }

    /// The number of a position, if play can reach it.
    pub fn find(&self, components: &[C]) -> Option<usize> {
        let ids = components.iter().map(|component| self.components.find(component));
        let mut ids =
            ids.filter(|id| *id != Some(None)).map(Option::flatten).collect::<Option<Vec<_>>>()?;
        ids.sort_unstable();
        self.positions.get_index_of(&*ids)
    }

    /// The remoteness of a position that play can reach, or `None` in a draw.
    pub fn remoteness(&self, components: &[C]) -> Result<Option<u32>> {
        let index = self.find(components).ok_or_else(|| Error::missing("a later position"))?;
        Ok(self.remoteness[index])
    }
}
