//! One way through a rule, and the search through all of them.
//!
//! The rule is run from its start once for each path. Every question about an unknown number is a
//! *fork*, and the forks are recorded with their answers. To reach the next path, the last fork
//! that has another answer is given it, and the rule is run again: up to there it meets the
//! recorded answers, which cost nothing.

use std::borrow::Cow;
use std::rc::Rc;

use super::linear::Linear;
use super::overflow::{Ceiling, Ceilings};
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::language::Location;
use crate::prover::automaton::{Automaton, Numeration, Sign, Tally, Track};

/// A number counts as known if it lies this near to 0, since each value can have its own path.
pub(super) const MAX_CASES: i64 = 256;

/// The most tracks that one path may add to the heap's.
const MAX_LOCALS: usize = 24;

/// The most forks on one path, and the work of passing one.
const MAX_FORKS: usize = 20_000;
const FORK_WORK: u64 = 30;

/// Why a path was not followed to its end.
pub(super) enum PathEnd {
    /// No heap takes it, or it gives no move.
    Abandoned,
    /// It does what no automaton can follow. The words complete "The rule …".
    Untranslatable(Cow<'static, str>, Option<Location>),
    Refused(Error),
}

pub(super) type Followed<T> = std::result::Result<T, PathEnd>;

impl PathEnd {
    pub fn beyond(what: impl Into<Cow<'static, str>>) -> Self {
        Self::Untranslatable(what.into(), None)
    }

    /// Where the evaluator would report a mistake.
    pub fn mistake() -> Self {
        Self::beyond("has a mistake that some heaps run into")
    }

    pub fn overflow() -> Self {
        Self::beyond("may meet numbers that do not fit in 64 bits")
    }

    pub fn too_long() -> Self {
        Self::beyond("has too many cases or items")
    }

    pub fn at(self, location: Location) -> Self {
        match self {
            Self::Untranslatable(what, None) => Self::Untranslatable(what, Some(location)),
            placed => placed,
        }
    }
}

impl From<Error> for PathEnd {
    fn from(error: Error) -> Self {
        Self::Refused(error)
    }
}

/// A track that stands in for a tally of the binary digits of another, as `digit_counts.rs` explains.
#[derive(Clone, Copy)]
pub(super) struct DigitCount {
    pub stand_in: Track,
    pub of: Track,
    pub tally: Tally,
}

struct Fork {
    answer: usize,
    last_answer: usize,
    /// The path's set after this answer, and after the next one if that differs.
    set: Rc<Automaton>,
    next_set: Option<Rc<Automaton>>,
    /// The states that this fork and those before it keep alive.
    states: usize,
}

pub(super) struct Path<'a> {
    pub budget: &'a Budget,
    pub numeration: Numeration,
    pub ceilings: Ceilings,
    /// Whether anything will be refused for passing the safe count.
    pub needs_safe_count: bool,
    /// The items of all the sequences that this run has built.
    pub items: usize,
    /// Those of this run's tracks that stand in for a number that counts digits.
    pub digit_counts: Vec<DigitCount>,
    start: Rc<Automaton>,
    forks: Vec<Fork>,
    /// How many of the forks this run has passed.
    passed: usize,
}

impl<'a> Path<'a> {
    /// The first path, for the heaps in `start`.
    pub fn new(start: Automaton, numeration: Numeration, budget: &'a Budget) -> Self {
        let (start, ceilings) = (Rc::new(start), Ceilings::new());
        Self {
            budget,
            numeration,
            ceilings,
            needs_safe_count: true,
            items: 0,
            digit_counts: Vec::new(),
            start,
            forks: Vec::new(),
            passed: 0,
        }
    }

    /// Goes back to the start, for the next path. After the last it gives `false`, and is at the first.
    pub fn next(&mut self) -> bool {
        (self.passed, self.items) = (0, 0);
        self.ceilings.locals.clear();
        self.digit_counts.clear();
        while self.forks.pop_if(|fork| fork.answer == fork.last_answer).is_some() {}
        let Some(fork) = self.forks.last_mut() else { return false };
        fork.answer += 1;
        if let Some(set) = fork.next_set.take() {
            fork.set = set;
        }
        true
    }

    /// The heaps that take this path, with the numbers that its other tracks then have.
    pub fn set(&self) -> &Rc<Automaton> {
        self.forks[..self.passed].last().map_or(&self.start, |fork| &fork.set)
    }

    /// The answer at the next fork. The first time, `find` gives the answers and their sets.
    fn fork(
        &mut self,
        find: impl FnOnce(&Self) -> Followed<(usize, usize, [Option<Automaton>; 2])>,
    ) -> Followed<usize> {
        self.budget.spend(FORK_WORK)?;
        if self.passed == self.forks.len() {
            if self.passed == MAX_FORKS {
                return Err(PathEnd::too_long());
            }
            let (answer, last_answer, sets) = find(self)?;
            let before = self.forks.last().map_or(0, |fork| fork.states);
            let states = before + sets.iter().flatten().map(Automaton::size).sum::<usize>();
            Automaton::check_total(states)?;
            let [set, next_set] = sets.map(|set| set.map(Rc::new));
            let set = set.unwrap_or_else(|| Rc::clone(self.set()));
            self.forks.push(Fork { answer, last_answer, set, next_set, states });
        }
        self.passed += 1;
        Ok(self.forks[self.passed - 1].answer)
    }

