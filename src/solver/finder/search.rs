//! Testing combinations of counts, in order or at random.

use hashbrown::HashSet;

use super::combinations::Combinations;
use super::filter::NumberTest;
use super::{FoundPosition, PositionList, PositionSearch};
use crate::engine::{Rules, Session};
use crate::error::{Error, ErrorCode, Result};
use crate::games::Position;
use crate::solver::analyst::Analyst;
use crate::solver::page::{PAGE_BYTES, next_offset};
use crate::solver::random::Random;
use crate::solver::{Options, json};

/// Work to read one combination as a position, and more for each byte of it.
const COMBINATION_WORK: u64 = 200;
const BYTE_WORK: u64 = 12;

/// The further work for a byte in each sum that holds it.
const NESTED_BYTE_WORK: u64 = 2;

/// The further work to build an edge of a graph, or a piece of compiled rules.
const RULE_WORK: u64 = 150;

/// How many combinations are read to tell a fault in the position from one in its counts.
const PROBES: usize = 32;

/// What a number of a position counts as at least in a page, since it takes up to 16 in memory.
const MIN_BYTES_PER_WEIGHT: u64 = 4;

/// Room for the fields of a reply besides its positions.
const RESERVE_BYTES: u64 = 512;

impl PositionSearch {
    pub fn answer(&self, options: &Options, session: &Session) -> Result<PositionList> {
        let combinations = Combinations::new(&self.template.ranges, self.ascending);
        let mut finder = Finder {
            search: self,
            options,
            session,
            combinations,
            json: String::new(),
            found: Vec::new(),
            bytes: RESERVE_BYTES,
            tested: 0,
        };
        finder.refuse_fault_of_every_combination()?;
        let (count, out_of_budget) = match &self.seed {
            None => (Some(finder.list()?), false),
            Some(seed) => match finder.draw(seed) {
                Err(error) if is_out_of_budget(&error) && !finder.found.is_empty() => (None, true),
                result => {
                    result.map(|()| (None, false)).map_err(|error| finder.with_progress(error))?
                }
            },
        };
        let found = finder.found.len();
        let summary = match count {
            Some(0) => "No position in these ranges matches.".to_owned(),
            Some(1) => "1 position matches.".to_owned(),
            Some(count) => format!("{count} positions match."),
            None if out_of_budget => {
                format!("The budget of work ran out after {found} drawn. More may match.")
            }
            None if found == 0 && options.limit > 0 => {
                "No position in these ranges matches.".to_owned()
            }
            None if finder.has_room() => {
                format!("{found} drawn. No other position in these ranges matches.")
            }
            None => format!("{found} drawn."),
        };
        let next_offset = count.and_then(|count| next_offset(options, found, count));
        let ranges = self.template.ranges.len();
        Ok(PositionList {
            summary,
            positions: finder.found,
            count,
            next_offset,
            out_of_budget,
            ranges,
        })
    }
}

fn is_out_of_budget(error: &Error) -> bool {
    error.limit() == Some("request_work")
}

struct Finder<'a> {
    search: &'a PositionSearch,
    options: &'a Options,
    session: &'a Session,
    combinations: Combinations,
    /// The text of the combination that was read last.
    json: String,
    found: Vec<FoundPosition>,
    bytes: u64,
    tested: u64,
}

