//! How a game is written in requests and replies.

use serde::Serialize;
use serde::de::DeserializeOwned;
use utoipa::ToSchema;

use super::GameInfo;
use crate::engine::{Context, Rules, Solvable};
use crate::error::Result;
use crate::limits::Limit;

/// The wire format of a game. The reader, the catalogue and the spec all come from its derived
/// types, so their doc comments are public text. A `u64` is a count, and a `usize` an index.
pub(crate) trait Game:
    Solvable + Rules<Move: DeserializeOwned + Serialize + ToSchema> + Serialize
{
    /// A position's fields as a request gives them, besides `game` and `play`. This is `Self`
    /// unless the position keeps them in another form, and then it serialises through this.
    type Setup: DeserializeOwned + ToSchema;

    const INFO: GameInfo;

    /// Games with names of their own that are this one with some fields fixed.
    const PRESETS: &[GameInfo] = &[];

    /// Checks what the types cannot, and gives a valid position.
    fn from_setup(setup: Self::Setup) -> Result<Self>;

    /// Refuses a position that has more than `heaps` allows, although none of its lists does.
    fn check_size(&self, _heaps: &Limit) -> Result<()> {
        Ok(())
    }

    /// Checks what is too costly to check while reading: that rules which came with the position
    /// compile, and that the position fits them. Listing its moves must check the same.
    fn check_rules(&self, _: &Context) -> Result<()> {
        Ok(())
    }

    /// The same position, to be written without the fields that presets fix.
    fn into_preset(self) -> Self {
        self
    }

    /// What the position counts for against the limit `heaps`, as a part of a sum.
    fn heap_count(&self) -> usize {
        1
    }
}
