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

    /// The sentences that show a cycle, if a part can reach one in normal play.
    pub(super) fn cycle_sentences(&self) -> Option<[String; 2]> {
        let mut cyclic = (0..self.parts.len()).filter_map(|part| self.parts.cyclic_part(part));
        let part = self.infinite_parts(None).next().or_else(|| cyclic.next())?;
        let rule = "So a position has that value only if every move to a larger value, or to a \
                    position that has none, can be answered by a move back to that value. The \
                    winner must then choose the answers that lead out of the cycle.";
        Some([part.shown_cycle(), rule.to_owned()])
    }

    /// The rest of the explanation, if some part has no finite value.
    pub(super) fn explain_infinite_parts(&self) -> Option<Explanation> {
        let mut infinite = self.infinite_parts(None);
        let CyclicPart { values, node, name } = infinite.next()?;
        let (first, total) = (name(node), self.total.normal());
        let finding = match infinite.next() {
            Some(second) => format!(
                "The parts at {first} and at {} both have no finite value. Whatever is done in \
                 one, the other can be kept going.",
                (second.name)(second.node)
            ),
            None => {
                let mut options: Vec<_> = values.finite_options(node).collect();
                options.sort_unstable();
                let reach = match options.len() {
                    0 => "nor has any position that it can move to".to_owned(),
                    1 => format!("and the only one that it can move to is {}", options[0]),
                    _ => format!("but it can move to {}", listed_briefly(options.iter(), "and")),
                };
                let can = if values.can_move_to(node, total) { "can" } else { "cannot" };
                format!(
                    "The part at {first} has no finite value, {reach}. All else has the nim-sum \
                     {total}, so only moving that part to the value {total} would win, and that \
                     {can} be done."
                )
            }
        };
        Some(
            Explanation::new(Method::Search)
                .define_values(Play::Normal)
                .say(finding)
                .conclude(self.evaluation()),
        )
    }
}
