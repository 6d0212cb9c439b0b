//! Where a search puts its matches: in a page of positions, or in the rows of a table.

use std::fmt::Write;

use super::FoundPosition;
use super::reply::csv_header;
use crate::budget::Budget;
use crate::engine::Rules;
use crate::error::{Error, Result};
use crate::solver::page::PAGE_BYTES;
use crate::solver::{Options, PAGE_ENTRIES, json};
use crate::theory::Outcome;

/// What a number of a position counts as at least in a page, since it takes up to 16 in memory.
const MIN_BYTES_PER_WEIGHT: u64 = 4;

/// Room for the fields of a reply besides its positions.
const RESERVE_BYTES: u64 = 512;

/// Work to write one byte of a table.
const TABLE_BYTE_WORK: u64 = 20;

pub(super) trait Kept {
    fn has_room(&self) -> bool;

    fn keep(&mut self, found: FoundPosition) -> Result<()>;

    /// Whether it holds more of a match than its outcome. The other results cost far more to find.
    fn needs_results(&self) -> bool {
        true
    }

    /// Keeps a match, in place of [`Kept::keep`], if no other result is needed.
    fn keep_outcome(&mut self, _counts: &[u64], _outcome: Outcome) -> Result<()> {
        Err(Error::missing("the results of a position"))
    }
}

/// It ends at `limit` or at `page_bytes`, and the reply says where the next page starts.
pub(super) struct PositionPage<'a> {
    pub positions: Vec<FoundPosition>,
    bytes: u64,
    options: &'a Options,
}

impl<'a> PositionPage<'a> {
    pub fn new(options: &'a Options) -> Self {
        Self { positions: Vec::new(), bytes: RESERVE_BYTES, options }
    }
}

impl Kept for PositionPage<'_> {
    fn has_room(&self) -> bool {
        self.positions.len() < self.options.limit && self.bytes <= PAGE_BYTES.value
    }

    fn keep(&mut self, found: FoundPosition) -> Result<()> {
        let min_bytes = MIN_BYTES_PER_WEIGHT * found.position.state().weight();
        self.bytes += min_bytes.max(json::size(&found, self.options.big_as_string) + 1);
        if self.bytes <= PAGE_BYTES.value || self.positions.is_empty() {
            self.positions.push(found);
        }
        Ok(())
    }
}

/// CSV has no place to say that rows are missing. So a table ends early only at a `limit` that the
/// request gave, and one that the service cannot send whole is refused.
pub(super) struct CsvTable<'a> {
    pub text: String,
    rows: usize,
    limit: Option<usize>,
    is_served: bool,
    budget: &'a Budget,
}

impl<'a> CsvTable<'a> {
    pub fn new(
        columns: &[String],
        limit: Option<usize>,
        is_served: bool,
        budget: &'a Budget,
    ) -> Self {
        Self { text: csv_header(columns), rows: 0, limit, is_served, budget }
    }

    pub fn check_size(&self) -> Result<()> {
        if self.is_served && self.rows as u64 > PAGE_ENTRIES.value {
            return Err(PAGE_ENTRIES.exceeded(
                "The table has too many rows for one reply. Ask for it in parts, with `limit` and \
                 `offset`, or use the command line, which writes them all.",
            ));
        }
        if self.is_served && self.text.len() as u64 > PAGE_BYTES.value {
            return Err(PAGE_BYTES.exceeded(
                "The table is too long for one reply. Lower `limit`, or use the command line.",
            ));
        }
        Ok(())
    }
}

impl Kept for CsvTable<'_> {
    fn has_room(&self) -> bool {
        self.limit.is_none_or(|limit| self.rows < limit)
    }

    fn keep(&mut self, found: FoundPosition) -> Result<()> {
        let start = self.text.len();
        write!(self.text, "{}", found.csv_row()).expect("writing to a string does not fail");
        self.budget.spend(TABLE_BYTE_WORK * (self.text.len() - start) as u64)?;
        self.rows += 1;
        self.check_size()
    }
}
