//! Sums solved by adding values, or in misère play by whatever covers the whole.

use std::ops::Range;

use super::Sum;
use crate::budget::Budget;
use crate::error::Result;
use crate::games::State;
use crate::games::kit::{
    Explanation, Game, Method, MoveId, Part, Session, Solution, Values, past_value_table,
    solve_by_search,
};
use crate::games::nim::NimSolution;
use crate::theory::{MoveSet, Nimber, Play};

/// Work to set up one part's solution, apart from its tables.
const PART_WORK: u64 = 2_000;

pub(super) fn solve<'a>(
    sum: &'a Sum,
    play: Play,
    session: &'a Session,
) -> Result<Box<dyn Solution + 'a>> {
    if let Some(heaps) = sum.as_nim() {
        let inner = Box::new(NimSolution::new(heaps.into(), play, &session.budget));
        let reason = "Every part in play is Nim, so the sum is Nim on all their heaps, in order.";
        return Ok(Box::new(OneGame { inner, sites: 0..sum.sites(), reason: reason.to_owned() }));
    }
    let mut live = sum.states().enumerate().filter(|(_, part)| !part.is_over());
    if let (Some((index, part)), None) = (live.next(), live.next()) {
        let sites = sum.first_sites[index]..sum.first_sites[index + 1];
        let reason = format!("Only part {index} has moves left, so it decides the game.");
        return Ok(Box::new(OneGame { inner: part.solve(play, session)?, sites, reason }));
    }
    if play == Play::Misere {
        return solve_by_search(sum.clone().into(), play, session);
    }
    let solve_part = |part: &'a State| {
        session.budget.spend(PART_WORK)?;
        let solution = part.solve(play, session)?;
        Ok((known(solution.values())?, solution))
    };
    let parts: Vec<_> = sum.states().map(solve_part).collect::<Result<_>>()?;
    let total = parts.iter().map(|(value, _)| *value).sum();
    Ok(Box::new(Added { sum, parts, total }))
}

fn known(values: Values) -> Result<Nimber> {
    values.normal.ok_or_else(past_value_table)
}

/// The Sprague-Grundy theorem: in normal play, values add by xor.
struct Added<'a> {
    sum: &'a Sum,
    parts: Vec<(Nimber, Box<dyn Solution + 'a>)>,
    total: Nimber,
}

impl Added<'_> {
    /// The part that holds `site`, the site's number in it, and the value it must take on for the
    /// sum to have `target`. That may be higher than the value it has.
    fn within(&self, site: usize, target: Nimber) -> (&dyn Solution, usize, Nimber) {
        let (part, site) = self.sum.locate(site);
        let (value, solution) = &self.parts[part];
        (&**solution, site, self.total ^ *value ^ target)
    }
}

impl Solution for Added<'_> {
    fn values(&self) -> Values {
        Values::normal(self.total)
    }

    fn values_after(&self, id: MoveId) -> Result<Values> {
        let (part, site, others) = self.within(id.site, Nimber::ZERO);
        Ok(Values::normal(others ^ known(part.values_after(MoveId { site, ..id })?)?))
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
        Some(target) < part.values().normal && part.lowers(site, target)
    }

    fn explain(&self) -> Result<Explanation> {
        let part =
            |(index, &(value, _))| Part { label: format!("part {index}"), size: None, value };
        let explanation = Explanation::new(Method::NimSum)
            .say("Each part plays like one Nim heap, whose size is the part's Grundy value.")
            .add_up("parts' values", self.parts.iter().enumerate().map(part))
            .conclude(self.values());
        Ok(explanation)
    }
}

/// A sum that is really one game, played on some of the sum's sites. The others have no moves.
struct OneGame<'a> {
    inner: Box<dyn Solution + 'a>,
    sites: Range<usize>,
    reason: String,
}

impl OneGame<'_> {
    fn inner_site(&self, site: usize) -> Option<usize> {
        self.sites.contains(&site).then(|| site - self.sites.start)
    }

    fn inner_move(&self, id: MoveId) -> MoveId {
        MoveId { site: id.site - self.sites.start, ..id }
    }
}

impl Solution for OneGame<'_> {
    fn values(&self) -> Values {
        self.inner.values()
    }

    fn values_after(&self, id: MoveId) -> Result<Values> {
        self.inner.values_after(self.inner_move(id))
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

    fn best_move(&self) -> Option<MoveId> {
        self.inner.best_move().map(|id| MoveId { site: id.site + self.sites.start, ..id })
    }

    fn explain(&self) -> Result<Explanation> {
        Ok(self.inner.explain()?.say_first(&self.reason))
    }
}