impl Finder<'_> {
    fn read_work(&self) -> u64 {
        let template = &self.search.template;
        COMBINATION_WORK + BYTE_WORK * (template.fixed_bytes() + 4 * template.ranges.len()) as u64
    }

    fn read(&mut self, counts: &[u64]) -> Result<Position> {
        self.session.budget.spend(self.read_work())?;
        let position = Position::read(self.search.template.fill(counts, &mut self.json));
        let position = position.map_err(|error| error.at("position"))?;
        let state = position.state();
        let scans = NESTED_BYTE_WORK * state.nesting() * self.json.len() as u64;
        let rules = RULE_WORK * (state.heap_count() as u64).saturating_sub(state.weight());
        self.session.budget.spend(scans + rules).map(|()| position)
    }

    /// Combinations that are no position are skipped, so a mistyped key would find nothing in silence.
    /// A fault that reads the same whatever the counts is the request's own.
    fn refuse_fault_of_every_combination(&mut self) -> Result<()> {
        let Some(mut counts) = self.combinations.first() else { return Ok(()) };
        let Err(fault) = self.read(&counts) else { return Ok(()) };
        let mut random = Random::new([]);
        counts = self.combinations.last();
        for _ in 0..PROBES {
            if self.read(&counts).err().as_ref() != Some(&fault) {
                return Ok(());
            }
            self.combinations.draw(&mut random, &mut counts);
        }
        Err(fault)
    }

    /// Keeps the page that was asked for, and counts every match.
    fn list(&mut self) -> Result<u128> {
        let (all, work) = (self.combinations.at_most(), self.session.limits().request_work);
        if !self.search.ascending && all > (work / self.read_work()).into() {
            let detail = "There are too many combinations to test them all. Narrow the ranges, or give a `seed` to draw some.";
            return Err(Error::past_limit("request_work", work, detail));
        }
        let (mut next, mut matches) = (self.combinations.first(), 0);
        while let Some(counts) = &mut next {
            let is_wanted = matches >= self.options.offset && self.has_room();
            matches += u128::from(
                self.test(counts, is_wanted).map_err(|error| self.with_progress(error))?,
            );
            next.take_if(|counts| !self.combinations.advance(counts));
        }
        Ok(matches)
    }

    /// Draws as many times as there are combinations, and then looks through them in order, so that
    /// a short list means that there are no more.
    fn draw(&mut self, seed: &str) -> Result<()> {
        let Some(first) = self.combinations.first() else { return Ok(()) };
        let (mut random, mut counts, mut kept) =
            (Random::new([seed.as_bytes()]), Vec::new(), HashSet::new());
        let mut draws_left = self.combinations.at_most();
        let mut in_order = false;
        while self.has_room() {
            if draws_left > 0 {
                draws_left -= 1;
                self.combinations.draw(&mut random, &mut counts);
            } else if !in_order {
                in_order = true;
                counts.clone_from(&first);
            } else if !self.combinations.advance(&mut counts) {
                break;
            }
            if kept.contains(&counts) {
                self.session.budget.spend(self.read_work())?;
            } else if self.test(&counts, true)? {
                kept.insert(counts.clone());
            }
        }
        Ok(())
    }

    fn has_room(&self) -> bool {
        self.found.len() < self.options.limit && self.bytes <= PAGE_BYTES.value
    }

    /// Whether the combination is a position that passes. If so, it is kept if it `is_wanted`.
    fn test(&mut self, counts: &[u64], is_wanted: bool) -> Result<bool> {
        self.tested += 1;
        let position = match self.read(counts) {
            Err(error) if error.code() == ErrorCode::InvalidPosition => return Ok(false),
            position => position?,
        };
        let judged = self.judge(&position, counts, is_wanted);
        self.session.end_item();
        judged.map_err(|error| match is_out_of_budget(&error) {
            true => error,
            false => error.about(format_args!("{:.200}", self.json)).at("position"),
        })
    }

    /// The cheap tests come first, and only a position that is kept needs all its results.
    fn judge(&mut self, position: &Position, counts: &[u64], is_wanted: bool) -> Result<bool> {
        let filter = &self.search.filter;
        let analyst = Analyst::new(position, self.session)?;
        let (outcome, grundy) =
            (analyst.outcome(), analyst.solution.evaluation().grundy.map(|value| value.0));
        let winning_moves = || Ok(analyst.winning_moves(0, 0)?.1);
        let matches = filter.outcome.is_none_or(|wanted| wanted == outcome)
            && passes("grundy", filter.grundy, || Ok(grundy.map(u128::from)))?
            && passes("winning_move_count", filter.winning_move_count, || {
                winning_moves().map(Some)
            })?
            && passes("remoteness", filter.remoteness, || analyst.remoteness())?;
        if matches && is_wanted {
            let (winning_move_count, remoteness) = (winning_moves()?, analyst.remoteness()?);
            let min_bytes = MIN_BYTES_PER_WEIGHT * position.state().weight();
            let (position, counts) = (position.clone(), counts.to_vec());
            let found =
                FoundPosition { position, outcome, grundy, winning_move_count, remoteness, counts };
            self.bytes += min_bytes.max(json::size(&found, self.options.big_as_string) + 1);
            if self.bytes <= PAGE_BYTES.value || self.found.is_empty() {
                self.found.push(found);
            }
        }
        Ok(matches)
    }

    fn with_progress(&self, error: Error) -> Error {
        if !is_out_of_budget(&error) {
            return error;
        }
        let remedy = match self.search.seed {
            Some(_) => "none of which matched. Loosen `where`, or use smaller positions",
            None => "before all were counted. Narrow the ranges, or give a `seed` to draw some",
        };
        let detail =
            format!("The budget of work ran out after {} combinations, {remedy}.", self.tested);
        Error::past_limit("request_work", self.session.limits().request_work, detail)
    }
}

/// A value or a remoteness that is not known is at least 1, which settles some tests.
fn passes(
    name: &str,
    test: Option<NumberTest>,
    number: impl FnOnce() -> Result<Option<u128>>,
) -> Result<bool> {
    let Some(test) = test else { return Ok(true) };
    let (low, high) = number()?.map_or((1, u128::MAX), |number| (number, number));
    test.verdict(low, high).ok_or_else(|| {
        Error::unsupported(format!(
            "Its `{name}` is not known at this size, so `where` cannot test it. Use smaller ranges."
        ))
    })
}
