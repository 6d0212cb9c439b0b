//! How much of an answer to give, and in what form.

use std::str::FromStr;

use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};

use super::random::Random;
use crate::error::{Error, Result};
use crate::input::{Object, Query};
use crate::limits::Limit;
use crate::schema::MoveCount;

pub(crate) const PAGE_ENTRIES: Limit = Limit {
    name: "page_entries",
    value: 10_000,
    description: "The largest `limit`: entries in one page",
};

/// The query parameters of the API. Start from [`Options::default`].
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Options {
    /// The most entries in a page: 100 by default, and up to 10,000.
    pub limit: usize,
    /// How many entries to skip.
    pub offset: u128,
    /// Whether each entry has the position after its move. True by default.
    pub positions: bool,
    /// Whether an analysis says why it holds.
    pub explain: bool,
    /// Whether to measure a page as the service writes it by default, with integers above 2^53-1
    /// in quotes. It only bears on where a page reaches 8 MiB: a reply's fields are integers, and
    /// serde writes them as numbers. False by default.
    pub big_as_string: bool,
    /// With one, an analysis has a `chosen_move`.
    pub skill: Option<Skill>,
    /// Any text. It settles the draws of `skill`, and of a search for positions.
    pub seed: Option<String>,
    /// The number that sentences give to the first heap, row, slot or column: 0 or 1.
    pub count_from: u64,
    /// The library's replies are values, which serialise to JSON and display as text.
    pub(crate) format: ReplyFormat,
    /// Whether the reply is only written out, so that no caller looks at its positions.
    pub(crate) is_only_written: bool,
    /// Whether the reply goes out over HTTP, where the limits on a page bound the whole of it.
    pub(crate) is_served: bool,
    /// Whether the request asks for CSV or SVG, and states no `limit`.
    pub(crate) wants_every_row: bool,
    /// Whether a refusal is tried again with more work, and so is better than too few draws.
    pub(crate) has_second_try: bool,
}

/// How often an opponent finds the best move.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Skill {
    billionths: u32,
}

impl Skill {
    const ALWAYS: u32 = 1_000_000_000;

    /// `None` unless the probability is from 0 to 1.
    pub fn new(probability: f64) -> Option<Self> {
        let billionths = (probability * f64::from(Self::ALWAYS)).round() as u32;
        (0.0..=1.0).contains(&probability).then_some(Self { billionths })
    }

    pub(super) fn finds_best_move(self, random: &mut Random) -> bool {
        random.below(Self::ALWAYS.into()) < self.billionths.into()
    }
}

impl FromStr for Skill {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let skill = text.trim().parse().ok().and_then(Self::new);
        skill.ok_or_else(|| Error::invalid_query("`skill` is a number from 0 to 1, such as 0.7."))
    }
}

/// The form of a reply. A refusal is always JSON.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum ReplyFormat {
    #[default]
    Json,
    Text,
    Csv,
    Svg,
}

impl ReplyFormat {
    pub fn content_type(self) -> &'static str {
        match self {
            Self::Json => "application/json",
            Self::Text => "text/plain; charset=utf-8",
            Self::Csv => "text/csv; charset=utf-8",
            Self::Svg => "image/svg+xml",
        }
    }

    /// Whether a reply in this form has no place to say that entries are missing.
    pub fn is_unpaged(self) -> bool {
        matches!(self, Self::Csv | Self::Svg)
    }

    /// Refuses CSV and SVG, for a reply that is not a table.
    pub(super) fn refuse_csv(self) -> Result<()> {
        match self {
            Self::Csv => Err(Error::invalid_query(
                "This reply is not a table, so it has no CSV. Use `json` or `text`.",
            )),
            _ => self.refuse_svg(),
        }
    }

    /// Refuses SVG, for a reply that is not a list of positions.
    pub(super) fn refuse_svg(self) -> Result<()> {
        if self != Self::Svg {
            return Ok(());
        }
        Err(Error::invalid_query("Only `/v1/positions` has a picture. Use `json` or `text`."))
    }
}

impl Default for Options {
    fn default() -> Self {
        Self {
            limit: 100,
            offset: 0,
            positions: true,
            explain: false,
            big_as_string: false,
            skill: None,
            seed: None,
            count_from: 0,
            format: ReplyFormat::Json,
            is_only_written: false,
            is_served: false,
            wants_every_row: false,
            has_second_try: false,
        }
    }
}

/// How to write integers above 2^53-1, which JavaScript would round: `string` puts them in quotes.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "server", derive(clap::ValueEnum))]
pub(crate) enum BigIntegers {
    Number,
    #[default]
    String,
}

