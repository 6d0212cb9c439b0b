//! The whole game graph for a small number of beans, which no move changes.

use std::sync::Arc;

use super::PokerNim;
use crate::error::Result;
use crate::games::kit::{Game, Session, TableKey};
use crate::limits::Limit;
use crate::theory::{Play, Retrograde};

const MOST_BEANS: usize = 24;

pub(super) const REMOTENESS_BEANS: Limit = Limit {
    name: "remoteness_beans",
    value: MOST_BEANS as u64,
    description: "Beans in the heaps and caches together; past it `remoteness` is null",
};

/// A position as its mover sees it, with the heaps from largest to smallest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Node {
    heaps: [u8; MOST_BEANS],
    own_cache: u8,
    other_cache: u8,
}

impl Node {
    /// `game` has at most `MOST_BEANS` beans.
    pub fn of(game: &PokerNim) -> Self {
        let mut heaps = [0; MOST_BEANS];
        let live = game.heaps.iter().filter(|&&heap| heap > 0);
        heaps.iter_mut().zip(live).for_each(|(slot, &heap)| *slot = heap as u8);
        heaps.sort_unstable_by(|a, b| b.cmp(a));
        let [own_cache, other_cache] =
            [game.to_move, game.to_move.other()].map(|side| game.cache(side) as u8);
        Self { heaps, own_cache, other_cache }
    }

    /// After the mover changes the heap at `place` to `size`.
    pub fn resized(&self, place: usize, size: u8) -> Self {
        let mut heaps = self.heaps;
        heaps[place] = size;
        heaps.sort_unstable_by(|a, b| b.cmp(a));
        let other_cache = self.own_cache + self.heaps[place] - size;
        Self { heaps, own_cache: self.other_cache, other_cache }
    }

    pub fn place_of(&self, heap: u8) -> usize {
        self.heaps.partition_point(|&other| other > heap)
    }

    fn options(&self) -> Vec<Self> {
        let live = self.heaps.iter().copied().take_while(|&heap| heap > 0).enumerate();
        let distinct = live.filter(|&(place, heap)| place == self.place_of(heap));
        let resize = |(place, heap): (usize, u8)| {
            let sizes = (0..=heap + self.own_cache).filter(move |&size| size != heap);
            sizes.map(move |size| self.resized(place, size))
        };
        distinct.flat_map(resize).collect()
    }
}

/// Lists every way to share `spare` beans among the caches and further heaps from `place` on.
fn list_nodes(heaps: [u8; MOST_BEANS], place: usize, spare: u8, nodes: &mut Vec<Node>) {
    nodes.extend((0..=spare).map(|own| Node { heaps, own_cache: own, other_cache: spare - own }));
    let largest = place.checked_sub(1).map_or(spare, |before| heaps[before].min(spare));
    for heap in 1..=largest {
        let mut more = heaps;
        more[place] = heap;
        list_nodes(more, place + 1, spare - heap, nodes);
    }
}

/// The solved graph that holds `game`, if it has few enough beans.
pub(super) fn solved(
    game: &PokerNim,
    play: Play,
    session: &Session,
) -> Result<Option<Arc<Retrograde<Node>>>> {
    let beans = game.heaps.iter().sum::<u64>() + game.left_cache + game.right_cache;
    if beans > REMOTENESS_BEANS.value {
        return Ok(None);
    }
    let key = TableKey { game: PokerNim::INFO.name, play, size: [beans as usize, 0] };
    let build = || {
        let mut nodes = Vec::new();
        list_nodes([0; MOST_BEANS], 0, beans as u8, &mut nodes);
        let graph = Retrograde::solve(&nodes, play, Node::options);
        let bytes = graph.bytes();
        (graph, bytes)
    };
    // Fitted to the time that the graphs take.
    let work = 20_000 + beans.pow(6) / 2;
    session.table(key, work, build).map(Some)
}
