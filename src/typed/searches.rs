//! Finding the values of heaps, in the store's tables where they can be shared.
//!
//! A request is billed what it would cost cold. That is known for a table grown in a fixed order,
//! so rules that step down through the counts have one table for all heaps. Any other search
//! costs what its starting heaps make it cost, so its table is kept under those.

use std::sync::Arc;

use super::gave_up::GaveUp;
use super::request::RulesRequest;
use super::search::{ValueSearch, Values, descends_densely};
use crate::budget::{Budget, Held, unless_interrupted};
use crate::error::{Error, ErrorCode, Result};
use crate::language::{Heap, RuleSet};
use crate::store::Table;

/// A stage does this much work, or a sixteenth of all before it. It fits a worker's first try.
const MIN_STAGE_WORK: u64 = 100_000;

/// After so much work a search pauses, so that a proof can be tried in its place.
pub(super) const PAUSES: [u64; 4] = [4_000_000, 16_000_000, 64_000_000, 256_000_000];

/// Takes one of [`PAUSES`], and says whether the search is to stop there.
pub(super) type AtPause<'a> = &'a mut dyn FnMut(u64) -> Result<bool>;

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

/// The values of all that some heaps can reach, or why the search gave up. As its size, a request
/// gives the index of the one of [`PAUSES`] that it wants to get to.
#[derive(Clone, Default)]
struct Reachable {
    /// The work up to each pause so far.
    pauses: Vec<u64>,
    /// With the work of the whole search.
    end: Option<(Result<Arc<Values>, GaveUp>, u64)>,
    key_bytes: usize,
}

impl Reachable {
    fn values_by(&self, pause: u64) -> Option<&Result<Arc<Values>, GaveUp>> {
        self.end.as_ref().filter(|_| self.pauses.len() as u64 <= pause).map(|(values, _)| values)
    }
}

impl Table for Reachable {
    type Key = (RuleSet, Arc<[Heap]>);
    type Builder = ValueSearch;

    fn is_grown_for(&self, pause: u64) -> bool {
        self.end.is_some() || pause < self.pauses.len() as u64
    }

    fn work_for(&self, pause: u64) -> u64 {
        let end = self.end.as_ref().map(|(_, work)| work);
        self.pauses
            .get(pause as usize)
            .or(end)
            .or(self.pauses.last())
            .map_or(0, |work| STORE_WORK + work)
    }

    fn grow(
        &self,
        (rules, heaps): &Self::Key,
        builder: &mut Option<ValueSearch>,
        max: u64,
        budget: &Budget,
    ) -> Result<Self> {
        // An interrupted stage leaves no builder. A pause costs nothing, so starting again gets to
        // the next one with the same work.
        let before = builder.as_ref().and(self.pauses.last().copied()).unwrap_or(0);
        let until =
            PAUSES.get(self.pauses.len()).map_or(u64::MAX, |pause| pause.saturating_sub(before));
        let mut search = builder.take().unwrap_or_default();
        let (values, work) =
            budget.with_own_bill(max - before, || search.advance(rules, heaps, until, budget));
        let (mut table, work) = (self.clone(), before.saturating_add(work));
        let values = match values {
            Err(GaveUp::Refused(error)) if error.code() == ErrorCode::Interrupted => {
                return Err(error);
            }
            Err(_) if work > max => Err(Error::past_limit("table_work", max, TOO_MUCH_WORK).into()),
            values => values,
        };
        match values.transpose() {
            Some(values) => table.end = Some((values.map(Arc::new), work.min(max))),
            None => {
                table.pauses.push(work);
                *builder = Some(search);
            }
        }
        let heap_bytes: usize = heaps.iter().map(|heap| 32 + size_of_val(heap.counts())).sum();
        Ok(Self { key_bytes: rules.bytes() + heap_bytes, ..table })
    }

    fn bytes(&self) -> usize {
        self.bytes_for(u64::MAX)
    }

    fn bytes_for(&self, pause: u64) -> usize {
        self.key_bytes
            + self
                .values_by(pause)
                .into_iter()
                .flatten()
                .map(|values| values.bytes())
                .sum::<usize>()
    }

    fn builder_bytes(search: &ValueSearch) -> usize {
        search.bytes()
    }
}

const TOO_MUCH_WORK: &str = "Following these rules from these heaps takes too much work. Use \
                             smaller heaps, or loops that try fewer things that are no move.";

/// Values that a request is using.
#[derive(Clone)]
pub(crate) struct KnownValues {
    pub values: Arc<Values>,
    /// What the heaps that were asked for would cost alone, or 0 if that is not known.
    pub(super) work: u64,
    /// The largest count that was asked for, in a table that other requests may have made longer.
    ascending: Option<(i64, Arc<Ascending>)>,
    held: Arc<Held>,
}

