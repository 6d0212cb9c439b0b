//! In normal play Northcott's game is Nim on the gaps, since a retreat can always be followed. In
//! misère play it is not: closing the last gap does not end the game while there is room behind.

use std::sync::Arc;

use super::Northcott;
use super::graph::{self, NorthcottNode};
use crate::engine::{
    Assessment, Explanation, Method, MoveId, MoveSet, Moves, Need, Numbering, PartRow, Parts,
    Rules, Session, Solvable,
};
use crate::error::Result;
use crate::games::heaps::move_resizing;
use crate::theory::{PartValue, Play, Retrograde, Wanted};

impl Solvable for Northcott {
    fn assess<'a>(&'a self, need: Need, session: &'a Session) -> Result<Assessment<'a>> {
        // Even where no checker can move, so that no other search is tried.
        let cycle =
            "Play can go round in a cycle, since a checker may slide forward and back again.";
        Ok(match need.play {
            Play::Normal => {
                Assessment::valued(Gaps { game: self, graph: graph::solved(self, session)? })
            }
            Play::Misere => Assessment::Cyclic(cycle.to_owned()),
        })
    }
}

struct Gaps<'a> {
    game: &'a Northcott,
    graph: Option<Arc<Retrograde<NorthcottNode>>>,
}

impl Parts for Gaps<'_> {
    fn len(&self) -> usize {
        self.game.rows.len()
    }

    fn value(&self, part: usize) -> PartValue {
        PartValue::of_nim_heap(self.game.rows[part].gap())
    }

    fn value_after(&self, id: MoveId) -> Result<PartValue> {
        Ok(PartValue::of_nim_heap(self.game.row_after(self.game.nth(id)).gap()))
    }

    fn moves_to(&self, site: usize, wanted: Wanted<'_>) -> Result<MoveSet> {
        Ok(move_resizing(self.game.rows[site].gap(), wanted.nim_heap(), self.game.count_at(site)))
    }

    fn remoteness(&self, after: Option<MoveId>) -> Result<Option<u128>> {
        let Some(graph) = &self.graph else { return Ok(None) };
        let after = after.map(|id| self.game.apply(&self.game.nth(id)));
        Ok(graph.remoteness(&NorthcottNode::of(after.as_ref().unwrap_or(self.game))))
    }

    fn explain(&self, numbering: Numbering) -> Result<Explanation> {
        let gaps = self.game.rows.iter().map(|row| row.gap()).enumerate();
        let explanation = Explanation::new(Method::NimSum)
            .say(
                "The empty squares between a row's two checkers are a Nim heap, and sliding \
                 forward takes from it.",
            )
            .say(
                "Sliding back does not save the loser: the winner can always follow by the same \
                 distance, which leaves the gap as it was and the loser less room behind. Another \
                 winning move forward may be quicker. The winner never needs to slide back, and \
                 must go forward for the game to end.",
            )
            .add_up("gaps", PartRow::of_nim_heaps("row", gaps, numbering));
        Ok(explanation)
    }
}
