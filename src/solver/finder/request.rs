//! The body of `/v1/positions`.

use serde::Deserialize;
use utoipa::ToSchema;

use super::Filter;
use crate::error::{Error, Result};
use crate::input::{Object, ReadOptions, Template, Value};
use crate::solver::Options;

/// Which positions to look among, and for what.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct PositionsRequest<'a> {
    /// A `Position` in which any count may be a range, such as `{"min": 1, "max": 9}`, with both
    /// ends included.
    #[serde(borrow)]
    #[schema(value_type = BTreeMap<String, serde_json::Value>)]
    position: Value<'a>,
    /// What a position must be. Without it, every position matches.
    #[serde(default)]
    r#where: Filter,
    /// Any text. With it, the positions are drawn at random, and are the same on every machine.
    #[schema(nullable = false)]
    seed: Option<String>,
    /// Whether to keep only the positions whose ranged counts never fall, in the order written.
    #[serde(default)]
    ascending: bool,
}

/// A [`PositionsRequest`] that has been checked.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct PositionSearch {
    pub(super) template: Template,
    pub(super) filter: Filter,
    pub(super) seed: Option<String>,
    pub(super) ascending: bool,
}

impl PositionSearch {
    /// The seed may be among the `options` too.
    pub fn read(fields: &mut Object<'_>, options: &Options) -> Result<Self> {
        let body: PositionsRequest = fields.read_rest(ReadOptions::of("a search for positions"))?;
        let template = Template::read(body.position)
            .map_err(|error| fields.as_written(error.at("position")))?;
        let seed = body.seed.or_else(|| options.seed.clone());
        if seed.is_some() && options.offset > 0 {
            let detail = "Draws have no `offset`. Raise `limit`, or use another `seed`.";
            return Err(Error::invalid_query(detail));
        }
        Ok(Self { template, filter: body.r#where, seed, ascending: body.ascending })
    }
}
