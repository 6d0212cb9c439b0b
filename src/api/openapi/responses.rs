//! What operations have in common: their errors and their headers.

use std::time::Duration;

use utoipa::openapi::example::ExampleBuilder;
use utoipa::openapi::path::Operation;
use utoipa::openapi::{
    ContentBuilder, Header, HeaderBuilder, Ref, RefOr, Response, ResponseBuilder, Type,
};

use super::samples;
use super::schema::{Schema, choice, named, of_type, whole_number};
use crate::api::failure::{Failure, PROBLEM_CODES};
use crate::solver::Route;

/// What a request carries. Each kind can fail in the ways of those before it.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Input {
    Nothing,
    Query,
    Body,
}

/// Each status of an error, its name in the spec, and the input that can cause it.
const PROBLEMS: [(u16, &str, Input); 9] = [
    (400, "BadRequest", Input::Query),
    (404, "NotFound", Input::Nothing),
    (405, "MethodNotAllowed", Input::Nothing),
    (408, "RequestTimeout", Input::Body),
    (413, "BodyTooLarge", Input::Body),
    (415, "UnsupportedEncoding", Input::Body),
    (422, "Refused", Input::Query),
    (500, "InternalError", Input::Nothing),
    (503, "Unavailable", Input::Nothing),
];

/// What the routes that take a move have in place of `Refused`. Only they give `illegal_move`.
const REFUSED_WITH_MOVES: &str = "RefusedMove";

/// A real problem with each code.
fn sample_problems() -> Vec<serde_json::Value> {
    let refused = [
        (Route::Solve, r#"{"game": nim}"#, ""),
        (Route::Solve, samples::NIM, "limit=many"),
        (Route::Solve, r#"{"game": "nim", "heaps": [3, -4]}"#, ""),
        (Route::Play, &samples::NIM_MOVE.replace('2', "9"), ""),
        (Route::Solve, r#"{"game": "custom", "rules": "n // 2", "heaps": [9]}"#, ""),
        (Route::Solve, r#"{"game": "grundys_game", "heaps": [1000000000000]}"#, ""),
    ];
    let failures = [
        Failure::not_found(Some("/v1/solve")),
        Failure::method_not_allowed("POST"),
        Failure::request_timeout(Duration::from_secs(5)),
        Failure::body_too_large(8 << 20),
        Failure::unsupported_encoding(),
        Failure::internal(),
        Failure::queue_full(64),
        Failure::deadline_exceeded(Duration::from_secs(9)),
    ];
    let refused = refused.iter().map(|(route, body, query)| samples::to_body(*route, body, query));
    refused.chain(failures.iter().map(|failure| samples::parse(failure.json()))).collect()
}

/// The shared error responses, by name.
pub(super) fn problems() -> impl Iterator<Item = (String, RefOr<Response>)> {
    let samples = sample_problems();
    let names = PROBLEMS.into_iter().map(|(status, name, _)| (status, name));
    names.chain([(422, REFUSED_WITH_MOVES)]).map(move |(status, name)| {
        let is_given = |code: &str| code != "illegal_move" || name == REFUSED_WITH_MOVES;
        let codes = PROBLEM_CODES.iter().filter(|it| it.0 == status && is_given(it.1));
        let causes: Vec<_> = codes.map(|(_, code, cause)| format!("`{code}`: {cause}")).collect();
        let examples = samples.iter().filter(|sample| sample["status"] == status).map(|sample| {
            let code = sample["code"].as_str().unwrap_or_default();
            (code, ExampleBuilder::new().value(Some(sample.clone())))
        });
        let examples = examples.filter(|(code, _)| is_given(code));
        let content = ContentBuilder::new().schema(Some(named("Problem")));
        let mut response = ResponseBuilder::new()
            .description(causes.join(" "))
            .header("X-Request-Id", request_id())
            .content("application/problem+json", content.examples_from_iter(examples).build());
        if status == 503 {
            response = response.header("Retry-After", header(whole_number(), "Seconds to wait."));
        }
        (name.into(), response.into())
    })
}

/// Adds the errors and the headers that follow from what `operation` takes.
pub(super) fn add_to(operation: &mut Operation) {
    let input = match (&operation.request_body, &operation.parameters) {
        (Some(_), _) => Input::Body,
        (None, Some(_)) => Input::Query,
        (None, None) => Input::Nothing,
    };
    let id = operation.operation_id.as_deref().unwrap_or_default();
    let responses = &mut operation.responses.responses;
    let Some(RefOr::T(ok)) = responses.get_mut("200") else { panic!("{id} has no 200") };
    ok.headers.insert("X-Request-Id".into(), request_id().into());
    if input != Input::Nothing && !["batch", "listGames"].contains(&id) {
        let status = header(choice(["hit", "miss"]), "`miss` if this request computed the answer.");
        ok.headers.insert("X-Cache".into(), status.into());
    }
    if input == Input::Query {
        let not_modified = ResponseBuilder::new()
            .description("`If-None-Match` lists this reply's `ETag`.")
            .header("ETag", header(of_type(Type::String), "For `If-None-Match`."))
            .header("Cache-Control", header(of_type(Type::String), "How long to keep the reply."))
            .build();
        ok.headers.extend(not_modified.headers.clone());
        responses.insert("304".into(), not_modified.into());
    }
    for (status, name, ..) in PROBLEMS.into_iter().filter(|problem| problem.2 <= input) {
        let takes_moves = status == 422 && ["play", "review"].contains(&id);
        let name = if takes_moves { REFUSED_WITH_MOVES } else { name };
        responses.insert(status.to_string(), Ref::from_response_name(name).into());
    }
}

fn request_id() -> Header {
    let description = "The request's own id, if that is up to 64 letters, digits, `-`, `_` and `.`. \
                       Otherwise a new one.";
    header(of_type(Type::String), description)
}

fn header(schema: impl Into<Schema>, description: &str) -> Header {
    HeaderBuilder::new().schema(Some(schema)).description(Some(description)).build()
}
