//! A position with its game's name and its convention, as a request or a part of a sum has it.

use std::hash::{Hash, Hasher};

use serde::{Serialize, Serializer};

use super::GameInfo;
use crate::engine::Rules;
use crate::theory::Play;

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
pub(crate) struct Tagged<G> {
    pub game: GameName,
    pub play: Play,
    #[serde(flatten)]
    pub state: G,
}

impl<G: Rules> Tagged<G> {
    /// The position after a legal move.
    pub fn after(&self, chosen: &G::Move) -> Self {
        Self { game: self.game, play: self.play, state: self.state.apply(chosen) }
    }
}

/// A game of the catalogue, which is compared and written as its name.
#[derive(Clone, Copy)]
pub(crate) struct GameName(pub &'static GameInfo);

impl std::fmt::Debug for GameName {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(self.0.name)
    }
}

impl PartialEq for GameName {
    fn eq(&self, other: &Self) -> bool {
        self.0.name == other.0.name
    }
}

impl Eq for GameName {}

impl Hash for GameName {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.name.hash(hasher);
    }
}

impl Serialize for GameName {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.0.name)
    }
}
