//! Sets of moves that can be counted and paged without being listed.
//!
//! A Kayles row of 10^18 has some 10^17 winning moves. A set holds them as a few *runs*, each of
//! which knows how many it has and can find the nth.

use std::cell::Cell;
use std::ops::Range;

use smallvec::SmallVec;

use crate::budget::Budget;
use crate::error::Result;
use crate::limits::saturating_usize;
use crate::theory::{Nimber, Sequence};

/// Members fetched at a time while paging the moves that are not members.
const LOOKAHEAD: usize = 4096;

/// Work for each member of a union up to the end of a page. It is high to bound their memory.
const MERGE_WORK: u64 = 1_000;

/// A page of indices of moves. Most are short, and need no allocation.
pub(crate) type Indices = SmallVec<[u128; 16]>;

/// Some of the moves at one site, each named by its index in the site's order of moves.
/// They are added in ascending order.
#[derive(Default)]
pub(crate) struct MoveSet {
    runs: SmallVec<[Run; 3]>,
}

enum Run {
    Span(Range<u128>),
    Splits {
        first_index: u128,
        splits: Splits,
        count: Cell<Option<u64>>,
    },
    Counted(Box<dyn CountedMoves>),
    /// The members of sets that have none in common.
    Union(Vec<MoveSet>),
    /// Those of so many moves that are not in the set.
    Others(Box<MoveSet>, u128),
}

/// A run of moves that counts and selects for itself. Splits are such a run too, but a request can
/// have thousands of them, so they are not boxed.
pub(crate) trait CountedMoves {
    fn len(&self) -> u128;

    /// The index of the member that has `rank` members before it.
    fn nth(&self, rank: u128, budget: &Budget) -> Result<u128>;
}

/// The moves in `span` that are one of the ascending `offsets` into a `period` of it.
pub(crate) struct RepeatingMoves {
    pub span: Range<u128>,
    pub period: u128,
    pub offsets: Vec<u128>,
}

impl CountedMoves for RepeatingMoves {
    fn len(&self) -> u128 {
        let moves = self.span.end - self.span.start;
        let in_remainder = self.offsets.partition_point(|&offset| offset < moves % self.period);
        moves / self.period * self.offsets.len() as u128 + in_remainder as u128
    }

    fn nth(&self, rank: u128, _: &Budget) -> Result<u128> {
        let cycle = self.offsets.len() as u128;
        Ok(self.span.start + rank / cycle * self.period + self.offsets[(rank % cycle) as usize])
    }
}

/// The ways to part `total` tokens in two, the first part in `firsts`, that have `value`.
pub(crate) struct Splits {
    pub sequence: Sequence,
    pub total: u64,
    pub firsts: Range<u64>,
    pub value: Nimber,
}

impl Run {
    fn len(&self, budget: &Budget) -> Result<u128> {
        match self {
            Self::Span(span) => Ok(span.end - span.start),
            Self::Counted(moves) => Ok(moves.len()),
            Self::Union(sets) => sets.iter().map(|set| set.len(budget)).sum(),
            Self::Others(set, moves) => Ok(moves - set.len(budget)?),
            Self::Splits { splits: Splits { sequence, total, firsts, value }, count, .. } => {
                let known = match count.get() {
                    Some(known) => known,
                    None => sequence.count_splits(*total, firsts.clone(), *value, budget)?,
                };
                count.set(Some(known));
                Ok(known.into())
            }
        }
    }

    /// `skip` is 0 or less than the length.
    fn add_to_page(
        &self,
        skip: u128,
        max: usize,
        budget: &Budget,
        page: &mut Indices,
    ) -> Result<()> {
        match self {
            Self::Span(span) => page.extend((span.start + skip..span.end).take(max)),
            Self::Counted(moves) => {
                for rank in (skip..moves.len()).take(max) {
                    page.push(moves.nth(rank, budget)?);
                }
            }
            Self::Union(sets) => {
                let mut first = Vec::new();
                for set in sets {
                    let count = set.len(budget)?.min(skip + max as u128);
                    budget.spend(
                        u64::try_from(count).unwrap_or(u64::MAX).saturating_mul(MERGE_WORK),
                    )?;
                    first.extend(set.page(0, saturating_usize(count), budget)?);
                }
                first.sort_unstable();
                page.extend(first.into_iter().skip(saturating_usize(skip)).take(max));
            }
            Self::Others(set, moves) => page.extend(set.page_of_others(*moves, skip, max, budget)?),
            Self::Splits {
                first_index, splits: Splits { sequence, total, firsts, value }, ..
            } => {
                let found = sequence.find_splits(
                    *total,
                    firsts.clone(),
                    *value,
                    skip as u64,
                    max,
                    budget,
                )?;
                page.extend(found.into_iter().map(|a| first_index + u128::from(a - firsts.start)));
            }
        }
        Ok(())
    }
}

