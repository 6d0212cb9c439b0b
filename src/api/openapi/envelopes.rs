//! The schemas of the objects that only wrap others.

#![allow(dead_code, reason = "these types are described, and never built")]

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::solver::{Analysis, Filter, Problem};
use crate::{Move, Position};

/// A move to make in a position.
#[derive(ToSchema, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct PlayRequest {
    /// The position before the move.
    position: Position,
    /// The move, in a shape that the position's game takes. One from a reply can be sent as it is.
    r#move: Move,
}

/// A game to judge.
#[derive(ToSchema, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ReviewRequest {
    /// The position before the first move.
    position: Position,
    /// The moves of both players, in the order played.
    #[schema(max_items = 50_000)]
    moves: Vec<Move>,
}

/// Which positions to look among, and for what.
#[derive(ToSchema, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct PositionsRequest {
    /// A `Position` in which any count may be a range, such as `{"min": 1, "max": 9}`, with both
    /// ends included.
    position: BTreeMap<String, serde_json::Value>,
    /// What a position must be. Without it, every position matches.
    #[schema(nullable = false)]
    r#where: Option<Filter>,
    /// Any text. With it, the positions are drawn at random, and are the same on every machine.
    #[schema(nullable = false)]
    seed: Option<String>,
    /// Whether to keep only the positions whose ranged counts never fall, in the order written.
    #[schema(nullable = false)]
    ascending: Option<bool>,
}

/// Positions of any games.
#[derive(ToSchema, Serialize)]
#[schema(max_items = 100_000)]
pub(crate) struct BatchRequest(Vec<Position>);

/// The reply for one position of a batch.
#[derive(ToSchema, Serialize)]
#[serde(untagged)]
pub(crate) enum BatchItem {
    Answered(Box<Analysis>),
    Refused(BatchError),
}

/// An item of a batch that has no answer.
#[derive(ToSchema, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct BatchError {
    /// Why it was refused.
    error: Problem,
}

/// The service is up.
#[derive(ToSchema, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Health {
    #[schema(schema_with = status)]
    status: String,
}

fn status() -> utoipa::openapi::ObjectBuilder {
    super::schema::choice(["ok"]).description(Some("Always `ok`."))
}
