//! The parts of several games, joined into one list.
//!
//! Nim with two heaps beside Wythoff's game has three parts and five sites: Wythoff's game is one
//! part, in which there are three directions to move. The list only renumbers them.

use super::{
    CyclicPart, Explanation, MaybeParts, Method, MoveId, MoveSet, Need, Numbering, PartRow, Parts,
    Session, Solvable,
};
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::theory::{Algebra, NimRemoteness, Nimber, PartValue, Play, Wanted};

/// Work to set up one game's parts, apart from its tables.
const GAME_WORK: u64 = 2_000;

/// Points to a fault that is found in one game of a sum, such as a mistake in its rules or a heap
/// past a limit. Running out of work is no one game's fault.
pub(crate) fn in_part(index: usize) -> impl Fn(Error) -> Error {
    move |error| match error.limit() {
        Some(limit) if limit != "request_work" => error.at(index).at("parts"),
        _ => error.under(index).under("parts"),
    }
}

/// Visits every game of a position that is not itself a sum.
pub(super) fn for_each_game<'a>(
    position: &'a dyn Solvable,
    visit: &mut dyn FnMut(&'a dyn Solvable) -> Result<()>,
) -> Result<()> {
    let Some(games) = position.inner_games() else { return visit(position) };
    (0..)
        .zip(games)
        .try_for_each(|(index, game)| for_each_game(game, visit).map_err(in_part(index)))
}

/// As [`Solvable::cycle`], for any game of a position.
pub(super) fn cycle_in(position: &dyn Solvable, session: &Session) -> Result<Option<String>> {
    let mut cycle = None;
    for_each_game(position, &mut |game| {
        // Each is asked, since that is where a game refuses a cycle that it cannot have.
        cycle = cycle.take().or(game.cycle(session)?);
        Ok(())
    })?;
    Ok(cycle)
}

/// The parts of a position, if `source` has them for each of its games that is still in play.
pub(super) fn joined<'a>(
    position: &'a dyn Solvable,
    need: Need,
    session: &'a Session,
    source: &dyn Fn(&'a dyn Solvable, Need) -> MaybeParts<'a>,
) -> MaybeParts<'a> {
    let Some(games) = position.inner_games() else { return source(position, need) };
    let (budget, mut live, mut first_site) = (&session.budget, Vec::new(), 0);
    for (index, game) in games.iter().enumerate() {
        // Each sum that holds another looks over all of it again.
        budget.spend(game.inner_games().map_or(0, |_| game.erased_move_work()))?;
        let (sites, is_over) = game.sites_and_is_over(budget).map_err(in_part(index))?;
        live.extend((!is_over).then_some((index, first_site)));
        first_site += sites;
    }
    let nim = if need.is_alone { as_nim(position, budget)? } else { None };
    if need == Need::MISERE_ALONE && live.len() > 1 && nim.is_none() {
        return Ok(None);
    }
    let inner_need = Need { is_alone: need.is_alone && live.len() == 1, ..need };
    let (mut members, mut len) = (Vec::with_capacity(live.len()), 0);
    let has_several = live.len() > 1;
    for (index, first_site) in live {
        budget.spend(GAME_WORK)?;
        let parts = joined(games[index], inner_need, session, source).map_err(in_part(index))?;
        let Some(parts) = parts else { return Ok(None) };
        let added = if has_several { parts.len() } else { 0 };
        let total = (0..added).map(|part| parts.value(part).normal()).sum();
        let first_part = len;
        len += parts.len();
        members.push(LiveGame { index, first_site, first_part, total, parts });
    }
    let nim = nim.map(|heaps| NimRemoteness::new(heaps.into(), need.play));
    Ok(Some(Box::new(Joined { games, members, len, nim, play: need.play, budget })))
}

/// The heap at each site, if every game is Nim or is over, and so is as good as empty heaps.
fn as_nim(position: &dyn Solvable, budget: &Budget) -> Result<Option<Vec<u64>>> {
    let mut all = Some(Vec::new());
    for_each_game(position, &mut |game| {
        let Some(heaps) = &mut all else { return Ok(()) };
        match game.nim_heaps() {
            Some(own) => heaps.extend(own),
            None => match game.sites_and_is_over(budget)? {
                (sites, true) => heaps.resize(heaps.len() + sites, 0),
                (_, false) => all = None,
            },
        }
        Ok(())
    })?;
    Ok(all)
}

/// The heaps of all the Nim in a position, with labels that begin with `within`.
fn nim_rows(position: &dyn Solvable, within: &str, numbering: Numbering) -> Vec<PartRow> {
    let games = position.inner_games().unwrap_or_default();
    let noun = format!("{within}heap");
    let heaps = position.nim_heaps().unwrap_or_default().iter().copied().enumerate();
    let own = PartRow::of_nim_heaps(&noun, heaps, numbering);
    own.chain(nim_rows_of(&games, within, numbering)).collect()
}

fn nim_rows_of(games: &[&dyn Solvable], within: &str, numbering: Numbering) -> Vec<PartRow> {
    let rows = |(index, &game): (usize, _)| {
        nim_rows(game, &format!("{within}part {}, ", numbering.of(index)), numbering)
    };
    games.iter().enumerate().flat_map(rows).collect()
}

