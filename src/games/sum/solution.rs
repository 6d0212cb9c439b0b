//! Sums solved by adding values, or in misère play by whatever covers the whole.

use std::ops::Range;

use super::rules::{PartSites, Sum, SumMoves, in_part};
use crate::budget::Budget;
use crate::engine::{
    Addend, Evaluation, Explanation, Method, MoveId, Moves, Numbering, Rules, Session, Solution,
    Solvable, Summand, solve_misere,
};
use crate::error::Result;
use crate::games::nim::NimSolution;
use crate::games::value_table::past_value_table;
use crate::theory::{MoveSet, Nimber, Play};

/// Work to set up one part's solution, apart from its tables.
const PART_WORK: u64 = 2_000;

impl<G: Solvable> Solvable for Sum<G> {
    fn solve<'a>(&'a self, play: Play, session: &'a Session) -> Result<Box<dyn Solution + 'a>> {
        let budget = &session.budget;
        if self.nesting() > 1 {
            // Each sum that holds another looks over all of it again.
            budget.spend(self.move_work())?;
        }
        if let Some(heaps) = self.as_nim(budget)? {
            let sites = 0..heaps.len();
            let inner = Box::new(NimSolution::new(heaps.into(), play, budget));
            return Ok(Box::new(OneGame { sum: self, inner, sites, part: None }));
        }
        let SumMoves { parts: moves, sites } = self.part_moves(budget)?;
        let mut live = self.states().enumerate().filter(|&(index, _)| !moves[index].is_over());
        if let (Some((index, part)), None) = (live.next(), live.next()) {
            let inner = part.solve(play, session).map_err(in_part(index))?;
            let sites = sites.0[index]..sites.0[index + 1];
            return Ok(Box::new(OneGame { sum: self, inner, sites, part: Some(index) }));
        }
        if play == Play::Misere {
            // A search assumes that play ends. Normal play finds out whether a user's rules do.
            for (index, part) in self.states().enumerate() {
                if part.tree_size().has_unknown_part {
                    part.solve(Play::Normal, session).map_err(in_part(index))?;
                }
            }
            return solve_misere(self, session);
        }
        let solve_part = |(index, part): (_, &'a G)| {
            budget.spend(PART_WORK)?;
            let solution = part.solve(play, session).map_err(in_part(index))?;
            Ok((known(solution.evaluation())?, solution))
        };
        let parts: Vec<_> = self.states().enumerate().map(solve_part).collect::<Result<_>>()?;
        let total = parts.iter().map(|(value, _)| *value).sum();
        Ok(Box::new(Added { sites, parts, total }))
    }

    fn summands<'a>(&'a self, summands: &mut Vec<Summand<'a>>) {
        self.states().for_each(|part| part.summands(summands));
    }

    fn nim_addends(&self, numbering: Numbering) -> Vec<Addend> {
        let in_part = |(index, part): (usize, &G)| {
            let named = move |heap: Addend| Addend {
                label: format!("part {}, {}", numbering.of(index), heap.label),
                ..heap
            };
            part.nim_addends(numbering).into_iter().map(named)
        };
        self.states().enumerate().flat_map(in_part).collect()
    }

    /// A finished part is as good as empty heaps, whatever its game.
    fn as_nim(&self, budget: &Budget) -> Result<Option<Vec<u64>>> {
        let mut all = Vec::new();
        for (index, part) in self.states().enumerate() {
            if let Some(heaps) = part.as_nim(budget).map_err(in_part(index))? {
                all.extend(heaps);
                continue;
            }
            // `as_nim` accepts a finished sum, so this one has moves.
            if part.nesting() > 0 {
                return Ok(None);
            }
            let moves = part.moves(budget).map_err(in_part(index))?;
            if !moves.is_over() {
                return Ok(None);
            }
            all.resize(all.len() + moves.sites(), 0);
        }
        Ok(Some(all))
    }
}

fn known(evaluation: Evaluation) -> Result<Nimber> {
    evaluation.normal.ok_or_else(past_value_table)
}

/// The Sprague-Grundy theorem: in normal play, values add by xor.
struct Added<'a> {
    sites: PartSites,
    parts: Vec<(Nimber, Box<dyn Solution + 'a>)>,
    total: Nimber,
}

