//! Parts that are known only by their moves: each move is made, and what it leaves is judged.
//!
//! A search, the values of single components and a quotient differ only in the judge. A token on a
//! node with two edges is one part. Its two moves leave one component each, and the judge gives
//! their values.

use std::cell::{Ref, RefCell};
use std::ops::Range;

use super::{
    Component, Explanation, MaybeParts, Method, MoveId, MoveSet, Need, Numbering, PartRow, Parts,
    Session, Solvable,
};
use crate::distinct::{IndexSet, distinct};
use crate::error::Result;
use crate::theory::search::Searchable;
use crate::theory::{Algebra, PartValue, Play, Wanted};

/// Work to judge one component, and to make a move in one.
const COMPONENT_WORK: u64 = 100;
const MOVE_WORK: u64 = 300;

/// The value of a sum of components, and its remoteness if the judge is a search.
pub(super) type Verdict = (PartValue, Option<u128>);
pub(super) type Judge<'a> = Box<dyn Fn(Vec<Component>) -> Result<Verdict> + 'a>;

/// The moves at one site. Neighbours that have the same verdict share an entry.
type JudgedMoves = Vec<(Range<u128>, Verdict)>;

/// The parts of a game whose components are valued one by one. In misère play they must be tame.
pub(super) fn valued_one_by_one<'a>(
    game: &'a dyn Solvable,
    play: Play,
    session: &'a Session,
) -> MaybeParts<'a> {
    let add_up = |components| {
        let search = &mut session.deep_search();
        let ids = search.ids(components, session)?;
        search.add_up(&ids, session.limits().search_states, session)
    };
    let (_, is_tame) = add_up(game.erased_components())?;
    if play == Play::Misere && !is_tame {
        return Ok(None);
    }
    let judge = Box::new(move |components| Ok((add_up(components)?.0.into(), None)));
    let by_site = game.site_components(session)?;
    Ok(Some(Box::new(ListedParts::new(game, by_site, Algebra::Tame, judge, session)?)))
}

pub(super) struct ListedParts<'a> {
    game: &'a dyn Solvable,
    /// The distinct components and the one at each site, or `None` if the game is one part.
    by_site: Option<(IndexSet<Component>, Vec<u32>)>,
    /// For each distinct component, or else for the game.
    verdicts: Vec<Verdict>,
    /// Questions come a site at a time, so only the last site's moves are kept.
    last_site: RefCell<Option<(usize, JudgedMoves)>>,
    algebra: Algebra,
    judge: Judge<'a>,
    /// For the explanation: a sentence that shows a cycle, if the judge is backward induction.
    pub cycle: Option<String>,
    session: &'a Session,
}

impl<'a> ListedParts<'a> {
    pub fn new(
        game: &'a dyn Solvable,
        site_components: Option<Vec<Component>>,
        algebra: Algebra,
        judge: Judge<'a>,
        session: &'a Session,
    ) -> Result<Self> {
        session
            .budget
            .spend(3 * COMPONENT_WORK * site_components.iter().flatten().count() as u64)?;
        let by_site = site_components.map(distinct);
        let verdicts = match &by_site {
            Some((all, _)) => {
                all.iter().map(|one| judge(vec![one.clone()])).collect::<Result<_>>()?
            }
            None => vec![judge(game.erased_components())?],
        };
        let last_site = RefCell::default();
        Ok(Self { game, by_site, verdicts, last_site, algebra, judge, cycle: None, session })
    }

    fn component_at(&self, site: usize) -> Option<usize> {
        self.by_site.as_ref().map(|(_, indices)| indices[site] as usize)
    }

