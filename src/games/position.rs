//! A position of any game under a convention: the one way in from a request.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::sum::{PARTS, SUM_DEPTH, Sum, SumSetup};
use super::tagged::{GameName, Tagged};
use super::{AnyGame, AnyMove, GameInfo, Listing, Recipe, catalogue};
use crate::engine::{Context, Rules, Session};
use crate::error::{Error, ErrorCode, Result};
use crate::input::{
    FieldSource, Object, Query, ReadOptions, Text, Value, decode, find_name, nearest,
    unknown_choice,
};
use crate::limits::{HEAPS, Limit};
use crate::prose::{listed_names, quoted};
use crate::theory::Play;

/// A valid position of any game. It serialises to the API's JSON, with every default filled in.
///
/// ```
/// let position: nim_solver::Position = r#"{"game": "21", "total": 17}"#.parse()?;
/// assert_eq!(position.game(), "twenty_one");
/// assert_eq!(position.play(), nim_solver::Play::Misere);
/// # Ok::<(), nim_solver::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
pub struct Position(Tagged<AnyGame>);

/// A move in some game. It serialises to the API's JSON.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
pub struct Move(pub(crate) AnyMove);

impl Position {
    /// Reads a position from JSON, as leniently as the service does.
    ///
    /// # Errors
    ///
    /// If the text is not JSON, is not a position, or is past a limit on size.
    pub fn from_json(json: impl AsRef<[u8]>) -> Result<Self, Error> {
        let text = decode(json.as_ref())?;
        Self::checked(&mut Object::of(Value::parse(&text)?, "a position")?)
    }

    /// Reads a position from a query string, such as `game=nim&heaps=3,4,5`.
    ///
    /// # Errors
    ///
    /// If the parameters are not a position, or are past a limit on size.
    pub fn from_query(query: &str) -> Result<Self, Error> {
        Self::checked(&mut Query::parse(query).object()?)
    }

    /// Reads a move of this game from JSON. [`Solver::play`](crate::Solver::play) judges it.
    ///
    /// # Errors
    ///
    /// If the text is not JSON, or is not shaped like a move of this game.
    pub fn read_move(&self, json: impl AsRef<[u8]>) -> Result<Move, Error> {
        self.read_move_value(Value::parse(&decode(json.as_ref())?)?)
    }

    /// The name of the game, such as `nim`.
    pub fn game(&self) -> &'static str {
        self.info().name
    }

    /// The convention.
    pub fn play(&self) -> Play {
        self.0.play
    }

    pub(crate) fn info(&self) -> &'static GameInfo {
        self.0.game.0
    }

    pub(crate) fn state(&self) -> &AnyGame {
        &self.0.state
    }

    /// The position after a legal move.
    pub(crate) fn after(&self, chosen: &AnyMove) -> Self {
        Self(self.0.after(chosen))
    }

    /// Refuses an illegal move, and gives a legal one as replies write it.
    pub(crate) fn legal(&self, chosen: &AnyMove, session: &Session) -> Result<AnyMove> {
        self.state().check(chosen, session).and_then(|()| self.state().canonical(chosen, session))
    }

    /// A library user learns of a mistake in custom rules at once. A request of the service meets
    /// it when the moves are listed, so that the rules are compiled under the request's budget.
    fn checked(fields: &mut Object<'_>) -> Result<Self> {
        let position = Self::from_fields(fields)?;
        position
            .state()
            .check_rules(&Context::uncached())
            .map_err(|error| fields.as_written(error))?;
        Ok(position)
    }

    pub(crate) fn read(value: Value<'_>) -> Result<Self> {
        Self::from_fields(&mut Object::of(value, "a position")?)
    }

    /// Reads `value`, the member `position` of `request`, under the request's limits.
    pub(crate) fn read_member(value: Value<'_>, request: &Object<'_>) -> Result<Self> {
        let read = || {
            let mut fields = Object::of(value, "a position")?;
            fields.raised_limits = request.raised_limits;
            Self::from_fields(&mut fields)
        };
        read().map_err(|error| request.as_written(error.at("position")))
    }

    pub(crate) fn from_fields(fields: &mut Object<'_>) -> Result<Self> {
        let listing = read_game(fields)?;
        let mut reader =
            PositionReader { raised_limits: fields.raised_limits, ..Default::default() };
        reader.read(listing, fields, &|_| FieldSource::Request).map(Self)
    }

    /// Reads a heap game's rules alone, as a position with no heaps.
    pub(crate) fn from_rules(fields: &mut Object<'_>) -> Result<Self> {
        Self::read_rules(fields, PositionReader::default())
    }

    /// As [`Position::from_rules`], for a question that only misère play has.
    pub(crate) fn misere_from_rules(fields: &mut Object<'_>) -> Result<Self> {
        if fields.read_some::<PlayField>()?.play == Some(Play::Normal) {
            let detail = "A quotient is of misère play. Leave `play` out, or ask for the sequence.";
            return Err(Error::unsupported(detail).at("play"));
        }
        Self::read_rules(
            fields,
            PositionReader { play: Some(Play::Misere), ..PositionReader::default() },
        )
    }

    fn read_rules(fields: &mut Object<'_>, mut reader: PositionReader) -> Result<Self> {
        let listing = read_game(fields)?;
        let Some(rules) = listing.info.sequence_fields else {
            let heap_games = catalogue().iter().filter(|game| game.info.sequence_fields.is_some());
            let names = listed_names(heap_games.map(|game| game.info.name), "or");
            let game = listing.info.name;
            let detail = format!("`{game}` has no sequence of single heaps. Ask for {names}.");
            return Err(Error::unsupported(detail).at("game"));
        };
        let source = |field: &str| match rules.contains(&field) {
            true => FieldSource::Request,
            false => FieldSource::Fixed((field == "heaps").then_some("[]")),
        };
        reader.read(listing, fields, &source).map(Self)
    }

    pub(crate) fn read_move_value(&self, value: Value<'_>) -> Result<Move> {
        let chosen = self.state().read_move(value);
        chosen.map(Move).map_err(|error| error.recoded(ErrorCode::IllegalMove))
    }
}

