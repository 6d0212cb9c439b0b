//! Example requests: one for each game.

use serde_json::{Value, json};
use utoipa::openapi::example::{Example, ExampleBuilder};
use utoipa::openapi::path::Operation;
use utoipa::openapi::{Ref, RefOr};

use super::samples;
use crate::games::{GameInfo, catalogue};
use crate::{Options, Position, Solver};

type Examples = Vec<(String, RefOr<Example>)>;

/// Gives the body of `operation` the examples of its schema.
pub(super) fn add_to(operation: &mut Operation) {
    let Some(RefOr::T(body)) = &mut operation.request_body else { return };
    for content in body.content.values_mut() {
        let RefOr::T(content) = content else { continue };
        let Some(RefOr::Ref(schema)) = &content.schema else { continue };
        content.examples.extend(match schema.ref_location.rsplit('/').next() {
            Some("Position") => positions(),
            Some("PlayRequest") => plays(),
            Some("BatchRequest") => batches(),
            Some("ReviewRequest") => one("twenty_one", "A game of 21", samples::REVIEW),
            Some("PositionsRequest") => one("puzzle", "Nim with one winning move", samples::PUZZLE),
            Some("StrategyRequest") => one("claim", "A false claim", samples::CLAIM),
            _ => continue,
        });
    }
}

/// The positions, which several operations refer to.
pub(super) fn shared() -> Examples {
    games().map(|game| example(game.name, game.title, position(game))).collect()
}

fn positions() -> Examples {
    let reference = |name| RefOr::Ref(Ref::new(format!("#/components/examples/{name}")));
    in_order(games().map(|game| (game.name.into(), reference(game.name))))
}

/// The spec sorts examples by name, so each name starts with its place in the catalogue.
fn in_order(examples: impl Iterator<Item = (String, RefOr<Example>)>) -> Examples {
    (1..).zip(examples).map(|(place, (name, it))| (format!("{place:02}_{name}"), it)).collect()
}

/// Each game's example with its best move.
fn plays() -> Examples {
    let solver = Solver::new();
    let play = |game: &GameInfo| {
        let analysis = Position::from_json(game.example)
            .and_then(|position| solver.solve(&position, &Options::default()))
            .expect("a game's example is within its limits");
        let best_move = json!(analysis.best_move)["move"].take();
        example(game.name, game.title, json!({"position": position(game), "move": best_move}))
    };
    in_order(games().map(play))
}

fn batches() -> Examples {
    vec![example("three_games", "Three games", games().take(3).map(position).collect())]
}

fn one(name: &str, summary: &str, json: &str) -> Examples {
    vec![example(name, summary, samples::parse(json.as_bytes()))]
}

fn position(game: &GameInfo) -> Value {
    serde_json::from_str(game.example).expect("a game's example is JSON")
}

fn example(name: &str, summary: &str, value: Value) -> (String, RefOr<Example>) {
    (name.into(), ExampleBuilder::new().summary(summary).value(Some(value)).build().into())
}

fn games() -> impl Iterator<Item = &'static GameInfo> {
    catalogue().iter().map(|listing| listing.info)
}
