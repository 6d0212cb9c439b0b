//! What follows from any game's solution: remoteness, the best move, and pages of moves.

use std::cell::OnceCell;

use crate::engine::{
    self, Indices, MoveId, Moves, RemotenessSearch, Rules, Session, Solution, Trial,
};
use crate::error::Result;
use crate::games::{AnyGame, AnyMove, Position};
use crate::theory::Outcome;

/// A move can take a large position to one that has a remoteness. That is looked for only in a
/// position of at most this many numbers, since each move has to be made and solved.
const MAX_WEIGHT_TO_LOOK_AHEAD: u64 = 256;

/// What the trials after all the moves of one position may take together. Each has an equal share,
/// so what is found does not depend on which page the move is on.
const TRIALS_AFTER_MOVES_WORK: u128 = 60_000_000;

/// Work to ask one site for its moves, apart from what its game charges.
const SITE_WORK: u64 = 20;

/// Among more sites than this, equal ones share a count, and only those on the page are asked again.
const FEW_SITES: usize = 4;

/// A solved position.
pub(super) struct Analyst<'a> {
    position: &'a Position,
    session: &'a Session,
    pub moves: Box<dyn Moves<AnyMove> + 'a>,
    pub solution: Solution<'a>,
    /// Lowered to cut short the trial search for its remoteness.
    pub max_trial_work: u64,
    /// Set up when the solution turns out not to know the remoteness.
    search: OnceCell<Option<RemotenessSearch>>,
}

/// Collects the moves from `skip` on, up to `max` of them, from one site after another.
struct Pager {
    skip: u128,
    max: usize,
    ids: Vec<MoveId>,
}

impl Pager {
    /// `page` gives a page of the site's `count` moves.
    fn offer(
        &mut self,
        site: usize,
        count: u128,
        page: impl FnOnce(u128, usize) -> Result<Indices>,
    ) -> Result<()> {
        let wanted = count.saturating_sub(self.skip).min((self.max - self.ids.len()) as u128);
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
        session.budget.spend(position.state().move_work())?;
        let moves = position.state().moves(session)?;
        let solution = engine::solve(position.state().as_ref(), position.play(), session)?;
        Ok(Self {
            position,
            session,
            moves,
            solution,
            max_trial_work: u64::MAX,
            search: OnceCell::new(),
        })
    }

    /// `None` unless the position's solution `is_wanted`. Only then are its moves listed, which can
    /// cost far more than to look its value up. Its rules must have been checked.
    pub fn if_wanted(
        position: &'a Position,
        session: &'a Session,
        is_wanted: impl FnOnce(&Solution<'_>) -> Result<bool>,
    ) -> Result<Option<Self>> {
        session.budget.spend(position.state().move_work())?;
        let solution = engine::solve(position.state().as_ref(), position.play(), session)?;
        if !is_wanted(&solution)? {
            return Ok(None);
        }
        let moves = position.state().moves(session)?;
        Ok(Some(Self {
            position,
            session,
            moves,
            solution,
            max_trial_work: u64::MAX,
            search: OnceCell::new(),
        }))
    }

    fn state(&self) -> &'a AnyGame {
        self.position.state()
    }

    pub fn outcome(&self) -> Outcome {
        self.solution.evaluation().outcome
    }

    /// The outcome of the position after the best move.
    pub fn outcome_after_best(&self) -> Outcome {
        match self.outcome() {
            Outcome::N => Outcome::P,
            Outcome::P => Outcome::N,
            Outcome::D => Outcome::D,
        }
    }

    fn sites_with_moves(&self) -> impl Iterator<Item = usize> {
        (0..self.moves.sites()).filter(|&site| self.moves.count_at(site) > 0)
    }

    fn trial(&self, max_work: u64) -> Trial {
        Trial { play: self.position.play(), has_cycles: self.solution.has_cycles, max_work }
    }

