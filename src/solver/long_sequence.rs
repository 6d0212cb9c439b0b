//! Sequences for the command line, which go past the service's limits.

use serde_json::{Map, Value as Json};

use super::Solver;
use super::sequence::{heap_values, rule_fields, searched_value};
use crate::budget::Cutoff;
use crate::error::Result;
use crate::games::{HeapValues, Position, Session, State};
use crate::input::Query;
use crate::limits::Limits;
use crate::theory::{Growth, Nimber, Period};

/// Up to about 5 GiB of search.
const SEARCH_STATES: u64 = 50_000_000;

/// The values of single heaps, computed as far as they are asked for.
pub(crate) struct LongSequence {
    rules: Position,
    source: Source,
}

enum Source {
    Table { growth: Box<Growth>, correction: Option<fn(u64) -> Nimber> },
    Formula(Box<dyn Fn(u64) -> Nimber + Send>, Option<Period>),
    Search { alone: Box<dyn Fn(u64) -> State + Send>, session: Box<Session>, values: Vec<Nimber> },
}

impl LongSequence {
    /// Reads `game`, `play` and the game's rules.
    pub fn from_query(query: &str) -> Result<Self> {
        let rules = Position::from_rules(Query::parse(query).object(&[])?)?;
        let table =
            |rules, correction| Source::Table { growth: Growth::new(rules).into(), correction };
        let source = match heap_values(&rules) {
            HeapValues::Table(rules) => table(rules, None),
            HeapValues::CorrectedTable(rules, correction) => table(rules, Some(correction)),
            HeapValues::Formula(value, period) => Source::Formula(value, period),
            HeapValues::Search(alone) => {
                let limits = Limits {
                    request_work: u64::MAX,
                    search_states: SEARCH_STATES,
                    ..Limits::default()
                };
                let session = Solver::with_limits(limits).session(Cutoff::Never).into();
                Source::Search { alone, session, values: Vec::new() }
            }
        };
        Ok(Self { rules, source })
    }

    /// `game`, `play` and the game's rules, as `/v1/sequence` gives them.
    pub fn rule_fields(&self) -> Map<String, Json> {
        rule_fields(&self.rules)
    }

    /// Values the heaps below `len`. With a formula or a proved period, that takes no time.
    pub fn extend_to(&mut self, len: u64) -> Result<()> {
        match &mut self.source {
            Source::Table { growth, .. } => growth.extend_to(len),
            Source::Formula(..) => Ok(()),
            Source::Search { alone, session, values } => {
                session.check_searchable(&alone(len.saturating_sub(1)))?;
                for heap in values.len() as u64..len {
                    values.push(searched_value(&alone(heap), &self.rules, session)?);
                }
                Ok(())
            }
        }
    }

    /// `heap` is below a length that has been reached.
    pub fn value(&self, heap: u64) -> Nimber {
        match &self.source {
            Source::Table { growth, correction } => {
                growth.value(heap) ^ correction.map_or(Nimber::ZERO, |correction| correction(heap))
            }
            Source::Formula(value, _) => value(heap),
            Source::Search { values, .. } => values[heap as usize],
        }
    }

    /// Whether more values could prove a period.
    pub fn can_have_period(&self) -> bool {
        matches!(self.source, Source::Table { correction: None, .. })
    }

    /// The period, if the values so far prove it. This may read them all.
    pub fn period(&self) -> Option<Period> {
        match &self.source {
            Source::Table { growth, correction: None } => growth.period(),
            Source::Formula(_, period) => *period,
            Source::Table { .. } | Source::Search { .. } => None,
        }
    }
}
