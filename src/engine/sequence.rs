//! The values of single heaps, from the same sources as a position's.
//!
//! The heaps 0 to 9 are taken as one position of ten parts, and each part's value is read off
//! instead of being added. A search comes after the rules of a game of cuts, since those can prove
//! a period, and no remoteness is wanted.

use std::ops::Range;

use super::quotient::{self, OutOfReach};
use super::search::{deep_search, obstacle};
use super::survey::Survey;
use super::{HeapClasses, HeapSite, Need, PERIOD_WINDOW, Parts, Session, Solvable};
use crate::error::{Error, Result};
use crate::theory::search::{Halt, Search};
use crate::theory::{Algebra, HeapRules, Nimber, PartValue, Period, Play};

/// How far the first few heaps are searched, where a rule gives only outcomes.
const SHORT_SEARCH_STATES: u64 = 32_000;

/// The values of a run of heaps.
pub(crate) struct HeapValues {
    /// `None` for a heap that is won, but whose value is not known.
    pub values: Vec<Option<Nimber>>,
    pub period: Option<Period>,
}

/// A table that has the values of a game's single heaps, or nearly.
pub(crate) struct HeapTable {
    pub rules: HeapRules,
    /// A theorem that turns a table of normal play into misère values.
    classes: Option<HeapClasses>,
}

impl HeapTable {
    pub fn of(game: &dyn Solvable, play: Play) -> Option<Self> {
        let game = game.cut_game()?;
        if let Some(rules) = game.table_rules(play) {
            return Some(Self { rules, classes: None });
        }
        // Classes that have a period need no table.
        let classes = game.misere_classes().filter(|classes| classes.closing.period.is_none())?;
        Some(Self { rules: game.normal_rules(), classes: Some(classes) })
    }

    /// Whether the values are the table's own, and so have its period.
    pub fn is_uncorrected(&self) -> bool {
        self.classes.is_none()
    }

    pub fn value(&self, heap: u64, tabled: Nimber) -> Option<Nimber> {
        let Some(classes) = &self.classes else { return Some(tabled) };
        classes.algebra.evaluation((classes.value)(HeapSite::row(heap), tabled)).grundy
    }
}

impl HeapValues {
    /// Of `heaps` under the rules of `game`.
    pub fn of(
        game: &dyn Solvable,
        play: Play,
        heaps: Range<u64>,
        session: &Session,
    ) -> Result<Self> {
        if let Some(table) = HeapTable::of(game, play) {
            let sequence = session.sequence(&table.rules, heaps.end.max(PERIOD_WINDOW) - 1)?;
            let values = heaps.map(|heap| table.value(heap, sequence.value(heap))).collect();
            return Ok(Self {
                values,
                period: sequence.period().filter(|_| table.is_uncorrected()),
            });
        }
        let position = game.with_heaps(heaps.clone().collect(), session)?;
        let mut survey = Survey::of(&*position, Need::in_sum(play), session)?;
        if survey.cycle().is_some() {
            return Err(may_be_drawn());
        }
        let own = survey.join(&|_, assessment| assessment.take_parts())?;
        let mut by_quotient = || {
            // Heaps that are not independent, as coins are not, would come back as one part.
            if game.cut_game().is_none() && game.site_components(session)?.is_none() {
                return Ok(Err(OutOfReach(None)));
            }
            Ok::<_, Error>(quotient::parts(&mut survey, session)?.map(|(parts, _)| parts))
        };
        let by_rule = match own {
            Some(parts) => Some(Ok(parts)),
            None => game.cut_game().map(|_| by_quotient()).transpose()?,
        };
        if let Some(Ok(parts)) = &by_rule
            && has_values(&**parts)
        {
            return Self::of_parts(&**parts, play);
        }
        // The largest heap comes first, so that one too large is given up at once.
        let search = |heap| {
            let alone = game.with_heaps(vec![heap], session)?;
            let solved = deep_search(&Survey::of(&*alone, Need::in_sum(play), session)?, session)?;
            Ok(solved.map(|solved| Some(solved.value(play))))
        };
        let searched = heaps.clone().rev().map(search);
        let too_large = match searched.collect::<Result<std::result::Result<Vec<_>, _>>>()? {
            Ok(values) => {
                return Ok(Self { values: values.into_iter().rev().collect(), period: None });
            }
            Err(too_large) => too_large,
        };
        let parts = by_rule.map_or_else(by_quotient, Ok)?;
        let parts = parts.map_err(|OutOfReach(reach)| too_large.refusal(reach, session))?;
        let mut known = Self::of_parts(&*parts, play)?;
        if !has_values(&*parts) {
            known.value_first_heaps(game, heaps, session)?;
        }
        Ok(known)
    }

    fn of_parts(parts: &dyn Parts, play: Play) -> Result<Self> {
        let algebra = if play == Play::Normal { Algebra::Normal } else { parts.algebra() };
        let value = |part| match (parts.value(part), parts.cyclic_part(part)) {
            (PartValue::Infinite, Some(it)) if it.values.can_move_to(it.node, Nimber::ZERO) => {
                Ok(None)
            }
            (PartValue::Infinite, _) => Err(may_be_drawn()),
            (value, _) => Ok(algebra.evaluation(value).grundy),
        };
        let values = (0..parts.len()).map(value).collect::<Result<_>>()?;
        Ok(Self { values, period: parts.period()? })
    }

    /// Fills in misère values for as long as a short search or a partial quotient gives them.
    fn value_first_heaps(
        &mut self,
        game: &dyn Solvable,
        heaps: Range<u64>,
        session: &Session,
    ) -> Result<()> {
        let mut short_search = Some(Search::default());
        for (value, heap) in self.values.iter_mut().zip(heaps) {
            let position = game.with_heaps(vec![heap], session)?;
            let mut survey = Survey::of(&*position, Need::in_sum(Play::Misere), session)?;
            if let Some(mut search) = short_search.take()
                && obstacle(&survey, SHORT_SEARCH_STATES, session)?.is_none()
            {
                match search.solve(position.erased_components(), SHORT_SEARCH_STATES, session) {
                    Ok(solved) => {
                        (*value, short_search) = (Some(solved.value(Play::Misere)), Some(search));
                        continue;
                    }
                    Err(Halt::Full { .. }) => {}
                    Err(Halt::Refused(error)) => return Err(error),
                }
            }
            match quotient::parts(&mut survey, session)? {
                Ok((parts, _)) if has_values(&*parts) => {
                    *value = parts.algebra().evaluation(parts.value(0)).grundy;
                }
                _ => break,
            }
        }
        Ok(())
    }
}

fn has_values(parts: &dyn Parts) -> bool {
    !matches!(parts.algebra(), Algebra::Outcomes(_))
}

fn may_be_drawn() -> Error {
    let detail = "Play can go round in a cycle, and a list of values cannot say which heaps are \
                  draws. Ask `positions` for the outcome of each heap instead.";
    Error::unsupported(detail).at("rules")
}
