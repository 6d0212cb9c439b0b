//! What a game of cuts says about itself.

use super::{Cuts, HeapClasses, HeapSites};
use crate::engine::{Explanation, Numbering};
use crate::error::Result;
use crate::theory::{HeapRules, PartValue, Play};

/// A game with one site for each heap, whose moves are cuts. That makes it `Solvable`.
pub(crate) trait CutGame {
    fn heap_sites(&self) -> HeapSites;

    /// The moves at a site, in order. No cut takes more than the heap has.
    fn cuts(&self, site: usize) -> Cuts;

    /// The position that has these heaps, under the same rules.
    fn of_heaps(&self, heaps: Vec<u64>) -> Self
    where
        Self: Sized;

    /// The rules to tabulate, unless single heaps have no table under `play`.
    fn table_rules(&self, play: Play) -> Option<HeapRules>;

    fn normal_rules(&self) -> HeapRules {
        self.table_rules(Play::Normal).expect("normal values add, so they have a table")
    }

    /// Refuses at once a heap whose value is known to be out of reach.
    fn check_reach(&self, _heap: u64) -> Result<()> {
        Ok(())
    }

    /// A theorem about misère play of this game.
    fn misere_classes(&self) -> Option<HeapClasses> {
        None
    }

    /// An explanation in the game's own words, from the value at each site.
    fn explain(&self, _values: &[PartValue], _: Play, _: Numbering) -> Option<Explanation> {
        None
    }
}
