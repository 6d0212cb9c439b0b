//! Sequences for the command line, which go past the service's limits.

use std::ops::Range;

use super::Solver;
use super::sequence::SequenceRules;
use crate::budget::Cutoff;
use crate::engine::{HeapTable, HeapValues, Session};
use crate::error::Result;
use crate::games::Position;
use crate::input::Object;
use crate::limits::Limits;
use crate::theory::{Nimber, Period, SequenceBuilder};

/// Up to about 5 GiB of search.
const SEARCH_STATES: u64 = 50_000_000;

/// About a minute for each table, after which rules of the user's own are taken to have run away.
const TABLE_WORK: u64 = 60_000_000_000;

/// Heaps that are valued at once, in a game that has no table.
const BLOCK: u64 = 1 << 20;

/// The values of single heaps, computed as far as they are asked for.
pub(crate) struct LongSequence {
    rules: Position,
    source: LongSource,
}

enum LongSource {
    /// A table that grows past the store's limit on its length.
    Table(HeapTable, Box<SequenceBuilder>),
    /// The values of one block of the heaps below `end`.
    Blocks { block: Range<u64>, known: HeapValues, end: u64, session: Box<Session> },
}

impl LongSequence {
    /// Reads `game`, `play` and the game's rules. Without a table, the last of the `heaps` are valued
    /// here, so that a refusal comes before any value.
    pub fn read(parameters: &mut Object<'_>, heaps: Range<u64>) -> Result<Self> {
        let rules = Position::from_rules(parameters)?;
        let (game, play) = (rules.state().as_ref(), rules.play());
        if let Some(table) = HeapTable::of(game, play) {
            let builder = SequenceBuilder::new(table.rules.clone()).into();
            return Ok(Self { rules, source: LongSource::Table(table, builder) });
        }
        let limits = Limits {
            request_work: u64::MAX,
            table_work: TABLE_WORK,
            search_states: SEARCH_STATES,
            position_bytes: 1 << 30,
            listed_bytes: 1 << 29,
            ..Limits::default()
        };
        let session = Box::new(Solver::with_limits(limits).session(Cutoff::Never));
        let block = heaps.start.max(heaps.end.saturating_sub(BLOCK))..heaps.end;
        let known = HeapValues::of(game, play, block.clone(), &session)?;
        Ok(Self { rules, source: LongSource::Blocks { block, known, end: heaps.end, session } })
    }

    /// `game`, `play` and the game's rules, as `/v1/sequence` gives them.
    pub fn rule_fields(&self) -> SequenceRules {
        SequenceRules::of(&self.rules)
    }

    /// Grows the table, if there is one, to `len` heaps. With a proved period that takes no time.
    pub fn extend_to(&mut self, len: u64) -> Result<()> {
        match &mut self.source {
            LongSource::Table(_, builder) => builder.extend_to(len),
            LongSource::Blocks { .. } => Ok(()),
        }
    }

    /// `heap` is below a length that has been reached. `None` is a win of unknown value.
    pub fn value(&mut self, heap: u64) -> Result<Option<Nimber>> {
        match &mut self.source {
            LongSource::Table(table, builder) => Ok(table.value(heap, builder.value(heap))),
            LongSource::Blocks { block, known, end, session } => {
                if !block.contains(&heap) {
                    *block = heap..(heap + BLOCK).min(*end);
                    let (game, play) = (self.rules.state().as_ref(), self.rules.play());
                    *known = HeapValues::of(game, play, block.clone(), session)?;
                }
                Ok(known.values[(heap - block.start) as usize])
            }
        }
    }

    /// Whether more values could prove a period.
    pub fn can_have_period(&self) -> bool {
        matches!(&self.source, LongSource::Table(table, _) if table.is_uncorrected())
    }

    /// The period, if the values so far prove it. This may read them all.
    pub fn period(&self) -> Option<Period> {
        match &self.source {
            LongSource::Table(_, builder) => self.can_have_period().then(|| builder.period())?,
            LongSource::Blocks { known, .. } => known.period,
        }
    }
}
