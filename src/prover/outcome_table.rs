//! The outcomes of all the heaps in some ranges, counted and listed without solving each.

use std::ops::ControlFlow;

use smallvec::SmallVec;

use super::automaton::{Automaton, Numeration, RangedMembers};
use super::moves::MoveRelation;
use super::proof::PatternProof;
use super::sieve::SievedHeaps;
use crate::budget::Budget;
use crate::count_ranges::CountRanges;
use crate::error::Result;
use crate::language::Heap;
use crate::theory::{Outcome, Play};

/// The work of reading one digit of a count, to look a heap up.
const DIGIT_WORK: u64 = 2;

/// A member of a set is looked for among so many heaps after the last one, before it is picked by
/// its index. That costs about as much as testing them all.
const NEIGHBOURS: u64 = 128;

enum LostHeaps {
    Sieved(SievedHeaps),
    Proved(Automaton),
}

/// Which heaps are lost, from a sieve or from a proof.
pub(crate) struct OutcomeTable {
    lost: LostHeaps,
    /// The heaps that meet `valid`.
    valid: Automaton,
    numeration: Numeration,
}

impl OutcomeTable {
    /// Sieves the heaps that have no count above that of `corner`, and all that they lead to.
    pub fn sieved(
        relation: &MoveRelation,
        corner: &Heap,
        play: Play,
        budget: &Budget,
    ) -> Result<Self> {
        let lost = LostHeaps::Sieved(relation.sieve(&unsigned(corner), play, budget)?);
        Ok(Self { lost, valid: relation.translation.heaps.clone(), numeration: Numeration::Binary })
    }

    pub fn proved(proof: &PatternProof, play: Play, budget: &Budget) -> Result<Self> {
        let pattern = proof.pattern(play);
        let lost = pattern.values().map_or(Ok(pattern.heaps.clone()), |it| it.having(0, budget))?;
        let (lost, valid) = (LostHeaps::Proved(lost), pattern.valid.clone());
        Ok(Self { lost, valid, numeration: pattern.numeration })
    }

    /// Whether it has the outcome of `heap`, of every heap with smaller counts, and of all that those
    /// lead to. The other methods take only such heaps.
    pub fn covers(&self, heap: &Heap) -> bool {
        self.as_sieved().is_none_or(|sieved| sieved.covers(&unsigned(heap)))
    }

    /// `None` for a heap that fails `valid`, or that is not covered.
    pub fn outcome_of(&self, heap: &Heap, budget: &Budget) -> Result<Option<Outcome>> {
        if self.covers(heap) { self.outcome(&unsigned(heap), budget) } else { Ok(None) }
    }

    pub fn bytes(&self) -> usize {
        self.valid.bytes()
            + match &self.lost {
                LostHeaps::Sieved(sieved) => sieved.bytes(),
                LostHeaps::Proved(lost) => lost.bytes(),
            }
    }

    fn as_sieved(&self) -> Option<&SievedHeaps> {
        match &self.lost {
            LostHeaps::Sieved(sieved) => Some(sieved),
            LostHeaps::Proved(_) => None,
        }
    }

    fn has(&self, set: &Automaton, counts: &[u64], budget: &Budget) -> Result<bool> {
        if set.is_everything() {
            return Ok(true);
        }
        let digits = counts.iter().map(|&count| self.numeration.digits(count.into()));
        budget.bill_only(lookup_work(counts))?;
        Ok(set.contains(&digits.collect::<SmallVec<[_; 8]>>()))
    }

    /// `None` for a heap that fails `valid`.
    pub fn outcome(&self, counts: &[u64], budget: &Budget) -> Result<Option<Outcome>> {
        budget.spend(lookup_work(counts) / 2)?;
        let is_lost = match &self.lost {
            LostHeaps::Sieved(sieved) => sieved.is_lost(counts),
            LostHeaps::Proved(lost) => self.has(lost, counts, budget)?,
        };
        if is_lost {
            return Ok(Some(Outcome::P));
        }
        Ok(self.has(&self.valid, counts, budget)?.then_some(Outcome::N))
    }

