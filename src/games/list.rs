//! Every game, in the catalogue's order.

use std::sync::LazyLock;

use serde::Deserialize;
use utoipa::ToSchema;
use utoipa::openapi::{RefOr, Schema};

use super::GameInfo;
use super::dispatch::list_games;
use super::game::Game;
use super::sum::{self, PartMove, Sum, SumSetup};
use crate::engine::{
    Component, Context, MappedMoves, MoveText, Moves, Rules, Session, Side, Solvable, TreeSize,
};
use crate::error::{Error, Result};
use crate::input::{Object, ReadOptions, Value};
use crate::language::{Heap, RuleText};
use crate::limits::HEAPS;

list_games! {
    Nim(super::nim::Nim),
    CircularNim(super::circular_nim::CircularNim),
    TwentyOne(super::twenty_one::TwentyOne),
    PokerNim(super::poker_nim::PokerNim),
    Northcott(super::northcott::Northcott),
    Subtraction(super::subtraction::Subtraction),
    Octal(super::octal::Octal),
    GrundysGame(super::grundys_game::GrundysGame),
    StaircaseNim(super::staircase_nim::StaircaseNim),
    Wythoff(super::wythoff::Wythoff),
    FibonacciNim(super::fibonacci_nim::FibonacciNim),
    Euclid(super::euclid::Euclid),
    Custom(super::custom::Custom),
    Graph(super::graph::Graph),
    Hackenbush(super::hackenbush::Hackenbush),
    #[cfg(test)]
    Halving(super::example::Halving),
}

impl AnyGame {
    /// Whether rules or a graph come with the position, so that its weight does not bound its text.
    pub fn has_own_rules(&self) -> bool {
        match self {
            Self::Sum(sum) => sum.states().any(Self::has_own_rules),
            game => matches!(game, Self::Custom(_) | Self::Graph(_) | Self::Hackenbush(_)),
        }
    }

    pub(super) fn has_shared_numbers(&self) -> bool {
        match self {
            Self::Sum(sum) => sum.states().any(Self::has_shared_numbers),
            game => matches!(game, Self::Custom(custom) if custom.sharing().is_some()),
        }
    }

    /// The rules and the heap, if it is a game of typed rules whose position is one heap.
    pub fn typed_heap(&self) -> Option<(&RuleText, &Heap)> {
        if let Self::Custom(game) = self { game.only_heap() } else { None }
    }

    /// The new total, if the move is one of 21.
    pub fn total_said(&self, chosen: &AnyMove) -> Option<u64> {
        match (self, chosen) {
            (Self::TwentyOne(game), AnyMove::TwentyOne(chosen)) => Some(game.said(chosen)),
            (Self::Sum(sum), AnyMove::Sum(chosen)) => sum.part(chosen).total_said(&chosen.inner),
            _ => None,
        }
    }
}

pub(crate) fn catalogue() -> &'static [Listing] {
    static LISTINGS: LazyLock<Vec<Listing>> = LazyLock::new(listings);
    &LISTINGS
}

type ReadSetup = fn(&mut Object<'_>, ReadOptions<'_>, &GameInfo) -> Result<AnyGame>;

/// Schemas by name.
pub(super) type NamedSchemas = Vec<(String, RefOr<Schema>)>;

/// One value of `game`.
pub(crate) struct Listing {
    pub info: &'static GameInfo,
    /// `None` for a sum.
    pub(super) read: Option<ReadSetup>,
    /// Each gives a type's schema first, and then those that it refers to.
    pub(super) setup_schemas: fn() -> NamedSchemas,
    pub(super) move_schemas: fn() -> NamedSchemas,
}

impl Listing {
    /// The game and its presets.
    fn all_of<G: Game>(read: ReadSetup) -> impl Iterator<Item = Self> {
        [&G::INFO].into_iter().chain(G::PRESETS).map(move |info| Self {
            info,
            read: Some(read),
            setup_schemas: schemas_of::<G::Setup>,
            move_schemas: schemas_of::<G::Move>,
        })
    }

    fn of_sum() -> Self {
        let (setup_schemas, move_schemas) =
            (schemas_of::<SumSetup<()>>, schemas_of::<PartMove<()>>);
        Self { info: &sum::INFO, read: None, setup_schemas, move_schemas }
    }
}

fn schemas_of<T: ToSchema>() -> NamedSchemas {
    let mut schemas = vec![(T::name().into(), T::schema())];
    T::schemas(&mut schemas);
    schemas
}

fn read_setup<G: Game>(
    fields: &mut Object<'_>,
    options: ReadOptions<'_>,
    info: &GameInfo,
) -> Result<G> {
    let heaps = HEAPS.or_raised(fields.raised_limits);
    let game = G::from_setup(fields.read_rest(options)?)
        .and_then(|game| game.check_size(heaps).map(|()| game))
        .map_err(|error| fields.as_written(error))?;
    Ok(if info.fixed_fields.is_empty() { game } else { game.into_preset() })
}

fn read_move<'a, M: Deserialize<'a>>(value: Value<'a>) -> Result<M> {
    Object::of(value, "a move")?.read_rest(ReadOptions::of("a move in this game"))
}
