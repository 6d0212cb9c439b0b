//! Sample replies, made by running the solver.

use serde_json::{Value, json};

use crate::Solver;
use crate::budget::Cutoff;
use crate::error::Result;
use crate::solver::{Problem, Request, Route};

/// The first example of a request, which Swagger UI shows above the sample reply.
pub(crate) const NIM: &str = r#"{"game": "nim", "heaps": [5, 4, 3, 4]}"#;
pub(crate) const NIM_MOVE: &str =
    r#"{"position": {"game": "nim", "heaps": [5, 4, 3, 4]}, "move": {"heap": 0, "take": 2}}"#;
pub(crate) const REVIEW: &str =
    r#"{"position": {"game": "twenty_one", "total": 15}, "moves": [{"add": 2}, {"add": 3}]}"#;
pub(crate) const PUZZLE: &str = r#"{
    "position": {"game": "nim", "heaps": [{"min": 1, "max": 9}, {"min": 1, "max": 9}, 5]},
    "where": {"outcome": "N", "winning_move_count": 1}, "seed": "2026-12-25"}"#;
pub(crate) const CLAIM: &str = r#"{
    "position": {"game": "custom", "rules": "n - 1; n - 2", "heaps": [10]}, "claim": "n % 2 == 0"}"#;

fn answer(request: Result<Request>) -> Result<Vec<u8>> {
    Solver::new().answer(&request?, Cutoff::Never)
}

/// The reply to a request, or the problem that refuses it.
pub(crate) fn to(request: Result<Request>) -> Value {
    match answer(request) {
        Ok(json) => parse(&json),
        Err(error) => json!(Problem::from(&error)),
    }
}

pub(crate) fn to_body(route: Route, body: &str, query: &str) -> Value {
    to(Request::from_body(route, body.as_bytes(), query))
}

/// A reply that is not JSON.
pub(crate) fn text(route: Route, body: &str, query: &str) -> String {
    let reply = answer(Request::from_body(route, body.as_bytes(), query));
    String::from_utf8_lossy(&reply.expect("a sample is within the limits")).into()
}

/// The reply to a batch of one good position and one bad.
pub(crate) fn batch() -> [Value; 2] {
    let refusal = to_body(Route::Solve, r#"{"game": "nim", "heaps": [-1]}"#, "");
    [to_body(Route::Solve, NIM, ""), json!({"error": refusal})]
}

/// The start of the catalogue.
pub(crate) fn catalogue(json: &[u8]) -> Value {
    let all = parse(json);
    let start = |list: &str| [&all[list][0], &all[list][1]];
    json!({"games": start("games"), "recipes": start("recipes"), "limits": start("limits")})
}

pub(super) fn parse(json: &[u8]) -> Value {
    serde_json::from_slice(json).expect("a reply is JSON")
}
