//! The handlers that ask the solver one question. Their doc comments are the spec's text.

use actix_web::web::{Data, Payload};
use actix_web::{HttpRequest, HttpResponse};

use super::respond::{to_body, to_query};
use crate::Position;
use crate::api::config::default_catalogue_json;
use crate::api::failure::Result;
use crate::api::openapi::parameters::{PositionQuery, RulesQuery};
use crate::api::openapi::samples;
use crate::api::service::Service;
use crate::api::transfer::{Content, REVALIDATE};
use crate::input::Query;
use crate::solver::{
    Analysis, BigQuery, FormatQuery, Line, MoveList, OptionsQuery, PlayRequest, Played,
    PositionList, PositionsRequest, QuotientRange, QuotientReply, Request, Review, ReviewRequest,
    Route, SequenceRange, SequenceReply, Strategy, StrategyRequest,
};
use crate::solver::{Catalogue, catalogue_json};

/// Find who wins, and every winning move
///
/// Gives the position's outcome and Grundy value, the best move, and a page of the winning moves
/// with their exact count. In a lost position, `best_move` is a move to carry on with.
#[utoipa::path(
    post, path = "/v1/solve", tag = "solver", params(OptionsQuery, BigQuery),
    request_body = Position,
    responses((
        status = 200, description = "The analysis.", body = Analysis,
        example = json!(samples::to_body(Route::Solve, samples::NIM, "")),
    )),
)]
pub(super) async fn solve(
    service: Data<Service>,
    request: HttpRequest,
    payload: Payload,
) -> Result<HttpResponse> {
    to_body(&service, &request, payload, Route::Solve).await
}

/// Solve a position given as a link
///
/// Gives what `POST /v1/solve` gives, in a reply that browsers and proxies may cache. Choose a
/// `game` and fill in that game's fields only, as in `/v1/solve?game=nim&heaps=3,4,5`.
#[utoipa::path(
    get, path = "/v1/solve", tag = "solver", operation_id = "solveByLink",
    params(PositionQuery, OptionsQuery, BigQuery),
    responses((
        status = 200, description = "The analysis.", body = Analysis,
        example = json!(samples::to(Request::solve_from_query("game=nim&heaps=3,4,5"))),
    )),
)]
pub(super) async fn solve_by_link(
    service: Data<Service>,
    request: HttpRequest,
) -> Result<HttpResponse> {
    to_query(&service, &request, Request::solve_from_query).await
}

/// Value every legal move
///
/// Gives a page of the legal moves, those that win first and then those that draw, each with the value of the position
/// that it leaves. To read on, send the reply's `next_offset` as `offset`.
#[utoipa::path(
    post, path = "/v1/moves", tag = "solver", operation_id = "listMoves",
    params(OptionsQuery, BigQuery), request_body = Position,
    responses((
        status = 200, description = "A page of moves.", body = MoveList,
        example = json!(samples::to_body(Route::Moves, samples::NIM, "limit=2")),
    )),
)]
pub(super) async fn list_moves(
    service: Data<Service>,
    request: HttpRequest,
    payload: Payload,
) -> Result<HttpResponse> {
    to_body(&service, &request, payload, Route::Moves).await
}

/// Check a move and make it
///
/// Refuses an illegal move with `illegal_move`. Otherwise it says whether the move wins, and
/// analyses the position after it. The service keeps no games: to play on, send the reply's
/// `analysis.position` with the next move, such as `analysis.best_move.move`.
#[utoipa::path(
    post, path = "/v1/play", tag = "solver", params(OptionsQuery, BigQuery),
    request_body = PlayRequest,
    responses((
        status = 200, description = "The move, and the analysis after it.", body = Played,
        example = json!(samples::to_body(Route::Play, samples::NIM_MOVE, "")),
    )),
)]
pub(super) async fn play(
    service: Data<Service>,
    request: HttpRequest,
    payload: Payload,
) -> Result<HttpResponse> {
    to_body(&service, &request, payload, Route::Play).await
}

/// Follow best play by both sides
///
/// Gives the best move, the best answer to it, and so on, to the end of the game or of the page.
#[utoipa::path(
    post, path = "/v1/line", tag = "solver", params(OptionsQuery, BigQuery),
    request_body = Position,
    responses((
        status = 200, description = "A page of the line.", body = Line,
        example = json!(samples::to_body(Route::Line, samples::NIM, "limit=2")),
    )),
)]
pub(super) async fn line(
    service: Data<Service>,
    request: HttpRequest,
    payload: Payload,
) -> Result<HttpResponse> {
    to_body(&service, &request, payload, Route::Line).await
}

/// Judge each move of a game
///
/// Plays `moves` from `position`, and says of each whether it threw a win or a draw away, and what was better.
/// It also analyses the last position. An illegal move is refused with its pointer, such as
/// `/moves/3`. `limit` and `offset` page the analysis: every move is always listed.
#[utoipa::path(
    post, path = "/v1/review", tag = "solver", params(OptionsQuery, BigQuery),
    request_body = ReviewRequest,
    responses((
        status = 200, description = "The moves judged, and the last position.", body = Review,
        example = json!(samples::to_body(Route::Review, samples::REVIEW, "positions=false")),
    )),
)]
pub(super) async fn review(
    service: Data<Service>,
    request: HttpRequest,
    payload: Payload,
) -> Result<HttpResponse> {
    to_body(&service, &request, payload, Route::Review).await
}

