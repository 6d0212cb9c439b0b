//! Testing combinations of counts, in order or at random.

use hashbrown::HashSet;

use super::combinations::Combinations;
use super::filter::NumberTest;
use super::kept::{CsvTable, Kept, PositionPage};
use super::{FoundPosition, PositionList, PositionSearch};
use crate::engine::{Rules, Session};
use crate::error::{Error, ErrorCode, Result};
use crate::games::Position;
use crate::prose::printable;
use crate::solver::Options;
use crate::solver::analyst::Analyst;
use crate::solver::page::next_offset;
use crate::solver::random::Random;
use crate::theory::Outcome;

/// Work to read one combination as a position, and more for each byte of it.
const COMBINATION_WORK: u64 = 200;
const BYTE_WORK: u64 = 12;

/// The further work for a byte in each sum that holds it.
const NESTED_BYTE_WORK: u64 = 2;

/// The further work to build an edge of a graph, or two items of a constant.
const RULE_WORK: u64 = 150;

/// Work to word the refusal of a combination that is no position, and more for each key that leads
/// to the fault.
const REFUSAL_WORK: u64 = 600;
const POINTER_KEY_WORK: u64 = 300;

/// What a byte is taken to build, until some combination is a position and shows what it does.
const UNKNOWN_BYTE_WORK: u64 = 30;

/// How many combinations are read to tell a fault in the position from one in its counts.
const PROBES: usize = 32;

impl PositionSearch {
    pub fn answer(&self, options: &Options, session: &Session) -> Result<PositionList> {
        let mut page = PositionPage::new(options);
        let ending = Finder::new(self, options, session, &mut page).run()?;
        let found = page.positions.len();
        let summary = match ending {
            Ending::Counted(0) => "No position in these ranges matches.".to_owned(),
            Ending::Counted(1) => "1 position matches.".to_owned(),
            Ending::Counted(count) => format!("{count} positions match."),
            Ending::OutOfBudget => {
                format!("The budget of work ran out after {found} drawn. More may match.")
            }
            Ending::Drawn if found == 0 && options.limit > 0 => {
                "No position in these ranges matches.".to_owned()
            }
            Ending::Drawn if page.has_room() => {
                format!("{found} drawn. No other position in these ranges matches.")
            }
            Ending::Drawn => format!("{found} drawn."),
        };
        let count = if let Ending::Counted(count) = ending { Some(count) } else { None };
        Ok(PositionList {
            summary,
            positions: page.positions,
            count,
            next_offset: count.and_then(|count| next_offset(options, found, count)),
            out_of_budget: ending == Ending::OutOfBudget,
            ranges: self.template.ranges.len(),
        })
    }

    /// The matches as CSV: all of them, unless the request gives a `limit` or asks for draws.
    pub fn table(&self, options: &Options, session: &Session) -> Result<String> {
        let limit = (!options.wants_every_row || self.seed.is_some()).then_some(options.limit);
        let ranges = self.template.ranges.len();
        let mut table = CsvTable::new(ranges, limit, options.is_served, &session.budget);
        table.check_size()?;
        if Finder::new(self, options, session, &mut table).run()? == Ending::OutOfBudget {
            let detail = format!(
                "The budget of work ran out after {} drawn, which a table cannot say. Lower \
                 `limit`, or ask for JSON.",
                table.rows
            );
            return Err(Error::past_limit("request_work", session.limits().request_work, detail));
        }
        Ok(table.text)
    }
}

/// How a search ended.
#[derive(Clone, Copy, PartialEq)]
enum Ending {
    /// Every combination was tested, and this many match.
    Counted(u128),
    /// As many were drawn as there was room for, or all that match.
    Drawn,
    /// Some were drawn before the budget ran out.
    OutOfBudget,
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
    kept: &'a mut dyn Kept,
    has_kept_any: bool,
    tested: u64,
    /// What the last position took to build, beyond [`Finder::read_work`].
    build_work: Option<u64>,
}

impl<'a> Finder<'a> {
    fn new(
        search: &'a PositionSearch,
        options: &'a Options,
        session: &'a Session,
        kept: &'a mut dyn Kept,
    ) -> Self {
        Self {
            search,
            options,
            session,
            combinations: Combinations::new(&search.template.ranges, search.ascending),
            json: String::new(),
            kept,
            has_kept_any: false,
            tested: 0,
            build_work: None,
        }
    }

    fn run(mut self) -> Result<Ending> {
        self.refuse_fault_of_every_combination()?;
        let Some(seed) = &self.search.seed else { return self.list().map(Ending::Counted) };
        match self.draw(seed) {
            Ok(()) => Ok(Ending::Drawn),
            Err(error) if is_out_of_budget(&error) && self.has_kept_any => Ok(Ending::OutOfBudget),
            Err(error) => Err(self.with_progress(error)),
        }
    }

    fn read_work(&self) -> u64 {
        let template = &self.search.template;
        COMBINATION_WORK + BYTE_WORK * (template.fixed_bytes() + 4 * template.ranges.len()) as u64
    }

