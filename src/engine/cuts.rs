//! Games whose move takes tokens from one heap and may split what is left.

use smallvec::SmallVec;

use super::{
    Addend, Component, Cut, Evaluation, Explanation, HeapSite, HeapSites, HeapValues, Method,
    MisereHeaps, MoveCounts, MoveId, Numbering, Rules, Session, Solution, Solvable, Summand,
    cuts_to, nth_cut, solve_misere,
};
use crate::budget::Budget;
use crate::error::Result;
use crate::theory::{HeapRules, MoveSet, Nimber, Play, Sequence};

/// A game with one site for each heap, whose moves are cuts. That makes it [`Solvable`].
pub(crate) trait CutRules: Rules {
    fn heaps(&self) -> &[u64];

    /// The moves on a heap, in order. No cut takes more than the heap has.
    fn cuts(&self, heap: u64) -> impl Iterator<Item = Cut>;

    /// The position with just that heap, under the same rules.
    fn alone(&self, heap: u64) -> Self;

    /// The rules to tabulate, unless single heaps have no table under `play`.
    fn table_rules(&self, play: Play) -> Option<HeapRules>;

    fn moves_on(&self, heap: u64) -> u128 {
        self.cuts(heap).map(|cut| cut.len()).sum()
    }

    /// The heaps that have a move.
    fn live_heaps(&self) -> impl Iterator<Item = u64> {
        self.heaps().iter().copied().filter(|&heap| self.cuts(heap).any(|cut| cut.len() > 0))
    }

    fn heaps_as_components(&self) -> Vec<Component> {
        self.live_heaps().map(|heap| Component::new(self.alone(heap))).collect()
    }
}

impl<G: CutRules> HeapSites for G {
    fn heap_rules(&self) -> HeapRules {
        self.table_rules(Play::Normal).expect("normal values add, so they have a table")
    }

    fn heap_sites(&self) -> Vec<HeapSite> {
        self.heaps().iter().map(|&size| HeapSite { size, is_ring: false }).collect()
    }

    fn cuts_at(&self, site: usize) -> SmallVec<[Cut; 4]> {
        self.cuts(self.heaps()[site]).collect()
    }
}

impl<G: CutRules> Solvable for G {
    /// Normal play adds the heaps' values. Misère play has a table for one heap that cannot split,
    /// and otherwise what any game has.
    fn solve<'a>(&'a self, play: Play, session: &'a Session) -> Result<Box<dyn Solution + 'a>> {
        let adds_up = play == Play::Normal || self.live_heaps().nth(1).is_none();
        let Some(rules) = self.table_rules(play).filter(|_| adds_up) else {
            return solve_misere(self, session);
        };
        let largest = self.heaps().iter().copied().max().unwrap_or(0);
        let table = HeapTable::new(self, session.sequence(&rules, largest)?, play);
        let normal = match play {
            Play::Normal => table.clone(),
            Play::Misere => {
                HeapTable::new(self, session.sequence(&self.heap_rules(), largest)?, Play::Normal)
            }
        };
        let (budget, counts) = (&session.budget, MoveCounts::new());
        Ok(Box::new(HeapSum { game: self, play, table, normal, budget, counts }))
    }

    fn summands<'a>(&'a self, summands: &mut Vec<Summand<'a>>) {
        summands.push(Summand::Heaps(self));
    }

    fn heap_values(&self, play: Play) -> Option<HeapValues> {
        let game = self.clone();
        let searched = || HeapValues::Misere(MisereHeaps::new(move |heap| game.alone(heap)));
        Some(self.table_rules(play).map_or_else(searched, HeapValues::Table))
    }
}

/// The values of single heaps under one convention, and of the position.
#[derive(Clone)]
struct HeapTable {
    sequence: Sequence,
    total: Nimber,
}

impl HeapTable {
    fn new(game: &impl CutRules, sequence: Sequence, play: Play) -> Self {
        let total = match play {
            Play::Normal => game.heaps().iter().map(|&heap| sequence.value(heap)).sum(),
            Play::Misere => sequence.value(game.live_heaps().next().unwrap_or(0)),
        };
        Self { sequence, total }
    }

    /// The value of everything but `heap`, which is 0 for the one live heap of misère play.
    fn without(&self, heap: u64) -> Nimber {
        self.total ^ self.sequence.value(heap)
    }

    fn after(&self, heap: u64, take: u64, first: u64) -> Nimber {
        let first_value = if first == 0 { Nimber::ZERO } else { self.sequence.value(first) };
        self.without(heap) ^ first_value ^ self.sequence.value(heap - take - first)
    }
}

struct HeapSum<'a, G> {
    game: &'a G,
    play: Play,
    table: HeapTable,
    normal: HeapTable,
    budget: &'a Budget,
    counts: MoveCounts<(u64, Nimber)>,
}

impl<G: CutRules> Solution for HeapSum<'_, G> {
    fn evaluation(&self) -> Evaluation {
        Evaluation::from_value(self.table.total, Some(self.normal.total))
    }

    fn evaluation_after(&self, id: MoveId) -> Result<Evaluation> {
        let heap = self.game.heaps()[id.site];
        let (take, first) = nth_cut(self.game.cuts(heap), id.index);
        let after = |table: &HeapTable| table.after(heap, take, first);
        Ok(Evaluation::from_value(after(&self.table), Some(after(&self.normal))))
    }

    fn moves_to(&self, site: usize, target: Nimber) -> Result<MoveSet> {
        let heap = self.game.heaps()[site];
        let value = self.table.without(heap) ^ target;
        cuts_to(&self.table.sequence, heap, self.game.cuts(heap), value, self.budget)
    }

    fn count_moves_to(&self, site: usize, target: Nimber, budget: &Budget) -> Result<u128> {
        let key = (self.game.heaps()[site], target);
        self.counts.get(key, || self.moves_to(site, target)?.len(budget))
    }

    fn lowers(&self, site: usize, target: Nimber) -> bool {
        let heap = self.game.heaps()[site];
        self.table.without(heap) ^ target < self.table.sequence.value(heap)
    }

    fn explain(&self, numbering: Numbering) -> Result<Explanation> {
        let method = if self.play == Play::Normal { Method::NimSum } else { Method::Table };
        let mut explanation = Explanation::new(method)
            .say("The value of a heap is worked out from the values of smaller ones.")
            .define_values(self.play);
        if let Some(period) = self.table.sequence.period() {
            explanation = explanation.say(format!(
                "From a heap of {} on, the values are proved to repeat every {}.",
                period.preperiod, period.length
            ));
        }
        if self.play == Play::Normal {
            let part = |(index, &heap)| {
                let value = self.table.sequence.value(heap);
                Addend { label: format!("heap {}", numbering.of(index)), size: Some(heap), value }
            };
            let parts = self.game.heaps().iter().enumerate().map(part);
            explanation = explanation.add_up("heaps' values", parts);
        }
        Ok(explanation.conclude(Some(self.table.total)))
    }
}
