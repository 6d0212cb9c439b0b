//! What a solution adds where play can go round in a cycle.
//!
//! Finite values xor as ever. A part of infinite value cannot be moved in for the last time against
//! a player who resists, so two of them make a draw. Beside one, let the other parts add up to x.
//! If it can move to the value x, that move wins, and no other does. Otherwise the game is a draw.
//!
//! A token that can move to the values 0 and 2 wins beside a Nim heap of 2, and draws beside one of
//! 3. There, taking 1 or 3 from the heap loses, and taking 2 keeps the draw.

use super::{CyclicPart, Explanation, Method, MoveId, MoveSet, Solution};
use crate::budget::Budget;
use crate::error::Result;
use crate::prose::listed_briefly;
use crate::theory::{Evaluation, Nimber, Outcome, PartValue, Play, Wanted};

/// Work to judge one move, and to ask a site for its moves to one value.
const MOVE_WORK: u64 = 60;
const VALUE_WORK: u64 = 100;

impl Solution<'_> {
    pub fn has_infinite_part(&self) -> bool {
        !self.infinite.is_empty()
    }

    /// The first parts of infinite value, other than the one that is `moved` in.
    pub(super) fn infinite_parts(
        &self,
        moved: Option<usize>,
    ) -> impl Iterator<Item = CyclicPart<'_>> {
        let others = self.infinite.iter().filter(move |&&part| Some(part) != moved);
        others.map(|&part| self.parts.cyclic_part(part).expect("an infinite part has a cycle"))
    }

    /// Of a position whose other parts add up to `finite`.
    pub(super) fn evaluation_of<'p>(
        &self,
        finite: PartValue,
        mut infinite: impl Iterator<Item = CyclicPart<'p>>,
    ) -> Evaluation {
        let Some(CyclicPart { values, node, .. }) = infinite.next() else {
            return self.algebra.evaluation(finite);
        };
        let wins = infinite.next().is_none() && values.can_move_to(node, finite.normal());
        Evaluation::from_outcome(if wins { Outcome::N } else { Outcome::D }, None)
    }

    /// Those of the `moves` at `site` that draw or, if not `draws`, that lose.
    pub fn moves_that_do_not_win(
        &self,
        site: usize,
        moves: u128,
        draws: bool,
        budget: &Budget,
    ) -> Result<MoveSet> {
        let part = self.parts.part_at(site);
        if self.is_by_backward_induction() || self.parts.cyclic_part(part).is_some() {
            // Such a site's moves have all been listed already.
            budget.spend(MOVE_WORK * moves as u64)?;
            let (left, mut set) = (if draws { Outcome::D } else { Outcome::N }, MoveSet::default());
            for index in 0..moves {
                if self.evaluation_after(MoveId { site, index })?.outcome == left {
                    set.add_span(index..index + 1);
                }
            }
            return Ok(set);
        }
        let mut infinite = self.infinite_parts(None);
        let losing = match (infinite.next(), infinite.next()) {
            (None, _) if draws => return Ok(MoveSet::default()),
            (None, _) if self.evaluation().outcome == Outcome::P => {
                MoveSet::default().others(moves)
            }
            (None, _) => self.winning_moves(site)?.others(moves),
            (Some(CyclicPart { values, node, .. }), None) => {
                budget.spend(VALUE_WORK * values.finite_options(node).len() as u64)?;
                let Wanted { algebra, rest } = self.wanted_at(site);
                let moves_to = |total: Nimber| {
                    let rest = PartValue::Normal(rest.normal() ^ total);
                    self.parts.moves_to(site, Wanted { algebra, rest })
                };
                // No move leaves a part's value as it was.
                let totals = values.finite_options(node).filter(|&it| it != self.total.normal());
                MoveSet::union(totals.map(moves_to).collect::<Result<_>>()?)
            }
            (Some(_), Some(_)) => MoveSet::default(),
        };
        Ok(if draws { losing.others(moves) } else { losing })
    }

    /// The winning move at one of `sites` that is sure to bring the end nearer: the first that
    /// cannot be undone, or else the one that lowers a counter most.
    pub fn win_out_of_cycles(
        &self,
        sites: impl Iterator<Item = usize>,
        budget: &Budget,
    ) -> Result<Option<MoveId>> {
        let mut best = None;
        for site in sites {
            let cyclic = self.parts.cyclic_part(self.parts.part_at(site));
            let wanted = cyclic.map_or(1, |part| part.values.options(part.node).len());
            budget.spend(VALUE_WORK + 10 * wanted as u64)?;
            for index in self.winning_moves(site)?.page(0, wanted, budget)? {
                let id = MoveId { site, index };
                let change = |part: CyclicPart<'_>| {
                    part.values.counter_change(part.node, part.after(index).node)
                };
                let Some(change) = cyclic.and_then(change) else { return Ok(Some(id)) };
                best = best.filter(|&(least, _)| least <= change).or(Some((change, id)));
            }
        }
        Ok(best.map(|(_, id)| id))
    }

    /// Whether play might come back to this position after a move. Backward induction does not
    /// tell, so under it any move might.
    pub fn may_come_back(&self, id: MoveId) -> bool {
        let can_return = |part: CyclicPart<'_>| {
            part.values.counter_change(part.node, part.after(id.index).node).is_some()
        };
        self.is_by_backward_induction()
            || self.parts.cyclic_part(self.parts.part_at(id.site)).is_some_and(can_return)
    }

    /// The sentences that show a cycle, if a part can reach one in normal play.
    pub(super) fn cycle_sentences(&self) -> Option<[String; 2]> {
        let mut cyclic = (0..self.parts.len()).filter_map(|part| self.parts.cyclic_part(part));
        let part = self.infinite_parts(None).next().or_else(|| cyclic.next())?;
        let rule = "So a position has that value only if every move to a larger value, or to a \
                    position that has none, can be answered by a move back to that value. The \
                    winner must then choose the answers that lead out of the cycle.";
        Some([part.shown_cycle(), rule.to_owned()])
    }

    /// The whole explanation of a draw in normal play. It needs no values, so it names none.
    pub(super) fn explain_draw(&self) -> Option<Explanation> {
        let part = self.infinite_parts(None).next()?;
        let reason = "A position is won if some move leaves a lost one, and lost if every move \
                      leaves a won one. Here no move leaves a lost position, but some move leaves \
                      another like this one, so each player in turn can keep the game going.";
        (self.evaluation().outcome == Outcome::D).then(|| {
            let explanation = Explanation::new(Method::Search).say(part.shown_cycle());
            explanation.say(reason).conclude_outcome(Outcome::D)
        })
    }

    /// The rest of the explanation of a win, if one part has no finite value.
    pub(super) fn explain_infinite_part(&self) -> Option<Explanation> {
        let CyclicPart { values, node, name } = self.infinite_parts(None).next()?;
        let mut options: Vec<_> = values.finite_options(node).collect();
        options.sort_unstable();
        let finding = format!(
            "The part at {} has no finite value, but it can move to {}. All else has the nim-sum \
             {}, so moving that part to the same value wins, and no other move does.",
            name(node),
            listed_briefly(options.iter(), "or"),
            self.total.normal(),
        );
        let explanation = Explanation::new(Method::Search).define_values(Play::Normal);
        Some(explanation.say(finding).conclude(self.evaluation()))
    }
}
