//! The heaps of a game of cuts as parts, under either convention.

use std::cell::RefCell;
use std::ops::Range;

use super::cut::cuts_to;
use super::{CutGame, HeapClasses, HeapSite, HeapSites, nth_cut};
use crate::engine::move_set::RepeatingMoves;
use crate::engine::{
    Assessment, Context, Explanation, MaybeParts, Method, MoveId, MoveSet, Need, Numbering,
    PERIOD_WINDOW, PartRow, Parts, Rules, Session, Solvable,
};
use crate::error::Result;
use crate::theory::quotient::{Closing, HeapGame};
use crate::theory::{Algebra, Nimber, PartValue, Period, Play, Sequence, Wanted};

/// Work to value one heap, and to judge one move by its class.
const HEAP_WORK: u64 = 15;
const MOVE_WORK: u64 = 15;

impl<G: CutGame + Rules> Solvable for G {
    fn assess<'a>(&'a self, need: Need, session: &'a Session) -> Result<Assessment<'a>> {
        // The search bounds a game of cuts by its rules.
        Assessment::by_rule(need, |need| parts_of(self, need, session), Vec::new)
    }

    fn cut_game(&self) -> Option<&dyn CutGame> {
        Some(self)
    }

    fn with_heaps(&self, heaps: Vec<u64>, _: &Context) -> Result<Box<dyn Solvable>> {
        Ok(Box::new(self.of_heaps(heaps)))
    }

    fn heap_game(&self, _: u64, _: &Context) -> Result<HeapGame> {
        Ok(HeapGame::of(&self.normal_rules()))
    }
}

fn parts_of<'a>(game: &'a impl CutGame, need: Need, session: &'a Session) -> MaybeParts<'a> {
    let (heaps, mut lone_table) = (game.heap_sites(), None);
    let live = || (0..heaps.len()).filter(|&site| !game.cuts(site).is_empty());
    let classes = match game.misere_classes() {
        _ if need.play == Play::Normal => None,
        Some(own) if need.is_alone || matches!(own.algebra, Algebra::Tame) => Some(own),
        _ if !need.is_alone => HeapClasses::if_tame(&game.normal_rules(), &heaps, session)?,
        _ => {
            let rules = game.table_rules(Play::Misere).filter(|_| live().nth(1).is_none());
            let table = rules.map(|rules| session.sequence(&rules, largest_row(&heaps)));
            lone_table = table.transpose()?;
            lone_table.clone().map(HeapClasses::of_lone_heap)
        }
    };
    if need.play == Play::Misere && classes.is_none() {
        return Ok(None);
    }
    Ok(Some(Box::new(HeapParts { lone_table, ..HeapParts::new(game, heaps, classes, session)? })))
}

/// A ring has a value of its own, and needs no table until its moves are judged.
fn largest_row(heaps: &[HeapSite]) -> u64 {
    heaps.iter().filter(|heap| !heap.is_ring()).map(|row| row.size).max().unwrap_or(0)
}

fn normal_values(game: &dyn CutGame, largest: u64, session: &Session) -> Result<(u64, Sequence)> {
    game.check_reach(largest)?;
    Ok((largest, session.sequence(&game.normal_rules(), largest)?))
}

pub(in crate::engine) struct HeapParts<'a> {
    game: &'a dyn CutGame,
    heaps: HeapSites,
    /// The largest heap that has been asked for, and the normal values up to it.
    table: RefCell<(u64, Sequence)>,
    /// `None` in normal play.
    classes: Option<HeapClasses>,
    /// The misère values of single heaps, if the classes are just those.
    lone_table: Option<Sequence>,
    session: &'a Session,
}

impl<'a> HeapParts<'a> {
    pub fn new(
        game: &'a dyn CutGame,
        heaps: HeapSites,
        classes: Option<HeapClasses>,
        session: &'a Session,
    ) -> Result<Self> {
        session.budget.spend(HEAP_WORK * heaps.len() as u64)?;
        let table = normal_values(game, largest_row(&heaps), session)?.into();
        Ok(Self { game, heaps, table, classes, lone_table: None, session })
    }

    fn extend_table(&self, largest: u64) -> Result<()> {
        if largest > self.table.borrow().0 {
            self.table.replace(normal_values(self.game, largest, self.session)?);
        }
        Ok(())
    }

    fn normal_value(&self, heap: HeapSite) -> Nimber {
        heap.ring_value.map_or_else(|| self.table.borrow().1.value(heap.size), |v| Nimber(v.into()))
    }

    fn value_of(&self, heap: HeapSite) -> PartValue {
        let normal = self.normal_value(heap);
        self.classes
            .as_ref()
            .map_or(PartValue::Normal(normal), |classes| (classes.value)(heap, normal))
    }

    /// The value of `total` tokens in two rows, the first of `first`. The table holds `total`.
    fn value_of_split(&self, first: u64, total: u64) -> PartValue {
        let algebra = self.classes.as_ref().map_or(&Algebra::Normal, |classes| &classes.algebra);
        let [first, second] = [first, total - first].map(|row| self.value_of(HeapSite::row(row)));
        algebra.plus(first, second)
    }

