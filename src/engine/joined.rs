//! The parts of several games, joined into one list.
//!
//! Nim with two heaps beside Wythoff's game has three parts and five sites: Wythoff's game is one
//! part, in which there are three directions to move. The list only renumbers them.

use std::borrow::Cow;

use super::{
    Context, CyclicPart, Explanation, Method, MoveId, MoveSet, Numbering, PartRow, Parts, Solvable,
};
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::theory::{Algebra, Nimber, PartValue, Play, Wanted};

/// Points to a fault that is found in one game of a sum, such as a mistake in its rules or a heap
/// past a limit. Running out of work is no one game's fault.
pub(crate) fn in_part(index: usize, budget: &Budget) -> impl Fn(Error) -> Error {
    move |error| match error.limit().is_some() && !budget.is_spent() {
        true => error.at(index).at("parts"),
        false => error.under(index).under("parts"),
    }
}

/// Visits every game of a position that is not itself a sum.
pub(super) fn for_each_game<'a>(
    position: &'a dyn Solvable,
    budget: &Budget,
    visit: &mut dyn FnMut(&'a dyn Solvable) -> Result<()>,
) -> Result<()> {
    let Some(games) = position.inner_games() else { return visit(position) };
    (0..).zip(games).try_for_each(|(index, game)| {
        for_each_game(game, budget, visit).map_err(in_part(index, budget))
    })
}

/// The heap at each site, if the position is Nim. In a sum, a game that is over is as good as empty
/// heaps.
pub(super) fn as_nim<'a>(
    position: &'a dyn Solvable,
    context: &Context,
) -> Result<Option<Cow<'a, [u64]>>> {
    if position.inner_games().is_none() {
        return Ok(position.nim_heaps().map(Cow::from));
    }
    let mut all = Some(Vec::new());
    for_each_game(position, &context.budget, &mut |game| {
        let Some(heaps) = &mut all else { return Ok(()) };
        match game.nim_heaps() {
            Some(own) => heaps.extend(own),
            None => match game.sites_and_is_over(context)? {
                (sites, true) => heaps.resize(heaps.len() + sites, 0),
                (_, false) => all = None,
            },
        }
        Ok(())
    })?;
    Ok(all.map(Cow::from))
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
pub(super) struct LiveGame<'a> {
    index: usize,
    first_site: usize,
    first_part: usize,
    /// The nim-sum of its parts, if there are other games to set it against.
    total: Nimber,
    parts: Box<dyn Parts + 'a>,
}

impl<'a> LiveGame<'a> {
    pub fn new(index: usize, first_site: usize, parts: Box<dyn Parts + 'a>) -> Self {
        Self { index, first_site, first_part: 0, total: Nimber::ZERO, parts }
    }
}

pub(super) struct Joined<'a> {
    games: Vec<&'a dyn Solvable>,
    members: Vec<LiveGame<'a>>,
    len: usize,
    /// The convention, if the whole position is Nim.
    as_nim: Option<Play>,
}

impl<'a> Joined<'a> {
    pub fn new(
        games: Vec<&'a dyn Solvable>,
        mut members: Vec<LiveGame<'a>>,
        as_nim: Option<Play>,
    ) -> Self {
        let (has_several, mut len) = (members.len() > 1, 0);
        for LiveGame { first_part, total, parts, .. } in &mut members {
            let added = if has_several { parts.len() } else { 0 };
            *total = (0..added).map(|part| parts.value(part).normal()).sum();
            (*first_part, len) = (len, len + parts.len());
        }
        Self { games, members, len, as_nim }
    }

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
        let Some(only) = self.only_member() else { return Ok(None) };
        only.parts.remoteness(after.map(|id| MoveId { site: id.site - only.first_site, ..id }))
    }

    fn best_move(&self) -> Option<MoveId> {
        let only = self.only_member()?;
        only.parts.best_move().map(|id| MoveId { site: id.site + only.first_site, ..id })
    }

    fn explain(&self, numbering: Numbering) -> Result<Explanation> {
        let label = |index: usize| format!("part {}", numbering.of(index));
        let explanation = Explanation::new(Method::NimSum);
        if let Some(play) = self.as_nim {
            return Ok(explanation
                .say("Every part in play is Nim, so the sum is Nim on all their heaps.")
                .add_up_nim(nim_rows_of(&self.games, "", numbering).into_iter(), play));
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
