//! The Grundy values of single heaps, one heap after another.

use serde::{Deserialize, Serialize, Serializer};
use serde_json::{Map, Value as Json};
use utoipa::openapi::{ObjectBuilder, Ref, RefOr, Schema, Type};
use utoipa::{IntoParams, PartialSchema, ToSchema};

use super::options::ReplyFormat;
use super::page::PAGE_BYTES;
use crate::engine::{HeapValues, Session};
use crate::error::{Error, Result};
use crate::games::{Listing, Position, SharedField, catalogue};
use crate::input::{MAX_COUNT, Object, Value};
use crate::limits::Limit;
use crate::schema::Count;

pub(crate) const SEQUENCE_COUNT: Limit = Limit {
    name: "sequence_count",
    value: 1_000_000,
    description: "Values in one reply from `/v1/sequence`",
};

#[cfg(feature = "server")]
pub(crate) use crate::engine::PERIOD_WINDOW;

/// Work to look up one value and write it out.
const VALUE_WORK: u64 = 20;

/// The Grundy values of a run of single heaps.
#[derive(Debug, Clone, Serialize, ToSchema)]
#[non_exhaustive]
pub struct SequenceReply {
    /// `game`, `play` and the game's rules, with every default filled in.
    #[serde(flatten)]
    rules: SequenceRules,
    /// The heap that has the first value.
    #[schema(value_type = Count)]
    pub from: u64,
    /// The value of each heap in turn. In misère play a heap can be known to be won while its value
    /// is not known: that is `null` in JSON, and `SequenceReply::UNKNOWN` in Rust.
    #[schema(value_type = Vec<Option<Count>>)]
    #[serde(serialize_with = "serialize_values")]
    pub values: Vec<u64>,
    /// The least period, if the first `max(from + count, 20000)` values prove one. Misère play of a
    /// game that splits heaps has one only if the heaps up to `from + count` prove its rule. Custom
    /// rules have one where their pattern is proved.
    #[schema(required, value_type = Option<Count>)]
    pub period: Option<u64>,
    /// The least heap from which the values have that period.
    #[schema(required, value_type = Option<Count>)]
    pub preperiod: Option<u64>,
}

impl SequenceReply {
    /// Stands in [`values`](Self::values) for a value that is not 0, and is otherwise not known.
    pub const UNKNOWN: u64 = u64::MAX;
}

fn serialize_values<S: Serializer>(values: &[u64], serializer: S) -> Result<S::Ok, S::Error> {
    serializer
        .collect_seq(values.iter().map(|&value| (value != SequenceReply::UNKNOWN).then_some(value)))
}

/// Which heaps `/v1/sequence` values.
#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(crate) struct SequenceRange {
    /// The first heap. Default: 0.
    #[param(value_type = Option<Count>)]
    from: Option<u64>,
    /// How many values to give.
    #[param(value_type = Option<u32>, maximum = 1_000_000, default = 100)]
    count: Option<u64>,
    /// `csv` or `text` gives `heap,value` on each line, as the command line does.
    #[param(inline)]
    format: Option<ReplyFormat>,
}

/// A heap game, and the heaps whose values are wanted.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct SequenceRequest {
    rules: Position,
    /// The first heap: 0 by default.
    pub from: u64,
    /// How many values to give: 100 by default, and up to 1,000,000.
    pub count: u64,
    pub(super) format: ReplyFormat,
}

/// `game`, `play`, and the fields of a position that are rules rather than heaps.
#[derive(Debug, Clone, Serialize)]
pub(crate) struct SequenceRules(Map<String, Json>);

impl SequenceRules {
    pub(super) fn of(position: &Position) -> Self {
        let Ok(Json::Object(mut fields)) = serde_json::to_value(position) else {
            return Self(Map::new());
        };
        let names = position.info().sequence_fields.unwrap_or_default();
        fields.retain(|name, _| ["game", "play"].iter().chain(names).any(|kept| kept == name));
        Self(fields)
    }

    /// Reads them again with `read`, without those that are named in `left_out`.
    pub(super) fn reread<T>(
        mut self,
        left_out: &[&str],
        read: fn(&mut Object<'_>) -> Result<T>,
    ) -> Result<T> {
        self.0.retain(|name, _| !left_out.contains(&&**name));
        read(&mut Object::of(Value::Json(&Json::Object(self.0).to_string()), "rules")?)
    }
}

impl PartialSchema for SequenceRules {
    fn schema() -> RefOr<Schema> {
        let games = catalogue().iter().filter(|game| game.info.sequence_fields.is_some());
        let names = ObjectBuilder::new().schema_type(Type::String).description(Some("Which game."));
        let mut play = Ref::from_schema_name("Play");
        play.description = "The convention that the values are for.".into();
        let object = ObjectBuilder::new()
            .description(Some(
                "A heap game's rules. It has those of the fields that its game takes.",
            ))
            .property("game", names.enum_values(Some(games.clone().map(|game| game.info.name))))
            .required("game")
            .property("play", play)
            .required("play");
        let fields = SharedField::all(games, Listing::rule_fields);
        fields
            .fold(object, |all, field| all.property(field.name.clone(), field.into_schema()))
            .into()
    }
}

impl ToSchema for SequenceRules {}

impl SequenceRequest {
    /// For the rules and the convention of `position`, whatever its heaps.
    ///
    /// # Errors
    ///
    /// If its game has no sequence of single heaps.
    pub fn new(position: &Position) -> Result<Self, Error> {
        SequenceRules::of(position).reread(&[], Self::read)
    }

    pub(crate) fn read(parameters: &mut Object<'_>) -> Result<Self> {
        let SequenceRange { from, count, format } = parameters.read_parameters()?;
        let (from, count) = (from.unwrap_or(0), count.unwrap_or(100));
        let rules = Position::from_rules(parameters)?;
        Ok(Self { rules, from, count, format: format.unwrap_or_default() })
    }

    pub(super) fn answer(&self, session: &Session) -> Result<SequenceReply> {
        if self.count > SEQUENCE_COUNT.value {
            return Err(SEQUENCE_COUNT.exceeded("`count` is too large: ask in parts, with `from`."));
        }
        if self.from.saturating_add(self.count) > MAX_COUNT + 1 {
            let detail = format!("`from` and `count` go past the largest heap, {MAX_COUNT}.");
            return Err(Error::invalid_query(detail));
        }
        session.budget.spend(VALUE_WORK * self.count)?;
        let heaps = self.from..self.from + self.count;
        let HeapValues { values, period } =
            HeapValues::of(self.rules.state().as_ref(), self.rules.play(), heaps, session)?;
        let values: Vec<_> =
            values.into_iter().map(|known| known.map_or(SequenceReply::UNKNOWN, |v| v.0)).collect();
        let bytes = values.iter().map(|&value| match value {
            SequenceReply::UNKNOWN => "null,".len() as u64,
            _ => u64::from(value.checked_ilog10().unwrap_or(0)) + 2,
        });
        if bytes.sum::<u64>() > PAGE_BYTES.value {
            return Err(
                PAGE_BYTES.exceeded("The values are too long for one reply: lower `count`.")
            );
        }
        Ok(SequenceReply {
            rules: SequenceRules::of(&self.rules),
            from: self.from,
            values,
            period: period.map(|period| period.length),
            preperiod: period.map(|period| period.preperiod),
        })
    }
}