    /// Each number below `count` in turn, one on each path.
    pub fn choose(&mut self, count: usize) -> Followed<usize> {
        let last = count.checked_sub(1).ok_or(PathEnd::Abandoned)?;
        self.fork(|_| Ok((0, last, [None, None])))
    }

    /// Goes on only with the tuples in a set. This is the one way to bring a new track in.
    pub fn require_in(&mut self, set: impl FnOnce(&Self) -> Result<Automaton>) -> Followed<()> {
        self.fork(|path| {
            let (mut required, old) = (set(path)?, path.set());
            let mut new = required.tracks().to_vec();
            new.retain(|track| !old.tracks().contains(track));
            if path.numeration == Numeration::Zeckendorf && !new.is_empty() {
                required = required.and(&path.numeration.every(new, path.budget)?, path.budget)?;
            }
            let narrowed = old.and(&required, path.budget)?;
            if narrowed.is_empty() {
                return Err(PathEnd::Abandoned);
            }
            Ok((0, 0, [Some(narrowed), None]))
        })?;
        Ok(())
    }

    pub fn require(&mut self, number: Linear, sign: Sign) -> Followed<()> {
        match number.evident(sign) {
            Some(true) => Ok(()),
            Some(false) => Err(PathEnd::Abandoned),
            None if self.is_comparable(&number) => {
                self.require_in(|it| it.with_sign(&number, sign))
            }
            None => self.simplified(number).and_then(|number| self.require(number, sign)),
        }
    }

    /// Whether `number` has this sign. If it may or may not, each answer gets a path.
    pub fn decide(&mut self, number: Linear, sign: Sign) -> Followed<bool> {
        if let Some(holds) = number.evident(sign) {
            return Ok(holds);
        }
        if !self.is_comparable(&number) {
            return self.simplified(number).and_then(|number| self.decide(number, sign));
        }
        let answer = self.fork(|path| {
            let condition = path.with_sign(&number, sign)?;
            let holds = path.set().and(&condition, path.budget)?;
            if holds.is_empty() {
                return Ok((1, 1, [None, None]));
            }
            let fails = path.set().minus(&condition, path.budget)?;
            Ok(match fails.is_empty() {
                true => (0, 0, [None, None]),
                false => (0, 1, [Some(holds), Some(fails)]),
            })
        })?;
        Ok(answer == 0)
    }

    pub fn is_negative(&mut self, number: &Linear) -> Followed<bool> {
        self.decide(number.clone() + 1, Sign::NotPositive)
    }

    /// Whether `number` has so few values on this path that [`Path::known`] can try them all.
    pub fn has_few_values(&mut self, number: &Linear) -> Followed<bool> {
        if number.terms.is_empty() {
            return Ok(true);
        }
        let answer = self.fork(|path| {
            let mut is_near = true;
            for excess in [number.clone() - MAX_CASES, -number.clone() - MAX_CASES] {
                let near = || path.with_sign(&excess, Sign::NotPositive);
                if excess.evident(Sign::NotPositive) == Some(true) {
                    continue;
                }
                is_near = is_near
                    && path.is_comparable(&excess)
                    && path.set().is_within(&near()?, path.budget)?;
            }
            Ok((is_near.into(), is_near.into(), [None, None]))
        })?;
        Ok(answer == 1)
    }

    /// The value of `number`, with a path for each. `use_made` says what needs it, for a refusal.
    pub fn known(&mut self, number: &Linear, use_made: &str) -> Followed<i64> {
        if let Some(constant) = number.as_constant() {
            return constant.try_into().map_err(|_| PathEnd::overflow());
        }
        if !self.has_few_values(number)? {
            let what = format!("{use_made} a number that is not fixed and may pass {MAX_CASES}");
            return Err(PathEnd::beyond(what));
        }
        let (mut low, mut high) = (-MAX_CASES, MAX_CASES);
        while low < high {
            let middle = (low + high) >> 1;
            match self.decide(number.clone() - middle, Sign::NotPositive)? {
                true => high = middle,
                false => low = middle + 1,
            }
        }
        Ok(low)
    }

    /// A new track, to be read close to those of `near`. The caller goes on to require something of it.
    pub fn local(&mut self, near: &Linear, ceiling: Ceiling) -> Followed<Track> {
        if self.ceilings.locals.len() == MAX_LOCALS {
            return Err(PathEnd::beyond("has too many loops, divisions and bit operations"));
        }
        let group = near.terms.last().map_or(0, |(track, _)| track.group);
        let track = Track::local(group, self.ceilings.locals.len());
        self.ceilings.locals.push((track, ceiling));
        Ok(track)
    }
}
