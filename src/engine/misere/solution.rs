//! A position solved by a misère rule, over its solution in normal play.

use super::classes::{Classified, TermClass, Wanted, product};
use super::explain::explain;
use crate::budget::Budget;
use crate::engine::{Evaluation, Explanation, MoveCounts, MoveId, Numbering, Solution};
use crate::error::Result;
use crate::theory::quotient::{Algebra, Element};
use crate::theory::{MoveSet, Nimber, Outcome};

/// The misère evaluation of a position of this class, from its `normal` one.
pub(super) fn evaluate(algebra: &Algebra, class: TermClass, normal: Option<Nimber>) -> Evaluation {
    let value = class.map(|element| Nimber(algebra.value(element).into())).or(normal);
    match (algebra, value.expect("a rule is laid only over known normal values")) {
        (Algebra::Outcomes(_), value) if value != Nimber::ZERO => {
            Evaluation::from_outcome(Outcome::N, normal)
        }
        (_, value) => Evaluation::from_value(value, normal),
    }
}

pub(super) struct RuleSolution<'a> {
    rule: Classified<'a>,
    normal: Box<dyn Solution + 'a>,
    class: TermClass,
    /// The first site and the first term of each summand.
    starts: Vec<(usize, usize)>,
    /// For each term, the class of all the others together.
    rests: Vec<TermClass>,
    counts: MoveCounts<(usize, u64, Element, Nimber)>,
    budget: &'a Budget,
}

impl<'a> RuleSolution<'a> {
    pub fn new(rule: Classified<'a>, normal: Box<dyn Solution + 'a>, budget: &'a Budget) -> Self {
        let starts = rule.summands.iter().scan((0, 0), |next, summand| {
            Some(std::mem::replace(
                next,
                (next.0 + summand.sites(), next.1 + summand.classes().len()),
            ))
        });
        let starts = starts.collect();
        // Elements do not cancel, so a term's rest is those before it times those after it.
        let classes = || rule.summands.iter().flat_map(|summand| summand.classes());
        let (mut class, mut rests) = (Some(0), Vec::new());
        for &own in classes() {
            rests.push(class);
            class = product(&rule.algebra, class, own);
        }
        let mut after = Some(0);
        for (rest, &own) in rests.iter_mut().rev().zip(classes().rev()) {
            *rest = product(&rule.algebra, *rest, after);
            after = product(&rule.algebra, after, own);
        }
        Self { rule, normal, class, starts, rests, counts: MoveCounts::new(), budget }
    }

    /// The summand that holds `site`, the site's number in it, and the class of the other terms.
    fn locate(&self, site: usize) -> (usize, usize, TermClass) {
        let summand = self.starts.partition_point(|&(first_site, _)| first_site <= site) - 1;
        let (first_site, first_term) = self.starts[summand];
        let term = (site - first_site).min(self.rule.summands[summand].classes().len() - 1);
        (summand, site - first_site, self.rests[first_term + term])
    }

    /// The moves to `value`, or `None` if they are those of normal play.
    fn own_moves_to(&self, site: usize, value: Nimber) -> Result<Option<MoveSet>> {
        let (summand, site, Some(rest)) = self.locate(site) else { return Ok(None) };
        let wanted = Wanted { algebra: &self.rule.algebra, rest, value };
        self.rule.summands[summand].moves_to(site, wanted, self.budget)
    }
}

impl Solution for RuleSolution<'_> {
    fn evaluation(&self) -> Evaluation {
        evaluate(&self.rule.algebra, self.class, self.normal.evaluation().normal)
    }

    fn evaluation_after(&self, id: MoveId) -> Result<Evaluation> {
        let (summand, site, rest) = self.locate(id.site);
        let left = match rest {
            Some(_) => {
                self.rule.summands[summand].class_after(MoveId { site, ..id }, self.budget)?
            }
            None => None,
        };
        let algebra = &self.rule.algebra;
        Ok(evaluate(
            algebra,
            product(algebra, rest, left),
            self.normal.evaluation_after(id)?.normal,
        ))
    }

    fn moves_to(&self, site: usize, target: Nimber) -> Result<MoveSet> {
        self.own_moves_to(site, target)?.map_or_else(|| self.normal.moves_to(site, target), Ok)
    }

    fn count_moves_to(&self, site: usize, target: Nimber, budget: &Budget) -> Result<u128> {
        let count = || match self.own_moves_to(site, target)? {
            Some(moves) => moves.len(budget),
            None => self.normal.count_moves_to(site, target, budget),
        };
        let (summand, own_site, rest) = self.locate(site);
        match rest.zip(self.rule.summands[summand].site_key(own_site)) {
            // A few sites are not worth the table.
            Some((rest, key)) if self.rests.len() > 8 => {
                self.counts.get((summand, key, rest, target), count)
            }
            _ => count(),
        }
    }

    fn lowers(&self, site: usize, target: Nimber) -> bool {
        self.locate(site).2.is_some() || self.normal.lowers(site, target)
    }

    /// Each move could cost a search.
    fn may_look_ahead(&self) -> bool {
        false
    }

    fn explain(&self, numbering: Numbering) -> Result<Explanation> {
        Ok(explain(&self.rule, self.class, self.evaluation(), self.normal.explain(numbering)?))
    }
}
