//! The schemas of the objects that only wrap others.

#![allow(dead_code, reason = "these types are described, and never built")]

use serde::Serialize;
use utoipa::ToSchema;

use crate::Position;
use crate::solver::{Analysis, Problem};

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