    /// Judges the moves one by one, except where they are proved to repeat.
    fn scan(&self, site: usize, wanted: Wanted<'_>) -> Result<MoveSet> {
        let (heap, budget) = (self.heaps[site], &self.session.budget);
        let period = self.classes.as_ref().and_then(|classes| classes.closing.period);
        let (mut moves, mut first_index) = (MoveSet::default(), 0);
        for cut in self.game.cuts(site) {
            let total = heap.size - cut.take;
            self.extend_table(total)?;
            let is_hit = |&first: &u64| wanted.accepts(self.value_of_split(first, total));
            let index = |first: u64| first_index + u128::from(first - cut.firsts.start);
            let scan = |firsts: Range<u64>, moves: &mut MoveSet| {
                budget.spend(MOVE_WORK * (firsts.end - firsts.start + 1))?;
                firsts.filter(is_hit).for_each(|hit| moves.add_span(index(hit)..index(hit) + 1));
                Result::<()>::Ok(())
            };
            if heap.is_ring() {
                // Where a move starts in a ring makes no difference to what it leaves.
                budget.spend(2 * MOVE_WORK)?;
                if is_hit(&0) {
                    moves.add_span(first_index..first_index + cut.len());
                }
            } else if let Some((middle, length)) =
                period.and_then(|period| period.repeating_splits(total, &cut.firsts))
            {
                scan(cut.firsts.start..middle.start, &mut moves)?;
                budget.spend(MOVE_WORK * length)?;
                let offsets = (0..length).filter(|offset| is_hit(&(middle.start + offset)));
                moves.add_counted(RepeatingMoves {
                    span: index(middle.start)..index(middle.end),
                    period: length.into(),
                    offsets: offsets.map(u128::from).collect(),
                });
                scan(middle.end..cut.firsts.end, &mut moves)?;
            } else {
                scan(cut.firsts.clone(), &mut moves)?;
            }
            first_index += cut.len();
        }
        Ok(moves)
    }
}

impl Parts for HeapParts<'_> {
    fn len(&self) -> usize {
        self.heaps.len()
    }

    fn value(&self, part: usize) -> PartValue {
        self.value_of(self.heaps[part])
    }

    fn value_after(&self, id: MoveId) -> Result<PartValue> {
        let (heap, (take, first)) =
            (self.heaps[id.site], nth_cut(self.game.cuts(id.site), id.index));
        self.extend_table(heap.size - take)?;
        Ok(self.value_of_split(if heap.is_ring() { 0 } else { first }, heap.size - take))
    }

    fn moves_to(&self, site: usize, wanted: Wanted<'_>) -> Result<MoveSet> {
        let (heap, value) = (self.heaps[site], wanted.rest.normal());
        let is_normal = wanted.rest.class().is_none()
            || self.classes.as_ref().is_none_or(|classes| classes.stays_normal(heap));
        if is_normal && value == self.normal_value(heap) {
            // No move keeps a value.
            Ok(MoveSet::default())
        } else if is_normal && !heap.is_ring() {
            let table = &self.table.borrow().1;
            cuts_to(table, heap.size, self.game.cuts(site), value, &self.session.budget)
        } else {
            self.scan(site, wanted)
        }
    }

    fn algebra(&self) -> Algebra {
        self.classes.as_ref().map_or(Algebra::Normal, |classes| classes.algebra.clone())
    }

    fn site_key(&self, site: usize) -> Option<u128> {
        (!self.heaps[site].is_ring()).then_some(self.heaps[site].size.into())
    }

    /// The classes' period need not be the least one of the values.
    fn period(&self) -> Result<Option<Period>> {
        let algebra = self.algebra();
        let proved = match self.classes.as_ref().map(|classes| classes.closing) {
            _ if matches!(algebra, Algebra::Outcomes(_)) => None,
            Some(Closing { normal_past: Some(past), .. }) => {
                self.extend_table(PERIOD_WINDOW - 1)?;
                let normal = self.table.borrow().1.period();
                normal.map(|period| Period { preperiod: period.preperiod.max(past + 1), ..period })
            }
            closing => closing.and_then(|closing| closing.period),
        };
        let Some(Period { length, preperiod }) = proved else { return Ok(None) };
        self.extend_table(preperiod + 2 * length)?;
        let value = |heap| algebra.evaluation(self.value_of(HeapSite::row(heap))).grundy;
        let repeats = |heap, length| value(heap) == value(heap + length);
        let is_period = |&shorter: &u64| {
            length.is_multiple_of(shorter)
                && (preperiod..preperiod + length).all(|heap| repeats(heap, shorter))
        };
        let length = (1..length).find(is_period).unwrap_or(length);
        let last_exception = (0..preperiod).rfind(|&heap| !repeats(heap, length));
        Ok(Some(Period { length, preperiod: last_exception.map_or(0, |heap| heap + 1) }))
    }

    fn explain(&self, numbering: Numbering) -> Result<Explanation> {
        let values: Vec<_> = (0..self.len()).map(|part| self.value(part)).collect();
        let play = if self.classes.is_some() { Play::Misere } else { Play::Normal };
        if let Some(own) = self.game.explain(&values, play, numbering) {
            return Ok(own);
        }
        let (method, play, table) = match self.lone_table.clone() {
            Some(table) => (Method::Table, Play::Misere, table),
            None => (Method::NimSum, Play::Normal, self.table.borrow().1.clone()),
        };
        let mut explanation = Explanation::new(method)
            .say("The value of a heap is worked out from the values of smaller ones.")
            .define_values(play);
        if let Some(Period { length, preperiod }) = table.period() {
            explanation = explanation.say(format!(
                "From a heap of {preperiod} on, the values are proved to repeat every {length}."
            ));
        }
        if self.lone_table.is_some() {
            let total =
                values.into_iter().fold(PartValue::FINISHED, |a, b| Algebra::Tame.plus(a, b));
            return Ok(explanation.conclude(Algebra::Tame.evaluation(total)));
        }
        let row = |(index, heap): (usize, &HeapSite)| PartRow {
            label: format!("heap {}", numbering.of(index)),
            size: Some(heap.size),
            value: values[index].normal(),
        };
        Ok(explanation.add_up("heaps' values", self.heaps.iter().enumerate().map(row)))
    }
}
