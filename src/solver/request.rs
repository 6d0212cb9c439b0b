//! A whole request to the service: read once, then used as a cache key or answered as bytes.

use serde::Deserialize;

use super::sequence::{SEQUENCE_COUNT, SequenceRequest};
use super::{Options, Solver, answers, batch, json, options, page};
use crate::budget::Cutoff;
use crate::error::{Error, Result};
use crate::games::{Move, Position};
use crate::input::{Object, Query, ReadOptions, Value, decode};
use crate::limits::Limit;
use crate::theory::{TABLE_LENGTH, TABLE_VALUE};

/// The fixed limits that belong to no one game.
pub(crate) const LIMITS: &[Limit] = &[
    options::PAGE_ENTRIES,
    page::PAGE_BYTES,
    batch::BATCH_ITEMS,
    SEQUENCE_COUNT,
    TABLE_LENGTH,
    TABLE_VALUE,
];

/// The routes that take a body and give one reply.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Route {
    Solve,
    Moves,
    Play,
    Line,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum Question {
    Solve(Position),
    Moves(Position),
    Play(Position, Move),
    Line(Position),
    Sequence(SequenceRequest),
}

/// Two are equal exactly when they mean the same, however they were written.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Request {
    pub question: Question,
    pub options: Options,
}

/// The body of `/v1/play`. What a move is depends on the position.
#[derive(Deserialize)]
struct PlayBody<'a> {
    #[serde(borrow)]
    position: Value<'a>,
    r#move: Option<Value<'a>>,
}

fn read_play(body: Value<'_>) -> Result<Question> {
    let fields = &mut Object::of(body, "a `position` and a `move`")?;
    let body: PlayBody = fields.read_rest(ReadOptions::of("a request to play"))?;
    let position =
        Position::read(body.position).map_err(|error| fields.as_written(error.at("position")))?;
    let chosen = body.r#move.ok_or_else(|| Error::illegal("`move` is missing. Add it."));
    let chosen = chosen.and_then(|chosen| position.read_move_value(chosen));
    Ok(Question::Play(position, chosen.map_err(|error| fields.as_written(error.at("move")))?))
}

impl Request {
    pub fn from_body(route: Route, body: &[u8], query: &str) -> Result<Self> {
        let options = Options::from_query(query)?;
        let text = decode(body);
        let body = Value::parse(&text)?;
        let question = match route {
            Route::Solve => Question::Solve(Position::read(body)?),
            Route::Moves => Question::Moves(Position::read(body)?),
            Route::Play => read_play(body)?,
            Route::Line => Question::Line(Position::read(body)?),
        };
        Ok(Self { question, options })
    }

    pub fn solve_from_query(query: &str) -> Result<Self> {
        let query = Query::parse(query);
        let parameters = &mut query.object()?;
        let options = Options::read(parameters)?;
        Ok(Self { question: Question::Solve(Position::from_fields(parameters)?), options })
    }

    pub fn sequence_from_query(query: &str) -> Result<Self> {
        let query = SequenceRequest::read(&mut Query::parse(query).object()?)?;
        let options = Options { big_as_string: query.big_as_string, ..Options::default() };
        Ok(Self { question: Question::Sequence(query), options })
    }
}

impl Solver {
    /// The units of work that it has billed in all.
    pub(crate) fn billed(&self) -> u64 {
        self.caches.billed.load(std::sync::atomic::Ordering::Relaxed)
    }

    /// The JSON body of the reply.
    pub(crate) fn answer(&self, request: &Request, cutoff: Cutoff) -> Result<Vec<u8>> {
        let (options, session) = (&request.options, &self.session(cutoff));
        let big = options.big_as_string;
        let mut body = Vec::with_capacity(4096);
        let out = &mut body;
        match &request.question {
            Question::Solve(at) => json::write(out, &answers::solve(at, options, session)?, big),
            Question::Moves(at) => json::write(out, &answers::moves(at, options, session)?, big),
            Question::Line(at) => json::write(out, &answers::line(at, options, session)?, big),
            Question::Play(at, chosen) => {
                json::write(out, &answers::play(at, chosen, options, session)?, big);
            }
            Question::Sequence(query) => json::write(out, &query.answer(session)?, big),
        }
        body.push(b'\n');
        Ok(body)
    }
}
