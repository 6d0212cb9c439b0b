//! Testing combinations of counts, and going through them in order.

use std::rc::Rc;

use super::combinations::{at_most, draw};
use super::kept::{CsvTable, Kept, PositionPage};
use super::names::column_names;
use super::outcomes::RangeOutcomes;
use super::picture::PositionPicture;
use super::{FoundPosition, PositionList, PositionSearch};
use crate::count_ranges::CountRanges;
use crate::engine::{RemotenessSearch, Rules, Session, Trial};
use crate::error::{Error, ErrorCode, Result};
use crate::games::Position;
use crate::prose::printable;
use crate::solver::Options;
use crate::solver::analyst::Analyst;
use crate::solver::page::next_offset;
use crate::solver::random::Random;
use crate::theory::Outcome;

/// Work to read one combination as a position, more for each byte of it, and less if that is in
/// the text of its rules.
const COMBINATION_WORK: u64 = 200;
const BYTE_WORK: u64 = 12;
const RULE_BYTE_WORK: u64 = 2;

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

/// A row's trial for its remoteness is cut to this when it would starve the rows to come. It is also
/// cut once so many have failed, if the row has no count below one of theirs.
const SHORT_TRIAL_WORK: u64 = 50_000;
const FAILED_TRIALS: usize = 16;

/// Where a table gives the lost positions, their trials for a remoteness share this much work.
const LOST_TRIALS_WORK: u64 = 48_000_000;

