//! The one place where the parts of a position are added up.
//!
//! A move changes one part and leaves the rest as it is. So the solution keeps, for each part, the
//! sum of all the others. With parts of value 1, 2 and 7, the rest of the last is 3, and its winning
//! moves are those that leave it the value 3.

use std::cell::RefCell;

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::{Explanation, MoveId, MoveSet, Numbering, Parts, TreeFacts};
use crate::budget::Budget;
use crate::error::Result;
use crate::theory::quotient::{Closing, Element};
use crate::theory::{Algebra, Evaluation, NimRemoteness, PartValue, Play, Wanted};

/// A solved position.
pub(crate) struct Solution<'a> {
    pub(super) parts: Box<dyn Parts + 'a>,
    /// `Some` if a rule was proved after a search had failed: what it says of each game's heaps.
    pub(super) closings: Option<Vec<Closing>>,
    /// Whether play can come back to a position. `draws.rs` has what follows from that.
    pub has_cycles: bool,
    /// Whether a trial search for the remoteness would be wasted.
    pub has_large_tree: bool,
    /// If the position is plain Nim, whose remoteness has a rule of its own.
    pub(super) nim: Option<NimRemoteness<'a>>,
    /// The first three parts of infinite value. After any move, two of those are still there.
    pub(super) infinite: Vec<usize>,
    pub(super) algebra: Algebra,
    /// The sum of all other parts.
    pub(super) total: PartValue,
    /// For each part, the class of all the others together. It is empty if none has a class.
    rest_classes: SmallVec<[Option<Element>; 8]>,
    /// The winning moves at equal sites are counted once.
    counts: RefCell<HashMap<(u128, PartValue), u128>>,
}

impl<'a> Solution<'a> {
    pub(super) fn new(parts: Box<dyn Parts + 'a>, play: Play, facts: TreeFacts) -> Self {
        let algebra = if play == Play::Normal { Algebra::Normal } else { parts.algebra() };
        let (mut total, mut unclassed, mut infinite) = (algebra.zero(), 0, Vec::new());
        for (part, value) in (0..parts.len()).map(|part| parts.value(part)).enumerate() {
            if matches!(value, PartValue::Infinite) && infinite.len() < 3 {
                infinite.push(part);
            }
            total = algebra.plus(total, value);
            unclassed += usize::from(value.class().is_none());
        }
        let mut rest_classes = SmallVec::new();
        if play == Play::Misere && unclassed < 2 {
            // Classes do not cancel, so a part's rest is those before it times those after it.
            let times = |x: Option<Element>, y: Option<Element>| Some(algebra.product(x?, y?));
            let (mut before, mut after) = (Some(0), Some(0));
            for part in 0..parts.len() {
                rest_classes.push(before);
                before = times(before, parts.value(part).class());
            }
            for (part, rest) in rest_classes.iter_mut().enumerate().rev() {
                *rest = times(*rest, after);
                after = times(after, parts.value(part).class());
            }
        }
        Self {
            parts,
            closings: None,
            has_cycles: facts.has_cycles,
            // A trial in a cycle must be made from each of its positions or from none.
            has_large_tree: facts.is_large && !facts.has_cycles,
            nim: None,
            infinite,
            algebra,
            total,
            rest_classes,
            counts: RefCell::default(),
        }
    }

    /// The remoteness of the position, or of the one `after` a move, where it needs no search.
    pub fn remoteness(&self, after: Option<MoveId>, budget: &Budget) -> Result<Option<u128>> {
        let Some(nim) = &self.nim else { return self.parts.remoteness(after) };
        nim.remoteness(after.map(|id| (id.site, id.index as u64 + 1)), budget).map(Some)
    }

    /// The fastest win or longest resistance in Nim, which has too many moves to compare, or the move
    /// that a game names itself.
    pub fn best_move(&self) -> Option<MoveId> {
        let Some(nim) = &self.nim else { return self.parts.best_move() };
        let (site, take) = nim.best_move()?;
        Some(MoveId { site, index: (take - 1).into() })
    }

    pub(super) fn wanted_at(&self, site: usize) -> Wanted<'_> {
        let part = self.parts.part_at(site);
        let normal = self.total.normal() ^ self.parts.value(part).normal();
        let rest = match (self.total, self.rest_classes.get(part)) {
            (PartValue::Alone(_), _) => self.algebra.zero(),
            (_, Some(&Some(class))) => PartValue::Classed(normal, class),
            _ => PartValue::Normal(normal),
        };
        Wanted { algebra: &self.algebra, rest }
    }

    pub fn evaluation(&self) -> Evaluation {
        self.evaluation_of(self.total, self.infinite_parts(None))
    }

    pub fn evaluation_after(&self, id: MoveId) -> Result<Evaluation> {
        let (part, left) = (self.parts.part_at(id.site), self.parts.value_after(id)?);
        let cyclic =
            || self.parts.cyclic_part(part).expect("only a cycle leaves an infinite value");
        let moved = (left == PartValue::Infinite).then(cyclic);
        let infinite = self.infinite_parts(Some(part)).chain(moved.map(|it| it.after(id.index)));
        Ok(self.evaluation_of(self.algebra.plus(self.wanted_at(id.site).rest, left), infinite))
    }

    /// Whether every position after this one was solved with it, remoteness and all.
    pub fn is_by_backward_induction(&self) -> bool {
        self.has_cycles && matches!(self.total, PartValue::Alone(_))
    }

    /// The methods that take a `site` are for one that has moves.
    pub fn winning_moves(&self, site: usize) -> Result<MoveSet> {
        if self.infinite.iter().any(|&part| part != self.parts.part_at(site)) {
            return Ok(MoveSet::default());
        }
        self.parts.moves_to(site, self.wanted_at(site))
    }

    pub fn winning_count(&self, site: usize, budget: &Budget) -> Result<u128> {
        let wanted = self.wanted_at(site);
        let key = self.parts.site_key(site).map(|key| (key, wanted.rest));
        if let Some(known) = key.and_then(|key| self.counts.borrow().get(&key).copied()) {
            return Ok(known);
        }
        let count = self.winning_moves(site)?.len(budget)?;
        self.counts.borrow_mut().extend(key.map(|key| (key, count)));
        Ok(count)
    }

    /// Whether a winning move at `site` would make progress. A rule that has classes for the other
    /// parts does not go by the nim-sum, so under it every site is as good.
    pub fn makes_progress(&self, site: usize) -> bool {
        let wanted = self.wanted_at(site);
        (self.closings.is_some() && wanted.rest.class().is_some())
            || self.parts.lowers_value(site, wanted)
    }

    /// Whether solving the position after a move could cost a long search.
    pub fn may_search_after_move(&self) -> bool {
        self.closings.is_some()
    }

    pub fn explain(&self, numbering: Numbering) -> Result<Explanation> {
        if let Some(draw) = self.explain_draw() {
            return Ok(draw);
        }
        let mut explanation = match self.explain_infinite_part() {
            Some(explanation) => explanation,
            None => self.parts.explain(numbering)?,
        };
        let cycle = self.has_cycles.then(|| self.cycle_sentences()).flatten();
        // They go between the definition of a value and its use.
        let uses = if explanation.has_nim_sum() { 1 } else { 2 };
        let at = explanation.sentences.len().saturating_sub(uses);
        explanation.sentences.splice(at..at, cycle.into_iter().flatten());
        if !explanation.has_nim_sum() {
            return Ok(explanation);
        }
        let closings = self.closings.as_deref().unwrap_or_default();
        Ok(explanation
            .misere_algebra(&self.algebra, self.total, closings)
            .conclude(self.evaluation()))
    }
}