impl FromIterator<u128> for MoveSet {
    fn from_iter<I: IntoIterator<Item = u128>>(indices: I) -> Self {
        let mut set = Self::default();
        indices.into_iter().for_each(|index| set.add_span(index..index + 1));
        set
    }
}

impl MoveSet {
    /// `sets` have no member in common.
    pub fn union(sets: Vec<Self>) -> Self {
        Self { runs: [Run::Union(sets)].into_iter().collect() }
    }

    /// Those of the site's `moves` that are not members.
    pub fn others(self, moves: u128) -> Self {
        Self { runs: [Run::Others(Box::new(self), moves)].into_iter().collect() }
    }

    pub fn add_span(&mut self, span: Range<u128>) {
        match self.runs.last_mut() {
            Some(Run::Span(last)) if last.end == span.start => last.end = span.end,
            _ => self.runs.push(Run::Span(span)),
        }
    }

    pub fn add_counted(&mut self, moves: impl CountedMoves + 'static) {
        self.runs.push(Run::Counted(Box::new(moves)));
    }

    /// `first_index` is the move whose first part is `splits.firsts.start`.
    pub fn add_splits(&mut self, first_index: u128, splits: Splits) {
        self.runs.push(Run::Splits { first_index, splits, count: Cell::new(None) });
    }

    pub fn len(&self, budget: &Budget) -> Result<u128> {
        self.runs.iter().map(|run| run.len(budget)).sum()
    }

    /// Up to `max` members after the first `skip`. A first page counts nothing.
    pub fn page(&self, mut skip: u128, max: usize, budget: &Budget) -> Result<Indices> {
        let mut page = Indices::new();
        for run in &self.runs {
            if page.len() == max {
                break;
            }
            if skip > 0 && skip >= run.len(budget)? {
                skip -= run.len(budget)?;
            } else {
                run.add_to_page(skip, max - page.len(), budget, &mut page)?;
                skip = 0;
            }
        }
        Ok(page)
    }

    fn page_of_others(
        &self,
        moves: u128,
        skip: u128,
        max: usize,
        budget: &Budget,
    ) -> Result<Indices> {
        let members = self.len(budget)?;
        let wanted = (moves - members).saturating_sub(skip).min(max as u128) as usize;
        let mut page = Indices::with_capacity(wanted);
        // Members can run unbroken for 10^18 moves, so each round starts with a jump.
        while page.len() < wanted {
            let others_before = skip + page.len() as u128;
            let members_before = self.members_before_other(others_before, members, budget)?;
            let mut next = others_before + members_before;
            let mut stops = self.page(members_before, LOOKAHEAD, budget)?;
            budget.spend(10 * stops.len() as u64)?;
            if stops.len() < LOOKAHEAD {
                stops.push(moves);
            }
            for stop in stops {
                page.extend((next..stop).take(wanted - page.len()));
                next = stop + 1;
            }
        }
        Ok(page)
    }

    /// How many members come before the non-member that has `others_before` of its own kind
    /// before it.
    fn members_before_other(
        &self,
        others_before: u128,
        members: u128,
        budget: &Budget,
    ) -> Result<u128> {
        let (mut low, mut high) = (0, members);
        while low < high {
            // The steps start small, since a late member of a union is costly to find.
            let middle = low + ((high - low) / 2).min(low.saturating_mul(3));
            budget.spend(50 + 5 * self.runs.len() as u64)?;
            let member = self.page(middle, 1, budget)?[0];
            if member - middle > others_before { high = middle } else { low = middle + 1 }
        }
        Ok(low)
    }
}
