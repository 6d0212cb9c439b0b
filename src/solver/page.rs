//! Keeping a reply to its size in bytes.

use serde::Serialize;

use super::{Options, json};
use crate::budget::Budget;
use crate::engine::Rules;
use crate::error::Result;
use crate::games::Position;
use crate::limits::Limit;

pub(super) const PAGE_BYTES: Limit = Limit {
    name: "page_bytes",
    value: 8 << 20,
    description: "Bytes in a reply, or in one item of a batch's; a page that would pass it ends early",
};

/// Work to measure and write a byte that the position's weight does not pay for.
const BYTE_WORK: u64 = 8;

/// Room for the fields that are set once the page is full.
const RESERVE: u64 = 64;

/// More than an entry's text and move, and than one number of a position, can take.
const MAX_ENTRY_BYTES: u64 = 2048;
const MAX_BYTES_PER_WEIGHT: u64 = 64;

/// More than an explanation can take.
const MAX_EXPLANATION_BYTES: u64 = 64 << 10;

/// Takes from `entries` as many as fit in a reply that is `rest` without them. A move adds at most
/// two numbers to `position`.
pub(super) fn fill<T: Serialize>(
    rest: &impl Serialize,
    position: &Position,
    options: &Options,
    budget: &Budget,
    entries: impl Iterator<Item = Result<T>>,
) -> Result<Vec<T>> {
    // Measuring costs as much as writing, so it is left out where the page cannot fill.
    let max_entries = entries.size_hint().1.unwrap_or(options.limit) as u64;
    let max_weight = position.state().weight() + 2 * max_entries;
    let max_each = MAX_ENTRY_BYTES + MAX_BYTES_PER_WEIGHT * max_weight;
    // Rules or a graph that come with the position bound neither its tree nor its text.
    let has_own_rules = position.state().has_own_rules();
    if (max_entries + 5) * max_each + MAX_EXPLANATION_BYTES <= PAGE_BYTES.value && !has_own_rules {
        let mut page = Vec::with_capacity(entries.size_hint().0);
        for entry in entries {
            page.push(entry?);
        }
        return Ok(page);
    }
    let mut bytes = RESERVE + json::size(rest, options.big_as_string);
    let mut page = Vec::new();
    for entry in entries {
        let entry = entry?;
        let entry_bytes = json::size(&entry, options.big_as_string) + 1;
        budget.spend(if has_own_rules { BYTE_WORK * entry_bytes } else { 0 })?;
        bytes += entry_bytes;
        if bytes > PAGE_BYTES.value && !page.is_empty() {
            break;
        }
        page.push(entry);
    }
    Ok(page)
}

/// Where the page after one of `entries` starts, in a list of `count`.
pub(super) fn next_offset(options: &Options, entries: usize, count: u128) -> Option<u128> {
    Some(options.offset.saturating_add(entries as u128)).filter(|&next| next < count)
}
