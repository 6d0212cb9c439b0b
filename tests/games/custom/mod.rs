//! Rules of the user's own, and graphs: what the brute-force reference does not cover.

mod coins_and_valid;
mod graphs;
mod growing;
mod language;
mod mistakes;
mod one_solver;
mod outcomes;
mod proofs;
mod reach;
mod real_games;
mod recipes;
mod recipes_played;
mod requests;
mod shared;
mod sieve;
mod strategy;
mod strategy_claims;
mod strategy_core_games;
mod strategy_formulas;

use serde_json::{Value, json};

use crate::client::{Client, bare, list};

fn custom(rules: &str, heaps: Value) -> Value {
    json!({"game": "custom", "rules": rules, "heaps": heaps})
}

fn recipe(name: &str, heaps: Value) -> Value {
    json!({"game": "custom", "recipe": name, "heaps": heaps})
}

fn with(mut position: Value, key: &str, value: Value) -> Value {
    position[key] = value;
    position
}

/// What each move leaves, the winning ones first.
fn leaves(position: &Value) -> Value {
    let moves = Client::new().moves(position, &bare(0, 100));
    list(&moves["moves"]).iter().map(|entry| entry["move"]["leave"].clone()).collect()
}
