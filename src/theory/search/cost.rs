//! The time and memory that a search is charged for.

use crate::error::{Error, Result};

/// What a typical position takes to store. A larger one counts as several against the limit.
const BYTES_PER_STATE: u64 = 96;

/// The further work of a look-up in a table of `entries`, which outgrows the processor's caches.
pub(super) fn cache_miss_work(entries: usize) -> u64 {
    (entries as u64 / 2_000).min(160)
}

pub(super) fn check_size(states: usize, bytes: usize, max_states: u64) -> Result<()> {
    if (states as u64).max(bytes as u64 / BYTES_PER_STATE) <= max_states {
        return Ok(());
    }
    Err(too_many_states(max_states))
}

pub(crate) fn too_many_states(max_states: u64) -> Error {
    let detail = "No proved rule covers this position, and it is too large to search. Use fewer \
                  tokens or, if the play is misère, normal play.";
    Error::past_limit("search_states", max_states, detail)
}
