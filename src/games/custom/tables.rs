//! Finding the values of heaps, in the store's tables where they can be shared.
//!
//! A request is billed what it would cost cold. That is known for a table grown in a fixed order,
//! so rules that step down through the counts have one table for all heaps. Any other search
//! costs what its starting heaps make it cost, so its table is kept under those.

use std::sync::Arc;

use hashbrown::HashMap;

use crate::budget::Budget;
use crate::engine::{Session, Table};
use crate::error::{Error, ErrorCode, Result};
use crate::language::{Heap, POSITION_BYTES, RuleSet, Values, descends_densely};

/// A stage does this much work, or a sixteenth of all before it. It fits a worker's first try.
const MIN_STAGE_WORK: u64 = 100_000;

/// The work of putting a table in the store.
const STORE_WORK: u64 = 4_000;

/// The values of every count from 0 up, under one rule set.
#[derive(Clone, Default)]
struct Ascending {
    values: Arc<Values>,
    /// At the end of each stage: how many counts have values, the work so far, and the bytes.
    stages: Vec<(usize, u64, usize)>,
    /// Whether the next count fails, costs too much, or has a move to anything but smaller counts.
    is_final: bool,
}

impl Ascending {
    fn len(&self) -> u64 {
        self.stages.last().map_or(0, |&(len, ..)| len as u64)
    }

    /// The stage that holds `count`, or else the last.
    fn stage_towards(&self, count: u64) -> (usize, u64, usize) {
        let index = self.stages.partition_point(|&(len, ..)| len as u64 <= count);
        self.stages.get(index).or(self.stages.last()).copied().unwrap_or_default()
    }
}

impl Table for Ascending {
    type Key = RuleSet;
    type Builder = ();

    fn is_grown_for(&self, count: u64) -> bool {
        count < self.len() || self.is_final
    }

    fn work_for(&self, count: u64) -> u64 {
        self.stage_towards(count).1
    }

    fn grow(&self, rules: &RuleSet, _: &mut Option<()>, max: u64, budget: &Budget) -> Result<Self> {
        let (mut len, before, _) = self.stage_towards(u64::MAX);
        let mut values = Values::clone(&self.values);
        let (went_on, work) = budget.with_own_bill(max.saturating_sub(before), || {
            budget.spend(STORE_WORK + values.bytes() as u64 / 8)?;
            values.ascend(rules, &mut len, MIN_STAGE_WORK.max(before / 16), budget)
        });
        let is_final = unless_interrupted(went_on)? != Ok(true);
        let stage = (len, before.saturating_add(work), values.bytes() + rules.bytes());
        Ok(Self { values: values.into(), stages: [&*self.stages, &[stage]].concat(), is_final })
    }

    fn bytes(&self) -> usize {
        self.bytes_for(u64::MAX)
    }

    fn bytes_for(&self, count: u64) -> usize {
        self.stage_towards(count).2
    }
}

/// The values of all that some heaps can reach, or the refusal. Its one stage is the whole search.
#[derive(Default)]
struct Reachable {
    values: Option<Result<Arc<Values>>>,
    work: u64,
    bytes: usize,
}

impl Table for Reachable {
    type Key = (RuleSet, Arc<[Heap]>);
    type Builder = ();

    fn is_grown_for(&self, _: u64) -> bool {
        self.values.is_some()
    }

    fn work_for(&self, _: u64) -> u64 {
        self.work
    }

    fn grow(&self, key: &Self::Key, _: &mut Option<()>, max: u64, budget: &Budget) -> Result<Self> {
        let (rules, heaps) = key;
        let (values, work) = budget.with_own_bill(max, || Values::on_demand(rules, heaps, budget));
        let values = unless_interrupted(values)?.map(Arc::new).map_err(|error| match work > max {
            true => Error::past_limit("table_work", max, TOO_MUCH_WORK),
            false => error,
        });
        let heap_bytes: usize = heaps.iter().map(|heap| 32 + size_of_val(heap.counts())).sum();
        let bytes = rules.bytes() + heap_bytes + values.as_ref().map_or(0, |values| values.bytes());
        Ok(Self { values: Some(values), work: STORE_WORK + work.min(max), bytes })
    }