    /// How many heaps within `ranges` meet `valid` and have the `wanted` outcome, if one is given.
    pub fn count(
        &self,
        wanted: Option<Outcome>,
        ranges: &CountRanges,
        budget: &Budget,
    ) -> Result<u128> {
        let members = |set| Ok(RangedMembers::new(set, self.numeration, ranges, budget)?.len());
        match (wanted, &self.lost) {
            (None, _) => members(&self.valid),
            (Some(Outcome::D), _) => Ok(0),
            (Some(Outcome::P), LostHeaps::Proved(lost)) => members(lost),
            (Some(Outcome::P), LostHeaps::Sieved(sieved)) => sieved.count(ranges, budget),
            (Some(Outcome::N), _) => {
                Ok(members(&self.valid)? - self.count(Some(Outcome::P), ranges, budget)?)
            }
        }
    }

    /// Gives `visit` those heaps in order, after the first `skip`.
    pub fn each(
        &self,
        wanted: Option<Outcome>,
        ranges: &CountRanges,
        mut skip: u128,
        budget: &Budget,
        mut visit: impl FnMut(&[u64], Outcome) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let won;
        // An automaton skips by counting. A sieve's heaps have to be passed one at a time.
        let (set, first) = match (wanted, &self.lost) {
            (Some(Outcome::D), _) => return Ok(()),
            (None, _) => (Some(&self.valid), std::mem::take(&mut skip)),
            (Some(Outcome::P), LostHeaps::Proved(lost)) => (Some(lost), std::mem::take(&mut skip)),
            (Some(Outcome::N), LostHeaps::Proved(lost)) => {
                won = self.valid.minus(lost, budget)?;
                (Some(&won), std::mem::take(&mut skip))
            }
            (Some(Outcome::P), LostHeaps::Sieved(_)) => (None, 0),
            (Some(Outcome::N), LostHeaps::Sieved(_)) => (Some(&self.valid), 0),
        };
        let mut offer = |counts: &[u64]| {
            let outcome = self.outcome(counts, budget)?;
            match outcome.filter(|&outcome| wanted.is_none_or(|wanted| wanted == outcome)) {
                Some(outcome) if skip == 0 => return visit(counts, outcome),
                Some(_) => skip -= 1,
                None => {}
            }
            Ok(ControlFlow::Continue(()))
        };
        match (set, self.as_sieved()) {
            (Some(set), _) => self.each_member(set, ranges, first, budget, offer),
            (None, sieved) => sieved.expect("it has no set").each(ranges, budget, &mut offer),
        }
    }

    fn each_member(
        &self,
        set: &Automaton,
        ranges: &CountRanges,
        first: u128,
        budget: &Budget,
        mut visit: impl FnMut(&[u64]) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let members = RangedMembers::new(set, self.numeration, ranges, budget)?;
        let mut counts = Vec::new();
        for index in first..members.len() {
            let (mut is_member, mut tries) = (false, if index == first { 0 } else { NEIGHBOURS });
            while !is_member && tries > 0 && ranges.advance(&mut counts) {
                (is_member, tries) = (self.has(set, &counts, budget)?, tries - 1);
            }
            if !is_member {
                counts = members.nth(index, budget)?;
            }
            if visit(&counts)?.is_break() {
                break;
            }
        }
        Ok(())
    }
}

fn unsigned(heap: &Heap) -> SmallVec<[u64; 8]> {
    heap.counts().iter().map(|&count| count as u64).collect()
}

fn lookup_work(counts: &[u64]) -> u64 {
    let places = u64::BITS - counts.iter().fold(0, |all, count| all | count).leading_zeros();
    10 + DIGIT_WORK * u64::from(places) * counts.len() as u64
}
