//! Northcott's game is Nim on the gaps, since a retreat can always be followed.

use std::sync::Arc;

use super::Northcott;
use super::graph::{self, NorthcottNode};
use crate::engine::{
    Addend, Evaluation, Explanation, Method, MoveId, Moves, Numbering, Session, Solution, Solvable,
};
use crate::error::Result;
use crate::games::heaps::{move_resizing, replaced};
use crate::theory::{MoveSet, Nimber, Play, Retrograde};

impl Solvable for Northcott {
    fn solve<'a>(&'a self, _: Play, session: &'a Session) -> Result<Box<dyn Solution + 'a>> {
        Ok(Box::new(Gaps::new(self, session)?))
    }
}

struct Gaps<'a> {
    game: &'a Northcott,
    total: Nimber,
    graph: Option<Arc<Retrograde<NorthcottNode>>>,
}

impl<'a> Gaps<'a> {
    pub fn new(game: &'a Northcott, session: &Session) -> Result<Self> {
        let total = game.rows.iter().map(|row| Nimber(row.gap())).sum();
        Ok(Self { game, total, graph: graph::solved(game, session)? })
    }

    /// A row's gap, and the gap that would make the value `target`.
    fn gap_for(&self, site: usize, target: Nimber) -> (u64, u64) {
        let gap = self.game.rows[site].gap();
        (gap, gap ^ (self.total ^ target).0)
    }
}

impl Solution for Gaps<'_> {
    fn evaluation(&self) -> Evaluation {
        Evaluation::normal(self.total)
    }

    fn evaluation_after(&self, id: MoveId) -> Result<Evaluation> {
        let after = self.game.row_after(self.game.nth(id));
        Ok(Evaluation::normal(self.total ^ Nimber(self.game.rows[id.site].gap() ^ after.gap())))
    }

    fn moves_to(&self, site: usize, target: Nimber) -> Result<MoveSet> {
        let (gap, wanted) = self.gap_for(site, target);
        Ok(move_resizing(gap, wanted, self.game.count_at(site)))
    }

    fn lowers(&self, site: usize, target: Nimber) -> bool {
        let (gap, wanted) = self.gap_for(site, target);
        wanted < gap
    }

    fn remoteness(&self) -> Option<u128> {
        let (game, graph) = (self.game, self.graph.as_ref()?);
        graph.remoteness(&NorthcottNode::of(game, game.rows.iter().copied(), game.to_move))
    }

    fn remoteness_after(&self, id: MoveId) -> Result<Option<u128>> {
        let game = self.game;
        Ok(self.graph.as_ref().and_then(|graph| {
            let rows = replaced(&game.rows, id.site, game.row_after(game.nth(id)));
            graph.remoteness(&NorthcottNode::of(game, rows.into_iter(), game.to_move.other()))
        }))
    }

    fn explain(&self, numbering: Numbering) -> Result<Explanation> {
        let rows = self.game.rows.iter().enumerate();
        let explanation = Explanation::new(Method::NimSum)
            .say(
                "The empty squares between a row's two checkers are a Nim heap, and sliding \
                 forward takes from it.",
            )
            .say(
                "Sliding back does not save the loser: the winner follows by the same distance, \
                 so the gap is as it was, and the loser has less room behind.",
            )
            .add_up(
                "gaps",
                rows.map(|(index, row)| Addend::nim_heap("row", index, row.gap(), numbering)),
            )
            .conclude(self.evaluation().grundy);
        Ok(explanation)
    }
}
