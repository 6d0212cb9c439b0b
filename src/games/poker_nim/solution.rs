//! Poker Nim has the values of Nim, since an addition can always be taken back.

use std::sync::Arc;

use super::PokerNim;
use super::graph::{self, Node};
use crate::error::Result;
use crate::games::kit::{
    Explanation, Game, Method, MoveId, Part, Session, Solution, Values, move_resizing,
};
use crate::theory::{MoveSet, NimSum, Nimber, Play, Retrograde};

pub(super) struct PokerSolution<'a> {
    game: &'a PokerNim,
    play: Play,
    sum: NimSum,
    graph: Option<(Arc<Retrograde<Node>>, Node)>,
}

impl<'a> PokerSolution<'a> {
    pub fn new(game: &'a PokerNim, play: Play, session: &Session) -> Result<Self> {
        let graph = graph::solved(game, play, session)?.map(|graph| (graph, Node::of(game)));
        Ok(Self { game, play, sum: NimSum::of(game.heaps.iter().copied()), graph })
    }

    /// The size of the moved heap, before and after.
    fn sizes(&self, id: MoveId) -> (u64, u64) {
        let (heap, size, _) = self.game.effect(self.game.nth_move(id));
        (self.game.heaps[heap], size)
    }
}

impl Solution for PokerSolution<'_> {
    fn values(&self) -> Values {
        Values::of(self.play, |play| self.sum.value(play))
    }

    fn values_after(&self, id: MoveId) -> Result<Values> {
        let (before, after) = self.sizes(id);
        Ok(Values::of(self.play, |play| self.sum.without(before).with(after).value(play)))
    }

    fn moves_to(&self, site: usize, target: Nimber) -> Result<MoveSet> {
        let heap = self.game.heaps[site];
        let size = self.sum.resize_for(heap, self.play, target);
        Ok(move_resizing(heap, size, self.game.moves_at(site)))
    }

    fn lowers(&self, site: usize, target: Nimber) -> bool {
        self.sum.resize_for(self.game.heaps[site], self.play, target) < self.game.heaps[site]
    }

    fn remoteness(&self) -> Option<u128> {
        self.graph.as_ref().and_then(|(graph, node)| graph.remoteness(node))
    }

    fn remoteness_after(&self, id: MoveId) -> Result<Option<u128>> {
        let (before, after) = self.sizes(id);
        Ok(self.graph.as_ref().and_then(|(graph, node)| {
            graph.remoteness(&node.resized(node.place_of(before as u8), after as u8))
        }))
    }

    fn explain(&self) -> Result<Explanation> {
        let heaps = self.game.heaps.iter().enumerate();
        let explanation = Explanation::new(Method::NimSum)
            .say(
                "The caches do not change who wins. If the loser adds beans to a heap, the winner \
                 takes the same beans away again: the heaps are as they were, and the loser's \
                 cache is smaller. So this is Nim on the heaps.",
            )
            .add_up("heap sizes", heaps.map(|(index, &heap)| Part::nim_heap("heap", index, heap)))
            .nim_twist(self.sum, self.play)
            .conclude(self.values());
        Ok(explanation)
    }
}
