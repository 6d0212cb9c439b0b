//! The misère values of single heaps, in a game that splits them.

use std::ops::Range;

use super::heaps::HeapElements;
use super::quotient::{OutOfReach, reach};
use super::search::{TooLarge, try_search};
use super::solution::evaluate;
use super::summand::{HeapSites, Summand};
use super::tables::heap_game;
use super::tame::heap_elements;
use crate::engine::{Rules, Session};
use crate::error::Result;
use crate::theory::quotient::{Algebra, System};
use crate::theory::{HeapRules, Nimber, Period, Play, Sequence};

/// The value of one heap by search, and whether only a small tree is to be searched.
type SearchHeap = dyn Fn(u64, bool, &Session) -> Result<Searched> + Send;
type Searched = std::result::Result<Nimber, TooLarge>;

pub(crate) struct MisereHeaps {
    rules: HeapRules,
    search: Box<SearchHeap>,
}

/// The values of a run of heaps, as far as they are known.
pub(crate) struct MisereValues {
    /// The first heap of the run, and the values that were found one by one from there on.
    first: u64,
    listed: Vec<Nimber>,
    /// For the other heaps, with their normal values if the rule needs any.
    rule: Option<(HeapElements, Option<Sequence>)>,
}

impl MisereHeaps {
    /// `alone` makes the position of one heap.
    pub fn new<R: Rules + HeapSites>(alone: impl Fn(u64) -> R + Send + 'static) -> Self {
        let rules = alone(0).heap_rules();
        let search = move |heap, only_small, session: &Session| {
            let position = alone(heap);
            let solved = match (position.tree_size().is_small(), only_small) {
                (true, true) => Ok(session.search_small(position.components())?),
                (false, true) => Err(TooLarge::States),
                (_, false) => try_search(&position, &[Summand::Heaps(&position)], session)?,
            };
            Ok(solved.map(|solved| solved.value(Play::Misere)))
        };
        Self { rules, search: Box::new(search) }
    }

    /// A period is sought in at least `window` normal values.
    pub fn values(
        &self,
        heaps: Range<u64>,
        window: u64,
        session: &Session,
    ) -> Result<MisereValues> {
        let (first, last) = (heaps.start, heaps.end.saturating_sub(1));
        let by_rule = |elements: HeapElements, listed| {
            let past = elements.closing().normal_past;
            let normal = past.map(|_| session.sequence(&self.rules, last.max(window - 1)));
            Ok(MisereValues { first, listed, rule: Some((elements, normal.transpose()?)) })
        };
        let elements = match heap_elements(&self.rules, last, session)? {
            Some(tame) => Ok(tame),
            None => self.quotient(last, session)?,
        };
        let outcomes = match elements {
            Ok(elements) if has_values(&elements) => return by_rule(elements, Vec::new()),
            outcomes => outcomes,
        };
        // The largest heap comes first, so that one too large is given up at once.
        let searched = heaps.clone().rev().map(|heap| (self.search)(heap, false, session));
        match searched.collect::<Result<std::result::Result<Vec<_>, _>>>()? {
            Ok(mut listed) => {
                listed.reverse();
                Ok(MisereValues { first, listed, rule: None })
            }
            Err(too_large) => {
                let refuse = |OutOfReach(reach)| too_large.refusal(reach, session);
                by_rule(outcomes.map_err(refuse)?, self.cheap_values(heaps, session)?)
            }
        }
    }

    fn quotient(
        &self,
        last: u64,
        session: &Session,
    ) -> Result<std::result::Result<HeapElements, OutOfReach>> {
        let game = heap_game(&self.rules);
        let found = reach(System::of(game.clone()), last, session)?;
        Ok(found.map(|found| HeapElements::computed(&found, 0, &game)))
    }

    /// The values of the first few `heaps`, which a small search or a partial quotient gives.
    fn cheap_values(&self, heaps: Range<u64>, session: &Session) -> Result<Vec<Nimber>> {
        let value = |heap| {
            let elements = self.quotient(heap, session)?.ok().filter(has_values);
            Ok(match elements {
                Some(known) => Some(Nimber(known.algebra().value(known.element(heap)).into())),
                None => (self.search)(heap, true, session)?.ok(),
            })
        };
        heaps.map(value).map_while(Result::transpose).collect()
    }
}

fn has_values(elements: &HeapElements) -> bool {
    !matches!(elements.algebra(), Algebra::Outcomes(_))
}

impl MisereValues {
    /// `None` for a heap that is won, but whose value is not known.
    pub fn value(&self, heap: u64) -> Option<Nimber> {
        let index = heap.checked_sub(self.first).and_then(|index| usize::try_from(index).ok());
        if let Some(&value) = index.and_then(|index| self.listed.get(index)) {
            return Some(value);
        }
        let (elements, normal) = self.rule.as_ref()?;
        let (algebra, class) = (elements.algebra(), elements.class(heap));
        match normal {
            Some(normal) => evaluate(algebra, class, Some(normal.value(heap))).grundy,
            None => evaluate(algebra, Some(elements.element(heap)), None).grundy,
        }
    }

    /// The least period of the values, if the rule knows them all and proves one.
    pub fn period(&self) -> Option<Period> {
        let (elements, normal) = self.rule.as_ref().filter(|(elements, _)| has_values(elements))?;
        let Period { length, preperiod } = match (elements.closing().normal_past, normal) {
            (Some(past), Some(normal)) => {
                let period = normal.period()?;
                Period { preperiod: period.preperiod.max(past + 1), ..period }
            }
            _ => elements.closing().period?,
        };
        let repeats = |heap, length| self.value(heap) == self.value(heap + length);
        let is_period = |&shorter: &u64| {
            length.is_multiple_of(shorter)
                && (preperiod..preperiod + length).all(|heap| repeats(heap, shorter))
        };
        let length = (1..=length).find(is_period)?;
        let last_exception = (0..preperiod).rfind(|&heap| !repeats(heap, length));
        Some(Period { length, preperiod: last_exception.map_or(0, |heap| heap + 1) })
    }
}
