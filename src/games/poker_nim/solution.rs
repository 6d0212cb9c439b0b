//! Poker Nim has the values of Nim, since an addition can always be taken back.

use std::sync::Arc;

use super::PokerNim;
use super::graph::{self, PokerNode};
use crate::engine::{
    Assessment, Explanation, MaybeParts, Method, MoveId, MoveSet, Moves, Need, Numbering, PartRow,
    Parts, Session, Solvable,
};
use crate::error::Result;
use crate::games::heaps::move_resizing;
use crate::theory::{PartValue, Play, Retrograde, Wanted};

impl Solvable for PokerNim {
    fn assess<'a>(&'a self, need: Need, session: &'a Session) -> Result<Assessment<'a>> {
        let parts = |Need { play, .. }: Need| -> MaybeParts<'a> {
            let graph =
                graph::solved(self, play, session)?.map(|graph| (graph, PokerNode::of(self)));
            Ok(Some(Box::new(PokerHeaps { game: self, play, graph })))
        };
        Assessment::by_rule(need, parts, Vec::new)
    }
}

struct PokerHeaps<'a> {
    game: &'a PokerNim,
    play: Play,
    graph: Option<(Arc<Retrograde<PokerNode>>, PokerNode)>,
}

impl PokerHeaps<'_> {
    fn size_after(&self, id: MoveId) -> u64 {
        self.game.effect(self.game.nth(id)).1
    }
}

impl Parts for PokerHeaps<'_> {
    fn len(&self) -> usize {
        self.game.heaps.len()
    }

    fn value(&self, part: usize) -> PartValue {
        PartValue::of_nim_heap(self.game.heaps[part])
    }

    fn value_after(&self, id: MoveId) -> Result<PartValue> {
        Ok(PartValue::of_nim_heap(self.size_after(id)))
    }

    fn moves_to(&self, site: usize, wanted: Wanted<'_>) -> Result<MoveSet> {
        Ok(move_resizing(self.game.heaps[site], wanted.nim_heap(), self.game.count_at(site)))
    }

    fn remoteness(&self, after: Option<MoveId>) -> Result<Option<u128>> {
        let Some((graph, node)) = &self.graph else { return Ok(None) };
        let index = |id: MoveId| node.index_of(self.game.heaps[id.site] as u8);
        let node = after.map_or(*node, |id| node.resized(index(id), self.size_after(id) as u8));
        Ok(graph.remoteness(&node))
    }

    fn explain(&self, numbering: Numbering) -> Result<Explanation> {
        let heaps = self.game.heaps.iter().copied().enumerate();
        let explanation = Explanation::new(Method::NimSum)
            .say(
                "The caches do not change who wins. If the loser adds beans to a heap, the winner \
                 can always take the same beans away again, though another move may win sooner. \
                 The heaps are then as they were, and the loser's cache is smaller. So this is Nim \
                 on the heaps. The winner never needs to add beans, and must take them for the game \
                 to end.",
            )
            .add_up_nim(PartRow::of_nim_heaps("heap", heaps, numbering), self.play);
        Ok(explanation)
    }
}