/// One game that has moves, and where it lies in the sum.
struct LiveGame<'a> {
    index: usize,
    first_site: usize,
    first_part: usize,
    /// The nim-sum of its parts, if there are other games to set it against.
    total: Nimber,
    parts: Box<dyn Parts + 'a>,
}

struct Joined<'a> {
    games: Vec<&'a dyn Solvable>,
    members: Vec<LiveGame<'a>>,
    len: usize,
    /// If the whole position is Nim, with a heap for each site.
    nim: Option<NimRemoteness<'a>>,
    play: Play,
    budget: &'a Budget,
}

impl<'a> Joined<'a> {
    /// The game that has moves at `site`, and the site's number within it.
    fn locate(&self, site: usize) -> (&LiveGame<'a>, usize) {
        let member = &self.members[self.members.partition_point(|m| m.first_site <= site) - 1];
        (member, site - member.first_site)
    }

    /// The same for a part.
    fn locate_part(&self, part: usize) -> (&dyn Parts, usize) {
        let member = &self.members[self.members.partition_point(|m| m.first_part <= part) - 1];
        (&*member.parts, part - member.first_part)
    }

    fn only_member(&self) -> Option<&LiveGame<'a>> {
        self.members.first().filter(|_| self.members.len() == 1)
    }
}

impl Parts for Joined<'_> {
    fn len(&self) -> usize {
        self.len
    }

    fn part_at(&self, site: usize) -> usize {
        let (member, site) = self.locate(site);
        member.first_part + member.parts.part_at(site)
    }

    fn value(&self, part: usize) -> PartValue {
        let (parts, part) = self.locate_part(part);
        parts.value(part)
    }

    fn has_cycles(&self) -> bool {
        self.members.iter().any(|member| member.parts.has_cycles())
    }

    fn cyclic_part(&self, part: usize) -> Option<CyclicPart<'_>> {
        let (parts, part) = self.locate_part(part);
        parts.cyclic_part(part)
    }

    fn value_after(&self, id: MoveId) -> Result<PartValue> {
        let (member, site) = self.locate(id.site);
        member.parts.value_after(MoveId { site, ..id })
    }

    fn moves_to(&self, site: usize, wanted: Wanted<'_>) -> Result<MoveSet> {
        let (member, site) = self.locate(site);
        member.parts.moves_to(site, wanted)
    }

    fn algebra(&self) -> Algebra {
        self.members.first().map_or(Algebra::Tame, |member| member.parts.algebra())
    }

    /// Above its low 64 bits, a key has the first site of its game.
    fn site_key(&self, site: usize) -> Option<u128> {
        let (member, site) = self.locate(site);
        Some(member.parts.site_key(site)? + ((member.first_site as u128) << 64))
    }

    /// The move must lower the value of its whole game too.
    fn lowers_value(&self, site: usize, wanted: Wanted<'_>) -> bool {
        let change = Nimber(wanted.nim_heap()) ^ self.value(self.part_at(site)).normal();
        let (member, site) = self.locate(site);
        (self.members.len() == 1 || member.total ^ change < member.total)
            && member.parts.lowers_value(site, wanted)
    }

    fn remoteness(&self, after: Option<MoveId>) -> Result<Option<u128>> {
        if let Some(nim) = &self.nim {
            let after = after.map(|id| (id.site, id.index as u64 + 1));
            return nim.remoteness(after, self.budget).map(Some);
        }
        let Some(only) = self.only_member() else { return Ok(None) };
        only.parts.remoteness(after.map(|id| MoveId { site: id.site - only.first_site, ..id }))
    }

    fn best_move(&self) -> Option<MoveId> {
        let (site, take) = self.nim.as_ref()?.best_move()?;
        Some(MoveId { site, index: (take - 1).into() })
    }

    fn has_large_tree(&self) -> bool {
        self.only_member().is_some_and(|only| only.parts.has_large_tree())
    }

    fn explain(&self, numbering: Numbering) -> Result<Explanation> {
        let label = |index: usize| format!("part {}", numbering.of(index));
        let explanation = Explanation::new(Method::NimSum);
        if self.nim.is_some() {
            return Ok(explanation
                .say("Every part in play is Nim, so the sum is Nim on all their heaps.")
                .add_up_nim(nim_rows_of(&self.games, "", numbering).into_iter(), self.play));
        }
        if let Some(only) = self.only_member() {
            let label = label(only.index);
            let inner = only.parts.explain(numbering)?.within(&label);
            return Ok(
                inner.say_first(format!("Only {label} has moves left, so it decides the game."))
            );
        }
        let mut totals = vec![Nimber::ZERO; self.games.len()];
        self.members.iter().for_each(|member| totals[member.index] = member.total);
        let row = |(index, value)| PartRow { label: label(index), size: None, value };
        Ok(explanation
            .say("When the last move wins, each part plays like one Nim heap of its Grundy value.")
            .add_up("parts' values", totals.into_iter().enumerate().map(row)))
    }
}
