//! A position of any game under a convention: the one way in from a request.

use std::cell::Cell;
use std::str::FromStr;
use std::sync::Arc;

use serde::{Serialize, Serializer};

use super::kit::Reading;
use super::{AnyMove, GameInfo, MoveId, Presence, State, catalogue};
use crate::error::{Error, ErrorCode, Result};
use crate::input::{Object, Query, Value, choose, decode, listed, quoted};
use crate::theory::Play;

/// A valid position of any game. It serialises to the API's JSON, with every default filled in.
///
/// ```
/// let position: nim_solver::Position = r#"{"game": "21", "total": 17}"#.parse()?;
/// assert_eq!(position.game(), "twenty_one");
/// assert_eq!(position.play(), nim_solver::Play::Misere);
/// # Ok::<(), nim_solver::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Position {
    play: Play,
    state: Arc<State>,
}

/// A move in some game. It serialises to the API's JSON.
#[derive(Debug, Clone, Serialize)]
pub struct Move(pub(crate) AnyMove);

impl Position {
    /// Reads a position from JSON, as leniently as the service does.
    ///
    /// # Errors
    ///
    /// If the text is not JSON, is not a position, or is past a limit on size.
    pub fn from_json(json: impl AsRef<[u8]>) -> Result<Self, Error> {
        Self::read(Value::parse(&decode(json.as_ref()))?)
    }

    /// Reads a position from a query string, such as `game=nim&heaps=3,4,5`.
    ///
    /// # Errors
    ///
    /// If the parameters are not a position, or are past a limit on size.
    pub fn from_query(query: &str) -> Result<Self, Error> {
        Self::from_fields(&Query::parse(query).object(&[])?)
    }

    /// Reads a move of this game from JSON. [`Solver::play`](crate::Solver::play) judges it.
    ///
    /// # Errors
    ///
    /// If the text is not JSON, or is not shaped like a move of this game.
    pub fn read_move(&self, json: impl AsRef<[u8]>) -> Result<Move, Error> {
        self.read_move_value(Value::parse(&decode(json.as_ref()))?)
    }

    /// The name of the game, such as `nim`.
    pub fn game(&self) -> &'static str {
        self.state.info().name
    }

    /// The convention.
    pub fn play(&self) -> Play {
        self.play
    }

    pub(crate) fn state(&self) -> &State {
        &self.state
    }

    /// The position after a legal move.
    pub(crate) fn after(&self, chosen: &AnyMove) -> Self {
        Self { play: self.play, state: Arc::new(self.state.apply(chosen)) }
    }

    pub(crate) fn read(value: Value<'_>) -> Result<Self> {
        Self::from_fields(&value.object("a position")?)
    }

    pub(crate) fn from_fields(fields: &Object<'_>) -> Result<Self> {
        let (place, info) = read_game(fields)?;
        allow_fields(fields, info.fields.iter().map(|field| field.name))?;
        Self::build_outermost(place, fields)
    }

    /// Reads a part of a sum, which is played under the sum's convention.
    pub(super) fn read_part(value: Value<'_>, reading: Reading<'_>) -> Result<Self> {
        let fields = value.object("a position")?;
        let (place, info) = read_game(&fields)?;
        allow_fields(&fields, info.fields.iter().map(|field| field.name))?;
        if read_play(&fields)?.is_some_and(|play| play != reading.play) {
            let detail = "A sum has one `play` for all its parts, and this part states another. \
                          Set `play` on the outermost sum.";
            return Err(Error::invalid(detail).at("play"));
        }
        Self::build(place, &fields, reading)
    }

    /// Reads a heap game's rules alone, as a position with no heaps.
    pub(crate) fn from_rules(mut fields: Object<'_>) -> Result<Self> {
        let (place, info) = read_game(&fields)?;
        let Some(rules) = info.sequence_fields else {
            let heap_games = catalogue().iter().filter(|info| info.sequence_fields.is_some());
            let names = listed(heap_games.map(|info| format!("`{}`", info.name)), "or");
            let detail =
                format!("`{}` has no sequence of single heaps. Ask for {names}.", info.name);
            return Err(Error::unsupported(detail).at("game"));
        };
        allow_fields(&fields, rules.iter().copied())?;
        for field in info.fields {
            if field.presence == Presence::Required && !rules.contains(&field.name) {
                fields.insert(field.name, Value::Json("[]"));
            }
        }
        Self::build_outermost(place, &fields)
    }

    pub(crate) fn read_move_value(&self, value: Value<'_>) -> Result<Move> {
        let read = || {
            let fields = value.object("a move")?;
            let info = self.state.info();
            let keys = info.moves.iter().flat_map(|shape| shape.fields).map(|field| field.name);
            fields.allow(keys, "a move in this game")?;
            self.state.read_move(&fields)
        };
        read().map(Move).map_err(|error| error.recoded(ErrorCode::IllegalMove))
    }

    fn build_outermost(place: usize, fields: &Object<'_>) -> Result<Self> {
        let play = read_play(fields)?.unwrap_or(catalogue()[place].default_play);
        Self::build(place, fields, Reading { play, depth: 0, parts: &Cell::new(0) })
    }

    fn build(place: usize, fields: &Object<'_>, reading: Reading<'_>) -> Result<Self> {
        let play = reading.play;
        catalogue()[place].goals.of(play).map_err(|why| Error::unsupported(why).at("play"))?;
        Ok(Self { play, state: Arc::new(State::read(place, fields, reading)?) })
    }
}

