//! The body of `/v1/positions`.

use serde::Deserialize;

use super::Filter;
use crate::error::{Error, Result};
use crate::input::{Object, ReadOptions, Template, Value};
use crate::solver::Options;

#[derive(Deserialize)]
struct PositionSearchBody<'a> {
    #[serde(borrow)]
    position: Value<'a>,
    #[serde(default)]
    r#where: Filter,
    seed: Option<String>,
    #[serde(default)]
    ascending: bool,
}

/// Which positions to look among, and for what.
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
        let body: PositionSearchBody =
            fields.read_rest(ReadOptions::of("a search for positions"))?;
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
