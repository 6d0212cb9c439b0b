//! The solution of last resort: a search of the whole game tree.

use super::{Explanation, Method, MoveId, Session, Solution, Values};
use crate::error::Result;
use crate::games::State;
use crate::limits::Limit;
use crate::theory::search::{Component, Solved};
use crate::theory::{MoveSet, Nimber, Play};

pub(crate) const SEARCH_HEAP: Limit = Limit {
    name: "search_heap",
    value: 250,
    description: "Tokens in a heap or row that can be split, where misère play needs a search",
};

impl Component for State {
    fn options(&self) -> impl Iterator<Item = Vec<Self>> {
        self.move_ids().map(|id| self.apply(&self.nth_move(id)).live_components())
    }

    fn weight(&self) -> u64 {
        Self::weight(self)
    }
}

pub(crate) fn solve_by_search<'a>(
    state: State,
    play: Play,
    session: &'a Session,
) -> Result<Box<dyn Solution + 'a>> {
    let search = if state.extent().is_small() {
        Session::search_small
    } else {
        session.check_searchable(&state)?;
        Session::search_deep
    };
    let solved = search(session, &state)?;
    Ok(Box::new(Searched { state, play, session, search, solved }))
}

struct Searched<'a> {
    state: State,
    play: Play,
    session: &'a Session,
    search: fn(&Session, &State) -> Result<Solved>,
    solved: Solved,
}

impl Searched<'_> {
    fn after(&self, id: MoveId) -> Result<Solved> {
        self.session.budget.spend(self.state.handling_work())?;
        (self.search)(self.session, &self.state.apply(&self.state.nth_move(id)))
    }
}

impl Solution for Searched<'_> {
    fn values(&self) -> Values {
        Values::of(self.play, |play| self.solved.value(play))
    }

    fn values_after(&self, id: MoveId) -> Result<Values> {
        let after = self.after(id)?;
        Ok(Values::of(self.play, |play| after.value(play)))
    }

    fn moves_to(&self, site: usize, target: Nimber) -> Result<MoveSet> {
        let hit = |index| {
            let after = self.after(MoveId { site, index })?;
            Ok((after.value(self.play) == target).then_some(index))
        };
        (0..self.state.moves_at(site)).map(hit).filter_map(Result::transpose).collect()
    }

    fn remoteness(&self) -> Option<u128> {
        Some(self.solved.remoteness(self.play))
    }

    fn remoteness_after(&self, id: MoveId) -> Result<Option<u128>> {
        Ok(Some(self.after(id)?.remoteness(self.play)))
    }

    fn explain(&self) -> Result<Explanation> {
        let explanation = Explanation::new(Method::Search)
            .say(
                "When the last move loses, the values of the parts no longer add up, so every way \
                 the game can go was searched.",
            )
            .define_values(self.play)
            .conclude(self.values());
        Ok(explanation)
    }
}