/// The fields in which a range can change the rules or the graph, so that rows have nothing to share.
const RULE_FIELDS: &[&str] = &["constants", "edges", "tokens", "ground"];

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
            columns: column_names(&self.template),
        })
    }

    /// The matches as CSV: all of them, unless the request gives a `limit` or asks for draws.
    pub fn table(&self, options: &Options, session: &Session) -> Result<String> {
        let (limit, columns) = (self.unpaged_limit(options), column_names(&self.template));
        let mut table = CsvTable::new(&columns, limit, options.is_served, &session.budget);
        table.check_size()?;
        Finder::new(self, options, session, &mut table).run_whole()?;
        Ok(table.text)
    }

    /// The same matches as SVG.
    pub fn picture(&self, options: &Options, session: &Session) -> Result<String> {
        let limit = self.unpaged_limit(options);
        let mut picture = PositionPicture::new(self, limit, options.is_served, &session.budget)?;
        let mut finder = Finder::new(self, options, session, &mut picture);
        let (matches, example) = (finder.run_whole()?, finder.example);
        picture.into_svg(example.as_ref(), matches)
    }

    fn unpaged_limit(&self, options: &Options) -> Option<usize> {
        (!options.wants_every_row || self.seed.is_some()).then_some(options.limit)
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

pub(super) struct Finder<'a> {
    pub search: &'a PositionSearch,
    options: &'a Options,
    pub session: &'a Session,
    pub combinations: CountRanges,
    /// The text of the combination that was read last.
    json: String,
    pub kept: &'a mut dyn Kept,
    kept_count: u64,
    /// The first combination that was a position.
    example: Option<Position>,
    pub tested: u64,
    /// What the last position took to build, beyond [`Finder::read_work`].
    build_work: Option<u64>,
    /// The least that a row has cost, which those to come are taken to cost too.
    row_work: Option<u64>,
    /// The counts of rows that had a whole trial, and still no remoteness.
    too_large: Vec<Vec<u64>>,
    /// The outcome of every combination, if that is all that `where` asks for and a table has it.
    outcomes: Option<Rc<RangeOutcomes>>,
    /// At most how many combinations are solved in all, unless they are drawn.
    to_solve: u128,
    /// What is left of [`LOST_TRIALS_WORK`].
    lost_trials_work: u64,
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
            combinations: CountRanges::new(search.template.ranges.clone(), search.ascending),
            json: String::new(),
            kept,
            kept_count: 0,
            example: None,
            tested: 0,
            build_work: None,
            row_work: None,
            too_large: Vec::new(),
            outcomes: None,
            to_solve: 0,
            lost_trials_work: LOST_TRIALS_WORK,
        }
    }

    /// For a reply that cannot say that the budget ran out. Gives the count, if there is one.
    fn run_whole(&mut self) -> Result<Option<u128>> {
        match self.run()? {
            Ending::Counted(count) => Ok(Some(count)),
            Ending::Drawn => Ok(None),
            Ending::OutOfBudget => {
                let detail = format!(
                    "The budget of work ran out after {} drawn, which only JSON can say. Lower \
                     `limit`, or ask for JSON.",
                    self.kept_count
                );
                Err(Error::past_limit("request_work", self.session.limits().request_work, detail))
            }
        }
    }

    fn run(&mut self) -> Result<Ending> {
        self.refuse_fault_of_every_combination()?;
        if let Some(outcomes) = RangeOutcomes::find(self.search, &self.combinations, self.session)?
        {
            self.example.get_or_insert_with(|| outcomes.example.clone());
            self.outcomes = Some(outcomes.into());
        }
        let Some(seed) = &self.search.seed else {
            let count = match self.outcomes.clone() {
                Some(outcomes) => self.list_from(&outcomes).map_err(|it| self.with_progress(it)),
                None => self.list(),
            };
            return count.map(Ending::Counted);
        };
        match self.draw(seed) {
            Ok(()) => Ok(Ending::Drawn),
            Err(error) if !self.session.budget.is_spent() => Err(error),
            Err(_) if self.kept_count > 0 && !self.options.has_second_try => {
                Ok(Ending::OutOfBudget)
            }
            Err(error) => Err(self.with_progress(error)),
        }
    }

    pub fn read_work(&self) -> u64 {
        let template = &self.search.template;
        let bytes = template.fixed_bytes() - template.rule_bytes + 4 * template.ranges.len();
        COMBINATION_WORK + BYTE_WORK * bytes as u64 + RULE_BYTE_WORK * template.rule_bytes as u64
    }

    /// A combination may be refused at its very last count, so it is billed for all that a position
    /// would have built, and for the wording of the refusal too.
    fn read(&mut self, counts: &[u64]) -> Result<Position> {
        let budget = &self.session.budget;
        budget.spend(self.read_work())?;
        // The last combination's compiled rules go, even if it was skipped.
        self.session.forget_unshared();
        let position = Position::read(self.search.template.fill(counts, &mut self.json))
            .and_then(|position| position.state().check_rules(self.session).map(|()| position));
        let bytes = self.json.len() as u64;
        let work = match &position {
            Ok(position) => {
                let state = position.state();
                self.example.get_or_insert_with(|| position.clone());
                if self.build_work.is_none() && state.has_own_rules() {
                    self.session
                        .set_shares_searches(!self.search.template.has_range_in(RULE_FIELDS));
                }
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
            draw(&self.combinations, &mut random, &mut counts);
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
        let (all, work) = (at_most(&self.combinations), self.session.limits().request_work);
        if !self.search.ascending && all > (work / self.read_work()).into() {
            let detail = "There are too many combinations to test them all. Narrow the ranges, or give a `seed` to draw some.";
            return Err(Error::past_limit("request_work", work, detail));
        }
        let (mut next, mut matches) = (self.combinations.first(), 0);
        self.to_solve = all;
        if next.is_some() {
            self.solve_first(&self.combinations.last())
                .map_err(|error| self.with_progress(error))?;
        }
        while let Some(counts) = &mut next {
            let is_wanted = matches >= self.options.offset && self.kept.has_room();
            matches += u128::from(
                self.test(counts, is_wanted).map_err(|error| self.with_progress(error))?,
            );
            next.take_if(|counts| !self.combinations.advance(counts));
        }
        Ok(matches)
    }

    /// The same from a table, which counts the matches and goes straight to those on the page.
    fn list_from(&mut self, outcomes: &RangeOutcomes) -> Result<u128> {
        let (budget, offset) = (&self.session.budget, self.options.offset);
        let count = outcomes.count(budget)?;
        let limit =
            self.search.unpaged_limit(self.options).map_or(u128::MAX, |limit| limit as u128);
        self.to_solve = count.saturating_sub(offset).min(limit);
        if self.to_solve == 0 {
            return Ok(count);
        }
        if self.kept.needs_results() && !self.search.filter.wants_lost() {
            let mut largest = self.combinations.last();
            if self.to_solve < count - offset {
                let mut rows = 0;
                largest.fill(0);
                outcomes.each(offset, budget, |counts, _| {
                    largest.iter_mut().zip(counts).for_each(|(most, &it)| *most = it.max(*most));
                    rows += 1;
                    Ok(rows < limit)
                })?;
            }
            self.solve_first(&largest)?;
        }
        outcomes.each(offset, budget, |counts, outcome| {
            self.tested += 1;
            self.keep_match(counts, outcome).map(|()| self.kept.has_room())
        })?;
        Ok(count)
    }

    /// Keeps a combination that a table has found to match.
    fn keep_match(&mut self, counts: &[u64], outcome: Outcome) -> Result<()> {
        if !self.kept.needs_results() {
            self.kept.keep_outcome(counts, outcome)?;
        } else if self.search.filter.wants_lost() {
            let position =
                self.position(counts)?.ok_or_else(|| Error::missing("a lost position"))?;
            let (remoteness, counts) =
                (self.remoteness_of_lost(&position, counts)?, counts.to_vec());
            let (grundy, winning_move_count) = (Some(0), 0);
            let found =
                FoundPosition { position, outcome, grundy, winning_move_count, remoteness, counts };
            self.kept.keep(found)?;
        } else {
            return self.solve(counts, true).map(drop);
        }
        self.kept_count += 1;
        Ok(())
    }

    /// A lost position has the value 0 and no winning move, so only its remoteness needs a search.
    fn remoteness_of_lost(&mut self, position: &Position, counts: &[u64]) -> Result<Option<u128>> {
        if self.lost_trials_work == 0 || self.is_above_a_failed_trial(counts) {
            return Ok(None);
        }
        let (state, play, session) = (position.state(), position.play(), self.session);
        let (before, max_work) = (session.budget.billed(), self.lost_trials_work);
        let trial = || match RemotenessSearch::of(
            state,
            Trial { play, has_cycles: false, max_work },
            session,
        )? {
            Some(search) => search.remoteness(state.components(), play, session),
            None => Ok(None),
        };
        let remoteness = session.budget.within(max_work, trial)?.ok().flatten();
        self.lost_trials_work -= session.budget.billed() - before;
        self.too_large.extend(remoteness.is_none().then(|| counts.to_vec()));
        session.end_item();
        Ok(remoteness)
    }

    /// Solves a combination that has the largest counts, since its search usually values most others.
    fn solve_first(&mut self, largest: &[u64]) -> Result<()> {
        let Some(last) = self.position(largest)? else { return Ok(()) };
        if self.session.shares_searches() {
            let solved = Analyst::if_wanted(&last, self.session, |_| Ok(false));
            solved.map_err(|error| self.blamed(error))?;
            self.session.end_item();
        }
        Ok(())
    }

    /// `None` if the combination is no position.
    pub fn position(&mut self, counts: &[u64]) -> Result<Option<Position>> {
        match self.read(counts) {
            Err(error) if error.code() == ErrorCode::InvalidPosition => Ok(None),
            position => position.map(Some),
        }
    }

    /// Whether the combination is a position that passes. If so, it is kept if it `is_wanted`.
    pub fn test(&mut self, counts: &[u64], is_wanted: bool) -> Result<bool> {
        self.tested += 1;
        let Some(outcomes) = &self.outcomes else { return self.solve(counts, is_wanted) };
        self.session.budget.spend(COMBINATION_WORK)?;
        let outcome = outcomes.outcome(counts, &self.session.budget)?;
        if let Some(outcome) = outcome.filter(|_| is_wanted) {
            self.keep_match(counts, outcome)?;
        }
        Ok(outcome.is_some())
    }

    /// The same by reading the combination as a position, and solving that.
    fn solve(&mut self, counts: &[u64], is_wanted: bool) -> Result<bool> {
        let before = self.session.budget.billed();
        let Some(position) = self.position(counts)? else { return Ok(false) };
        let verdict = self.judge(&position, counts, is_wanted).map_err(|error| self.blamed(error));
        self.session.end_item();
        let (matches, found) = verdict?;
        let work = self.session.budget.billed() - before;
        self.row_work = Some(self.row_work.map_or(work, |least| least.min(work)));
        if let Some(found) = found {
            self.kept.keep(found)?;
        }
        self.kept_count += u64::from(matches && is_wanted);
        Ok(matches)
    }

    /// Whether the position matches, and its results if it does and `is_wanted`. The cheap tests
    /// come first.
    fn judge(
        &mut self,
        position: &Position,
        counts: &[u64],
        is_wanted: bool,
    ) -> Result<(bool, Option<FoundPosition>)> {
        let filter = &self.search.filter;
        let (needs_results, mut matched) = (is_wanted && self.kept.needs_results(), None);
        let analyst = Analyst::if_wanted(position, self.session, |solution| {
            matched = filter.passes_value(solution)?.then(|| solution.evaluation().outcome);
            Ok(matched.is_some() && (needs_results || filter.tests_moves()))
        })?;
        let Some(mut analyst) = analyst else {
            if let Some(outcome) = matched.filter(|_| is_wanted) {
                self.kept.keep_outcome(counts, outcome)?;
            }
            return Ok((matched.is_some(), None));
        };
        let may_be_short = self.session.shares_searches() && !filter.tests_remoteness();
        let is_short = may_be_short && !self.is_worth_a_trial(counts)?;
        if is_short {
            analyst.max_trial_work = SHORT_TRIAL_WORK;
        }
        let matches = filter.passes_moves(&analyst)?;
        if !matches || !needs_results {
            if matches && is_wanted {
                self.kept.keep_outcome(counts, analyst.outcome())?;
            }
            return Ok((matches, None));
        }
        let (outcome, grundy) =
            (analyst.outcome(), analyst.solution.evaluation().grundy.map(|value| value.0));
        let (winning_move_count, remoteness) =
            (analyst.winning_moves(0, 0)?.1, analyst.remoteness()?);
        if remoteness.is_none() && may_be_short && !is_short {
            self.too_large.push(counts.to_vec());
        }
        let (position, counts) = (position.clone(), counts.to_vec());
        let found =
            FoundPosition { position, outcome, grundy, winning_move_count, remoteness, counts };
        Ok((true, Some(found)))
    }

    fn is_worth_a_trial(&self, counts: &[u64]) -> Result<bool> {
        let budget = &self.session.budget;
        let to_come = self.to_solve.saturating_sub(self.tested.into());
        let needed = to_come.saturating_mul(self.row_work.unwrap_or(0).into());
        budget.spend(((4 + self.too_large.len()) * counts.len()) as u64)?;
        Ok(u128::from(budget.remaining()).saturating_sub(needed)
            > (self.session.limits().request_work / 8).into()
            && (self.too_large.len() < FAILED_TRIALS || !self.is_above_a_failed_trial(counts)))
    }

    fn is_above_a_failed_trial(&self, counts: &[u64]) -> bool {
        self.too_large.iter().any(|failed| failed.iter().zip(counts).all(|(a, b)| a <= b))
    }

    /// Names the combination that was read last as the cause of `error`.
    fn blamed(&self, error: Error) -> Error {
        if self.session.budget.is_spent() {
            return error;
        }
        error.about(printable(&format!("{:.200}", self.json))).at("position")
    }

    fn with_progress(&self, error: Error) -> Error {
        if !self.session.budget.is_spent() {
            return error;
        }
        let remedy = match self.search.seed {
            Some(_) if self.kept_count > 0 => "before all were drawn. Lower `limit`",
            Some(_) => "none of which matched. Loosen `where`, or use smaller positions",
            None => "before all were counted. Narrow the ranges, or give a `seed` to draw some",
        };
        let detail =
            format!("The budget of work ran out after {} combinations, {remedy}.", self.tested);
        Error::past_limit("request_work", self.session.limits().request_work, detail)
    }
}
