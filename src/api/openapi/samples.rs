//! Sample replies, made by running the solver.

use clap::{Args, Command, FromArgMatches};
use serde_json::{Value, json};

use crate::api::config::ServiceLimits;
use crate::budget::Cutoff;
use crate::error::Result;
use crate::solver::{Problem, Request, Route};
use crate::{Limits, Solver};

pub(crate) const NIM: &str = r#"{"game": "nim", "heaps": [3, 4, 5]}"#;
pub(crate) const NIM_MOVE: &str =
    r#"{"position": {"game": "nim", "heaps": [3, 4, 5]}, "move": {"heap": 0, "take": 2}}"#;

/// The reply to a request, or the problem that refuses it.
pub(crate) fn to(request: Result<Request>) -> Value {
    match request.and_then(|request| Solver::new().answer(&request, Cutoff::Never)) {
        Ok(json) => parse(&json),
        Err(error) => json!(Problem::from(&error)),
    }
}

pub(crate) fn to_body(route: Route, body: &str, query: &str) -> Value {
    to(Request::from_body(route, body.as_bytes(), query))
}

/// The reply to a batch of one good position and one bad.
pub(crate) fn batch() -> [Value; 2] {
    let refusal = to_body(Route::Solve, r#"{"game": "nim", "heaps": [-1]}"#, "");
    [to_body(Route::Solve, NIM, ""), json!({"error": refusal})]
}

/// The start of the catalogue, under the default limits.
pub(crate) fn catalogue(build: fn(&Limits, &ServiceLimits) -> Vec<u8>) -> Value {
    // The spec must not depend on the environment that prints it.
    let flags = ServiceLimits::augment_args(Command::new("")).mut_args(|flag| flag.env(None));
    let limits = ServiceLimits::from_arg_matches(&flags.get_matches_from([""]));
    let all = parse(&build(&Limits::default(), &limits.expect("every limit has a default")));
    let start = |list: &str| [&all[list][0], &all[list][1]];
    json!({"games": start("games"), "recipes": start("recipes"), "limits": start("limits")})
}

pub(super) fn parse(json: &[u8]) -> Value {
    serde_json::from_slice(json).expect("a reply is JSON")
}