    /// A combination may be refused at its very last count, so it is billed for all that a position
    /// would have built, and for the wording of the refusal too.
    fn read(&mut self, counts: &[u64]) -> Result<Position> {
        let budget = &self.session.budget;
        budget.spend(self.read_work())?;
        // The last combination's compiled rules go, even if it was skipped.
        budget.clear_locals();
        let position = Position::read(self.search.template.fill(counts, &mut self.json))
            .and_then(|position| position.state().check_rules(budget).map(|()| position));
        let bytes = self.json.len() as u64;
        let work = match &position {
            Ok(position) => {
                let state = position.state();
                let scans = NESTED_BYTE_WORK * state.nesting() * bytes;
                let rules = RULE_WORK * (state.heap_count() as u64).saturating_sub(state.weight());
                *self.build_work.insert(scans + rules)
            }
            Err(error) => {
                let keys = error.pointer().map_or(0, |pointer| pointer.matches('/').count()) as u64;
                let built = self.build_work.unwrap_or(UNKNOWN_BYTE_WORK * bytes);
                built + REFUSAL_WORK + POINTER_KEY_WORK * keys
            }
        };
        budget.spend(work)?;
        position.map_err(|error| error.at("position").counted_from(self.options.count_from))
    }

    /// Combinations that are no position are skipped, so a mistyped key would find nothing in silence.
    /// A fault that reads the same whatever the counts is the request's own.
    fn refuse_fault_of_every_combination(&mut self) -> Result<()> {
        let Some(mut counts) = self.combinations.first() else { return Ok(()) };
        let Some(fault) = self.fault_of(&counts)? else { return Ok(()) };
        let mut random = Random::new([]);
        counts = self.combinations.last();
        for _ in 0..PROBES {
            if self.fault_of(&counts)?.as_ref() != Some(&fault) {
                return Ok(());
            }
            self.combinations.draw(&mut random, &mut counts);
        }
        Err(fault)
    }

    /// Why the combination is no position, if it is none. To run out of time says nothing about it.
    fn fault_of(&mut self, counts: &[u64]) -> Result<Option<Error>> {
        match self.read(counts) {
            Err(error) if error.code() == ErrorCode::Interrupted => Err(error),
            position => Ok(position.err()),
        }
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
            let is_wanted = matches >= self.options.offset && self.kept.has_room();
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
        while self.kept.has_room() {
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

    /// Whether the combination is a position that passes. If so, it is kept if it `is_wanted`.
    fn test(&mut self, counts: &[u64], is_wanted: bool) -> Result<bool> {
        self.tested += 1;
        let position = match self.read(counts) {
            Err(error) if error.code() == ErrorCode::InvalidPosition => return Ok(false),
            position => position?,
        };
        let verdict = self.judge(&position, counts, is_wanted).map_err(|error| self.blamed(error));
        self.session.end_item();
        let (matches, found) = verdict?;
        if let Some(found) = found {
            self.kept.keep(found)?;
            self.has_kept_any = true;
        }
        Ok(matches)
    }

    /// Whether the position matches, and its results if it does and `is_wanted`. The cheap tests
    /// come first.
    fn judge(
        &self,
        position: &Position,
        counts: &[u64],
        is_wanted: bool,
    ) -> Result<(bool, Option<FoundPosition>)> {
        let filter = &self.search.filter;
        let analyst = Analyst::new(position, self.session)?;
        let (outcome, grundy) =
            (analyst.outcome(), analyst.solution.evaluation().grundy.map(|value| value.0));
        let winning_moves = || Ok(analyst.winning_moves(0, 0)?.1);
        // No test of a number is passed by a draw's remoteness, or by an infinite value.
        let is_infinite = outcome == Outcome::D || analyst.solution.has_infinite_part();
        let matches = filter.outcome.is_none_or(|wanted| wanted == outcome)
            && (filter.grundy.is_none() || !is_infinite)
            && (filter.remoteness.is_none() || outcome != Outcome::D)
            && passes("grundy", filter.grundy, || Ok(grundy.map(u128::from)))?
            && passes("winning_move_count", filter.winning_move_count, || {
                winning_moves().map(Some)
            })?
            && passes("remoteness", filter.remoteness, || analyst.remoteness())?;
        if !matches || !is_wanted {
            return Ok((matches, None));
        }
        let (winning_move_count, remoteness) = (winning_moves()?, analyst.remoteness()?);
        let (position, counts) = (position.clone(), counts.to_vec());
        let found =
            FoundPosition { position, outcome, grundy, winning_move_count, remoteness, counts };
        Ok((true, Some(found)))
    }

    /// Names the combination that was read last as the cause of `error`.
    fn blamed(&self, error: Error) -> Error {
        if is_out_of_budget(&error) {
            return error;
        }
        error.about(printable(&format!("{:.200}", self.json))).at("position")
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
