//! Named values: the members of a JSON object, or the parameters of a query string.

use std::borrow::Cow;

use smallvec::SmallVec;

use super::names;
use super::value::{Elements, Value};
use crate::error::{Error, Result};
use crate::prose::{quoted, shortened};

/// More than any valid object has, and few enough to search one by one.
const MAX_MEMBERS: usize = 64;

/// A query string with its percent escapes undone.
#[derive(Debug)]
pub(crate) struct Query<'a>(Vec<(Cow<'a, str>, Cow<'a, str>)>);

impl<'a> Query<'a> {
    pub fn parse(query: &'a str) -> Self {
        let query = query.strip_prefix('?').unwrap_or(query);
        Self(form_urlencoded::parse(query.as_bytes()).take(MAX_MEMBERS + 1).collect())
    }

    pub fn object(&self) -> Result<Object<'_>> {
        Object::from_parameters(self.0.iter().map(|(name, value)| (&**name, &**value)))
    }
}

#[derive(Debug)]
pub(crate) struct Object<'a> {
    members: SmallVec<[(Cow<'a, str>, Value<'a>); 6]>,
    is_query: bool,
    /// The fields of the structs that have been read from it so far.
    valid_names: SmallVec<[&'static str; 16]>,
}

impl<'a> Object<'a> {
    /// `kind` says what the object should describe, for the refusal of any other value.
    pub fn of(value: Value<'a>, kind: &str) -> Result<Self> {
        let json = match value {
            Value::Json(json) if json.starts_with('{') => json,
            _ => return Err(value.mismatch(&format!("{kind}, as a JSON object in braces"))),
        };
        let (mut elements, mut members) = (Elements::of(json), SmallVec::new());
        while let (Some(key), Some(value)) = (elements.next(), elements.next()) {
            if members.len() == MAX_MEMBERS {
                let detail = format!("An object has over {MAX_MEMBERS} keys; no valid one does.");
                return Err(Error::invalid(detail));
            }
            members.push((key.text()?, value));
        }
        Ok(Self { members, is_query: false, valid_names: SmallVec::new() })
    }

    /// From names and values as a query string or a command line gives them.
    pub fn from_parameters(parameters: impl Iterator<Item = (&'a str, &'a str)>) -> Result<Self> {
        let members: SmallVec<_> =
            parameters.map(|(name, value)| (name.into(), Value::Flat(value))).collect();
        if members.len() > MAX_MEMBERS {
            let detail = format!(
                "The query has over {MAX_MEMBERS} parameters. Write a list once, with commas."
            );
            return Err(Error::invalid_query(detail));
        }
        Ok(Self { members, is_query: true, valid_names: SmallVec::new() })
    }

    pub(super) fn members(&self) -> impl Iterator<Item = (&Cow<'a, str>, Value<'a>)> {
        self.members.iter().map(|(key, value)| (key, *value))
    }

    /// The key as it is written, and its value, unless `name` is missing or `null`.
    pub fn member(&self, name: &str) -> Option<(&str, Value<'a>)> {
        let present = self.members().filter(|(_, value)| !value.is_null());
        present.map(|(key, value)| (&**key, value)).find(|(key, _)| names::same(key, name))
    }

    /// The first key that could be a slip for `name`.
    pub fn near_miss(&self, name: &str) -> Option<&str> {
        let is_near = |key: &&str| {
            key.len() <= 2 * name.len()
                && !names::same(key, name)
                && strsim::damerau_levenshtein(&key.to_ascii_lowercase(), name) <= 1
        };
        self.members().map(|(key, _)| &**key).find(is_near)
    }

    /// Respells the first key of an error's pointer as this object has it.
    pub fn as_written(&self, error: Error) -> Error {
        error.with_first_key(|name| self.member(name).map(|(key, _)| shortened(key)))
    }

    /// Makes `name` a valid key, and refuses it if it is there twice.
    pub(super) fn allow(&mut self, name: &'static str) -> Result<()> {
        if !self.valid_names.contains(&name) {
            self.valid_names.push(name);
        }
        match self.members().filter(|(key, _)| names::same(key, name)).nth(1) {
            Some((key, _)) => Err(self
                .refusal(key, format!("The {} `{name}` is repeated. Give it once.", self.noun()))),
            None => Ok(()),
        }
    }

    /// Refuses a key that has not been allowed. `owner` names the object.
    pub(super) fn refuse_other_keys(&self, owner: &str) -> Result<()> {
        let is_valid = |key: &str| self.valid_names.iter().any(|name| names::same(key, name));
        let Some((key, _)) = self.members().find(|(key, _)| !is_valid(key)) else { return Ok(()) };
        let advice = names::advice(key, &self.valid_names);
        Err(self
            .refusal(key, format!("{} is not a {} of {owner}. {advice}", quoted(key), self.noun())))
    }

    fn noun(&self) -> &'static str {
        if self.is_query { "parameter" } else { "key" }
    }

    fn refusal(&self, key: &str, detail: String) -> Error {
        if self.is_query {
            Error::invalid_query(detail)
        } else {
            Error::invalid(detail).at(shortened(key))
        }
    }
}