/// Find fair starts, puzzles and tables
///
/// Any count in `position` may be a range. Gives the positions in those ranges that pass `where`: in
/// order and counted or, with a `seed`, up to `limit` different draws. Combinations that are no
/// position are skipped. `format=csv` gives every row, unless there is a `limit` or a `seed`.
/// `format=svg` draws them, for a position with exactly two ranges.
#[utoipa::path(
    post, path = "/v1/positions", tag = "solver", operation_id = "findPositions",
    params(OptionsQuery, BigQuery), request_body = PositionsRequest,
    responses((status = 200, description = "The positions that were found.", content(
        (PositionList = "application/json",
            example = json!(samples::to_body(Route::Positions, samples::PUZZLE, "limit=2"))),
        (String = "text/csv",
            example = json!(samples::text(Route::Positions, samples::PUZZLE, "limit=2&format=csv"))),
        (String = "image/svg+xml",
            example = json!(samples::text(Route::Positions, samples::PUZZLE, "limit=2&format=svg"))),
    ))),
)]
pub(super) async fn find_positions(
    service: Data<Service>,
    request: HttpRequest,
    payload: Payload,
) -> Result<HttpResponse> {
    to_body(&service, &request, payload, Route::Positions).await
}

/// Find a game's winning rule, and check yours
///
/// Gives who wins from every heap, proved: as a sentence, a formula, a Python program and an
/// automaton. A `claim` is proved or gets a smallest counterexample, unless no automaton can follow
/// it. It may be about the lost heaps, or about `grundy`. The route takes `custom`, `nim`,
/// `circular_nim`, `poker_nim`, `northcott`, `twenty_one`, `subtraction`, `wythoff`, `fibonacci_nim`,
/// and `octal` with its presets.
#[utoipa::path(
    post, path = "/v1/strategy", tag = "solver", operation_id = "findStrategy",
    params(FormatQuery, BigQuery), request_body = StrategyRequest,
    responses((
        status = 200, description = "The rule, and the verdict on the claim.", body = Strategy,
        example = json!(samples::to_body(Route::Strategy, samples::CLAIM, "")),
    )),
)]
pub(super) async fn strategy(
    service: Data<Service>,
    request: HttpRequest,
    payload: Payload,
) -> Result<HttpResponse> {
    to_body(&service, &request, payload, Route::Strategy).await
}

/// List the values of single heaps
///
/// Gives the Grundy values of heaps of `from`, `from` + 1 and so on, and the period if it is
/// proved. Choose a `game` and fill in that game's rules only, as in
/// `/v1/sequence?game=octal&code=0.77`.
#[utoipa::path(
    get, path = "/v1/sequence", tag = "solver", params(RulesQuery, SequenceRange, BigQuery),
    responses((
        status = 200, description = "The values.", body = SequenceReply,
        example = json!(samples::to(Request::sequence_from_query("game=kayles&count=12"))),
    )),
)]
pub(super) async fn sequence(service: Data<Service>, request: HttpRequest) -> Result<HttpResponse> {
    to_query(&service, &request, Request::sequence_from_query).await
}

/// Write out a misère quotient
///
/// Gives the classes of positions that can stand for each other in misère play, as generators and
/// relations, with the class of each heap and what is proved for all sizes. Choose a `game` and
/// fill in that game's rules only, as in `/v1/quotient?game=octal&code=0.123`.
#[utoipa::path(
    get, path = "/v1/quotient", tag = "solver", params(RulesQuery, QuotientRange, BigQuery),
    responses((
        status = 200, description = "The quotient.", body = QuotientReply,
        example = json!(samples::to(Request::quotient_from_query("game=octal&code=0.75"))),
    )),
)]
pub(super) async fn quotient(service: Data<Service>, request: HttpRequest) -> Result<HttpResponse> {
    to_query(&service, &request, Request::quotient_from_query).await
}

/// List the games and the limits
///
/// Gives each game's rules, fields and an example position, and the limits of this instance.
#[utoipa::path(
    get, path = "/v1/games", tag = "solver", operation_id = "listGames", params(BigQuery),
    responses((
        status = 200, description = "The catalogue. The sample is cut to two entries a list.",
        body = Catalogue, example = json!(samples::catalogue(&default_catalogue_json())),
    )),
)]
pub(super) async fn list_games(
    service: Data<Service>,
    request: HttpRequest,
) -> Result<HttpResponse> {
    let big_as_string = BigQuery::read(&mut Query::parse(request.query_string()).object()?)?;
    let build =
        || catalogue_json(&service.work_limits, &service.limits.listed(), big_as_string).into();
    let catalogue = service.catalogues[usize::from(big_as_string)].get_or_init(build).clone();
    Content::json(catalogue).cacheable(REVALIDATE).send(&service, &request).await
}
