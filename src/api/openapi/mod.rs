//! The OpenAPI spec. Replies derive their schemas; positions and moves get theirs from the
//! catalogue, so a new game needs nothing here.

mod examples;
mod games;
mod operations;
mod parameters;
mod responses;
mod schema;

use utoipa::OpenApi;
use utoipa::openapi::{ArrayBuilder, OneOfBuilder};

use self::schema::{Schema, named, record};
use super::routes::Catalogue;
use crate::solver::{Analysis, Line, MoveList, Played, Problem, SequenceReply};

#[derive(OpenApi)]
#[openapi(
    info(
        title = "nim-solver",
        description = "Post a position of a Nim-like game, and get its outcome, Grundy value and \
            every winning move. An answer is exact or it is a refusal.\n\n\
            Swagger UI and JavaScript round integers above 2^53-1. Send those as strings, and ask \
            for `big=string`.",
    ),
    tags(
        (name = "solver", description = "Questions about positions."),
        (name = "operations", description = "For load balancers and monitoring."),
    ),
    components(schemas(Analysis, MoveList, Played, Line, SequenceReply, Catalogue, Problem))
)]
struct Derived;

/// The text of `/openapi.json`.
pub(crate) fn spec_json() -> String {
    let mut spec = Derived::openapi();
    spec.paths = operations::paths();
    let components = spec.components.get_or_insert_default();
    components.schemas.extend(games::schemas());
    components.schemas.extend(envelopes().map(|(name, schema)| (name.to_owned(), schema)));
    components.responses.extend(responses::problems());
    components.examples.extend(examples::shared());
    spec.to_pretty_json().expect("the spec is plain data") + "\n"
}

/// The objects that only wrap others.
fn envelopes() -> [(&'static str, Schema); 5] {
    let item = OneOfBuilder::new().item(named("Analysis")).item(named("BatchError"));
    let play = [("position", named("Position")), ("move", named("Move"))];
    [
        ("PlayRequest", record("A move to make in a position.", play)),
        ("BatchRequest", ArrayBuilder::new().items(named("Position")).into()),
        ("BatchItem", item.description(Some("The reply for one position of a batch.")).into()),
        ("BatchError", record("Why an item has no answer.", [("error", named("Problem"))])),
        ("Health", record("The service is up.", [("status", schema::choice(["ok"]).into())])),
    ]
}
