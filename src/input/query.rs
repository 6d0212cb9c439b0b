//! Query strings.

use std::borrow::Cow;

use super::Object;
use crate::error::Result;

/// A query string with its percent escapes undone.
#[derive(Debug)]
pub(crate) struct Query<'a>(Vec<(Cow<'a, str>, Cow<'a, str>)>);

impl<'a> Query<'a> {
    pub fn parse(query: &'a str) -> Self {
        let query = query.strip_prefix('?').unwrap_or(query);
        Self(form_urlencoded::parse(query.as_bytes()).collect())
    }

    /// The parameters. [`Object::allow`] lets `route_parameters` pass, whoever calls it.
    pub fn object(&self, route_parameters: &'static [&'static str]) -> Result<Object<'_>> {
        let parameters = self.0.iter().map(|(name, value)| (&**name, &**value));
        Object::from_parameters(parameters, route_parameters)
    }
}
