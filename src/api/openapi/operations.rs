//! The routes.

use utoipa::openapi::path::{HttpMethod, OperationBuilder};
use utoipa::openapi::request_body::RequestBodyBuilder;
use utoipa::openapi::{ArrayBuilder, ContentBuilder, Paths, Required, ResponseBuilder, Type};

use super::examples::{self, Examples};
use super::parameters::{self, Parameters};
use super::responses::{self, BODY_ERRORS, PLAIN_ERRORS, QUERY_ERRORS};
use super::schema::{named, of_type};

pub(super) fn paths() -> Paths {
    use HttpMethod::{Get, Post};
    let mut paths = Paths::new();
    for (path, method, operation) in [
        ("/v1/solve", Post, solve()),
        ("/v1/solve", Get, solve_by_link()),
        ("/v1/moves", Post, list_moves()),
        ("/v1/play", Post, play()),
        ("/v1/line", Post, line()),
        ("/v1/batch", Post, batch()),
        ("/v1/sequence", Get, sequence()),
        ("/v1/games", Get, list_games()),
        ("/healthz", Get, health()),
        ("/metrics", Get, metrics()),
    ] {
        paths.add_path_operation(path, vec![method], operation);
    }
    paths
}

fn solve() -> OperationBuilder {
    let operation =
        question("solve", "Find who wins, and every winning move", parameters::options());
    posted(operation, "Position", examples::positions())
        .response("200", responses::answer("The analysis.", "Analysis"))
}

fn solve_by_link() -> OperationBuilder {
    let operation = question("solveByLink", "Solve a position given as a link", parameters::link());
    cacheable(operation, responses::answer("The analysis.", "Analysis"), QUERY_ERRORS)
}

fn list_moves() -> OperationBuilder {
    let operation = question("listMoves", "Value every legal move", parameters::options());
    posted(operation, "Position", examples::positions())
        .response("200", responses::answer("A page of moves, winning ones first.", "MoveList"))
}

fn play() -> OperationBuilder {
    let operation = question("play", "Check a move and make it", parameters::options());
    posted(operation, "PlayRequest", examples::plays())
        .response("200", responses::answer("The move, and the analysis after it.", "Played"))
}

fn line() -> OperationBuilder {
    let operation = question("line", "Follow best play by both sides", parameters::options());
    posted(operation, "Position", examples::positions())
        .response("200", responses::answer("A page of the line.", "Line"))
}

fn batch() -> OperationBuilder {
    let operation =
        question("batch", "Solve many positions", parameters::options()).description(Some(
            "The body may also be JSON Lines, with a position on each line. The reply is then \
              `application/x-ndjson`, with a `BatchItem` on each line.",
        ));
    let items = ArrayBuilder::new().items(named("BatchItem")).into();
    let lines = ContentBuilder::new().schema(Some(of_type(Type::String)));
    let replies = responses::with_body("A reply for each, in order.", "application/json", items)
        .content("application/x-ndjson", lines.build());
    posted(operation, "BatchRequest", examples::batches()).response("200", replies)
}

fn sequence() -> OperationBuilder {
    let operation = question("sequence", "List the values of single heaps", parameters::sequence());
    let values =
        responses::answer("The values, and their period if it is proved.", "SequenceReply");
    cacheable(operation, values, QUERY_ERRORS)
}

fn list_games() -> OperationBuilder {
    let operation = operation("solver", "listGames", "List the games and the limits");
    cacheable(operation, responses::json("The catalogue.", "Catalogue"), PLAIN_ERRORS)
}

fn health() -> OperationBuilder {
    failing_with(operation("operations", "health", "Check that the service is up"), PLAIN_ERRORS)
        .response("200", responses::json("It is up.", "Health"))
}

fn metrics() -> OperationBuilder {
    let text = of_type(Type::String).into();
    failing_with(operation("operations", "metrics", "Read the Prometheus metrics"), PLAIN_ERRORS)
        .response("200", responses::with_body("The metrics.", "application/openmetrics-text", text))
}

fn operation(tag: &str, id: &str, summary: &str) -> OperationBuilder {
    OperationBuilder::new().tag(tag).operation_id(Some(id)).summary(Some(summary))
}

fn question(id: &str, summary: &str, parameters: Parameters) -> OperationBuilder {
    operation("solver", id, summary).parameters(Some(parameters))
}

fn posted(operation: OperationBuilder, schema_name: &str, examples: Examples) -> OperationBuilder {
    let json = ContentBuilder::new().schema(Some(named(schema_name))).examples_from_iter(examples);
    let body = RequestBodyBuilder::new().required(Some(Required::True));
    let body = body.content("application/json", json.build()).build();
    failing_with(operation.request_body(Some(body)), BODY_ERRORS)
}

fn cacheable(operation: OperationBuilder, ok: ResponseBuilder, errors: &[u16]) -> OperationBuilder {
    failing_with(operation, errors)
        .response("200", responses::with_etag(ok))
        .response("304", responses::not_modified())
}

fn failing_with(operation: OperationBuilder, statuses: &[u16]) -> OperationBuilder {
    let errors = responses::references(statuses);
    errors.fold(operation, |operation, (status, error)| operation.response(status, error))
}