    fn search(&self) -> Result<Option<&RemotenessSearch>> {
        if self.solution.has_large_tree {
            return Ok(None);
        }
        if let Some(search) = self.search.get() {
            return Ok(search.as_ref());
        }
        let search =
            RemotenessSearch::of(self.state(), self.trial(self.max_trial_work), self.session)?;
        Ok(self.search.get_or_init(|| search).as_ref())
    }

    pub fn remoteness(&self) -> Result<Option<u128>> {
        let searched = |search: &RemotenessSearch| {
            search.remoteness(self.state().components(), self.position.play(), self.session)
        };
        match self.solution.remoteness(None, &self.session.budget)? {
            None if self.moves.is_over() => Ok(Some(0)),
            None if self.outcome() == Outcome::D || self.solution.is_by_backward_induction() => {
                Ok(None)
            }
            None => self.search()?.map_or(Ok(None), searched),
            known => Ok(known),
        }
    }

    /// Gives, for each move, the remoteness of the position after it, where that is soon found.
    pub fn remoteness_after(&self) -> Result<impl Fn(MoveId) -> Result<Option<u128>>> {
        let (state, solution) = (self.state(), &self.solution);
        let is_known = solution.is_by_backward_induction()
            || solution.remoteness(None, &self.session.budget)?.is_some();
        let search = if is_known { None } else { self.search()? };
        let looks_ahead =
            !is_known && search.is_none() && state.weight() <= MAX_WEIGHT_TO_LOOK_AHEAD;
        // Solving each position could take a long search or a whole trial, so the moves share one.
        let shares_trials = looks_ahead
            && (self.solution.may_search_after_move() || !state.tree_size().is_complete());
        let (move_work, moves) = (state.move_work(), shares_trials.then(|| self.moves.count()));
        Ok(move |id| {
            if is_known {
                return self.solution.remoteness(Some(id), &self.session.budget);
            }
            if search.is_none() && !looks_ahead {
                return Ok(None);
            }
            self.session.budget.spend(move_work)?;
            let (chosen, play) = (self.moves.nth(id), self.position.play());
            if let Some(search) = search {
                return search.remoteness(state.components_after(&chosen), play, self.session);
            }
            let after = self.position.after(&chosen);
            let Some(moves) = moves else {
                return Analyst::new(&after, self.session)?.remoteness();
            };
            let share = self.trial((TRIALS_AFTER_MOVES_WORK / moves) as u64);
            match RemotenessSearch::of(after.state(), share, self.session)? {
                Some(trial) => trial.remoteness(after.state().components(), play, self.session),
                None => Ok(None),
            }
        })
    }

    /// Tells, from a winning move and the remoteness after it, whether the move may only go round
    /// a cycle. A winner who makes no such move is sure to end the game.
    pub fn stalls(&self) -> Result<impl Fn(MoveId, Option<u128>) -> bool> {
        let can_stall = self.solution.has_cycles && self.outcome() == Outcome::N;
        let remoteness = if can_stall { self.remoteness()? } else { None };
        let best = if can_stall && remoteness.is_none() { self.best_move(None)? } else { None };
        Ok(move |id, after: Option<u128>| {
            let is_nearer = after.zip(remoteness).is_some_and(|(after, now)| after < now);
            can_stall && !is_nearer && best != Some(id) && self.solution.may_come_back(id)
        })
    }

    /// `remoteness` is this position's.
    pub fn best_move(&self, remoteness: Option<u128>) -> Result<Option<MoveId>> {
        match (self.solution.best_move(), remoteness, self.outcome()) {
            (Some(best), ..) => Ok(Some(best)),
            (None, Some(remoteness), _) => self.first_optimal_move(remoteness),
            (None, None, Outcome::N) if self.solution.has_cycles => {
                self.solution.win_out_of_cycles(self.sites_with_moves(), &self.session.budget)
            }
            (None, None, Outcome::D) => Ok(self.other_moves(0, 1)?.pop()),
            (None, None, Outcome::N) => self.win_with_progress(),
            (None, None, Outcome::P) => Ok(self.moves.first_id()),
        }
    }

