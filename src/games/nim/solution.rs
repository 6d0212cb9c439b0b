//! Nim solved in closed form, remoteness included.

use std::borrow::Cow;

use super::Nim;
use super::bounded::BoundedSolution;
use crate::budget::Budget;
use crate::engine::{
    Addend, Component, Evaluation, Explanation, HeapValues, Method, MoveId, Numbering, Session,
    Solution, Solvable, Summand, TreeBound,
};
use crate::error::Result;
use crate::theory::quotient::HeapGame;
use crate::theory::{MoveSet, NimSum, Nimber, Play};

impl Solvable for Nim {
    fn solve<'a>(&'a self, play: Play, session: &'a Session) -> Result<Box<dyn Solution + 'a>> {
        if !self.is_plain() {
            return Ok(Box::new(BoundedSolution::new(self, play)));
        }
        Ok(Box::new(NimSolution::new((&self.heaps).into(), play, &session.budget)))
    }

    fn summands<'a>(&'a self, summands: &mut Vec<Summand<'a>>) {
        let takes = self.takes();
        let bounds = self.heaps.iter().map(|&heap| match takes.min {
            1 => TreeBound::of_heap(heap, takes.max),
            min => TreeBound::new((heap / min) as f64, 0.0),
        });
        let tame = Summand::listed(self).tame(|session| self.solve(Play::Misere, session), bounds);
        summands.push(tame.by_site(|site| Component::new(self.with_heaps(vec![self.heaps[site]]))));
    }

    fn as_nim(&self, _: &Budget) -> Result<Option<Vec<u64>>> {
        Ok(self.is_plain().then(|| self.heaps.clone()))
    }

    fn nim_addends(&self, numbering: Numbering) -> Vec<Addend> {
        let heaps = self.heaps.iter().enumerate().filter(|_| self.is_plain());
        heaps.map(|(index, &heap)| Addend::nim_heap("heap", index, heap, numbering)).collect()
    }

    fn heap_game(&self, _: u64, _: &Budget) -> Result<Option<HeapGame>> {
        Ok(Some(HeapGame::taking(self.takes().min..=self.takes().max)))
    }

    fn heap_values(&self, play: Play) -> Option<HeapValues> {
        let takes = self.takes();
        let value = move |heap| NimSum::of([takes.value(heap)]).value(play);
        Some(HeapValues::Formula(Box::new(value), takes.period()))
    }
}

pub(crate) struct NimSolution<'a> {
    heaps: Cow<'a, [u64]>,
    play: Play,
    sum: NimSum,
    tokens: u128,
    budget: &'a Budget,
}

impl<'a> NimSolution<'a> {
    pub fn new(heaps: Cow<'a, [u64]>, play: Play, budget: &'a Budget) -> Self {
        let sum = NimSum::of(heaps.iter().copied());
        let tokens = heaps.iter().copied().map(u128::from).sum();
        Self { heaps, play, sum, tokens, budget }
    }

    /// The heap that a move leaves, and the position's sum and tokens after it.
    fn after(&self, id: MoveId) -> (u64, NimSum, u128) {
        let heap = self.heaps[id.site];
        let left = heap - (id.index as u64 + 1);
        (left, self.sum.without(heap).with(left), self.tokens - (id.index + 1))
    }
}

/// In a lost position the loser can make both players take one token at a time, by always taking
/// from a heap with the fewest trailing zeros. In misère play, one move on the way has to take two.
fn lost_remoteness(sum: NimSum, tokens: u128, play: Play) -> u128 {
    tokens - u128::from(play == Play::Misere && sum.heaps_above_one() > 0)
}

/// The remoteness after the winning move on `heap`, if it has one.
fn after_win(heap: u64, sum: NimSum, tokens: u128, play: Play) -> Option<u128> {
    let left = sum.resize_for(heap, play, Nimber::ZERO);
    let after = || (sum.without(heap).with(left), tokens - u128::from(heap - left));
    (left < heap).then(after).map(|(sum, tokens)| lost_remoteness(sum, tokens, play))
}

