//! A whole request to the service: read once, then used as a cache key or answered as bytes.

use std::fmt::Display;
use std::io::Write;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::finder::PositionSearch;
use super::quotient::QuotientRequest;
use super::review::{REVIEW_MOVES, review};
use super::sequence::{SEQUENCE_COUNT, SequenceRequest};
use super::{Options, ReplyFormat, Solver, answers, batch, json, options, page};
use crate::budget::Cutoff;
use crate::engine::QUOTIENT_ORDER;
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
    REVIEW_MOVES,
    SEQUENCE_COUNT,
    TABLE_LENGTH,
    TABLE_VALUE,
    QUOTIENT_ORDER,
];

/// The routes that take a body and give one reply.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Route {
    Solve,
    Moves,
    Play,
    Line,
    Review,
    Positions,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum Question {
    Solve(Position),
    Moves(Position),
    Play(Position, Move),
    Line(Position),
    Review(Position, Vec<Move>),
    Positions(Box<PositionSearch>),
    Sequence(SequenceRequest),
    Quotient(QuotientRequest),
}

/// Two are equal exactly when they mean the same, however they were written.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Request {
    pub question: Question,
    pub options: Options,
}

/// A move to make in a position.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct PlayRequest<'a> {
    /// The position before the move.
    #[serde(borrow)]
    #[schema(value_type = Position)]
    position: Value<'a>,
    /// The move, in a shape that the position's game takes. One from a reply can be sent as it is.
    #[schema(value_type = Move, required)]
    r#move: Option<Value<'a>>,
}

/// A game to judge.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct ReviewRequest<'a> {
    /// The position before the first move.
    #[serde(borrow)]
    #[schema(value_type = Position)]
    position: Value<'a>,
    /// The moves of both players, in the order played.
    #[schema(value_type = Vec<Move>, max_items = 50_000)]
    moves: Vec<Value<'a>>,
}

fn read_play(fields: &mut Object<'_>) -> Result<Question> {
    let body: PlayRequest = fields.read_rest(ReadOptions::of("a request to play"))?;
    let position =
        Position::read(body.position).map_err(|error| fields.as_written(error.at("position")))?;
    let chosen = body.r#move.ok_or_else(|| Error::illegal("`move` is missing. Add it."));
    let chosen = chosen.and_then(|chosen| position.read_move_value(chosen));
    Ok(Question::Play(position, chosen.map_err(|error| fields.as_written(error.at("move")))?))
}

fn read_review(fields: &mut Object<'_>) -> Result<Question> {
    let body: ReviewRequest =
        fields.read_rest(ReadOptions { limits: &[REVIEW_MOVES], ..ReadOptions::of("a review") })?;
    let position =
        Position::read(body.position).map_err(|error| fields.as_written(error.at("position")))?;
    let read = |(index, chosen)| {
        position.read_move_value(chosen).map_err(|error| error.of_whole().at(index).at("moves"))
    };
    let moves = body.moves.into_iter().enumerate().map(read).collect::<Result<_>>()?;
    Ok(Question::Review(position, moves))
}

/// Whether a body is a form, such as `game=nim&heaps=3,4,5`. JSON never starts with a name and `=`.
fn is_form(body: &str) -> bool {
    let rest = body.trim_start_matches(|character: char| {
        character.is_ascii_alphanumeric() || "_[]%".contains(character)
    });
    body.starts_with(|first: char| first.is_ascii_alphabetic()) && rest.starts_with('=')
}

impl Request {
    pub fn from_body(route: Route, body: &[u8], query: &str) -> Result<Self> {
        let (options, text) = (Options::from_query(query)?, decode(body));
        if is_form(text.trim_start()) {
            return Self::read(route, &mut Query::parse(text.trim()).object()?, options);
        }
        let body = Value::parse(&text)?;
        if route == Route::Solve && body.raw().starts_with('[') {
            let detail = "This route takes one position, as a JSON object. Send an array of them to `/v1/batch`.";
            return Err(Error::invalid(detail));
        }
        Self::read(route, &mut Object::of(body, "a request")?, options)
    }

    /// From the fields of its body.
    pub fn read(route: Route, fields: &mut Object<'_>, options: Options) -> Result<Self> {
        if route != Route::Positions {
            options.format.refuse_csv()?;
        }
        let question = match route {
            Route::Solve => Question::Solve(Position::from_fields(fields)?),
            Route::Moves => Question::Moves(Position::from_fields(fields)?),
            Route::Play => read_play(fields)?,
            Route::Line => Question::Line(Position::from_fields(fields)?),
            Route::Review => read_review(fields)?,
            Route::Positions => Question::Positions(PositionSearch::read(fields, &options)?.into()),
        };
        Ok(Self { question, options })
    }

    pub fn solve_from_query(query: &str) -> Result<Self> {
        let query = Query::parse(query);
        let parameters = &mut query.object()?;
        let options = Options::read(parameters)?;
        Self::read(Route::Solve, parameters, options)
    }

    pub fn quotient_from_query(query: &str) -> Result<Self> {
        let query = QuotientRequest::read(&mut Query::parse(query).object()?)?;
        let options = Options { format: query.format, ..Options::default() };
        Ok(Self { question: Question::Quotient(query), options })
    }

    pub fn sequence_from_query(query: &str) -> Result<Self> {
        let query = SequenceRequest::read(&mut Query::parse(query).object()?)?;
        let options = Options {
            big_as_string: query.big_as_string,
            format: query.format,
            ..Options::default()
        };
        Ok(Self { question: Question::Sequence(query), options })
    }
}

impl Solver {
    /// The units of work that it has billed in all.
    pub(crate) fn billed(&self) -> u64 {
        self.caches.billed.load(std::sync::atomic::Ordering::Relaxed)
    }

    /// The body of the reply, in the request's format.
    pub(crate) fn answer(&self, request: &Request, cutoff: Cutoff) -> Result<Vec<u8>> {
        let options = &request.options;
        let session = self.session_for(options, cutoff)?;
        Ok(match &request.question {
            Question::Solve(at) => body(&answers::solve(at, options, &session)?, options),
            Question::Moves(at) => body(&answers::moves(at, options, &session)?, options),
            Question::Line(at) => body(&answers::line(at, options, &session)?, options),
            Question::Play(at, chosen) => {
                body(&answers::play(at, chosen, options, &session)?, options)
            }
            Question::Review(at, moves) => body(&review(at, moves, options, &session)?, options),
            Question::Positions(search) => {
                match search.answer(options, &session.for_many_positions())? {
                    list if options.format == ReplyFormat::Csv => list.csv().to_string().into(),
                    list => body(&list, options),
                }
            }
            Question::Quotient(query) => body(&query.answer(&session)?, options),
            Question::Sequence(query) => body(&query.answer(&session)?, options),
        })
    }
}

fn body(reply: &(impl Serialize + Display), options: &Options) -> Vec<u8> {
    let mut body = Vec::with_capacity(8192);
    if options.format == ReplyFormat::Json {
        json::write(&mut body, reply, options.big_as_string);
        body.push(b'\n');
    } else {
        write!(body, "{reply}").expect("writing to memory does not fail");
    }
    body
}