    fn bytes(&self) -> usize {
        self.bytes
    }
}

const TOO_MUCH_WORK: &str = "Following these rules from these heaps takes too much work. Use \
                             smaller heaps, or loops that try fewer things that are no move.";

/// Any other refusal would come again, so it is part of the table.
fn unless_interrupted<T>(result: Result<T>) -> Result<Result<T>> {
    match result {
        Err(error) if error.code() == ErrorCode::Interrupted => Err(error),
        result => Ok(result),
    }
}

/// The last values that this request found under each rule set. They cover the positions that
/// follow, so a line of play pays only once.
#[derive(Default)]
struct Recent {
    tables: HashMap<RuleSet, KnownValues>,
    bytes: usize,
}

#[derive(Clone)]
pub(super) struct KnownValues {
    pub values: Arc<Values>,
    /// What the heaps that were asked for would cost alone, or 0 if that is not known.
    pub work: u64,
    /// The largest count that was paid for, in a table that other requests may have made longer.
    ascending: Option<(i64, Arc<Ascending>)>,
    bytes: usize,
}

impl KnownValues {
    /// The largest count that has a value, if every smaller one has too.
    pub fn largest_count(&self) -> Option<i64> {
        self.ascending.as_ref().map(|&(largest, _)| largest)
    }

    fn covers(&self, heap: &Heap) -> bool {
        match self.ascending {
            Some((largest, _)) => *heap <= Heap::Count(largest),
            None => self.values.get(heap).is_some(),
        }
    }
}

/// The values of `heaps` and of all that they can reach.
pub(super) fn values(rules: &RuleSet, heaps: &[&Heap], session: &Session) -> Result<KnownValues> {
    session.budget.spend(heaps.iter().map(|heap| 60 + 4 * heap.counts().len() as u64).sum())?;
    // Compiled first, so that it is billed whether or not a table has to be built.
    rules.program(&session.budget)?;
    let recent = session.with_local(|recent: &mut Recent| recent.tables.get(rules).cloned());
    if let Some(found) = recent.filter(|found| heaps.iter().all(|heap| found.covers(heap))) {
        let work = match (&found.ascending, heaps.iter().max()) {
            (Some((_, table)), Some(&&Heap::Count(largest))) => table.work_for(largest as u64),
            _ => 0,
        };
        return Ok(KnownValues { work, ..found });
    }
    let found = find(rules, heaps, session)?;
    session.with_local(|recent: &mut Recent| {
        if (recent.bytes + found.bytes) as u64 > POSITION_BYTES.value / 2 {
            *recent = Recent::default();
        }
        recent.bytes += found.bytes;
        recent.tables.insert(rules.clone(), found.clone());
    });
    Ok(found)
}

fn find(rules: &RuleSet, heaps: &[&Heap], session: &Session) -> Result<KnownValues> {
    // Tuples sort after counts.
    if let Some(&&Heap::Count(largest)) = heaps.iter().max()
        && (heaps.len() as i64 > largest / 4 || descends_densely(rules, largest, &session.budget)?)
    {
        let table = session.table::<Ascending>(rules, largest as u64)?;
        if (largest as u64) < table.len() {
            let (values, bytes) = (Arc::clone(&table.values), table.bytes_for(largest as u64));
            let work = table.work_for(largest as u64);
            return Ok(KnownValues { values, work, ascending: Some((largest, table)), bytes });
        }
    }
    let mut heaps: Vec<_> = heaps.iter().copied().cloned().collect();
    heaps.sort_unstable();
    let table = session.table::<Reachable>(&(rules.clone(), heaps.into()), 0)?;
    let values = table.values.clone().expect("a table that has grown has been built")?;
    Ok(KnownValues { values, work: table.work, ascending: None, bytes: table.bytes })
}