    fn moves_at(&self, site: usize) -> Result<Ref<'_, JudgedMoves>> {
        if self.last_site.borrow().as_ref().is_none_or(|&(last, _)| last != site) {
            let (budget, mut moves) = (&self.session.budget, JudgedMoves::new());
            let visit = &mut |left: Vec<Component>| {
                let by_site_work = MOVE_WORK + COMPONENT_WORK * left.len() as u64;
                budget.spend(if self.by_site.is_some() { by_site_work } else { 0 })?;
                let (verdict, index) = ((self.judge)(left)?, moves.last().map_or(0, |m| m.0.end));
                match moves.last_mut() {
                    Some((span, last)) if *last == verdict => span.end += 1,
                    _ => moves.push((index..index + 1, verdict)),
                }
                Ok(())
            };
            match &self.by_site {
                Some((all, indices)) => {
                    all[indices[site] as usize].for_each_option(self.session, visit)?
                }
                None => self.game.for_each_option_at(site, self.session, visit)?,
            }
            self.last_site.replace(Some((site, moves)));
        }
        Ok(Ref::map(self.last_site.borrow(), |last| &last.as_ref().expect("it was just set").1))
    }

    fn verdict_after(&self, id: MoveId) -> Result<Verdict> {
        let moves = self.moves_at(id.site)?;
        Ok(moves[moves.partition_point(|(span, _)| span.end <= id.index)].1)
    }
}

impl Parts for ListedParts<'_> {
    fn len(&self) -> usize {
        self.by_site.as_ref().map_or(1, |(_, indices)| indices.len())
    }

    fn value(&self, part: usize) -> PartValue {
        self.verdicts[self.component_at(part).unwrap_or(0)].0
    }

    fn value_after(&self, id: MoveId) -> Result<PartValue> {
        Ok(self.verdict_after(id)?.0)
    }

    fn moves_to(&self, site: usize, wanted: Wanted<'_>) -> Result<MoveSet> {
        let (moves, mut set) = (self.moves_at(site)?, MoveSet::default());
        self.session.budget.spend(6 * moves.len() as u64)?;
        let hits = moves.iter().filter(|(_, (left, _))| wanted.accepts(*left));
        hits.for_each(|(span, _)| set.add_span(span.clone()));
        Ok(set)
    }

    fn algebra(&self) -> Algebra {
        self.algebra.clone()
    }

    fn site_key(&self, site: usize) -> Option<u128> {
        Some(self.component_at(site).unwrap_or(site) as u128)
    }

    fn remoteness(&self, after: Option<MoveId>) -> Result<Option<u128>> {
        match after {
            Some(id) => Ok(self.verdict_after(id)?.1),
            None => Ok(self.verdicts.first().and_then(|verdict| verdict.1)),
        }
    }

    fn explain(&self, numbering: Numbering) -> Result<Explanation> {
        let explanation = Explanation::new(Method::Search);
        if let Some(&(PartValue::Alone(evaluation), _)) = self.verdicts.first() {
            if let Some(cycle) = self.cycle.clone() {
                let method = "So every position that play can reach was listed, and judged \
                              backwards from the end. One is won if some move leaves a lost one, \
                              lost if every move leaves a won one, and otherwise a draw.";
                return Ok(explanation.say(cycle).say(method).conclude_outcome(evaluation.outcome));
            }
            let reason = "When the last move loses, the values of the parts no longer add up, so \
                          every way the game can go was searched.";
            return Ok(explanation.say(reason).define_values(Play::Misere).conclude(evaluation));
        }
        if let Some(own) =
            self.game.assess(Need::in_sum(Play::Normal), self.session)?.take_parts()?
        {
            return own.explain(numbering);
        }
        let row = |(index, component): (usize, _)| {
            let value = (self.judge)(vec![component])?.0.normal();
            Ok(PartRow { label: format!("part {}", numbering.of(index)), size: None, value })
        };
        let rows = self.game.erased_components().into_iter().enumerate().map(row);
        Ok(explanation
            .say("Each independent part was valued by searching every way that it can go.")
            .define_values(Play::Normal)
            .add_up("parts' values", rows.collect::<Result<Vec<_>>>()?.into_iter()))
    }
}
