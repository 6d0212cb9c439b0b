//! The picture as one part. Plain stalks are Nim heaps in either convention, and misère play of
//! anything else goes on up the ladder.

use std::cell::RefCell;

use super::blocks::Blocks;
use super::rules::Hackenbush;
use crate::budget::Budget;
use crate::engine::{
    Assessment, Explanation, MaybeParts, Method, MoveId, MoveSet, Need, Numbering, PartRow, Parts,
    Session, Solvable,
};
use crate::error::Result;
use crate::theory::{Nimber, PartValue, Play, TameValue, Wanted};

impl Solvable for Hackenbush {
    fn assess<'a>(&'a self, need: Need, session: &'a Session) -> Result<Assessment<'a>> {
        let parts = |Need { play, .. }: Need| -> MaybeParts<'a> {
            let blocks = Blocks::new(self.picture(), &session.budget)?;
            if play == Play::Misere && !blocks.is_stalks() {
                return Ok(None);
            }
            let tall = blocks.on_ground().iter().filter(|(_, value)| *value > 1).count();
            let (budget, last_cuts) = (&session.budget, RefCell::default());
            Ok(Some(Box::new(Branches { game: self, blocks, tall, last_cuts, budget })))
        };
        Assessment::by_rule(need, parts, Vec::new)
    }
}

struct Branches<'a> {
    game: &'a Hackenbush,
    blocks: Blocks,
    /// How many blocks on the ground have a value above 1, which is what misère Nim goes by.
    tall: usize,
    /// A reply asks for the same cuts several times, and they can be costly.
    last_cuts: RefCell<Option<(PartValue, Vec<u32>)>>,
    budget: &'a Budget,
}

impl Branches<'_> {
    /// The value of all the blocks on the ground but one of this value.
    fn beside(&self, value: u64) -> TameValue {
        TameValue::new(Nimber(self.blocks.value() ^ value), self.tall == usize::from(value > 1))
    }
}

impl Parts for Branches<'_> {
    fn value(&self, _: usize) -> PartValue {
        self.beside(0).into()
    }

    fn value_after(&self, id: MoveId) -> Result<PartValue> {
        let (before, after) = self.blocks.effect_of_cut(id.index as u32, self.budget)?;
        Ok(self.beside(before).plus(TameValue::of_nim_heap(after)).into())
    }

    fn moves_to(&self, _: usize, wanted: Wanted<'_>) -> Result<MoveSet> {
        let mut last = self.last_cuts.borrow_mut();
        last.take_if(|(rest, _)| *rest != wanted.rest);
        if last.is_none() {
            let wanted_of = |value| {
                let rest = wanted.algebra.plus(wanted.rest, self.beside(value).into());
                Wanted { rest, ..wanted }.nim_heap()
            };
            *last = Some((wanted.rest, self.blocks.cuts_to(wanted_of, self.budget)?));
        }
        Ok(last.iter().flat_map(|(_, cuts)| cuts).map(|&edge| edge.into()).collect())
    }

    fn explain(&self, _: Numbering) -> Result<Explanation> {
        let mut explanation = Explanation::new(Method::NimSum).say(
            "A plain stalk is a Nim heap. By the colon principle, branches that meet at a node can \
             be replaced by one stalk, whose length is the nim-sum of theirs. So an edge is worth 1 \
             more than all that it carries.",
        );
        if self.blocks.has_cycle() {
            explanation = explanation.say(
                "By the fusion principle, the nodes of a cycle can be drawn together into one. Each \
                 edge of the cycle is then a loop, which is worth 1. The ground counts as one node.",
            );
        }
        let row = |(edge, value)| PartRow {
            label: self.game.branch_name(edge as usize),
            size: None,
            value: Nimber(value),
        };
        let rows = self.blocks.on_ground().into_iter().map(row);
        Ok(explanation.add_up("values of the branches that stand on the ground", rows))
    }
}
