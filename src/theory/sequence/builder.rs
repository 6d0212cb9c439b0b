//! One sequence as it is computed, with the count of its work.

use super::period::{Proof, Theorem};
use super::splitting::Splitting;
use super::taking::Taking;
use super::{HeapRules, Period, StoredValue};
use crate::budget::{Budget, Cutoff};
use crate::error::Result;
use crate::limits::Limit;
use crate::theory::{Nimber, Play};

pub(crate) const TABLE_VALUE: Limit = Limit {
    name: "table_value",
    value: StoredValue::MAX as u64,
    description: "The largest Grundy value in a table.",
};

const FIRST_STAGE: usize = 32;

/// The work of setting a table up and caching it.
const SETUP_WORK: u64 = 8_000;

/// The work of copying a value and searching it for a period at every stage. It is set high, so
/// that a request's budget also bounds the memory of the tables it holds.
const WORK_PER_VALUE: u64 = 48;

/// The length of the table after `stage` earlier stages: 32, 40, 48, 56, 64, 80, 96 and so on.
pub(super) fn stage_length(stage: usize) -> usize {
    (FIRST_STAGE / 4 * (4 + stage % 4)) << (stage / 4)
}

#[derive(Debug)]
enum Recurrence {
    Taking(Taking),
    Splitting(Box<Splitting>),
}

/// Why a table stops short.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum GrowthLimit {
    /// The next stage would take more work than this.
    Work(u64),
    /// The next value is too large to store.
    Value,
}

/// A sequence that grows on demand, with no cache and no limit on its work.
///
/// It takes the same steps however it is driven, so its count of work is a function of the rules
/// and the length alone.
#[derive(Debug)]
pub(crate) struct SequenceBuilder {
    method: Recurrence,
    theorem: Option<Theorem>,
    pub(super) values: Vec<StoredValue>,
    pub(super) proof: Option<Proof>,
    /// The work done by the end of each finished stage.
    pub(super) stage_work: Vec<u64>,
    work: u64,
    halt: Option<GrowthLimit>,
    /// The length that `extend_to` has reached.
    asked: u64,
}

impl SequenceBuilder {
    pub fn new(rules: HeapRules) -> Self {
        let method = match &rules {
            HeapRules::Subtraction { takes, play } => {
                Recurrence::Taking(Taking::subtraction(takes, *play))
            }
            HeapRules::Octal { code, play } if code.splits() => {
                assert_eq!(*play, Play::Normal, "misère values of split heaps do not add");
                Recurrence::Splitting(Box::new(Splitting::octal(code)))
            }
            HeapRules::Octal { code, play } => Recurrence::Taking(Taking::octal(code, *play)),
            HeapRules::Grundy => Recurrence::Splitting(Box::new(Splitting::grundy())),
        };
        Self {
            method,
            theorem: Theorem::for_rules(&rules),
            values: Vec::new(),
            proof: None,
            stage_work: Vec::new(),
            work: SETUP_WORK,
            halt: None,
            asked: 0,
        }
    }

    /// Values the heaps below `len`. Once a period is proved, that takes no more work.
    pub fn extend_to(&mut self, len: u64) -> Result<()> {
        let budget = Budget::new(u64::MAX, Cutoff::Never);
        while self.proof.is_none() && (self.values.len() as u64) < len {
            if self.step(u64::MAX, &budget)?.is_some() {
                return Err(TABLE_VALUE.exceeded(format_args!(
                    "The value of heap {} is too large to store. Ask for smaller heaps.",
                    self.values.len()
                )));
            }
        }
        self.asked = self.asked.max(len);
        Ok(())
    }

    /// The value of a heap that `extend_to` has reached.
    pub fn value(&self, heap: u64) -> Nimber {
        let heap = self.proof.map_or(heap, |proof| proof.period.fold(heap));
        Nimber(self.values[heap as usize].into())
    }

    /// The period, if the values that were asked for prove it. This may read them all.
    pub fn period(&self) -> Option<Period> {
        let proof = self.proof.or_else(|| self.theorem?.prove(&self.values))?;
        proof.seen_from(self.asked.checked_sub(1)?)
    }

    /// Finishes one more stage, or says why that cannot be. An interruption loses nothing.
    pub(super) fn finish_stage(
        &mut self,
        max_work: u64,
        budget: &Budget,
    ) -> Result<Option<GrowthLimit>> {
        let stages = self.stage_work.len();
        while self.stage_work.len() == stages {
            if let Some(halt) = self.step(max_work, budget)? {
                return Ok(Some(halt));
            }
        }
        Ok(None)
    }

    /// Closes the current stage if it is full, and otherwise computes a few more values.
    fn step(&mut self, max_work: u64, budget: &Budget) -> Result<Option<GrowthLimit>> {
        let stage_end = stage_length(self.stage_work.len());
        if self.work > max_work {
            return Ok(Some(GrowthLimit::Work(max_work)));
        }
        if self.values.len() >= stage_end {
            budget.spend_unbilled(2 * stage_end as u64)?;
            self.proof = self.theorem.and_then(|theorem| theorem.prove(&self.values[..stage_end]));
            self.stage_work.push(self.work);
            return Ok(None);
        }
        if self.halt.is_some() {
            return Ok(self.halt);
        }
        let before = self.values.len();
        let work = match &mut self.method {
            Recurrence::Taking(taking) => Some(taking.advance(&mut self.values)),
            Recurrence::Splitting(splitting) => splitting.advance(&mut self.values),
        };
        let Some(work) = work else {
            self.halt = Some(GrowthLimit::Value);
            return Ok(None);
        };
        self.work += work + WORK_PER_VALUE * (self.values.len() - before) as u64;
        budget.spend_unbilled(work).map(|()| None)
    }

    /// The memory held, near enough.
    pub fn bytes(&self) -> usize {
        let method = match &self.method {
            Recurrence::Taking(taking) => taking.bytes(),
            Recurrence::Splitting(splitting) => size_of::<Splitting>() + splitting.bytes(),
        };
        method + size_of::<StoredValue>() * self.values.capacity()
    }
}
