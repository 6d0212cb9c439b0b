//! Turns the list of games into one type that can hold a position of any of them.

/// Defines `State` and `AnyMove`, which pass each call on to the game they hold, and the catalogue.
macro_rules! list_games {
    ($($variant:ident($game:ty),)*) => {
        pub(crate) use any_game::{AnyMove, State, catalogue};

        mod any_game {
            use super::kit::{Extent, Game, Reading};
            use super::*;
            use crate::error::{Error, Result};
            use crate::input::Object;
            use crate::theory::Play;

            /// A position of any game, less its convention.
            #[derive(Debug, Clone, PartialEq, Eq, Hash, serde::Serialize)]
            #[serde(untagged)]
            pub(crate) enum State {
                $($variant($game),)*
            }

            #[derive(Debug, Clone, serde::Serialize)]
            #[serde(untagged)]
            pub(crate) enum AnyMove {
                $($variant(<$game as Game>::Move),)*
            }

            $(impl From<$game> for State {
                fn from(game: $game) -> Self {
                    Self::$variant(game)
                }
            })*

            /// Every game, in the order of the list.
            pub(crate) fn catalogue() -> &'static [GameInfo] {
                &[$(<$game>::INFO,)*]
            }

            impl State {
                /// Reads a position of the game at `place` in the catalogue.
                pub fn read(place: usize, fields: &Object<'_>, reading: Reading<'_>) -> Result<Self> {
                    type Reader = fn(&Object<'_>, Reading<'_>) -> Result<State>;
                    const READERS: &[Reader] =
                        &[$(|fields, reading| <$game>::read(fields, reading).map(State::$variant),)*];
                    READERS[place](fields, reading)
                }

                pub fn info(&self) -> &'static GameInfo {
                    match self { $(Self::$variant(_) => &<$game>::INFO,)* }
                }

                pub fn read_move(&self, fields: &Object<'_>) -> Result<AnyMove> {
                    match self { $(Self::$variant(game) => game.read_move(fields).map(AnyMove::$variant),)* }
                }

                pub fn sites(&self) -> usize {
                    match self { $(Self::$variant(game) => game.sites(),)* }
                }

                pub fn moves_at(&self, site: usize) -> u128 {
                    match self { $(Self::$variant(game) => game.moves_at(site),)* }
                }

                pub fn nth_move(&self, id: MoveId) -> AnyMove {
                    match self { $(Self::$variant(game) => AnyMove::$variant(game.nth_move(id)),)* }
                }

                pub fn check(&self, chosen: &AnyMove) -> Result<()> {
                    match (self, chosen) {
                        $((Self::$variant(game), AnyMove::$variant(chosen)) => game.check(chosen),)*
                        _ => Err(Error::illegal("The move belongs to another game.")),
                    }
                }

                pub fn apply(&self, chosen: &AnyMove) -> Self {
                    match (self, chosen) {
                        $((Self::$variant(game), AnyMove::$variant(chosen)) => game.apply(chosen).into(),)*
                        _ => unreachable!("a legal move belongs to its position's game"),
                    }
                }

                pub fn describe(&self, chosen: &AnyMove) -> Description {
                    match (self, chosen) {
                        $((Self::$variant(game), AnyMove::$variant(chosen)) => game.describe(chosen),)*
                        _ => unreachable!("a legal move belongs to its position's game"),
                    }
                }

                pub fn weight(&self) -> u64 {
                    match self { $(Self::$variant(game) => game.weight(),)* }
                }

                pub fn extent(&self) -> Extent {
                    match self { $(Self::$variant(game) => game.extent(),)* }
                }

                pub fn solve<'a>(&'a self, play: Play, session: &'a Session) -> Result<Box<dyn Solution + 'a>> {
                    match self { $(Self::$variant(game) => game.solve(play, session),)* }
                }

                pub fn components(&self) -> Vec<Self> {
                    match self { $(Self::$variant(game) => game.components(),)* }
                }

                pub fn to_move(&self) -> Option<Side> {
                    match self { $(Self::$variant(game) => game.to_move(),)* }
                }

                pub fn as_nim(&self) -> Option<Vec<u64>> {
                    match self { $(Self::$variant(game) => game.as_nim(),)* }
                }

                pub fn heap_values(&self, play: Play) -> Option<HeapValues> {
                    match self { $(Self::$variant(game) => game.heap_values(play),)* }
                }
            }
        }
    };
}

pub(crate) use list_games;