fn remoteness(heaps: impl Iterator<Item = u64>, sum: NimSum, tokens: u128, play: Play) -> u128 {
    if sum.value(play) == Nimber::ZERO {
        return lost_remoteness(sum, tokens, play);
    }
    // Only a finished misère game is won with no winning move.
    heaps.filter_map(|heap| after_win(heap, sum, tokens, play)).min().map_or(0, |after| after + 1)
}

impl Solution for NimSolution<'_> {
    fn evaluation(&self) -> Evaluation {
        Evaluation::of(self.play, |play| self.sum.value(play))
    }

    fn evaluation_after(&self, id: MoveId) -> Result<Evaluation> {
        let (_, sum, _) = self.after(id);
        Ok(Evaluation::of(self.play, |play| sum.value(play)))
    }

    fn moves_to(&self, site: usize, target: Nimber) -> Result<MoveSet> {
        let heap = self.heaps[site];
        let left = self.sum.resize_for(heap, self.play, target);
        Ok((left < heap).then(|| u128::from(heap - left - 1)).into_iter().collect())
    }

    fn count_moves_to(&self, site: usize, target: Nimber, _: &Budget) -> Result<u128> {
        Ok(self.lowers(site, target).into())
    }

    fn lowers(&self, site: usize, target: Nimber) -> bool {
        self.sum.resize_for(self.heaps[site], self.play, target) < self.heaps[site]
    }

    fn remoteness(&self) -> Option<u128> {
        Some(remoteness(self.heaps.iter().copied(), self.sum, self.tokens, self.play))
    }

    fn remoteness_after(&self, id: MoveId) -> Result<Option<u128>> {
        let (left, sum, tokens) = self.after(id);
        let others = self.heaps[..id.site].iter().chain(&self.heaps[id.site + 1..]);
        let heaps = others.copied().chain([left]);
        let nim_sum = sum.value(Play::Normal).0;
        if nim_sum == 0 || sum.heaps_above_one() < 3 {
            self.budget.spend(if nim_sum == 0 { 0 } else { 3 * self.heaps.len() as u64 })?;
            return Ok(Some(remoteness(heaps, sum, tokens, self.play)));
        }
        // With three heaps above one, misère play changes nothing yet. The fastest win takes the
        // most, and so is on the heap with the most of the nim-sum's bits.
        // One pass finds that, which matters since a page asks 10,000 times.
        self.budget.spend(self.heaps.len() as u64)?;
        let shared = heaps.fold(0, |max, heap| max.max(heap & nim_sum));
        let take = shared - (shared ^ nim_sum);
        Ok(Some(1 + lost_remoteness(sum, tokens - u128::from(take), self.play)))
    }

    fn best_move(&self) -> Option<MoveId> {
        let heaps = self.heaps.iter().copied().enumerate().filter(|&(_, heap)| heap > 0);
        if self.sum.value(self.play) == Nimber::ZERO {
            let (site, _) = heaps.min_by_key(|&(_, heap)| heap.trailing_zeros())?;
            return Some(MoveId { site, index: 0 });
        }
        let win = |(site, heap)| Some((after_win(heap, self.sum, self.tokens, self.play)?, site));
        let (_, site) = heaps.filter_map(win).min()?;
        let left = self.sum.resize_for(self.heaps[site], self.play, Nimber::ZERO);
        Some(MoveId { site, index: (self.heaps[site] - left - 1).into() })
    }

    fn explain(&self, numbering: Numbering) -> Result<Explanation> {
        let parts = self
            .heaps
            .iter()
            .enumerate()
            .map(|(i, &heap)| Addend::nim_heap("heap", i, heap, numbering));
        let explanation = Explanation::new(Method::NimSum)
            .add_up("heap sizes", parts)
            .misere_nim_rule(self.sum, self.play)
            .conclude(self.evaluation().grundy);
        Ok(explanation)
    }
}
