//! Rules of the user's own, and graphs: what the brute-force reference does not cover.

mod graphs;
mod mistakes;
mod reach;
mod recipes;
mod requests;

use serde_json::{Value, json};

fn custom(rules: &str, heaps: Value) -> Value {
    json!({"game": "custom", "rules": rules, "heaps": heaps})
}

fn recipe(name: &str, heaps: Value) -> Value {
    json!({"game": "custom", "recipe": name, "heaps": heaps})
}
