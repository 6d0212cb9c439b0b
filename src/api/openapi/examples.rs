//! A named example for each game.

use serde_json::{Value, json};
use utoipa::openapi::example::{Example, ExampleBuilder};
use utoipa::openapi::{Ref, RefOr};

use crate::games::{GameInfo, catalogue};
use crate::{Options, Position, Solver};

pub(super) type Examples = Vec<(String, RefOr<Example>)>;

/// The positions, which several operations refer to.
pub(super) fn shared() -> Examples {
    catalogue().iter().map(|game| example(game.name, game.title, position(game))).collect()
}

pub(super) fn positions() -> Examples {
    let reference = |name| RefOr::Ref(Ref::new(format!("#/components/examples/{name}")));
    catalogue().iter().map(|game| (game.name.into(), reference(game.name))).collect()
}

/// Each game's example with its best move.
pub(super) fn plays() -> Examples {
    let solver = Solver::new();
    let play = |game: &GameInfo| {
        let analysis = Position::from_json(game.example)
            .and_then(|position| solver.solve(&position, &Options::default()))
            .expect("a game's example is within its limits");
        let best_move = json!(analysis.best_move)["move"].take();
        example(game.name, game.title, json!({"position": position(game), "move": best_move}))
    };
    catalogue().iter().map(play).collect()
}

pub(super) fn batches() -> Examples {
    vec![example("three_games", "Three games", catalogue().iter().take(3).map(position).collect())]
}

fn position(game: &GameInfo) -> Value {
    serde_json::from_str(game.example).expect("a game's example is JSON")
}

fn example(name: &str, summary: &str, value: Value) -> (String, RefOr<Example>) {
    (name.into(), ExampleBuilder::new().summary(summary).value(Some(value)).build().into())
}
