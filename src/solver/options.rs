//! How much of an answer to give, and in what form.

use crate::error::{Error, ErrorCode, Result};
use crate::input::{Object, Value, choose};
use crate::limits::Limit;

pub(crate) const PAGE_ENTRIES: Limit = Limit {
    name: "page_entries",
    value: 10_000,
    description: "The largest `limit`: entries in one page",
};

/// The query parameters of the API. Start from [`Options::default`].
#[derive(Debug, Clone, PartialEq, Eq)]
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

impl Options {
    pub(super) const NAMES: &[&str] = &["limit", "offset", "positions", "explain", "big"];

    /// Reads whichever of the options the parameters have.
    pub(super) fn read(parameters: &Object<'_>) -> Result<Self> {
        let default = Self::default();
        let limit = parameter(parameters, "limit", |v| v.number_up_to(PAGE_ENTRIES.value.into()))?;
        let forms = [("string", true), ("number", false)];
        let big = parameter(parameters, "big", |value| choose(&value.text()?, "form", forms))?;
        Ok(Self {
            limit: limit.map_or(default.limit, |limit| limit as usize),
            offset: parameter(parameters, "offset", |v| v.number_up_to(u128::MAX))?.unwrap_or(0),
            positions: parameter(parameters, "positions", read_flag)?.unwrap_or(default.positions),
            explain: parameter(parameters, "explain", read_flag)?.unwrap_or(default.explain),
            big_as_string: big.unwrap_or(default.big_as_string),
        })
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

/// Reads a parameter that belongs to the route rather than to a position.
pub(super) fn parameter<'a, T>(
    parameters: &Object<'a>,
    name: &str,
    read: impl FnOnce(Value<'a>) -> Result<T>,
) -> Result<Option<T>> {
    parameters.optional(name, read).map_err(|error| match error.code() {
        ErrorCode::InvalidPosition => Error::invalid_query(format!("In `{name}`: {error}")),
        _ => error,
    })
}

/// A bare `?explain` turns it on.
fn read_flag(value: Value<'_>) -> Result<bool> {
    match value.text()?.trim() {
        "" | "1" => Ok(true),
        "0" => Ok(false),
        written => choose(written, "setting", [("true", true), ("false", false)]),
    }
}