fn read_game(fields: &Object<'_>) -> Result<(usize, &'static GameInfo)> {
    let games = catalogue().iter().enumerate();
    let names = games.clone().map(|game| (game.1.name, game));
    let read = |value: Value<'_>| {
        let written = value.text()?;
        choose(&written, "game", names.clone()).or_else(|unknown| {
            let aliases = games.flat_map(|game| game.1.aliases.iter().map(move |&a| (a, game)));
            choose(&written, "game", aliases).map_err(|_| unknown)
        })
    };
    fields.optional("game", read)?.ok_or_else(|| {
        let detail = match fields.near_miss("game") {
            Some(key) => format!("{} is not a key. Did you mean `game`?", quoted(key)),
            None => {
                let names = listed(names.map(|(name, _)| format!("`{name}`")), "or");
                format!("`game` is missing. Set it to {names}.")
            }
        };
        Error::invalid(detail).at("game")
    })
}

fn allow_fields(
    fields: &Object<'_>,
    own: impl Iterator<Item = &'static str> + Clone,
) -> Result<()> {
    fields.allow(["game", "play"].into_iter().chain(own), "this game")
}

fn read_play(fields: &Object<'_>) -> Result<Option<Play>> {
    let plays = [("normal", Play::Normal), ("misere", Play::Misere)];
    fields.optional("play", |value| choose(&value.text()?, "convention", plays))
}

impl FromStr for Position {
    type Err = Error;

    fn from_str(json: &str) -> Result<Self, Error> {
        Self::from_json(json)
    }
}

impl Serialize for Position {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Tagged<'a> {
            game: &'static str,
            play: Play,
            #[serde(flatten)]
            state: &'a State,
        }
        Tagged { game: self.game(), play: self.play, state: &self.state }.serialize(serializer)
    }
}

/// What follows from the rules of any game.
impl State {
    /// The sites that have a move.
    pub(crate) fn live_sites(&self) -> impl Iterator<Item = usize> {
        (0..self.sites()).filter(|&site| self.moves_at(site) > 0)
    }

    pub(crate) fn is_over(&self) -> bool {
        self.live_sites().next().is_none()
    }

    pub(crate) fn move_count(&self) -> u128 {
        (0..self.sites()).map(|site| self.moves_at(site)).sum()
    }

    /// Every legal move, in order.
    pub(crate) fn move_ids(&self) -> impl Iterator<Item = MoveId> {
        let at = |site| (0..self.moves_at(site)).map(move |index| MoveId { site, index });
        (0..self.sites()).flat_map(at)
    }

    pub(crate) fn live_components(&self) -> Vec<Self> {
        let mut components = self.components();
        components.retain(|component| !component.is_over());
        components
    }

    /// The work to make a move in the position and look over all of the result.
    pub(crate) fn handling_work(&self) -> u64 {
        400 + 25 * self.weight()
    }
}
