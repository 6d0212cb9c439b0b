//! Named values: the members of a JSON object, or the parameters of a query string or a form.

use std::borrow::Cow;

use smallvec::SmallVec;

use super::value::{Elements, Value};
use super::{advice, names};
use crate::error::{Error, Result};
use crate::limits::Limit;
use crate::prose::quoted;

/// More than any valid object has, and few enough to search one by one.
pub(super) const MAX_MEMBERS: usize = 64;

#[derive(Debug)]
struct Member<'a> {
    /// As it is written.
    key: Cow<'a, str>,
    /// The field that the key has been found to mean.
    field: Option<&'static str>,
    value: Value<'a>,
}

#[derive(Debug, Default)]
pub(crate) struct Object<'a> {
    members: SmallVec<[Member<'a>; 4]>,
    is_query: bool,
    /// The fields of the structs that have been read from it so far.
    valid_names: SmallVec<[&'static str; 8]>,
    /// Limits on its lists, which take the place of the usual ones of the same names.
    pub raised_limits: &'static [Limit],
}

impl<'a> Object<'a> {
    /// `kind` says what the object should describe, for the refusal of any other value.
    pub fn of(value: Value<'a>, kind: &str) -> Result<Self> {
        let json = match value {
            Value::Json(json) if json.starts_with('{') => json,
            Value::Flat(text) if text.trim_start().starts_with('{') => Value::parse(text)?.raw(),
            _ => return Err(value.mismatch(&format!("{kind}, as a JSON object in braces"))),
        };
        let (mut elements, mut object) = (Elements::of(json), Self::default());
        while let (Some(key), Some(value)) = (elements.next(), elements.next()) {
            if object.members.len() == MAX_MEMBERS {
                let detail = format!("An object has over {MAX_MEMBERS} keys; no valid one does.");
                return Err(Error::invalid(detail));
            }
            object.members.push(Member { key: key.text()?, field: None, value });
        }
        Ok(object)
    }

    /// From names and values as a command line gives them.
    pub fn from_parameters(parameters: impl Iterator<Item = (&'a str, &'a str)>) -> Result<Self> {
        Self::from_flat_members(parameters.map(|(name, value)| (name, Value::Flat(value))))
    }

    pub(super) fn from_flat_members(
        members: impl Iterator<Item = (&'a str, Value<'a>)>,
    ) -> Result<Self> {
        let mut object = Self { is_query: true, ..Self::default() };
        members.for_each(|(name, value)| object.insert(name, value));
        if object.members.len() > MAX_MEMBERS {
            let detail = format!("The query has over {MAX_MEMBERS} parameters; no valid one does.");
            return Err(Error::invalid_query(detail));
        }
        Ok(object)
    }

    /// Gives `name` a value, unless the object has one for it.
    pub fn insert_default(&mut self, name: &'a str, value: Value<'a>) {
        if self.member(name).is_none() {
            // It may be there as `null`.
            self.members.retain(|member| !names::same(&member.key, name));
            self.insert(name, value);
        }
    }

    fn insert(&mut self, key: &'a str, value: Value<'a>) {
        self.members.push(Member { key: key.into(), field: None, value });
    }

    pub fn members(&self) -> impl Iterator<Item = (&str, Value<'a>)> {
        self.members.iter().map(|member| (&*member.key, member.value))
    }

    /// The key as it is written, and its value, unless `name` is missing or `null`.
    pub fn member(&self, name: &str) -> Option<(&str, Value<'a>)> {
        let means = |member: &&Member| match member.field {
            Some(field) => field == name,
            None => names::same(&member.key, name),
        };
        let found = self.members.iter().filter(|member| !member.value.is_null()).find(means)?;
        Some((&found.key, found.value))
    }

    /// Respells the first key of an error's pointer as this object has it.
    pub fn as_written(&self, error: Error) -> Error {
        error.with_first_key(|name| self.member(name).map(|(key, _)| key.to_owned()))
    }

    /// Makes `name` a valid key, and refuses it if it is there twice.
    pub(super) fn allow(&mut self, name: &'static str) -> Result<()> {
        if !self.valid_names.contains(&name) {
            self.valid_names.push(name);
        }
        for index in 0..self.members.len() {
            if self.members[index].field.is_none() && names::same(&self.members[index].key, name) {
                self.assign(index, name)?;
            }
        }
        Ok(())
    }

    /// Refuses a key that is neither allowed nor a synonym of one. `owner` names the object.
    pub(super) fn refuse_other_keys(&mut self, owner: &str) -> Result<()> {
        while let Some(index) = self.members.iter().position(|member| member.field.is_none()) {
            let key = &self.members[index].key;
            let Some(name) = names::synonym(key, &self.valid_names) else {
                let advice = advice::for_key(key, &self.valid_names);
                let detail =
                    format!("{} is not a {} of {owner}. {advice}", quoted(key), self.noun());
                return Err(self.refusal(key, detail));
            };
            self.assign(index, name)?;
        }
        Ok(())
    }

    fn assign(&mut self, index: usize, name: &'static str) -> Result<()> {
        if self.members.iter().any(|member| member.field == Some(name)) {
            let detail = format!("The {} `{name}` is repeated. Give it once.", self.noun());
            return Err(self.refusal(&self.members[index].key, detail));
        }
        self.members[index].field = Some(name);
        Ok(())
    }

    fn noun(&self) -> &'static str {
        if self.is_query { "parameter" } else { "key" }
    }

    fn refusal(&self, key: &str, detail: String) -> Error {
        if self.is_query { Error::invalid_query(detail) } else { Error::invalid(detail).at(key) }
    }
}
