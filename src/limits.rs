//! The bounds on what one request may ask for.

use std::fmt::Display;

use serde::Serialize;
use utoipa::ToSchema;

use crate::error::Error;
use crate::schema::Count;

pub(crate) const HEAPS: Limit = Limit {
    name: "heaps",
    value: 500_000,
    description: "Heaps, rows, circles or steps in one position, all its parts together",
};

/// The bounds that an operator may change. Start from [`Limits::default`].
///
/// Work is counted, never timed, so that the same request always gets the same answer. A unit
/// is about a nanosecond on a current processor.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// Units of work for one request.
    pub request_work: u64,
    /// Units of work for one table of Grundy values.
    pub table_work: u64,
    /// Positions that one game-tree search may hold.
    pub search_states: u64,
    /// Bytes of tables kept between requests. It changes how soon an answer comes, nothing else.
    pub table_cache_bytes: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            request_work: 5_000_000_000,
            table_work: 3_000_000_000,
            search_states: 500_000,
            table_cache_bytes: 64 << 20,
        }
    }
}

impl Limits {
    pub(crate) fn listed(&self) -> Vec<Limit> {
        let limit = |name, value, description| Limit { name, value, description };
        vec![
            limit("request_work", self.request_work, "Units of work for one request or batch"),
            limit("table_work", self.table_work, "Units of work for one table of Grundy values"),
            limit("search_states", self.search_states, "Positions in one game-tree search"),
            limit("table_cache_bytes", self.table_cache_bytes, "Bytes of tables kept in memory"),
        ]
    }
}

/// One named bound, as the catalogue lists it and a refusal cites it.
#[derive(Debug, Clone, Copy, Serialize, ToSchema)]
pub(crate) struct Limit {
    /// The name that a `limit_exceeded` problem gives as `limit`.
    pub name: &'static str,
    /// The largest amount allowed.
    #[schema(value_type = Count)]
    pub value: u64,
    /// What is counted.
    pub description: &'static str,
}

impl Limit {
    /// The limit on a list called `name`: the one of that name among `limits`, or else `heaps`.
    pub fn of_list<'a>(name: &str, limits: &'a [Self]) -> &'a Self {
        limits.iter().find(|limit| limit.name == name).unwrap_or(&HEAPS)
    }

    pub fn exceeded(&self, detail: impl Display) -> Error {
        Error::past_limit(self.name, self.value, detail)
    }
}
