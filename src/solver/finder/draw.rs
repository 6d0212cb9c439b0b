//! Testing combinations at random.

use hashbrown::HashSet;

use super::lost::Maker;
use super::search::Finder;
use crate::error::Result;
use crate::solver::random::Random;

impl Finder<'_> {
    /// Draws as many times as there are combinations, and then looks through them in order, so that
    /// a short list means that there are no more.
    pub fn draw(&mut self, seed: &str) -> Result<()> {
        let Some(first) = self.combinations.first() else { return Ok(()) };
        let (mut random, mut counts, mut kept) =
            (Random::new([seed.as_bytes()]), Vec::new(), HashSet::new());
        let (mut draws_left, mut in_order) = (self.combinations.at_most(), false);
        let mut maker = Maker::new(seed, &self.search.template.ranges, self.session);
        while self.kept.has_room() {
            if draws_left > 0 {
                draws_left -= 1;
                self.combinations.draw(&mut random, &mut counts);
            } else if !in_order {
                in_order = true;
                counts.clone_from(&first);
            } else if !self.combinations.advance(&mut counts) {
                break;
            }
            if kept.contains(&counts) {
                self.session.budget.spend(self.read_work())?;
            } else if self.test(&counts, true)? {
                kept.insert(counts.clone());
                maker.note_success();
            } else if self.search.filter.wants_lost()
                && maker.is_needed(self.tested)
                && let Some(won) = self.position(&counts)?
                && let Some(mut made) = maker.make(&won, &counts)?
                && self.combinations.admit(&mut made)
                && !kept.contains(&made)
                && self.test(&made, true)?
            {
                kept.insert(made);
            }
        }
        Ok(())
    }
}
