//! A finished part of a sequence, and one request's view of it.

use std::sync::Arc;

use super::growth::{Growth, Halt, stage_length};
use super::period::Proof;
use super::{Cell, Period};
use crate::limits::Limit;
use crate::theory::Nimber;

pub(crate) const TABLE_LENGTH: Limit = Limit {
    name: "table_length",
    value: 1 << 22,
    description: "Heap sizes in a table of Grundy values. A proved period reaches any size.",
};

/// The most consecutive values that can be read as one slice.
pub(super) const RUN: usize = 2048;

/// The whole stages of a growth. It never changes, so reading it needs no lock.
#[derive(Debug, Clone, Default)]
pub(super) struct Table {
    /// With a proof, these end `RUN` values after the first period.
    values: Arc<[Cell]>,
    proof: Option<Proof>,
    stage_work: Vec<u64>,
    /// Why the next stage cannot be finished, once that is known.
    pub halt: Option<Halt>,
}

impl Table {
    /// Freezes a growth that has just finished a stage.
    pub fn of(growth: &Growth) -> Self {
        let values = match growth.proof {
            Some(Proof { period, .. }) => {
                let (start, cycle) = growth.values.split_at(period.preperiod as usize);
                let cycle = &cycle[..period.length as usize];
                start.iter().chain(cycle.iter().cycle().take(cycle.len() + RUN)).copied().collect()
            }
            None => growth.values[..stage_length(growth.stage_work.len() - 1)].into(),
        };
        Self { values, proof: growth.proof, stage_work: growth.stage_work.clone(), halt: None }
    }

    pub fn halted(&self, halt: Halt) -> Self {
        Self { halt: Some(halt), ..self.clone() }
    }

    pub fn stages(&self) -> usize {
        self.stage_work.len()
    }

    /// How many heaps have a value, leaving any period aside.
    pub fn len(&self) -> u64 {
        self.stages().checked_sub(1).map_or(0, |last| stage_length(last) as u64)
    }

    pub fn covers(&self, heap: u64) -> bool {
        heap < self.len() || self.proof.is_some()
    }

    /// Whether the table will never grow.
    pub fn is_final(&self) -> bool {
        self.proof.is_some() || self.halt.is_some() || self.len() >= TABLE_LENGTH.value
    }

    /// Whether a request for `heap` can be answered or refused with no more growth.
    pub fn decides(&self, heap: u64) -> bool {
        self.covers(heap) || self.is_final()
    }

    /// The stage that holds `heap`, or else the last.
    fn stage_towards(&self, heap: u64) -> Option<usize> {
        let last = self.stages().checked_sub(1)?;
        Some((0..last).find(|&stage| heap < stage_length(stage) as u64).unwrap_or(last))
    }

    /// The work of growing the table as far as it goes towards `heap`.
    pub fn work_towards(&self, heap: u64) -> u64 {
        self.stage_towards(heap).map_or(0, |stage| self.stage_work[stage])
    }

    /// The most bytes that the values could take, had the table grown only towards `heap`.
    pub fn most_bytes_towards(&self, heap: u64) -> usize {
        size_of::<Cell>() * (self.stage_towards(heap).map_or(0, stage_length) + RUN)
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.values) + size_of_val(&*self.stage_work)
    }

    /// The view for a request that asked for `heap`, which the table covers.
    pub fn view(&self, heap: u64) -> Sequence {
        Sequence {
            values: Arc::clone(&self.values),
            stored_period: self.proof.map(|proof| proof.period),
            period_is_proved: self.proof.is_some_and(|proof| proof.seen_from(heap).is_some()),
        }
    }
}

/// The values of every heap up to the one that was asked for.
#[derive(Debug, Clone)]
pub(crate) struct Sequence {
    values: Arc<[Cell]>,
    /// How `values` is folded. Another request may have proved it, so replies must not show it.
    stored_period: Option<Period>,
    period_is_proved: bool,
}

impl Sequence {
    #[inline]
    pub fn value(&self, heap: u64) -> Nimber {
        Nimber(self.run(heap, 1)[0].into())
    }

    /// The period, if the values that were asked for prove it.
    pub fn period(&self) -> Option<Period> {
        self.stored_period.filter(|_| self.period_is_proved)
    }

    /// The values of `len` heaps, at most `RUN`, from `first` on.
    #[inline]
    pub(super) fn run(&self, first: u64, len: usize) -> &[Cell] {
        let first = self.stored_period.map_or(first, |period| period.fold(first));
        &self.values[first as usize..][..len]
    }
}
