//! The outcomes of all the combinations at once, where the ranges are counts of one heap of typed
//! rules. A sieve or a proof gives those, and only the matches that a reply holds are then solved.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::PositionSearch;
use super::combinations::at_most;
use crate::budget::Budget;
use crate::count_ranges::CountRanges;
use crate::engine::Session;
use crate::error::Result;
use crate::games::Position;
use crate::language::Heap;
use crate::prover::{MAX_COUNTS, OutcomeTable};
use crate::theory::Outcome;

/// Up to so many combinations are soon solved one by one.
const FEW_COMBINATIONS: u128 = 4_096;

/// About what solving one combination costs at least. No attempt at a table gets more than that for each.
const COMBINATION_WORK: u128 = 4_000;

/// A few draws cost little however wide the ranges are, so their table gets no more than this.
const DRAWS_WORK: u64 = 1 << 28;

/// The counts that are put in the ranges, to see where each range lands in the heap, lie around this.
const PROBE: u64 = 1 << 20;

pub(super) struct RangeOutcomes {
    table: Arc<OutcomeTable>,
    /// A range for each count of the heap. Its `order` has the count that each written range gives.
    heaps: CountRanges,
    /// The outcome that `where` asks for.
    wanted: Option<Outcome>,
    /// A position under the same rules, which may fail `valid`.
    pub example: Position,
}

impl RangeOutcomes {
    /// `None` if the search is not of that kind, or its rules have neither a sieve nor a proof.
    pub fn find(
        search: &PositionSearch,
        combinations: &CountRanges,
        session: &Session,
    ) -> Result<Option<Self>> {
        let (Some(wanted), all) = (search.filter.only_outcome(), at_most(combinations)) else {
            return Ok(None);
        };
        if all <= FEW_COMBINATIONS || combinations.last().iter().any(|&end| end > i64::MAX as u64) {
            return Ok(None);
        }
        let Some((example, heaps)) = as_counts_of_one_heap(search, combinations) else {
            return Ok(None);
        };
        let (rules, heap) = example.state().typed_heap().expect("it has one heap");
        let ends = heaps.last().into_iter().map(|count| count as i64);
        let corner = match heap {
            Heap::Count(_) => Heap::Count(ends.sum()),
            Heap::Tuple(_) => Heap::Tuple(ends.collect()),
        };
        let most = if search.seed.is_some() { DRAWS_WORK } else { u64::MAX };
        let max_work = 1 << all.saturating_mul(COMBINATION_WORK).min(most.into()).ilog2();
        session.set_shares_searches(true);
        let table = session.typed(rules)?.outcome_table(&corner, example.play(), max_work)?;
        Ok(table.map(|table| Self { table, heaps, wanted, example }))
    }

    pub fn count(&self, budget: &Budget) -> Result<u128> {
        self.table.count(self.wanted, &self.heaps, budget)
    }

    /// The outcome of a combination, if it is a position that matches.
    pub fn outcome(&self, counts: &[u64], budget: &Budget) -> Result<Option<Outcome>> {
        let mut heap = self.heaps.last();
        self.heaps.order.iter().zip(counts).for_each(|(&at, &count)| heap[at] = count);
        let outcome = self.table.outcome(&heap, budget)?;
        Ok(outcome.filter(|&outcome| self.wanted.is_none_or(|wanted| wanted == outcome)))
    }

    /// Gives `visit` the combinations that match, in order and after the first `skip`, for as long as
    /// it returns true.
    pub fn each(
        &self,
        skip: u128,
        budget: &Budget,
        mut visit: impl FnMut(&[u64], Outcome) -> Result<bool>,
    ) -> Result<()> {
        let mut counts = Vec::new();
        self.table.each(self.wanted, &self.heaps, skip, budget, |heap, outcome| {
            counts.clear();
            counts.extend(self.heaps.order.iter().map(|&at| heap[at]));
            let goes_on = visit(&counts, outcome)?;
            Ok(if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
        })
    }
}

/// A position of the search, and the ranges of its heap's counts, if each range is one of those.
///
/// The template is only text, so it is read twice: with a different count in each range, rising the
/// first time and falling the second. Both readings must have the range's count at the same place.
fn as_counts_of_one_heap(
    search: &PositionSearch,
    combinations: &CountRanges,
) -> Option<(Position, CountRanges)> {
    let written = 1..=combinations.ranges.len() as u64;
    let [rising, falling] = [u64::wrapping_add, u64::wrapping_sub].map(|step| {
        let counts = Vec::from_iter(written.clone().map(|range| step(PROBE, range)));
        Position::read(search.template.fill(&counts, &mut String::new())).ok()
    });
    let (rising, falling) = (rising?, falling?);
    let ((rules, first), (same_rules, second)) =
        (rising.state().typed_heap()?, falling.state().typed_heap()?);
    if rules != same_rules || first.counts().len() > MAX_COUNTS {
        return None;
    }
    let pairs = || first.counts().iter().zip(second.counts()).map(|(&a, &b)| [a as u64, b as u64]);
    let place = |range| pairs().position(|pair| pair == [PROBE + range, PROBE - range]);
    let order: Vec<_> = written.map(place).collect::<Option<_>>()?;
    let range =
        |(at, [fixed, other]): (usize, [u64; 2])| match order.iter().position(|&it| it == at) {
            Some(written) => Some(combinations.ranges[written].clone()),
            None => (fixed == other).then_some(fixed..=fixed),
        };
    let ranges = pairs().enumerate().map(range).collect::<Option<_>>()?;
    Some((rising, CountRanges { ranges, order, ascending: combinations.ascending }))
}
