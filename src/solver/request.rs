//! A whole request to the service: read once, then used as a cache key or answered as bytes.

use serde::Deserialize;
use utoipa::ToSchema;

use super::body::{self, Reply};
use super::finder::PositionSearch;
use super::quotient::QuotientRequest;
use super::review::{REVIEW_MOVES, review};
use super::sequence::{SEQUENCE_COUNT, SequenceRequest};
use super::strategy::StrategyQuestion;
use super::{BigQuery, Options, ReplyFormat, Solver, answers, batch, options, page};
use crate::budget::Cutoff;
use crate::engine::{QUOTIENT_HEAP, QUOTIENT_ORDER};
use crate::error::{Error, Result};
use crate::games::{Move, Position};
use crate::input::{Object, Query, ReadOptions, Value, decode};
use crate::limits::Limit;
use crate::theory::{TABLE_LENGTH, TABLE_VALUE};

/// The fixed limits that belong to no one game.
pub(super) const LIMITS: &[Limit] = &[
    options::PAGE_ENTRIES,
    page::PAGE_BYTES,
    batch::BATCH_ITEMS,
    REVIEW_MOVES,
    SEQUENCE_COUNT,
    TABLE_LENGTH,
    TABLE_VALUE,
    QUOTIENT_ORDER,
    QUOTIENT_HEAP,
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
    Strategy,
}

impl Route {
    pub(super) fn named(name: &str) -> Option<Self> {
        Some(match name {
            "solve" => Self::Solve,
            "moves" => Self::Moves,
            "play" => Self::Play,
            "line" => Self::Line,
            "review" => Self::Review,
            "positions" => Self::Positions,
            "strategy" => Self::Strategy,
            _ => return None,
        })
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum Question {
    Solve(Position),
    Moves(Position),
    Play(Position, Move),
    Line(Position),
    Review(Position, Vec<Move>),
    Positions(Box<PositionSearch>),
    Strategy(Box<StrategyQuestion>),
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
    let position = Position::read_member(body.position, fields)?;
    let chosen = body.r#move.ok_or_else(|| Error::illegal("`move` is missing. Add it."));
    let chosen = chosen.and_then(|chosen| position.read_move_value(chosen));
    Ok(Question::Play(position, chosen.map_err(|error| fields.as_written(error.at("move")))?))
}

fn read_review(fields: &mut Object<'_>) -> Result<Question> {
    let body: ReviewRequest =
        fields.read_rest(ReadOptions { limits: &[REVIEW_MOVES], ..ReadOptions::of("a review") })?;
    let position = Position::read_member(body.position, fields)?;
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
        let options = match route {
            Route::Strategy => Options::from_format_query(query)?,
            _ => Options::from_query(query)?,
        };
        let text = decode(body)?;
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
            Route::Solve => Position::from_fields(fields).map(Question::Solve),
            Route::Moves => Position::from_fields(fields).map(Question::Moves),
            Route::Play => read_play(fields),
            Route::Line => Position::from_fields(fields).map(Question::Line),
            Route::Review => read_review(fields),
            Route::Positions => {
                PositionSearch::read(fields, &options).map(Box::new).map(Question::Positions)
            }
            Route::Strategy => StrategyQuestion::read(fields).map(Box::new).map(Question::Strategy),
        };
        let question = question.map_err(|error| error.counted_from(options.count_from))?;
        Ok(Self { question, options })
    }

    pub fn solve_from_query(query: &str) -> Result<Self> {
        let query = Query::parse(query);
        let parameters = &mut query.object()?;
        let options = Options::read(parameters)?;
        Self::read(Route::Solve, parameters, options)
    }

    pub fn quotient_from_query(query: &str) -> Result<Self> {
        Self::about_rules(query, QuotientRequest::read)
    }

    pub fn sequence_from_query(query: &str) -> Result<Self> {
        Self::about_rules(query, SequenceRequest::read)
    }

    /// A question about a heap game's rules, whose only options are `big` and `format`.
    fn about_rules<T: Into<Self>>(
        query: &str,
        read: fn(&mut Object<'_>) -> Result<T>,
    ) -> Result<Self> {
        let query = Query::parse(query);
        let parameters = &mut query.object()?;
        let big_as_string = BigQuery::read(parameters)?;
        let mut request = read(parameters)?.into();
        request.options.big_as_string = big_as_string;
        Ok(request)
    }
}

impl From<SequenceRequest> for Request {
    fn from(request: SequenceRequest) -> Self {
        let options = Options { format: request.format, ..Options::served() };
        Self { question: Question::Sequence(request), options }
    }
}

impl From<QuotientRequest> for Request {
    fn from(request: QuotientRequest) -> Self {
        let options = Options { format: request.format, ..Options::served() };
        Self { question: Question::Quotient(request), options }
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
        match &request.question {
            Question::Solve(at) => written(answers::solve(at, options, &session)?, options),
            Question::Moves(at) => written(answers::moves(at, options, &session)?, options),
            Question::Line(at) => written(answers::line(at, options, &session)?, options),
            Question::Play(at, chosen) => {
                written(answers::play(at, chosen, options, &session)?, options)
            }
            Question::Review(at, moves) => written(review(at, moves, options, &session)?, options),
            Question::Positions(search) if options.format == ReplyFormat::Csv => {
                search.table(options, &session.for_many_positions()).map(String::into_bytes)
            }
            Question::Positions(search) if options.format == ReplyFormat::Svg => {
                search.picture(options, &session.for_many_positions()).map(String::into_bytes)
            }
            Question::Positions(search) => {
                written(search.answer(options, &session.for_many_positions())?, options)
            }
            Question::Strategy(question) => written(question.answer(session)?, options),
            Question::Quotient(query) => written(query.answer(&session)?, options),
            Question::Sequence(query) => {
                options.format.refuse_svg()?;
                written(query.answer(&session)?, options)
            }
        }
    }
}

fn written(reply: impl Reply, options: &Options) -> Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(8192);
    body::write(&mut bytes, reply, options)?;
    bytes.extend((options.format == ReplyFormat::Json).then_some(b'\n'));
    Ok(bytes)
}