impl KnownValues {
    /// The largest count that was asked for, if every smaller one has a value too.
    pub(super) fn largest_count(&self) -> Option<i64> {
        self.ascending.as_ref().map(|&(largest, _)| largest)
    }

    /// The same values as an answer for other `heaps`, if the request has paid for theirs.
    pub(super) fn covering(&self, heaps: &[&Heap]) -> Option<Self> {
        let (values, held) = (Arc::clone(&self.values), Arc::clone(&self.held));
        let Some((asked, table)) = &self.ascending else {
            let is_covered = heaps.iter().all(|heap| values.get(heap).is_some());
            return is_covered.then_some(Self { values, work: 0, ascending: None, held });
        };
        // Tuples sort after counts.
        let &&Heap::Count(largest) = heaps.iter().max()? else { return None };
        let (paid_for, ..) = table.stage_towards(*asked as u64);
        let (work, ascending) = (table.work_for(largest as u64), Some((largest, table.clone())));
        (largest < paid_for as i64).then_some(Self { values, work, ascending, held })
    }
}

/// The values of `heaps` and of all that they can reach, unless the search is stopped. If there are
/// `earlier` values, the search first tries adding to those.
pub(super) fn values(
    request: &RulesRequest<'_>,
    heaps: &[&Heap],
    earlier: Option<KnownValues>,
    stops: AtPause<'_>,
) -> Result<Option<KnownValues>, GaveUp> {
    let RulesRequest { rules, budget, .. } = request;
    let known = |values, work, ascending, bytes| {
        Ok(Some(KnownValues { values, work, ascending, held: budget.hold(bytes)?.into() }))
    };
    if let Some(earlier) = earlier.filter(|earlier| earlier.ascending.is_none())
        && let Some(values) = extended(request, heaps, earlier)?
    {
        let bytes = values.bytes();
        return known(Arc::new(values), 0, None, bytes);
    }
    if let Some(&&Heap::Count(largest)) = heaps.iter().max()
        && (heaps.len() as i64 > largest / 4 || descends_densely(rules, largest, budget)?)
    {
        let count = largest as u64;
        if ascend_until_stopped(request, count, stops)? {
            return Ok(None);
        }
        let table = request.table::<Ascending>(rules, count)?;
        if count < table.len() {
            let (_, work, bytes) = table.stage_towards(count);
            return known(Arc::clone(&table.values), work, Some((largest, table)), bytes);
        }
    }
    let mut heaps: Vec<_> = heaps.iter().copied().cloned().collect();
    heaps.sort_unstable();
    let (key, mut pause) = ((rules.clone(), heaps.into()), 0);
    loop {
        let table = request.table::<Reachable>(&key, pause)?;
        if let Some(values) = table.values_by(pause).cloned().transpose()? {
            let bytes = values.bytes();
            return known(values, table.work_for(pause), None, bytes);
        }
        if stops(PAUSES[pause as usize])? {
            return Ok(None);
        }
        pause += 1;
    }
}

/// Adds `heaps` to the values of a table's earlier rows, if that is soon done. Whatever goes wrong
/// is left for a search of their own to meet.
fn extended(
    RulesRequest { rules, budget, .. }: &RulesRequest<'_>,
    heaps: &[&Heap],
    KnownValues { values, work, .. }: KnownValues,
) -> Result<Option<Values>> {
    // Values that came from the store have to be copied, once.
    budget.spend(if work > 0 { values.bytes() as u64 / 4 } else { 0 })?;
    let mut search = ValueSearch::adding_to(Arc::unwrap_or_clone(values));
    let heaps: Vec<_> = heaps.iter().copied().cloned().collect();
    let advance = || match search.advance(rules, &heaps, PAUSES[1], budget) {
        Err(GaveUp::Refused(error)) => Err(error),
        values => Ok(values.ok().flatten()),
    };
    Ok(budget.within(2 * PAUSES[1], advance)?.ok().flatten())
}

/// Grows the ascending table towards `largest` through its pauses, and says whether one stopped it.
/// It goes a stage at a time, so that where it pauses does not depend on what is cached.
fn ascend_until_stopped(
    request: &RulesRequest<'_>,
    largest: u64,
    stops: AtPause<'_>,
) -> Result<bool> {
    let (mut count, mut pauses) = (0, PAUSES.into_iter().peekable());
    while pauses.peek().is_some() {
        let (len, work, _) =
            request.table::<Ascending>(&request.rules, count)?.stage_towards(count);
        if !(count + 1..=largest).contains(&(len as u64)) {
            break;
        }
        count = len as u64;
        if let Some(pause) = pauses.next_if(|&pause| work > pause)
            && stops(pause)?
        {
            return Ok(true);
        }
    }
    Ok(false)
}
