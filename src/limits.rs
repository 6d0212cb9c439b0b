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

pub(crate) const POSITION_BYTES: Limit = Limit {
    name: "position_bytes",
    value: 48 << 20,
    description: "Bytes for the heaps that custom rules reach: 4 for each if small, else 12 or more",
};

pub(crate) const LISTED_BYTES: Limit = Limit {
    name: "listed_bytes",
    value: 32 << 20,
    description: "Bytes for the moves of one heap under custom rules: 12 or more for each move",
};

pub(crate) const HELD_VALUES: Limit = Limit {
    name: "held_values",
    value: 1 << 24,
    description: "Values in all the tables that the parts of one sum need",
};

pub(crate) const REQUEST_BYTES: Limit = Limit {
    name: "request_bytes",
    value: 96 << 20,
    description: "Bytes that all the parts of a position hold at once: rules, values and moves",
};

/// Memory for custom rules is indexed in 32 bits, so a larger limit counts as this.
const MAX_BYTES: u64 = 3 << 30;

/// `number` as an index or a length, or else `usize::MAX`, which is past every slice and limit.
///
/// A number that a request can make large must pass through this, and not through a cast. In
/// WebAssembly `usize` has 32 bits, so a cast would give 2^32 + 5 the answer for 5.
#[inline(always)]
pub(crate) fn saturating_usize(number: impl TryInto<usize>) -> usize {
    number.try_into().unwrap_or(usize::MAX)
}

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
    /// Bytes for the heaps that custom rules reach, up to 3 GiB.
    pub position_bytes: u64,
    /// Bytes for the moves of one heap under custom rules, up to 3 GiB.
    pub listed_bytes: u64,
    /// Values in all the tables that the parts of one sum need.
    pub held_values: u64,
    /// Bytes that all the parts of a position hold at once. It counts as at least twice
    /// `position_bytes` and four times `held_values`, so that it rises with those.
    pub request_bytes: u64,
    /// Bytes of tables kept between requests. It changes how soon an answer comes, nothing else.
    pub table_cache_bytes: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            request_work: 5_000_000_000,
            table_work: 3_000_000_000,
            search_states: 500_000,
            position_bytes: POSITION_BYTES.value,
            listed_bytes: LISTED_BYTES.value,
            held_values: HELD_VALUES.value,
            request_bytes: REQUEST_BYTES.value,
            table_cache_bytes: 64 << 20,
        }
    }
}

impl Limits {
    /// Sets the limit that has this field's name, for bindings to other languages.
    ///
    /// # Errors
    ///
    /// If no field has that name.
    ///
    /// ```
    /// let mut limits = nim_solver::Limits::default();
    /// limits.set("search_states", 1_000)?;
    /// assert_eq!(limits.search_states, 1_000);
    /// assert!(limits.set("heaps", 1_000).is_err());
    /// # Ok::<(), nim_solver::Error>(())
    /// ```
    pub fn set(&mut self, name: &str, value: u64) -> Result<(), Error> {
        *match name {
            "request_work" => &mut self.request_work,
            "table_work" => &mut self.table_work,
            "search_states" => &mut self.search_states,
            "position_bytes" => &mut self.position_bytes,
            "listed_bytes" => &mut self.listed_bytes,
            "held_values" => &mut self.held_values,
            "request_bytes" => &mut self.request_bytes,
            "table_cache_bytes" => &mut self.table_cache_bytes,
            _ => return Err(Error::unsupported(format!("`{name}` is no limit that can be set."))),
        } = value;
        Ok(())
    }

    /// The limit of this name, if it is one of these.
    pub(crate) fn get(&self, name: &str) -> Option<u64> {
        Some(match name {
            "request_work" => self.request_work,
            "table_work" => self.table_work,
            "search_states" => self.search_states,
            "position_bytes" => self.position_bytes.min(MAX_BYTES),
            "listed_bytes" => self.listed_bytes.min(MAX_BYTES),
            "held_values" => self.held_values,
            "request_bytes" => (self.request_bytes)
                .max(self.position_bytes.saturating_mul(2))
                .max(self.held_values.saturating_mul(4)),
            _ => return None,
        })
    }

    /// A game's `limit`, with the value that it has here.
    #[inline]
    pub(crate) fn as_set(&self, limit: Limit) -> Limit {
        Limit { value: self.get(limit.name).unwrap_or(limit.value), ..limit }
    }

    /// Those that belong to no one game.
    pub(crate) fn listed(&self) -> Vec<Limit> {
        let limit = |name, value, description| Limit { name, value, description };
        vec![
            limit("request_work", self.request_work, "Units of work for one request or batch"),
            limit("table_work", self.table_work, "Units of work for one table of Grundy values"),
            limit("search_states", self.search_states, "Positions in one game-tree search"),
            self.as_set(REQUEST_BYTES),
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

    /// The one of `raised` that has this limit's name, or else this limit.
    pub fn or_raised<'a>(&'a self, raised: &'a [Self]) -> &'a Self {
        raised.iter().find(|limit| limit.name == self.name).unwrap_or(self)
    }

    pub fn exceeded(&self, detail: impl Display) -> Error {
        Error::past_limit(self.name, self.value, detail)
    }
}
