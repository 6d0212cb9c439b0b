//! Sequences for the command line, which go past the service's limits.

use std::ops::Range;

use super::Solver;
use super::sequence::{PERIOD_WINDOW, SequenceRules, heap_values};
use crate::budget::Cutoff;
use crate::engine::{HeapValues, MisereValues, Session};
use crate::error::Result;
use crate::games::Position;
use crate::input::Object;
use crate::limits::Limits;
use crate::theory::{Nimber, Period, SequenceBuilder, TABLE_LENGTH};

/// Up to about 5 GiB of search.
const SEARCH_STATES: u64 = 50_000_000;

/// About a minute for each table, after which rules of the user's own are taken to have run away.
const RUN_WORK: u64 = 60_000_000_000;

/// The values of single heaps, computed as far as they are asked for.
pub(crate) struct LongSequence {
    rules: Position,
    source: ValueSource,
}

enum ValueSource {
    Table { builder: Box<SequenceBuilder>, correction: Option<fn(u64) -> Nimber> },
    Formula(Box<dyn Fn(u64) -> Nimber + Send>, Option<Period>),
    Run { first: u64, values: Vec<Nimber> },
    Misere(MisereValues),
}

fn long_session() -> Session {
    let limits = Limits {
        request_work: u64::MAX,
        table_work: RUN_WORK,
        search_states: SEARCH_STATES,
        ..Limits::default()
    };
    Solver::with_limits(limits).session(Cutoff::Never)
}

impl LongSequence {
    /// Reads `game`, `play` and the game's rules. Misère and custom values are found here, for all
    /// the `heaps` at once, since the last of them decides how.
    pub fn read(parameters: &mut Object<'_>, heaps: Range<u64>) -> Result<Self> {
        let rules = Position::from_rules(parameters)?;
        let table = |rules, correction| ValueSource::Table {
            builder: SequenceBuilder::new(rules).into(),
            correction,
        };
        let source = match heap_values(&rules) {
            HeapValues::Table(rules) => table(rules, None),
            HeapValues::CorrectedTable(rules, correction) => table(rules, Some(correction)),
            HeapValues::Formula(value, period) => ValueSource::Formula(value, period),
            HeapValues::Run(_) if heaps.end - heaps.start > TABLE_LENGTH.value => {
                return Err(TABLE_LENGTH.exceeded("--count is too large for these rules."));
            }
            HeapValues::Run(solve) => {
                ValueSource::Run { first: heaps.start, values: solve(heaps, &long_session())? }
            }
            HeapValues::Misere(misere) => {
                ValueSource::Misere(misere.values(heaps, PERIOD_WINDOW, &long_session())?)
            }
        };
        Ok(Self { rules, source })
    }

    /// `game`, `play` and the game's rules, as `/v1/sequence` gives them.
    pub fn rule_fields(&self) -> SequenceRules {
        SequenceRules::of(&self.rules)
    }

    /// Values the heaps below `len`. With a formula or a proved period, that takes no time.
    pub fn extend_to(&mut self, len: u64) -> Result<()> {
        match &mut self.source {
            ValueSource::Table { builder, .. } => builder.extend_to(len),
            ValueSource::Formula(..) | ValueSource::Run { .. } | ValueSource::Misere(_) => Ok(()),
        }
    }

    /// `heap` is below a length that has been reached. `None` is a win of unknown value.
    pub fn value(&self, heap: u64) -> Option<Nimber> {
        match &self.source {
            ValueSource::Table { builder, correction } => Some(
                builder.value(heap)
                    ^ correction.map_or(Nimber::ZERO, |correction| correction(heap)),
            ),
            ValueSource::Formula(value, _) => Some(value(heap)),
            ValueSource::Misere(values) => values.value(heap),
            ValueSource::Run { first, values } => Some(values[(heap - first) as usize]),
        }
    }

    /// Whether more values could prove a period.
    pub fn can_have_period(&self) -> bool {
        matches!(self.source, ValueSource::Table { correction: None, .. })
    }

    /// The period, if the values so far prove it. This may read them all.
    pub fn period(&self) -> Option<Period> {
        match &self.source {
            ValueSource::Table { builder, correction: None } => builder.period(),
            ValueSource::Formula(_, period) => *period,
            ValueSource::Misere(values) => values.period(),
            ValueSource::Table { .. } | ValueSource::Run { .. } => None,
        }
    }
}
