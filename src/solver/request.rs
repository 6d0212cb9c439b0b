//! A whole request to the service: read once, then used as a cache key or answered as bytes.

use serde::Serialize;

use super::sequence::{SEQUENCE_COUNT, SequenceQuery};
use super::{Options, Solver, answers, batch, json, options, page};
use crate::budget::Cutoff;
use crate::error::{Error, Result};
use crate::games::{Move, Position};
use crate::input::{Query, Value, decode};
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

#[derive(Debug, Clone, Serialize)]
enum Question {
    Solve(Position),
    Moves(Position),
    Play(Position, Move),
    Line(Position),
    Sequence(SequenceQuery),
}

#[derive(Debug, Clone)]
pub(crate) struct Request {
    question: Question,
    options: Options,
}

/// Reads a query string that holds options alone.
pub(super) fn read_options(query: &str) -> Result<Options> {
    if query.is_empty() {
        return Ok(Options::default());
    }
    let query = Query::parse(query);
    let parameters = query.object(Options::NAMES)?;
    parameters.allow([].into_iter(), "this route")?;
    Options::read(&parameters)
}

fn read_play(body: Value<'_>) -> Result<Question> {
    let fields = body.object("a `position` and a `move`")?;
    fields.allow(["position", "move"].into_iter(), "a request to play")?;
    let position = fields.required("position", Position::read)?;
    let chosen = fields.optional("move", |chosen| position.read_move_value(chosen))?;
    let missing = || Error::illegal("`move` is missing. Add it.").at("move");
    Ok(Question::Play(position, chosen.ok_or_else(missing)?))
}

impl Request {
    pub fn from_body(route: Route, body: &[u8], query: &str) -> Result<Self> {
        let options = read_options(query)?;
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
        let parameters = query.object(Options::NAMES)?;
        let options = Options::read(&parameters)?;
        Ok(Self { question: Question::Solve(Position::from_fields(&parameters)?), options })
    }

    pub fn sequence_from_query(query: &str) -> Result<Self> {
        let query = SequenceQuery::read(query)?;
        let options = Options { big_as_string: query.big_as_string, ..Options::default() };
        Ok(Self { question: Question::Sequence(query), options })
    }

    /// Equal for two requests exactly when they mean the same, however they were written.
    pub fn cache_key(&self) -> Vec<u8> {
        let Options { limit, offset, positions, explain, big_as_string } = self.options;
        let mut key = Vec::with_capacity(128);
        json::write(&mut key, &(&self.question, limit, offset), false);
        key.extend([positions, explain, big_as_string].map(u8::from));
        key
    }
}

impl Solver {
    /// The JSON body of the reply.
    pub(crate) fn answer(&self, request: &Request, cutoff: Cutoff) -> Result<Vec<u8>> {
        let (options, session) = (&request.options, &self.session(cutoff));
        let big = options.big_as_string;
        let mut body = Vec::with_capacity(1024);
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
