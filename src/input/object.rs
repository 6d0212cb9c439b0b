//! Named values: the members of a JSON object, or the parameters of a query string.

use std::borrow::Cow;

use super::{Elements, Value, names, quoted};
use crate::error::{Error, Result};

/// More than any valid object has, and few enough to search in a line.
const MOST_MEMBERS: usize = 64;

#[derive(Debug)]
pub(crate) struct Object<'a> {
    members: Vec<(Cow<'a, str>, Value<'a>)>,
    /// Set for a query string: the parameters that belong to its route and are read apart.
    route_parameters: Option<&'static [&'static str]>,
}

impl<'a> Object<'a> {
    pub(super) fn from_json(json: &'a str) -> Result<Self> {
        let mut elements = Elements::of(json);
        let mut members = Vec::new();
        while let (Some(key), Some(value)) = (elements.next(), elements.next()) {
            if members.len() == MOST_MEMBERS {
                let detail = format!("An object has over {MOST_MEMBERS} keys; no valid one does.");
                return Err(Error::invalid(detail));
            }
            members.push((key.text()?, value));
        }
        Ok(Self { members, route_parameters: None })
    }

    pub(super) fn from_parameters(
        parameters: impl Iterator<Item = (&'a str, &'a str)>,
        route_parameters: &'static [&'static str],
    ) -> Result<Self> {
        let member = |(name, value)| (Cow::Borrowed(name), Value::Flat(value));
        let members: Vec<_> = parameters.take(MOST_MEMBERS + 1).map(member).collect();
        if members.len() > MOST_MEMBERS {
            let detail = format!(
                "The query has over {MOST_MEMBERS} parameters. Write a list once, with commas."
            );
            return Err(Error::invalid_query(detail));
        }
        Ok(Self { members, route_parameters: Some(route_parameters) })
    }

    /// Refuses a key that is repeated or is not one of `valid`. `owner` names the object.
    pub fn allow(
        &self,
        valid: impl Iterator<Item = &'static str> + Clone,
        owner: &str,
    ) -> Result<()> {
        let valid = valid.chain(self.route_parameters.unwrap_or_default().iter().copied());
        let noun = if self.route_parameters.is_some() { "parameter" } else { "key" };
        for (index, (key, _)) in self.members.iter().enumerate() {
            let detail = match valid.clone().find(|name| names::same(key, name)) {
                None => {
                    let advice = names::advice(key, &valid.collect::<Vec<_>>());
                    format!("{} is not a {noun} of {owner}. {advice}", quoted(key))
                }
                Some(name) if self.members[..index].iter().any(|(k, _)| names::same(k, name)) => {
                    format!("The {noun} `{name}` is repeated. Give it once.")
                }
                Some(_) => continue,
            };
            return Err(match self.route_parameters {
                Some(_) => Error::invalid_query(detail),
                None => Error::invalid(detail).at(names::shortened(key)),
            });
        }
        Ok(())
    }

    /// Whether `name` is there and is not `null`.
    pub fn has(&self, name: &str) -> bool {
        self.member(name).is_some()
    }

    /// Reads `name` unless it is missing or `null`.
    pub fn optional<T>(
        &self,
        name: &str,
        read: impl FnOnce(Value<'a>) -> Result<T>,
    ) -> Result<Option<T>> {
        let read = |(key, value)| read(value).map_err(|error| error.at(names::shortened(key)));
        self.member(name).map(read).transpose()
    }

    pub fn required<T>(&self, name: &str, read: impl FnOnce(Value<'a>) -> Result<T>) -> Result<T> {
        self.optional(name, read)?
            .ok_or_else(|| Error::invalid(format!("`{name}` is missing. Add it.")).at(name))
    }

    /// The first key that could be a slip for `name`.
    pub fn near_miss(&self, name: &str) -> Option<&str> {
        let near = |key: &&str| {
            key.len() <= 2 * name.len()
                && !names::same(key, name)
                && strsim::damerau_levenshtein(&key.to_ascii_lowercase(), name) <= 1
        };
        self.members.iter().map(|(key, _)| &**key).find(near)
    }

    /// Adds a member that the request itself may not give.
    pub fn insert(&mut self, name: &'static str, value: Value<'a>) {
        self.members.push((name.into(), value));
    }

    fn member(&self, name: &str) -> Option<(&str, Value<'a>)> {
        let present = self.members.iter().filter(|(_, value)| !value.is_null());
        present.map(|(key, value)| (&**key, *value)).find(|(key, _)| names::same(key, name))
    }
}
