//! The positions that were found.

use std::fmt::{self, Display};

use serde::Serialize;
use utoipa::ToSchema;

use super::names::RESULT_COLUMNS;
use crate::games::Position;
use crate::schema::{Count, MoveCount};
use crate::theory::Outcome;

/// The positions in a range that pass a test.
#[derive(Debug, Clone, Serialize, ToSchema)]
#[non_exhaustive]
pub struct PositionList {
    /// What was found, in a sentence. It says so if nothing matches, or if the budget ran out.
    pub summary: String,
    /// A page of the matches in order, the last range fastest. With a `seed`, different draws.
    pub positions: Vec<FoundPosition>,
    /// How many positions match in all, or null with a `seed`.
    #[schema(required, value_type = Option<MoveCount>)]
    pub count: Option<u128>,
    /// Where the next page starts, or null on the last and with a `seed`.
    #[schema(required, value_type = Option<MoveCount>)]
    pub next_offset: Option<u128>,
    /// Whether drawing stopped at `request_work`, so that more positions may match.
    pub out_of_budget: bool,
    #[serde(skip)]
    pub(super) columns: Vec<String>,
}

/// A position that was found, and its results.
#[derive(Debug, Clone, Serialize, ToSchema)]
#[non_exhaustive]
pub struct FoundPosition {
    /// The position, with every default filled in.
    pub position: Position,
    /// Who wins.
    pub outcome: Outcome,
    /// The Grundy value, or null where only the outcome is known.
    #[schema(required, value_type = Option<Count>)]
    pub grundy: Option<u64>,
    /// How many moves win.
    #[schema(value_type = MoveCount)]
    pub winning_move_count: u128,
    /// The moves left under best play, or null past a size that depends on the game.
    #[schema(required, value_type = Option<MoveCount>)]
    pub remoteness: Option<u128>,
    /// What it has for each range.
    #[serde(skip)]
    pub(super) counts: Vec<u64>,
}

impl PositionList {
    /// The ranged counts and the results of each position. A result that is not known is left
    /// empty. The only text from the request is names that rules could use, so a spreadsheet can
    /// open it safely.
    pub fn csv(&self) -> impl Display {
        fmt::from_fn(move |out| {
            write!(out, "{}", csv_header(&self.columns))?;
            self.positions.iter().try_for_each(|found| write!(out, "{}", found.csv_row()))
        })
    }
}

pub(super) fn csv_header(columns: &[String]) -> String {
    Vec::from_iter(columns.iter().map(String::as_str).chain(RESULT_COLUMNS)).join(",") + "\n"
}

impl FoundPosition {
    pub(super) fn csv_row(&self) -> impl Display {
        let known =
            |number: Option<u128>| number.map(|number| number.to_string()).unwrap_or_default();
        fmt::from_fn(move |out| {
            self.counts.iter().try_for_each(|count| write!(out, "{count},"))?;
            let (grundy, remoteness) = (known(self.grundy.map(u128::from)), known(self.remoteness));
            writeln!(out, "{:?},{grundy},{},{remoteness}", self.outcome, self.winning_move_count)
        })
    }
}