    /// The first move that keeps the outcome and leaves one move fewer to go.
    fn first_optimal_move(&self, remoteness: u128) -> Result<Option<MoveId>> {
        let remoteness_after = self.remoteness_after()?;
        let budget = &self.session.budget;
        for site in self.sites_with_moves() {
            // A site may have 10^18 moves that are all as good, so they are taken one at a time.
            let winners = (self.outcome() == Outcome::N).then(|| self.solution.winning_moves(site));
            let winners = winners.transpose()?;
            for rank in 0..self.moves.count_at(site) {
                let index = match &winners {
                    Some(winners) => winners.page(rank, 1, budget)?.pop(),
                    None => Some(rank),
                };
                let Some(id) = index.map(|index| MoveId { site, index }) else { break };
                if remoteness_after(id)?.is_some_and(|after| after + 1 == remoteness) {
                    return Ok(Some(id));
                }
            }
        }
        Ok(None)
    }

    fn win_with_progress(&self) -> Result<Option<MoveId>> {
        for makes_progress in [true, false] {
            let sites = self.sites_with_moves();
            for site in sites.filter(|&site| self.solution.makes_progress(site) == makes_progress) {
                self.session.budget.spend(SITE_WORK)?;
                if let Some(&index) = self.winning_page(site, 0, 1)?.first() {
                    return Ok(Some(MoveId { site, index }));
                }
            }
        }
        Ok(None)
    }

    fn winning_page(&self, site: usize, skip: u128, max: usize) -> Result<Indices> {
        self.solution.winning_moves(site)?.page(skip, max, &self.session.budget)
    }

    /// Only a won position has a winning move, so nothing is scanned in any other.
    fn winning_count(&self, site: usize) -> Result<u128> {
        if self.outcome() != Outcome::N {
            return Ok(0);
        }
        self.session.budget.spend(SITE_WORK)?;
        self.solution.winning_count(site, &self.session.budget)
    }

    /// A page of the winning moves, and how many there are in all.
    pub fn winning_moves(&self, skip: u128, max: usize) -> Result<(Vec<MoveId>, u128)> {
        let mut pager = Pager { skip, max, ids: Vec::new() };
        let (mut total, budget) = (0, &self.session.budget);
        for site in self.sites_with_moves() {
            if self.moves.sites() <= FEW_SITES && self.outcome() == Outcome::N {
                budget.spend(SITE_WORK)?;
                let winners = self.solution.winning_moves(site)?;
                let count = winners.len(budget)?;
                pager.offer(site, count, |skip, max| winners.page(skip, max, budget))?;
                total += count;
            } else {
                let count = self.winning_count(site)?;
                pager.offer(site, count, |skip, max| self.winning_page(site, skip, max))?;
                total += count;
            }
        }
        Ok((pager.ids, total))
    }

    /// A page of the other moves: those that draw, and then those that lose.
    pub fn other_moves(&self, skip: u128, max: usize) -> Result<Vec<MoveId>> {
        let (mut pager, budget) = (Pager { skip, max, ids: Vec::new() }, &self.session.budget);
        let has_cycles = self.solution.has_cycles;
        for draws in [true, false].into_iter().filter(|&draws| has_cycles || !draws) {
            for site in self.sites_with_moves() {
                if pager.ids.len() == max {
                    break;
                }
                let moves = self.moves.count_at(site);
                if has_cycles {
                    budget.spend(SITE_WORK)?;
                    let set = self.solution.moves_that_do_not_win(site, moves, draws, budget)?;
                    pager.offer(site, set.len(budget)?, |skip, max| set.page(skip, max, budget))?;
                    continue;
                }
                let winning = self.winning_count(site)?;
                pager.offer(site, moves - winning, |skip, max| match winning {
                    0 => Ok((skip..moves).take(max).collect()),
                    _ => self.solution.winning_moves(site)?.others(moves).page(skip, max, budget),
                })?;
            }
        }
        Ok(pager.ids)
    }
}