impl Added<'_> {
    /// The part that holds `site`, the site's number in it, and the value it must take on for the
    /// sum to have `target`. That may be higher than the value it has.
    fn within(&self, site: usize, target: Nimber) -> (&dyn Solution, usize, Nimber) {
        let (part, site) = self.sites.locate(site);
        let (value, solution) = &self.parts[part];
        (&**solution, site, self.total ^ *value ^ target)
    }
}

impl Solution for Added<'_> {
    fn evaluation(&self) -> Evaluation {
        Evaluation::normal(self.total)
    }

    fn evaluation_after(&self, id: MoveId) -> Result<Evaluation> {
        let (part, site, others) = self.within(id.site, Nimber::ZERO);
        Ok(Evaluation::normal(others ^ known(part.evaluation_after(MoveId { site, ..id })?)?))
    }

    fn moves_to(&self, site: usize, target: Nimber) -> Result<MoveSet> {
        let (part, site, target) = self.within(site, target);
        part.moves_to(site, target)
    }

    fn count_moves_to(&self, site: usize, target: Nimber, budget: &Budget) -> Result<u128> {
        let (part, site, target) = self.within(site, target);
        part.count_moves_to(site, target, budget)
    }

    fn lowers(&self, site: usize, target: Nimber) -> bool {
        let (part, site, target) = self.within(site, target);
        Some(target) < part.evaluation().normal && part.lowers(site, target)
    }

    fn explain(&self, numbering: Numbering) -> Result<Explanation> {
        let part = |(index, &(value, _))| Addend {
            label: format!("part {}", numbering.of(index)),
            size: None,
            value,
        };
        let explanation = Explanation::new(Method::NimSum)
            .say("Each part plays like one Nim heap, whose size is the part's Grundy value.")
            .add_up("parts' values", self.parts.iter().enumerate().map(part))
            .conclude(self.evaluation().grundy);
        Ok(explanation)
    }
}

/// A sum that is really one game, played on some of the sum's sites. The others have no moves.
struct OneGame<'a, G> {
    sum: &'a Sum<G>,
    inner: Box<dyn Solution + 'a>,
    sites: Range<usize>,
    /// The one part that has moves, or `None` if every part that has is Nim.
    part: Option<usize>,
}

impl<G> OneGame<'_, G> {
    fn inner_site(&self, site: usize) -> Option<usize> {
        self.sites.contains(&site).then(|| site - self.sites.start)
    }

    fn inner_move(&self, id: MoveId) -> MoveId {
        MoveId { site: id.site - self.sites.start, ..id }
    }
}

impl<G: Solvable> Solution for OneGame<'_, G> {
    fn evaluation(&self) -> Evaluation {
        self.inner.evaluation()
    }

    fn evaluation_after(&self, id: MoveId) -> Result<Evaluation> {
        self.inner.evaluation_after(self.inner_move(id))
    }

    fn moves_to(&self, site: usize, target: Nimber) -> Result<MoveSet> {
        self.inner_site(site)
            .map_or(Ok(MoveSet::default()), |site| self.inner.moves_to(site, target))
    }

    fn count_moves_to(&self, site: usize, target: Nimber, budget: &Budget) -> Result<u128> {
        self.inner_site(site).map_or(Ok(0), |site| self.inner.count_moves_to(site, target, budget))
    }

    fn lowers(&self, site: usize, target: Nimber) -> bool {
        self.inner_site(site).is_some_and(|site| self.inner.lowers(site, target))
    }

    fn remoteness(&self) -> Option<u128> {
        self.inner.remoteness()
    }

    fn remoteness_after(&self, id: MoveId) -> Result<Option<u128>> {
        self.inner.remoteness_after(self.inner_move(id))
    }

    fn has_large_tree(&self) -> bool {
        self.inner.has_large_tree()
    }

    fn may_look_ahead(&self) -> bool {
        self.inner.may_look_ahead()
    }

    fn best_move(&self) -> Option<MoveId> {
        self.inner.best_move().map(|id| MoveId { site: id.site + self.sites.start, ..id })
    }

    fn explain(&self, numbering: Numbering) -> Result<Explanation> {
        let inner = self.inner.explain(numbering)?;
        Ok(match self.part.map(|part| format!("part {}", numbering.of(part))) {
            Some(part) => inner
                .within(&part)
                .say_first(format!("Only {part} has moves left, so it decides the game.")),
            None => inner
                .with_parts(&self.sum.nim_addends(numbering))
                .say_first("Every part in play is Nim, so the sum is Nim on all their heaps."),
        })
    }
}
