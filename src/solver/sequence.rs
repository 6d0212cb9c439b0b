//! The Grundy values of single heaps, one heap after another.

use serde::Serialize;
use serde_json::{Map, Value as Json};

use super::Options;
use super::options::parameter;
use super::page::PAGE_BYTES;
use crate::error::{Error, Result};
use crate::games::{HeapValues, Position, Session, State};
use crate::input::{MAX_COUNT, Query, Value};
use crate::limits::Limit;
#[cfg(feature = "server")]
use crate::schema::Count;
use crate::theory::{Nimber, Period};

pub(crate) const SEQUENCE_COUNT: Limit = Limit {
    name: "sequence_count",
    value: 1_000_000,
    description: "Values in one reply from `/v1/sequence`",
};

/// However few values are asked for, a period is sought in this many.
pub(crate) const PERIOD_WINDOW: u64 = 20_000;

/// Work to look up one value and write it out.
const VALUE_WORK: u64 = 20;

/// The Grundy values of a run of single heaps.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct SequenceReply {
    /// `game`, `play` and the game's rules, with every default filled in.
    #[serde(flatten)]
    #[cfg_attr(feature = "server", schema(value_type = crate::schema::SequenceRules))]
    rules: Map<String, Json>,
    /// The heap that has the first value.
    #[cfg_attr(feature = "server", schema(value_type = Count))]
    pub from: u64,
    /// The value of each heap in turn.
    #[cfg_attr(feature = "server", schema(value_type = Vec<Count>))]
    pub values: Vec<u64>,
    /// The least period, if the first `max(from + count, 20000)` values prove one.
    #[cfg_attr(feature = "server", schema(required, value_type = Option<Count>))]
    pub period: Option<u64>,
    /// The least heap from which the values have that period.
    #[cfg_attr(feature = "server", schema(required, value_type = Option<Count>))]
    pub preperiod: Option<u64>,
}

#[derive(Debug, Clone, Serialize)]
pub(super) struct SequenceQuery {
    rules: Position,
    from: u64,
    count: u64,
    pub big_as_string: bool,
}

pub(super) fn heap_values(rules: &Position) -> HeapValues {
    rules.state().heap_values(rules.play()).expect("a game with sequence fields has heap values")
}

/// The fields of a position that are rules rather than heaps.
pub(super) fn rule_fields(rules: &Position) -> Map<String, Json> {
    let Ok(Json::Object(mut fields)) = serde_json::to_value(rules) else { return Map::new() };
    let names = rules.state().info().sequence_fields.unwrap_or_default();
    fields.retain(|name, _| ["game", "play"].iter().chain(names).any(|kept| kept == name));
    fields
}

pub(super) fn searched_value(state: &State, rules: &Position, session: &Session) -> Result<Nimber> {
    session.check_searchable(state)?;
    Ok(session.search_deep(state)?.value(rules.play()))
}

impl SequenceQuery {
    pub fn read(query: &str) -> Result<Self> {
        let query = Query::parse(query);
        let parameters = query.object(&["from", "count", "big"])?;
        let from = parameter(&parameters, "from", Value::count)?.unwrap_or(0);
        let count = parameter(&parameters, "count", Value::count)?.unwrap_or(100);
        let big_as_string = Options::read(&parameters)?.big_as_string;
        let rules = Position::from_rules(parameters)?;
        if count > SEQUENCE_COUNT.value {
            return Err(SEQUENCE_COUNT.exceeded("`count` is too large: ask in parts, with `from`."));
        }
        if from + count > MAX_COUNT + 1 {
            let detail = format!("`from` and `count` go past the largest heap, {MAX_COUNT}.");
            return Err(Error::invalid_query(detail));
        }
        Ok(Self { rules, from, count, big_as_string })
    }

    pub fn answer(&self, session: &Session) -> Result<SequenceReply> {
        session.budget.spend(VALUE_WORK * self.count)?;
        let heaps = self.from..self.from + self.count;
        let last = heaps.end.max(PERIOD_WINDOW) - 1;
        let (values, period): (Vec<Nimber>, Option<Period>) = match heap_values(&self.rules) {
            HeapValues::Table(rules) => {
                let table = session.sequence(&rules, last)?;
                (heaps.map(|heap| table.value(heap)).collect(), table.period())
            }
            HeapValues::CorrectedTable(rules, correction) => {
                let table = session.sequence(&rules, last)?;
                (heaps.map(|heap| table.value(heap) ^ correction(heap)).collect(), None)
            }
            HeapValues::Formula(value, period) => (heaps.map(value).collect(), period),
            HeapValues::Search(alone) => {
                // The largest heap comes first, so that one too large is refused at once.
                let value = |heap| searched_value(&alone(heap), &self.rules, session);
                let mut values = heaps.rev().map(value).collect::<Result<Vec<_>>>()?;
                values.reverse();
                (values, None)
            }
        };
        let values: Vec<_> = values.into_iter().map(|Nimber(value)| value).collect();
        let bytes = values.iter().map(|value| u64::from(value.checked_ilog10().unwrap_or(0)) + 2);
        if bytes.sum::<u64>() > PAGE_BYTES.value {
            return Err(
                PAGE_BYTES.exceeded("The values are too long for one reply: lower `count`.")
            );
        }
        Ok(SequenceReply {
            rules: rule_fields(&self.rules),
            from: self.from,
            values,
            period: period.map(|period| period.length),
            preperiod: period.map(|period| period.preperiod),
        })
    }
}
