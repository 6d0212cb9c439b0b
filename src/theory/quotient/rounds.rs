//! The rules that the growth of one system has proved, and what each cost.

use std::sync::Arc;

use super::bounds::{QuotientHalt, Stop};
use super::builder::QuotientBuilder;
use super::classes::{Goal, ProvedClasses};
use super::closing::Closing;
use super::monoid::Element;
use super::system::System;
use crate::budget::Budget;
use crate::error::Result;
use crate::limits::saturating_usize;

/// It never changes: each stage makes a new one.
#[derive(Debug, Clone, Default)]
pub(crate) struct QuotientRounds {
    /// Each rule and the last round that it covers. A new one starts wherever the quotient grows.
    rules: Vec<(Arc<ProvedClasses>, u64)>,
    /// The work up to the end of each round, and then of one that halted.
    work: Vec<u64>,
    /// The round that every request needs, because it takes in the listed components.
    first_round: u64,
    /// The first round to prove the first game normal past some heap, and that heap.
    first_normal: Option<(u64, u64)>,
    end: Option<End>,
    /// The bytes of the system, which is kept beside the table.
    system_bytes: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum End {
    Complete,
    Halted(QuotientHalt),
}

/// A rule as one request may see it.
#[derive(Debug, Clone)]
pub(crate) struct QuotientView {
    pub rule: Arc<ProvedClasses>,
    /// The largest heap that was computed for the request.
    pub heap: u64,
    pub(super) is_complete: bool,
}

impl QuotientView {
    /// A request sees the closings only if it needed the whole table, or else a reply could depend
    /// on how far the table had grown.
    pub fn closing(&self, game: usize) -> Closing {
        if self.is_complete { self.rule.closings[game] } else { Closing::default() }
    }

    /// The element of a heap that was computed, or that follows from a period.
    pub fn heap_element(&self, game: usize, heap: u64) -> Element {
        let heap = self.closing(game).period.map_or(heap, |period| period.fold(heap));
        self.rule.heaps(game)[heap as usize]
    }
}

impl QuotientRounds {
    /// Whether a request for heaps up to `heap` can be answered or refused with no more growth.
    pub fn is_grown_for(&self, heap: u64) -> bool {
        self.end.is_some() || heap.max(self.first_round) < self.work.len() as u64
    }

    /// The work of the rounds so far that a request for `heap` needs.
    pub fn work_for(&self, heap: u64) -> u64 {
        let round = saturating_usize(heap.max(self.first_round));
        self.work.get(round).or(self.work.last()).copied().unwrap_or(0)
    }

    /// The rule for heaps up to `heap`, for which the table has grown.
    pub fn reach(&self, heap: u64) -> std::result::Result<QuotientView, QuotientHalt> {
        let heap = heap.max(self.first_round);
        let found = self.rules.iter().find(|&&(_, last)| heap <= last);
        let (rule, last) = match (found, self.end) {
            (Some(found), _) => found,
            (None, Some(End::Halted(halt))) => return Err(halt),
            (None, _) => self.rules.last().expect("a complete table has a rule"),
        };
        let is_complete = self.end == Some(End::Complete) && heap >= self.work.len() as u64 - 1;
        Ok(QuotientView { rule: Arc::clone(rule), heap: heap.min(*last), is_complete })
    }

    /// The largest heap that has been computed.
    pub fn largest_heap(&self) -> Option<u64> {
        self.rules.last().map(|&(_, last)| last)
    }

    /// The heap past which a lone game is normal, if the heaps up to `heap` prove it.
    pub fn normal_past(&self, heap: u64) -> Option<u64> {
        self.first_normal.filter(|&(round, _)| round <= heap).map(|(_, past)| past)
    }

    /// The first heap of each rule up to `heap`, and the order of its quotient.
    pub fn orders(&self, heap: u64) -> impl Iterator<Item = (u64, usize)> {
        let firsts = [0].into_iter().chain(self.rules.iter().map(|&(_, last)| last + 1));
        let order =
            |(rule, _): &(Arc<ProvedClasses>, u64)| rule.algebra.monoid().map_or(0, |m| m.order());
        firsts.zip(self.rules.iter().map(order)).take_while(move |&(first, _)| first <= heap)
    }

    /// The bytes of what a request for `heap` needs, with the heaps that its last stage may add.
    pub fn bytes_for(&self, heap: u64) -> usize {
        let heap = heap.max(self.first_round);
        let rounds = heap.saturating_add(1).min(self.work.len() as u64) as usize;
        self.bytes_of(self.orders(heap).count(), rounds + rounds / 8)
    }

    pub fn bytes(&self) -> usize {
        self.bytes_of(self.rules.len(), self.work.len())
    }

    fn bytes_of(&self, rules: usize, rounds: usize) -> usize {
        let rules = self.rules[..rules].iter().map(|(rule, _)| rule.bytes(rounds));
        self.system_bytes + rules.sum::<usize>() + 8 * rounds
    }

    /// The table after one more stage. An interrupted stage leaves `builder` as it was.
    pub fn grown(
        &self,
        (system, goal): (&System, Goal),
        builder: &mut Option<QuotientBuilder>,
        max_work: u64,
        budget: &Budget,
    ) -> Result<Self> {
        // Without its builder, the table starts again and catches up.
        let mut table = if builder.is_some() { self.clone() } else { Self::default() };
        let done = self.work.len() as u64;
        table.system_bytes = system.bytes();
        let mut own = builder.clone();
        // Small heaps come one at a time, since the next one may cost more than all before it.
        while table.end.is_none() && table.work.len() as u64 <= done + done / 64 * 8 {
            let spent = table.work.last().copied().unwrap_or(0);
            let (round, work) = budget.with_own_bill(max_work.saturating_sub(spent), || {
                let own = match &mut own {
                    Some(own) => own,
                    none => none.insert(QuotientBuilder::new(system, goal, budget)?),
                };
                table.first_round = own.listed_round();
                table.record_round(own, system, budget)
            });
            table.work.push(spent + work);
            match round {
                Ok(()) => {}
                Err(Stop::Halt(halt)) => table.end = Some(End::Halted(halt)),
                Err(Stop::Interrupted(error)) => return Err(error),
            }
        }
        if let Some(own) = &own {
            table.keep(own.rule(), own.rounds);
        }
        *builder = own.filter(|_| table.end.is_none());
        Ok(table)
    }

    fn record_round(
        &mut self,
        builder: &mut QuotientBuilder,
        system: &System,
        budget: &Budget,
    ) -> std::result::Result<(), Stop> {
        let mut earlier = None;
        let round = builder.round(system, &mut earlier, budget);
        if let Some(earlier) = earlier {
            self.keep(earlier, builder.rounds - u64::from(round.is_ok()));
        }
        if let (Ok(()), Some(Closing { normal_past: Some(past), .. })) =
            (&round, builder.closings.first())
        {
            self.first_normal.get_or_insert((builder.rounds - 1, *past));
        }
        if round.is_ok() && builder.is_complete(system) {
            self.end = Some(End::Complete);
        }
        round
    }

    /// Stores the rule of the first `rounds`, in place of the same quotient with fewer heaps.
    fn keep(&mut self, rule: ProvedClasses, rounds: u64) {
        let Some(last) = rounds.checked_sub(1) else { return };
        let address = |rule: &ProvedClasses| rule.algebra.monoid().map(Arc::as_ptr);
        self.rules.pop_if(|(kept, _)| address(kept) == address(&rule));
        if self.largest_heap() < Some(last) {
            self.rules.push((Arc::new(rule), last));
        }
    }
}
