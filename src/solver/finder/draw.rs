//! Testing combinations at random.

use hashbrown::HashSet;

use super::combinations::{admit, at_most, draw};
use super::lost::lost_after;
use super::search::Finder;
use crate::error::Result;
use crate::solver::random::Random;

/// Once so many draws in a row have found no lost position, those are made as well as drawn.
const MISSES_BEFORE_MAKING: u64 = 50_000;

/// They are also made once only this fraction of the request's work is left.
const LAST_SHARE: u64 = 50;

impl Finder<'_> {
    /// Draws as many times as there are combinations, and then looks through them in order, so that
    /// a short list means that there are no more.
    pub fn draw(&mut self, seed: &str) -> Result<()> {
        let Some(first) = self.combinations.first() else { return Ok(()) };
        let (mut random, mut counts, mut kept) =
            (Random::new([seed.as_bytes()]), Vec::new(), HashSet::new());
        let (mut draws_left, mut in_order) = (at_most(&self.combinations), false);
        // Making has random numbers of its own, so that it does not change what is drawn.
        let (mut for_making, mut misses) = (Random::new([seed.as_bytes(); 2]), 0);
        let (session, wants_lost) = (self.session, self.search.filter.wants_lost());
        let is_late = || session.budget.remaining() < session.limits().request_work / LAST_SHARE;
        while self.kept.has_room() {
            if draws_left > 0 {
                draws_left -= 1;
                draw(&self.combinations, &mut random, &mut counts);
            } else if !in_order {
                in_order = true;
                counts.clone_from(&first);
            } else if !self.combinations.advance(&mut counts) {
                break;
            }
            if kept.contains(&counts) {
                session.budget.spend(self.read_work())?;
            } else if self.test(&counts, true)? {
                kept.insert(counts.clone());
                misses = 0;
            } else if misses < MISSES_BEFORE_MAKING && !is_late() {
                misses += 1;
            } else if wants_lost
                && let Some(won) = self.position(&counts)?
                && let Some(mut made) = lost_after(&won, &counts, &mut for_making, session)?
                && admit(&self.combinations, &mut made)
                && !kept.contains(&made)
                && self.test(&made, true)?
            {
                kept.insert(made);
            }
        }
        Ok(())
    }
}
