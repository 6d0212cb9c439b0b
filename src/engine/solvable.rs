//! What a game knows about itself beyond its moves. The `ladder` chooses among these.

use super::component::ErasedRules;
use super::{Component, CutGame, MaybeParts, Need, Session, TreeBound};
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::theory::quotient::HeapGame;

/// Every method is optional: a game that has none is solved by listing its moves.
pub(crate) trait Solvable: ErasedRules {
    /// The parts, valued by the game's own formula or table. A game that gives none for
    /// [`Need::MISERE_ALONE`] is searched first, which also finds the remoteness.
    fn parts<'a>(&'a self, _need: Need, _session: &'a Session) -> MaybeParts<'a> {
        Ok(None)
    }

    /// Parts that tell only who wins in misère play, for when a search of the game alone has failed.
    fn misere_outcome<'a>(&'a self, _session: &'a Session) -> MaybeParts<'a> {
        Ok(None)
    }

    /// A sentence that shows how play can come back to a position, if it can. This is asked only in
    /// misère play, of a game that has given no parts.
    fn cycle(&self, _session: &Session) -> Result<Option<String>> {
        Ok(None)
    }

    /// The games that are played side by side, if it is a sum. Their sites follow one another.
    fn inner_games(&self) -> Option<Vec<&dyn Solvable>> {
        None
    }

    /// The heaps, if it is Nim with one site for each.
    fn nim_heaps(&self) -> Option<&[u64]> {
        None
    }

    /// The same position, if its moves are cuts. A quotient can then hold its heaps at any size.
    fn cut_game(&self) -> Option<&dyn CutGame> {
        None
    }

    /// The component at each site, if its options are the site's moves in order. A move is then
    /// judged without making the whole position.
    fn site_components(&self, _budget: &Budget) -> Result<Option<Vec<Component>>> {
        Ok(None)
    }

    /// At least how large the trees of its components are, so that a hopeless search is not begun.
    fn tree_bounds(&self, _session: &Session) -> Result<Vec<TreeBound>> {
        Ok(Vec::new())
    }

    /// For sequences: the position that has these heaps, under the same rules.
    fn with_heaps(&self, _heaps: Vec<u64>, _budget: &Budget) -> Result<Box<dyn Solvable>> {
        Err(Error::unsupported(NO_HEAPS))
    }

    /// For writing out a quotient: how the single heaps up to `last_heap` are played.
    fn heap_game(&self, _last_heap: u64, _budget: &Budget) -> Result<HeapGame> {
        Err(Error::unsupported(NO_HEAPS))
    }
}

const NO_HEAPS: &str = "This is not a game of single heaps.";
