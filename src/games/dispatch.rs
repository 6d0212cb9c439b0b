//! Turns the list of games into one type that can hold a position of any of them.

/// Defines `AnyGame` and `AnyMove`, which pass each call on to the game they hold, and `listings`.
/// A sum holds positions of any game, so it is added here and read in `position.rs`.
macro_rules! list_games {
    ($($(#[$cfg:meta])* $variant:ident($game:ty),)*) => {
        super::dispatch::any_game!($($(#[$cfg])* $variant($game),)* Sum(Sum<AnyGame>),);

        fn listings() -> Vec<Listing> {
            let mut listings = Vec::new();
            $($(#[$cfg])* listings.extend(Listing::all_of::<$game>(|fields, options, info| {
                read_setup(fields, options, info).map(AnyGame::$variant)
            }));)*
            listings.push(Listing::of_sum());
            listings
        }

        impl AnyGame {
            /// Reads a move of this game, legal or not.
            pub fn read_move(&self, value: Value<'_>) -> Result<AnyMove> {
                match self {
                    $($(#[$cfg])* Self::$variant(_) => read_move(value).map(AnyMove::$variant),)*
                    Self::Sum(sum) => {
                        sum.read_move(read_move(value)?, Self::read_move).map(AnyMove::Sum)
                    }
                }
            }

            pub fn check_rules(&self, context: &Context) -> Result<()> {
                match self {
                    $($(#[$cfg])* Self::$variant(game) => game.check_rules(context),)*
                    Self::Sum(sum) => sum.states().enumerate().try_for_each(|(index, part)| {
                        let in_part = crate::engine::in_part(index, &context.budget);
                        part.check_rules(context).map_err(in_part)
                    }),
                }
            }

            pub fn heap_count(&self) -> usize {
                match self {
                    $($(#[$cfg])* Self::$variant(game) => game.heap_count(),)*
                    Self::Sum(sum) => sum.states().map(Self::heap_count).sum(),
                }
            }
        }
    };
}

macro_rules! any_game {
    ($($(#[$cfg:meta])* $variant:ident($game:ty),)*) => {
        /// A position of any game, less its convention.
        #[derive(Debug, Clone, PartialEq, Eq, Hash, serde::Serialize)]
        #[serde(untagged)]
        pub(crate) enum AnyGame {
            $($(#[$cfg])* $variant($game),)*
        }

        #[derive(Debug, Clone, PartialEq, Eq, Hash, serde::Serialize)]
        #[serde(untagged)]
        pub(crate) enum AnyMove {
            $($(#[$cfg])* $variant(<$game as Rules>::Move),)*
        }

        impl Rules for AnyGame {
            type Move = AnyMove;

            #[allow(refining_impl_trait, reason = "callers keep the moves in a field")]
            fn moves<'a>(&'a self, context: &'a Context) -> Result<Box<dyn Moves<AnyMove> + 'a>> {
                Ok(match self {
                    $($(#[$cfg])* Self::$variant(game) => {
                        Box::new(MappedMoves(game.moves(context)?, AnyMove::$variant))
                    })*
                })
            }

            fn apply(&self, chosen: &AnyMove) -> Self {
                match (self, chosen) {
                    $($(#[$cfg])* (Self::$variant(game), AnyMove::$variant(chosen)) => {
                        Self::$variant(game.apply(chosen))
                    })*
                    _ => unreachable!("a legal move belongs to its position's game"),
                }
            }

            fn describe(&self, chosen: &AnyMove, text: &mut MoveText) {
                match (self, chosen) {
                    $($(#[$cfg])* (Self::$variant(game), AnyMove::$variant(chosen)) => {
                        game.describe(chosen, text)
                    })*
                    _ => unreachable!("a legal move belongs to its position's game"),
                }
            }

            fn check(&self, chosen: &AnyMove, session: &Session) -> Result<()> {
                match (self, chosen) {
                    $($(#[$cfg])* (Self::$variant(game), AnyMove::$variant(chosen)) => {
                        game.check(chosen, session)
                    })*
                    _ => Err(Error::illegal("The move belongs to another game.")),
                }
            }

            fn canonical(&self, chosen: &AnyMove, session: &Session) -> Result<AnyMove> {
                match (self, chosen) {
                    $($(#[$cfg])* (Self::$variant(game), AnyMove::$variant(chosen)) => {
                        game.canonical(chosen, session).map(AnyMove::$variant)
                    })*
                    _ => unreachable!("a legal move belongs to its position's game"),
                }
            }

            fn irreversible_moves(&self, site: usize) -> Option<u128> {
                match self { $($(#[$cfg])* Self::$variant(game) => game.irreversible_moves(site),)* }
            }

            fn components(&self) -> Vec<Component> {
                match self { $($(#[$cfg])* Self::$variant(game) => game.components(),)* }
            }

            fn components_after(&self, chosen: &AnyMove) -> Vec<Component> {
                match (self, chosen) {
                    $($(#[$cfg])* (Self::$variant(game), AnyMove::$variant(chosen)) => {
                        game.components_after(chosen)
                    })*
                    _ => unreachable!("a legal move belongs to its position's game"),
                }
            }

            fn weight(&self) -> u64 {
                match self { $($(#[$cfg])* Self::$variant(game) => game.weight(),)* }
            }

            fn move_work(&self) -> u64 {
                match self { $($(#[$cfg])* Self::$variant(game) => game.move_work(),)* }
            }

            fn nesting(&self) -> u64 {
                match self { $($(#[$cfg])* Self::$variant(game) => game.nesting(),)* }
            }

            fn tree_size(&self) -> TreeSize {
                match self { $($(#[$cfg])* Self::$variant(game) => game.tree_size(),)* }
            }

            fn to_move(&self) -> Option<Side> {
                match self { $($(#[$cfg])* Self::$variant(game) => game.to_move(),)* }
            }
        }

        impl AsRef<dyn Solvable> for AnyGame {
            fn as_ref(&self) -> &dyn Solvable {
                match self { $($(#[$cfg])* Self::$variant(game) => game,)* }
            }
        }
    };
}

pub(super) use {any_game, list_games};
