//! A finished part of a sequence, and one request's view of it.

use std::sync::Arc;

use super::builder::{GrowthLimit, SequenceBuilder, stage_length};
use super::period::{Proof, Theorem};
use super::{HeapRules, Period, StoredValue, TABLE_VALUE};
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::limits::Limit;
use crate::theory::Nimber;

pub(crate) const TABLE_LENGTH: Limit = Limit {
    name: "table_length",
    value: 1 << 22,
    description: "Heap sizes in a table of Grundy values. A proved period reaches any size.",
};

/// The most consecutive values that can be read as one slice.
pub(super) const RUN: usize = 2048;

/// The finished stages of a sequence. It never changes, so reading it needs no lock.
#[derive(Debug, Clone, Default)]
pub(crate) struct SequenceTable {
    /// With a proof, these end `RUN` values after the first period.
    values: Arc<[StoredValue]>,
    proof: Option<Proof>,
    stage_work: Vec<u64>,
    /// Why the next stage cannot be finished, once that is known.
    halt: Option<GrowthLimit>,
}

impl SequenceTable {
    /// Refuses at once a heap that only a period could reach, under rules that never prove one.
    pub fn check_reach(rules: &HeapRules, heap: u64) -> Result<()> {
        if heap >= TABLE_LENGTH.value && Theorem::for_rules(rules).is_none() {
            return Err(Error::out_of_reach(TABLE_LENGTH.name, reach(heap, TABLE_LENGTH.value)));
        }
        Ok(())
    }

    /// The table after the builder's next stage, or with the reason why there can be none.
    pub fn with_next_stage(
        &self,
        builder: &mut SequenceBuilder,
        max_work: u64,
        budget: &Budget,
    ) -> Result<Self> {
        Ok(match builder.finish_stage(max_work, budget)? {
            None if builder.stage_work.len() > self.stages() => Self::of(builder),
            // A new builder first has to catch up with the table.
            None => self.clone(),
            halt => Self { halt, ..self.clone() },
        })
    }

    /// `builder` has just finished a stage.
    fn of(builder: &SequenceBuilder) -> Self {
        let values = match builder.proof {
            Some(Proof { period, .. }) => {
                let (start, cycle) = builder.values.split_at(period.preperiod as usize);
                let cycle = &cycle[..period.length as usize];
                start.iter().chain(cycle.iter().cycle().take(cycle.len() + RUN)).copied().collect()
            }
            None => builder.values[..stage_length(builder.stage_work.len() - 1)].into(),
        };
        Self { values, proof: builder.proof, stage_work: builder.stage_work.clone(), halt: None }
    }

    fn stages(&self) -> usize {
        self.stage_work.len()
    }

    /// How many heaps have a value, leaving any period aside.
    fn len(&self) -> u64 {
        self.stages().checked_sub(1).map_or(0, |last| stage_length(last) as u64)
    }

    pub fn covers(&self, heap: u64) -> bool {
        heap < self.len() || self.proof.is_some()
    }

    /// Whether the table will never grow.
    pub fn is_final(&self) -> bool {
        self.proof.is_some() || self.halt.is_some() || self.len() >= TABLE_LENGTH.value
    }

    /// The stage that holds `heap`, or else the last.
    fn stage_towards(&self, heap: u64) -> Option<usize> {
        let last = self.stages().checked_sub(1)?;
        Some((0..last).find(|&stage| heap < stage_length(stage) as u64).unwrap_or(last))
    }

    /// The work of growing the table as far as it goes towards `heap`.
    pub fn work_towards(&self, heap: u64) -> u64 {
        match self.halt {
            Some(GrowthLimit::Work(limit)) if !self.covers(heap) => limit,
            _ => self.stage_towards(heap).map_or(0, |stage| self.stage_work[stage]),
        }
    }

    /// The most bytes that the values could take, had the table grown only towards `heap`.
    pub fn max_bytes_towards(&self, heap: u64) -> usize {
        size_of::<StoredValue>() * (self.stage_towards(heap).map_or(0, stage_length) + RUN)
    }

    pub fn stored_bytes(&self) -> usize {
        size_of_val(&*self.values) + size_of_val(&*self.stage_work)
    }

    /// The view for a request that asked for `heap`, or why the table stops short of it.
    pub fn view(&self, heap: u64) -> Result<Sequence> {
        if !self.covers(heap) {
            let detail = reach(heap, self.len());
            return Err(match self.halt {
                Some(GrowthLimit::Work(limit)) => Error::past_limit("table_work", limit, detail),
                Some(GrowthLimit::Value) => TABLE_VALUE.exceeded(detail),
                None => Error::out_of_reach(TABLE_LENGTH.name, detail),
            });
        }
        Ok(Sequence {
            values: Arc::clone(&self.values),
            stored_period: self.proof.map(|proof| proof.period),
            period_is_proved: self.proof.is_some_and(|proof| proof.seen_from(heap).is_some()),
        })
    }
}

/// Says that a table of `len` heaps stops short of `heap`, and gives the largest heap that it has.
fn reach(heap: u64, len: u64) -> String {
    let held = len.checked_sub(1).map_or("no heap".into(), |last| format!("heaps of up to {last}"));
    format!(
        "The value of a heap of {heap} is out of reach: the table for these rules holds {held}, \
         and proves no period. Ask about a smaller heap."
    )
}

/// The values of every heap up to the one that was asked for.
#[derive(Debug, Clone)]
pub(crate) struct Sequence {
    values: Arc<[StoredValue]>,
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
    pub(super) fn run(&self, first: u64, len: usize) -> &[StoredValue] {
        let first = self.stored_period.map_or(first, |period| period.fold(first));
        &self.values[first as usize..][..len]
    }
}