impl FromStr for Position {
    type Err = Error;

    fn from_str(json: &str) -> Result<Self, Error> {
        Self::from_json(json)
    }
}

#[derive(Deserialize)]
struct GameField<'a> {
    #[serde(borrow)]
    game: Option<Text<'a>>,
}

#[derive(Deserialize)]
struct PlayField {
    play: Option<Play>,
}

/// The tag is read first, as serde's tagged enums lose the pointer to a fault.
fn read_game(fields: &mut Object<'_>) -> Result<&'static Listing> {
    let names = || catalogue().iter().map(|game| game.info.name).collect::<Vec<_>>();
    let Some(Text(written)) = fields.read_some::<GameField>()?.game else {
        let detail =
            match fields.members().map(|(key, _)| key).find(|key| {
                find_name(key, &["game"]).is_none() && nearest(key, &["game"]).is_some()
            }) {
                None if fields.member("position").is_some() => {
                    "This route takes the position itself, not one inside `position`.".to_owned()
                }
                Some(key) => format!("{} is not a key. Did you mean `game`?", quoted(key)),
                None => format!("`game` is missing. Set it to {}.", listed_names(names(), "or")),
            };
        return Err(Error::invalid(detail).at("game"));
    };
    let unknown = || {
        let error = Recipe::refusal_as_game(&written);
        fields.as_written(error.unwrap_or_else(|| unknown_choice(&written, &names())).at("game"))
    };
    find_game(&written).ok_or_else(unknown)
}

/// The game that `written` names.
pub(crate) fn find_game(written: &str) -> Option<&'static Listing> {
    let is_named = |Listing { info, .. }: &&Listing| {
        find_name(written, &[info.name]).or_else(|| find_name(written, info.aliases)).is_some()
    };
    catalogue().iter().find(is_named)
}

/// Reads a position, and keeps count of what the sums in it hold.
#[derive(Default)]
struct PositionReader {
    /// The convention of the outermost position, once that is known.
    play: Option<Play>,
    /// How many sums enclose what is being read.
    depth: u64,
    parts: u64,
    raised_limits: &'static [Limit],
}

impl PositionReader {
    fn read(
        &mut self,
        &Listing { info, read, .. }: &Listing,
        fields: &mut Object<'_>,
        source: &dyn Fn(&str) -> FieldSource,
    ) -> Result<Tagged<AnyGame>> {
        let stated = fields.read_some::<PlayField>()?.play;
        let play = *self.play.get_or_insert(stated.unwrap_or(info.default_play));
        if stated.is_some_and(|stated| stated != play) {
            let detail = "A sum has one `play` for all its parts, and this part states another. \
                          Set `play` on the outermost sum.";
            return Err(Error::invalid(detail).at("play"));
        }
        let source = |field: &str| match info.fixed(field) {
            Some(json) => FieldSource::Fixed(Some(json)),
            None => source(field),
        };
        let options = ReadOptions { owner: "this game", limits: info.limits, source: &source };
        let state = match read {
            Some(read) => read(fields, options, info)?,
            None => self
                .read_sum(fields.read_rest(options)?)
                .map_err(|error| fields.as_written(error))?,
        };
        Ok(Tagged { game: GameName(info), play, state })
    }

    fn read_sum(&mut self, SumSetup { parts }: SumSetup<Value<'_>>) -> Result<AnyGame> {
        self.depth += 1;
        if self.depth > SUM_DEPTH.value {
            return Err(SUM_DEPTH.exceeded("Sums are nested too deep. Put their parts in one sum."));
        }
        let (mut heaps, limit) = (0, HEAPS.or_raised(self.raised_limits));
        let mut read = |value| {
            let part = self.read_part(value)?;
            heaps += part.state.heap_count() as u64;
            if heaps > limit.value {
                return Err(limit.exceeded("The parts have too many heaps between them."));
            }
            Ok(part.into())
        };
        let read_at = |(index, value)| read(value).map_err(|error| error.at(index).at("parts"));
        let parts: Vec<std::sync::Arc<Tagged<AnyGame>>> =
            parts.into_iter().enumerate().map(read_at).collect::<Result<_>>()?;
        if parts.len() > 1
            && let Some(index) = parts.iter().position(|part| part.state.has_shared_numbers())
        {
            let detail = "A game with `shared` cannot stand beside another, since moves there would \
                          not change the shared numbers. Put all the heaps in one `custom` position.";
            return Err(Error::unsupported(detail).at(index).at("parts"));
        }
        self.depth -= 1;
        Ok(AnyGame::Sum(Sum::new(parts)))
    }

    fn read_part(&mut self, value: Value<'_>) -> Result<Tagged<AnyGame>> {
        self.parts += 1;
        if self.parts > PARTS.value {
            return Err(PARTS.exceeded("The sum has too many parts."));
        }
        let fields = &mut Object::of(value, "a position")?;
        fields.raised_limits = self.raised_limits;
        let part = self.read(read_game(fields)?, fields, &|_| FieldSource::Request)?;
        if part.state.to_move().is_some() {
            let title = part.game.0.title;
            let detail =
                format!("{title} cannot be part of a sum, as its players have different moves.");
            return Err(Error::unsupported(detail).at("game"));
        }
        Ok(part)
    }
}
