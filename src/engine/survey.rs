//! The assessments of all the games in a position, each made once.

use super::joined::{Joined, LiveGame, as_nim, in_part};
use super::{Assessment, MaybeParts, Need, Session, Solvable, TreeBound, TreeFacts};
use crate::error::Result;
use crate::theory::{NimRemoteness, Play};

/// Work to set up one game's parts, apart from its tables.
const GAME_WORK: u64 = 2_000;

pub(super) struct Survey<'a> {
    pub position: &'a dyn Solvable,
    games: Surveyed<'a>,
    play: Play,
    /// If the whole position is plain Nim, with a heap for each site.
    pub nim: Option<NimRemoteness<'a>>,
    session: &'a Session,
}

enum Surveyed<'a> {
    Game(&'a dyn Solvable, Assessment<'a>),
    /// All its games, and those of them that have moves.
    Sum(Vec<&'a dyn Solvable>, Vec<SurveyedPart<'a>>),
}

struct SurveyedPart<'a> {
    index: usize,
    first_site: usize,
    games: Surveyed<'a>,
}

/// Makes the parts of one game, or gives `None` if it has none.
type PartsSource<'s, 'a> = &'s dyn Fn(&'a dyn Solvable, &mut Assessment<'a>) -> MaybeParts<'a>;

impl<'a> Survey<'a> {
    pub fn of(position: &'a dyn Solvable, need: Need, session: &'a Session) -> Result<Self> {
        let games = Surveyed::of(position, need, session)?;
        let heaps = if need.is_alone { as_nim(position, session)? } else { None };
        let nim = heaps.map(|heaps| NimRemoteness::new(heaps, need.play));
        Ok(Self { position, games, play: need.play, nim, session })
    }

    /// Whether the games' own values settle the position. In normal play any values do.
    pub fn needs_no_search(&self) -> bool {
        let mut are_valued = true;
        self.games.for_each(&mut |it| are_valued &= matches!(it, Assessment::Valued(..)));
        are_valued || self.play == Play::Normal || self.nim.is_some()
    }

    /// A sentence that shows a cycle in one of the games, in misère play.
    pub fn cycle(&self) -> Option<String> {
        let mut first = None;
        self.games.for_each(&mut |assessment| {
            if let Assessment::Cyclic(cycle) = assessment {
                first.get_or_insert_with(|| cycle.clone());
            }
        });
        first
    }

    pub fn bounds(&self) -> Vec<TreeBound> {
        let mut all = Vec::new();
        self.games.for_each(&mut |assessment| all.extend(assessment.bounds()));
        all
    }

    pub fn facts(&self) -> TreeFacts {
        let mut all = TreeFacts::default();
        self.games.for_each(&mut |assessment| {
            if let Assessment::Valued(_, facts) = assessment {
                all = all.with(*facts);
            }
        });
        all
    }

    /// The parts of the whole position, if `source` has them for each game that is still in play.
    pub fn join(&mut self, source: PartsSource<'_, 'a>) -> MaybeParts<'a> {
        self.games.join(self.nim.is_some().then_some(self.play), self.session, source)
    }
}

impl<'a> Surveyed<'a> {
    fn of(position: &'a dyn Solvable, need: Need, session: &'a Session) -> Result<Self> {
        let Some(games) = position.inner_games() else {
            return Ok(Self::Game(position, position.assess(need, session)?));
        };
        let (budget, mut live, mut first_site) = (&session.budget, Vec::new(), 0);
        for (index, game) in games.iter().enumerate() {
            // Each sum that holds another looks over all of it again.
            budget.spend(game.inner_games().map_or(0, |_| game.erased_move_work()))?;
            let (sites, is_over) =
                game.sites_and_is_over(session).map_err(in_part(index, budget))?;
            live.extend((!is_over).then_some((index, first_site)));
            first_site += sites;
        }
        let need = Need { is_alone: need.is_alone && live.len() == 1, ..need };
        let survey = |(index, first_site)| {
            budget.spend(GAME_WORK)?;
            let games = Self::of(games[index], need, session).map_err(in_part(index, budget))?;
            Ok(SurveyedPart { index, first_site, games })
        };
        let live = live.into_iter().map(survey).collect::<Result<_>>()?;
        Ok(Self::Sum(games, live))
    }

    fn for_each(&self, visit: &mut impl FnMut(&Assessment<'a>)) {
        match self {
            Self::Game(_, assessment) => visit(assessment),
            Self::Sum(_, live) => live.iter().for_each(|part| part.games.for_each(visit)),
        }
    }

    /// `as_nim` is the convention, if the position is to be explained as one game of Nim.
    fn join(
        &mut self,
        as_nim: Option<Play>,
        session: &'a Session,
        source: PartsSource<'_, 'a>,
    ) -> MaybeParts<'a> {
        let (games, live) = match self {
            Self::Game(game, assessment) => return source(*game, assessment),
            Self::Sum(games, live) => (games, live),
        };
        let mut members = Vec::with_capacity(live.len());
        for &mut SurveyedPart { index, first_site, ref mut games } in live {
            let parts = games.join(None, session, source);
            let Some(parts) = parts.map_err(in_part(index, &session.budget))? else {
                return Ok(None);
            };
            members.push(LiveGame::new(index, first_site, parts));
        }
        Ok(Some(Box::new(Joined::new(games.clone(), members, as_nim))))
    }
}
