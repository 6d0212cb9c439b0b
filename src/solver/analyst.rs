//! What follows from any game's solution: remoteness, the best move, and pages of moves.

use crate::error::Result;
use crate::games::{MoveId, Position, Session, Solution, State};
use crate::theory::{Nimber, Outcome};

/// A move can take a large position to one that has a remoteness. That is looked for only in a
/// position of at most this many numbers, since each move has to be made and solved.
const MOST_WEIGHT_TO_LOOK_AHEAD: u64 = 256;

/// Work to ask one site for its moves, apart from what its game charges.
const SITE_WORK: u64 = 20;

/// A solved position.
pub(super) struct Analyst<'a> {
    position: &'a Position,
    session: &'a Session,
    pub solution: Box<dyn Solution + 'a>,
}

/// Collects the moves from `skip` on, up to `most` of them, from one site after another.
struct Pager {
    skip: u128,
    most: usize,
    ids: Vec<MoveId>,
}

impl Pager {
    /// `page` gives a page of the site's `count` moves.
    fn offer(
        &mut self,
        site: usize,
        count: u128,
        page: impl FnOnce(u128, usize) -> Result<Vec<u128>>,
    ) -> Result<()> {
        let wanted = count.saturating_sub(self.skip).min((self.most - self.ids.len()) as u128);
        if wanted > 0 {
            let indices = page(self.skip, wanted as usize)?;
            self.ids.extend(indices.into_iter().map(|index| MoveId { site, index }));
        }
        self.skip = self.skip.saturating_sub(count);
        Ok(())
    }
}

impl<'a> Analyst<'a> {
    pub fn new(position: &'a Position, session: &'a Session) -> Result<Self> {
        session.budget.spend(position.state().handling_work())?;
        Ok(Self { position, session, solution: position.state().solve(position.play(), session)? })
    }

    fn state(&self) -> &'a State {
        self.position.state()
    }

    pub fn outcome(&self) -> Outcome {
        self.solution.values().outcome()
    }

    pub fn remoteness(&self) -> Result<Option<u128>> {
        match self.solution.remoteness() {
            None if self.state().is_over() => Ok(Some(0)),
            None if self.state().extent().is_small() => self.searched_remoteness(self.state()),
            known => Ok(known),
        }
    }

    /// Gives, for each move, the remoteness that solving the position after it would give.
    pub fn remoteness_after(&self) -> impl Fn(MoveId) -> Result<Option<u128>> {
        let is_known = self.solution.remoteness().is_some();
        let is_small = !is_known && self.state().extent().is_small();
        let looks_ahead = is_small || self.state().weight() <= MOST_WEIGHT_TO_LOOK_AHEAD;
        move |id| {
            if is_known || !looks_ahead {
                return self.solution.remoteness_after(id);
            }
            self.session.budget.spend(self.state().handling_work())?;
            let after = self.position.after(&self.state().nth_move(id));
            if is_small {
                return self.searched_remoteness(after.state());
            }
            Analyst::new(&after, self.session)?.remoteness()
        }
    }

    fn searched_remoteness(&self, state: &State) -> Result<Option<u128>> {
        Ok(Some(self.session.search_small(state)?.remoteness(self.position.play())))
    }

    /// `remoteness` is this position's.
    pub fn best_move(&self, remoteness: Option<u128>) -> Result<Option<MoveId>> {
        match (self.solution.best_move(), remoteness, self.outcome()) {
            (Some(best), ..) => Ok(Some(best)),
            (None, Some(remoteness), _) => self.first_move_on_course(remoteness),
            (None, None, Outcome::N) => self.win_with_progress(),
            (None, None, Outcome::P) => Ok(self.state().move_ids().next()),
        }
    }

    /// The first move that keeps the outcome and leaves one move fewer to go.
    fn first_move_on_course(&self, remoteness: u128) -> Result<Option<MoveId>> {
        let remoteness_after = self.remoteness_after();
        for site in self.state().live_sites() {
            // The position is small, so a site's moves can be listed.
            let moves = self.state().moves_at(site);
            let indices = match self.outcome() {
                Outcome::N => self.winning_page(site, 0, moves as usize)?,
                Outcome::P => (0..moves).collect(),
            };
            for index in indices {
                let id = MoveId { site, index };
                if remoteness_after(id)?.is_some_and(|after| after + 1 == remoteness) {
                    return Ok(Some(id));
                }
            }
        }
        Ok(None)
    }

    fn win_with_progress(&self) -> Result<Option<MoveId>> {
        for lowers in [true, false] {
            let sites = 0..self.state().sites();
            for site in sites.filter(|&site| self.solution.lowers(site, Nimber::ZERO) == lowers) {
                self.session.budget.spend(SITE_WORK)?;
                if let Some(&index) = self.winning_page(site, 0, 1)?.first() {
                    return Ok(Some(MoveId { site, index }));
                }
            }
        }
        Ok(None)
    }

    fn winning_page(&self, site: usize, skip: u128, most: usize) -> Result<Vec<u128>> {
        self.solution.moves_to(site, Nimber::ZERO)?.page(skip, most, &self.session.budget)
    }

    /// No move leads from a lost position to another, so nothing is scanned to show it.
    fn winning_count(&self, site: usize) -> Result<u128> {
        if self.outcome() == Outcome::P {
            return Ok(0);
        }
        self.session.budget.spend(SITE_WORK)?;
        self.solution.count_moves_to(site, Nimber::ZERO, &self.session.budget)
    }

    /// A page of the winning moves, and how many there are in all.
    pub fn winning_moves(&self, skip: u128, most: usize) -> Result<(Vec<MoveId>, u128)> {
        let mut pager = Pager { skip, most, ids: Vec::new() };
        let mut total = 0;
        for site in 0..self.state().sites() {
            let count = self.winning_count(site)?;
            pager.offer(site, count, |skip, most| self.winning_page(site, skip, most))?;
            total += count;
        }
        Ok((pager.ids, total))
    }

    /// A page of the other moves.
    pub fn losing_moves(&self, skip: u128, most: usize) -> Result<Vec<MoveId>> {
        let mut pager = Pager { skip, most, ids: Vec::new() };
        for site in 0..self.state().sites() {
            if pager.ids.len() == most {
                break;
            }
            let (moves, winning) = (self.state().moves_at(site), self.winning_count(site)?);
            pager.offer(site, moves - winning, |skip, most| {
                if winning == 0 {
                    return Ok((skip..moves).take(most).collect());
                }
                let winners = self.solution.moves_to(site, Nimber::ZERO)?;
                winners.page_of_others(moves, skip, most, &self.session.budget)
            })?;
        }
        Ok(pager.ids)
    }
}
