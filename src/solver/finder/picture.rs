//! The matches of a position with two ranges, as a picture.

use super::kept::Kept;
use super::names::axis_name;
use super::svg::{Axis, Chart, Layer};
use super::{FoundPosition, PositionSearch};
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::games::Position;
use crate::solver::page::PAGE_BYTES;
use crate::theory::{Outcome, Play};

/// Programs that show SVG keep coordinates in 24 bits.
const MAX_SQUARES: u64 = 10_000_000;

/// The work of adding a square, and of keeping and writing a run of them.
const SQUARE_WORK: u64 = 4;
const RUN_WORK: u64 = 250;

/// The fewest bytes in which a run is written.
const RUN_BYTES: u64 = 6;

const DARK: &str = "#14306e";

/// The squares of the matches so far.
pub(super) struct PositionPicture<'a> {
    search: &'a PositionSearch,
    /// One for all the matches of a `where`. With none, one for each outcome.
    layers: Vec<Layer>,
    squares: u64,
    runs: u64,
    limit: Option<usize>,
    is_served: bool,
    budget: &'a Budget,
}

impl<'a> PositionPicture<'a> {
    pub fn new(
        search: &'a PositionSearch,
        limit: Option<usize>,
        is_served: bool,
        budget: &'a Budget,
    ) -> Result<Self> {
        let ranges = &search.template.ranges;
        if ranges.len() != 2 {
            return Err(Error::invalid_query(format!(
                "A picture needs exactly two ranges, one across and one up, and this position has \
                 {}. Change the position, or use `csv`.",
                ranges.len()
            )));
        }
        if ranges.iter().any(|range| range.end() - range.start() >= MAX_SQUARES) {
            let detail =
                format!("A picture has at most {MAX_SQUARES} squares a side. Narrow the ranges.");
            return Err(Error::unsupported(detail).at("position"));
        }
        let layers = match search.filter.is_empty() {
            true => vec![
                Layer::new("won", "#f6dfb4"),
                Layer::new("drawn", "#3fa7a0"),
                Layer::new("lost", DARK),
            ],
            false => vec![Layer::new("match", DARK)],
        };
        Ok(Self { search, layers, squares: 0, runs: 0, limit, is_served, budget })
    }

    fn check_bytes(is_served: bool, bytes: u64) -> Result<()> {
        if is_served && bytes > PAGE_BYTES.value {
            return Err(PAGE_BYTES.exceeded(
                "The picture is too long for one reply. Narrow the ranges, or use the command line.",
            ));
        }
        Ok(())
    }

    /// `example` is any position in the ranges. `matches` is how many there are, unless they were
    /// drawn at random.
    pub fn into_svg(self, example: Option<&Position>, matches: Option<u128>) -> Result<String> {
        let PositionSearch { template, filter, ascending, .. } = self.search;
        let fields = example.and_then(|it| serde_json::to_value(it).ok()).unwrap_or_default();
        let axes = [0, 1].map(|range| Axis {
            label: axis_name(template, range),
            range: template.ranges[range].clone(),
        });
        let title = example.map_or("No position lies in these ranges".to_owned(), |position| {
            let play = if position.play() == Play::Normal { "normal" } else { "misère" };
            format!("{}, in {play} play", position.info().title)
        });
        let mut notes = Vec::from_iter(fields["rules"].as_str().map(first_words));
        let mut tests = filter.in_words();
        tests.extend(ascending.then(|| format!("{} ≤ {}", axes[0].label, axes[1].label)));
        notes.extend((!tests.is_empty()).then(|| format!("Where {}.", tests.join(", and "))));
        notes.push(match matches {
            None => format!("Picked at random: {}.", self.squares),
            Some(all) if all > self.squares.into() => {
                format!("Shown: only {} of {all} positions.", self.squares)
            }
            Some(all) if filter.is_empty() => {
                format!(
                    "Positions: {all}. Lost for the player to move: {}.",
                    self.layers[2].squares
                )
            }
            Some(all) => format!("Positions that match: {all}."),
        });
        let svg = Chart { title, notes, axes, layers: self.layers }.to_string();
        Self::check_bytes(self.is_served, svg.len() as u64).map(|()| svg)
    }
}

impl Kept for PositionPicture<'_> {
    fn has_room(&self) -> bool {
        self.limit.is_none_or(|limit| self.squares < limit as u64)
    }

    fn keep(&mut self, found: FoundPosition) -> Result<()> {
        self.keep_outcome(&found.counts, found.outcome)
    }

    fn needs_results(&self) -> bool {
        false
    }

    fn keep_outcome(&mut self, counts: &[u64], outcome: Outcome) -> Result<()> {
        let layer = match outcome {
            _ if self.layers.len() == 1 => 0,
            Outcome::N => 0,
            Outcome::D => 1,
            Outcome::P => 2,
        };
        let [column, row] =
            [0, 1].map(|axis| (counts[axis] - self.search.template.ranges[axis].start()) as u32);
        self.squares += 1;
        self.budget.bill_only(SQUARE_WORK)?;
        if self.layers[layer].add(column, row) {
            self.runs += 1;
            self.budget.spend(RUN_WORK)?;
            Self::check_bytes(self.is_served, RUN_BYTES * self.runs)?;
        }
        Ok(())
    }
}

/// As much of some rules as fits on one line.
fn first_words(rules: &str) -> String {
    const SHOWN: usize = 85;
    let lines: Vec<_> = rules.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    let line = lines.join("; ");
    format!("{line:.SHOWN$}{}", if line.chars().count() > SHOWN { "…" } else { "" })
}
