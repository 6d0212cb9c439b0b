//! What a game knows about itself beyond its moves. The `ladder` chooses among these.

use super::component::ErasedRules;
use super::{Assessment, Component, Context, CutGame, Need, Session};
use crate::error::{Error, Result};
use crate::theory::quotient::HeapGame;

/// Every method is optional: a game that has none is solved by listing its moves.
pub(crate) trait Solvable: ErasedRules {
    /// What the game can say of this position by its own means. It is asked once.
    fn assess<'a>(&'a self, _need: Need, _session: &'a Session) -> Result<Assessment<'a>> {
        Ok(Assessment::UNKNOWN)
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
    fn site_components(&self, _: &Context) -> Result<Option<Vec<Component>>> {
        Ok(None)
    }

    /// For sequences: the position that has these heaps, under the same rules.
    fn with_heaps(&self, _heaps: Vec<u64>, _: &Context) -> Result<Box<dyn Solvable>> {
        Err(Error::unsupported(NO_HEAPS))
    }

    /// For writing out a quotient: how the single heaps up to `last_heap` are played.
    fn heap_game(&self, _last_heap: u64, _: &Context) -> Result<HeapGame> {
        Err(Error::unsupported(NO_HEAPS))
    }
}

const NO_HEAPS: &str = "This is not a game of single heaps.";
