//! Poker Nim has the values of Nim, since an addition can always be taken back.

use std::sync::Arc;

use super::PokerNim;
use super::graph::{self, PokerNode};
use crate::engine::{
    Addend, Evaluation, Explanation, Method, MoveId, Moves, Numbering, Session, Solution, Solvable,
};
use crate::error::Result;
use crate::games::heaps::move_resizing;
use crate::theory::{MoveSet, NimSum, Nimber, Play, Retrograde};

impl Solvable for PokerNim {
    fn solve<'a>(&'a self, play: Play, session: &'a Session) -> Result<Box<dyn Solution + 'a>> {
        Ok(Box::new(PokerSolution::new(self, play, session)?))
    }
}

struct PokerSolution<'a> {
    game: &'a PokerNim,
    play: Play,
    sum: NimSum,
    graph: Option<(Arc<Retrograde<PokerNode>>, PokerNode)>,
}

impl<'a> PokerSolution<'a> {
    pub fn new(game: &'a PokerNim, play: Play, session: &Session) -> Result<Self> {
        let graph = graph::solved(game, play, session)?.map(|graph| (graph, PokerNode::of(game)));
        Ok(Self { game, play, sum: NimSum::of(game.heaps.iter().copied()), graph })
    }

    /// The size of the moved heap, before and after.
    fn sizes(&self, id: MoveId) -> (u64, u64) {
        let (heap, size, _) = self.game.effect(self.game.nth(id));
        (self.game.heaps[heap], size)
    }
}

impl Solution for PokerSolution<'_> {
    fn evaluation(&self) -> Evaluation {
        Evaluation::of(self.play, |play| self.sum.value(play))
    }

    fn evaluation_after(&self, id: MoveId) -> Result<Evaluation> {
        let (before, after) = self.sizes(id);
        Ok(Evaluation::of(self.play, |play| self.sum.without(before).with(after).value(play)))
    }

    fn moves_to(&self, site: usize, target: Nimber) -> Result<MoveSet> {
        let heap = self.game.heaps[site];
        let size = self.sum.resize_for(heap, self.play, target);
        Ok(move_resizing(heap, size, self.game.count_at(site)))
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
            graph.remoteness(&node.resized(node.index_of(before as u8), after as u8))
        }))
    }

    fn explain(&self, numbering: Numbering) -> Result<Explanation> {
        let heaps = self.game.heaps.iter().enumerate();
        let explanation = Explanation::new(Method::NimSum)
            .say(
                "The caches do not change who wins. If the loser adds beans to a heap, the winner \
                 can always take the same beans away again, though another move may win sooner. \
                 The heaps are then as they were, and the loser's cache is smaller. So this is Nim on the heaps.",
            )
            .add_up(
                "heap sizes",
                heaps.map(|(index, &heap)| Addend::nim_heap("heap", index, heap, numbering)),
            )
            .misere_nim_rule(self.sum, self.play)
            .conclude(self.evaluation().grundy);
        Ok(explanation)
    }
}
