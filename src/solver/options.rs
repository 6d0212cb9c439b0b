//! How much of an answer to give, and in what form.

use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};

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
    /// Whether the service writes integers above 2^53-1 as strings. Here it only bears on
    /// where a page reaches 8 MiB.
    pub big_as_string: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self { limit: 100, offset: 0, positions: true, explain: false, big_as_string: false }
    }
}

/// How to write integers above 2^53-1, which JavaScript would round: `string` puts them in quotes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub(super) enum BigIntegers {
    Number,
    String,
}

/// [`Options`] as a query string gives them.
#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(crate) struct OptionsQuery {
    /// Entries in a page. A page that would pass 8 MiB ends early.
    #[param(value_type = Option<u32>, maximum = 10_000, default = 100)]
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
    /// `string` writes integers above 2^53-1 as strings, for JavaScript.
    #[param(inline)]
    big: Option<BigIntegers>,
}

impl Options {
    /// Reads a query string that holds options alone.
    pub(super) fn from_query(query: &str) -> Result<Self> {
        if query.is_empty() {
            return Ok(Self::default());
        }
        let query = Query::parse(query);
        let mut parameters = query.object()?;
        let options = Self::read(&mut parameters)?;
        parameters.finish("this route").map(|()| options)
    }

    /// Reads whichever of the options the parameters have.
    pub(super) fn read(parameters: &mut Object<'_>) -> Result<Self> {
        let (query, default): (OptionsQuery, _) = (parameters.read_parameters()?, Self::default());
        let options = Self {
            limit: query
                .limit
                .map_or(default.limit, |limit| limit.try_into().unwrap_or(usize::MAX)),
            offset: query.offset.unwrap_or(default.offset),
            positions: query.positions.unwrap_or(default.positions),
            explain: query.explain.unwrap_or(default.explain),
            big_as_string: query.big == Some(BigIntegers::String),
        };
        options.checked().cloned()
    }

    pub(super) fn checked(&self) -> Result<&Self> {
        if self.limit as u64 > PAGE_ENTRIES.value {
            let detail =
                format!("`limit` is too large: the most allowed is {}.", PAGE_ENTRIES.value);
            return Err(Error::invalid_query(detail));
        }
        Ok(self)
    }
}