/// The parameter that every route under `/v1` takes.
#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(crate) struct BigQuery {
    /// Integers above 2^53-1 are written as strings of digits, since JavaScript would round them.
    /// `number` writes them bare, for a client that reads 64-bit integers.
    #[param(inline)]
    big: Option<BigIntegers>,
}

impl BigQuery {
    /// Whether the parameters ask for such integers as strings.
    pub fn read(parameters: &mut Object<'_>) -> Result<bool> {
        let Self { big } = parameters.read_parameters()?;
        Ok(big.unwrap_or_default() == BigIntegers::String)
    }
}

/// With `big`, the only option of a route whose reply has no page and no moves.
#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(crate) struct FormatQuery {
    /// `text` gives the command line's readable text.
    #[param(inline)]
    format: Option<ReplyFormat>,
}

/// [`Options`] as a query string gives them.
#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(crate) struct OptionsQuery {
    /// Entries in a page. A page that would pass 8 MiB ends early. Default: 100, or every match
    /// for `csv` and `svg`.
    #[param(value_type = Option<u32>, maximum = 10_000)]
    limit: Option<u64>,
    /// Entries to skip: the last page's `next_offset`.
    #[param(value_type = Option<MoveCount>)]
    offset: Option<u128>,
    /// Whether each entry has the position after its move.
    #[param(default = true)]
    positions: Option<bool>,
    /// Whether to say why the answer holds.
    #[param(default = false)]
    explain: Option<bool>,
    /// Adds `chosen_move` to an analysis: the best move with this probability, and otherwise a
    /// random one that brings the end nearer.
    #[param(value_type = Option<f64>, minimum = 0, maximum = 1)]
    skill: Option<String>,
    /// Any text. The same seed and position always give the same `chosen_move`.
    seed: Option<String>,
    /// With 1, sentences count heaps, rows, slots and columns from 1. The numbers in `move` and
    /// `position` always count from 0.
    #[param(value_type = Option<u32>, maximum = 1, default = 0)]
    count_from: Option<u64>,
    /// `text` gives the command line's readable text. `csv` and `svg` are for `/v1/positions`.
    #[param(inline)]
    format: Option<ReplyFormat>,
}

impl Options {
    /// Those of a request to the service that states none.
    pub(super) fn served() -> Self {
        Self { big_as_string: true, is_only_written: true, is_served: true, ..Self::default() }
    }

    /// Reads a query string that holds options alone.
    pub(super) fn from_query(query: &str) -> Result<Self> {
        if query.is_empty() {
            return Ok(Self::served());
        }
        let query = Query::parse(query);
        let mut parameters = query.object()?;
        let options = Self::read(&mut parameters)?;
        parameters.finish("this route").map(|()| options)
    }

    /// Reads a query string that may hold only `format` and `big`.
    pub(super) fn from_format_query(query: &str) -> Result<Self> {
        let query = Query::parse(query);
        let mut parameters = query.object()?;
        let FormatQuery { format } = parameters.read_parameters()?;
        let big_as_string = BigQuery::read(&mut parameters)?;
        parameters.finish("this route")?;
        Ok(Self { format: format.unwrap_or_default(), big_as_string, ..Self::served() })
    }

    /// Reads whichever of the options the parameters have.
    pub(super) fn read(parameters: &mut Object<'_>) -> Result<Self> {
        let (query, default): (OptionsQuery, _) = (parameters.read_parameters()?, Self::served());
        let format = query.format.unwrap_or_default();
        let options = Self {
            limit: query
                .limit
                .map_or(default.limit, |limit| limit.try_into().unwrap_or(usize::MAX)),
            offset: query.offset.unwrap_or(default.offset),
            positions: query.positions.unwrap_or(default.positions) && format == ReplyFormat::Json,
            explain: query.explain.unwrap_or(default.explain),
            big_as_string: BigQuery::read(parameters)?,
            skill: query.skill.map(|skill| skill.parse()).transpose()?,
            seed: query.seed,
            count_from: query.count_from.unwrap_or(default.count_from),
            format,
            wants_every_row: format.is_unpaged() && query.limit.is_none(),
            ..default
        };
        options.checked()?;
        Ok(options)
    }

    pub(super) fn checked(&self) -> Result<&Self> {
        if self.limit as u64 > PAGE_ENTRIES.value {
            let Limit { name, value, .. } = PAGE_ENTRIES;
            let detail = format!("`limit` is too large. (The limit `{name}` is {value}.)");
            return Err(Error::invalid_query(detail));
        }
        if self.count_from > 1 {
            return Err(Error::invalid_query("`count_from` is 0 or 1."));
        }
        Ok(self)
    }
}
