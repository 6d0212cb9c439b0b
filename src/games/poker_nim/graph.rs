//! The whole game graph for a small number of beans, which no move changes.

use std::sync::Arc;

use super::PokerNim;
use crate::budget::Budget;
use crate::engine::Session;
use crate::error::Result;
use crate::limits::Limit;
use crate::store::WholeTable;
use crate::theory::{Play, Retrograde};

const MAX_BEANS: usize = 24;

pub(super) const REMOTENESS_BEANS: Limit = Limit {
    name: "remoteness_beans",
    value: MAX_BEANS as u64,
    description: "Beans in the heaps and caches together; past it `remoteness` is null",
};

/// A position as its mover sees it, with the heaps from largest to smallest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct PokerNode {
    heaps: [u8; MAX_BEANS],
    own_cache: u8,
    other_cache: u8,
}

impl PokerNode {
    /// `game` has at most `MAX_BEANS` beans.
    pub fn of(game: &PokerNim) -> Self {
        let mut heaps = [0; MAX_BEANS];
        let live = game.heaps.iter().filter(|&&heap| heap > 0);
        heaps.iter_mut().zip(live).for_each(|(slot, &heap)| *slot = heap as u8);
        heaps.sort_unstable_by(|a, b| b.cmp(a));
        let [own_cache, other_cache] =
            [game.to_move, game.to_move.other()].map(|side| game.cache(side) as u8);
        Self { heaps, own_cache, other_cache }
    }

    /// After the mover changes the heap at `index` to `size`.
    pub fn resized(&self, index: usize, size: u8) -> Self {
        let mut heaps = self.heaps;
        heaps[index] = size;
        heaps.sort_unstable_by(|a, b| b.cmp(a));
        let other_cache = self.own_cache + self.heaps[index] - size;
        Self { heaps, own_cache: self.other_cache, other_cache }
    }

    pub fn index_of(&self, heap: u8) -> usize {
        self.heaps.partition_point(|&other| other > heap)
    }

    fn options(&self) -> Vec<Self> {
        let live = self.heaps.iter().copied().take_while(|&heap| heap > 0).enumerate();
        let distinct = live.filter(|&(index, heap)| index == self.index_of(heap));
        let resize = |(index, heap): (usize, u8)| {
            let sizes = (0..=heap + self.own_cache).filter(move |&size| size != heap);
            sizes.map(move |size| self.resized(index, size))
        };
        distinct.flat_map(resize).collect()
    }
}

/// Lists every way to share `spare` beans among the caches and further heaps from `index` on.
fn list_nodes(heaps: [u8; MAX_BEANS], index: usize, spare: u8, nodes: &mut Vec<PokerNode>) {
    nodes.extend((0..=spare).map(|own| PokerNode {
        heaps,
        own_cache: own,
        other_cache: spare - own,
    }));
    let largest = index.checked_sub(1).map_or(spare, |before| heaps[before].min(spare));
    for heap in 1..=largest {
        let mut more = heaps;
        more[index] = heap;
        list_nodes(more, index + 1, spare - heap, nodes);
    }
}

/// The solved graph that holds `game`, if it has few enough beans.
pub(super) fn solved(
    game: &PokerNim,
    play: Play,
    session: &Session,
) -> Result<Option<Arc<Retrograde<PokerNode>>>> {
    let beans = game.heaps.iter().sum::<u64>() + game.left_cache + game.right_cache;
    if beans > REMOTENESS_BEANS.value {
        return Ok(None);
    }
    session.whole_table(&(beans as u8, play)).map(Some)
}

impl WholeTable for Retrograde<PokerNode> {
    /// How many beans, and the convention.
    type Key = (u8, Play);

    fn build(&(beans, play): &Self::Key, budget: &Budget) -> Result<Self> {
        let mut nodes = Vec::new();
        list_nodes([0; MAX_BEANS], 0, beans, &mut nodes);
        Self::solve(&nodes, play, PokerNode::options, budget)
    }

    fn bytes(&self) -> usize {
        self.allocated_bytes()
    }
}
