//! One value of a request, not yet read.

use std::borrow::Cow;

use serde_json::value::RawValue;

use super::{MAX_COUNT, Object, count, quoted, syntax};
use crate::error::{Error, Result};
use crate::limits::Limit;

/// A slice of a request. Its reader decides what it has to be.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Value<'a> {
    /// Well-formed JSON, with no space around it.
    Json(&'a str),
    /// The value of a query parameter, in which commas separate the items of a list.
    Flat(&'a str),
}

impl<'a> Value<'a> {
    /// Checks that `text` is one JSON value and nothing more.
    pub fn parse(text: &'a str) -> Result<Self> {
        Self::parse_from_line(text, 1)
    }

    /// As [`Value::parse`], for text that starts on line `first_line` of its request.
    pub fn parse_from_line(text: &'a str, first_line: usize) -> Result<Self> {
        let raw = serde_json::from_str::<&RawValue>(text);
        raw.map(|raw| Self::Json(raw.get()))
            .map_err(|error| syntax::refusal(text, first_line, &error))
    }

    pub fn is_null(self) -> bool {
        matches!(self, Self::Json("null"))
    }

    /// A string's contents or a number's digits.
    pub fn text(self) -> Result<Cow<'a, str>> {
        self.scalar("text")
    }

    /// A whole number up to 2^63-1.
    pub fn count(self) -> Result<u64> {
        Ok(self.number_up_to(MAX_COUNT.into())? as u64)
    }

    /// A count of 1 or more.
    pub fn positive_count(self) -> Result<u64> {
        match self.count()? {
            0 => Err(Error::invalid("0 is too small: write a whole number, 1 or more.")),
            count => Ok(count),
        }
    }

    /// A place in a list, which may still be past its end.
    pub fn index(self) -> Result<usize> {
        Ok(usize::try_from(self.count()?).unwrap_or(usize::MAX))
    }

    pub fn number_up_to(self, most: u128) -> Result<u128> {
        count::parse(&self.scalar("a whole number")?, most)
    }

    /// Reads each item of a list, and refuses the list as soon as it passes `limit`.
    pub fn list<T>(self, limit: &Limit, read: impl FnMut(Self) -> Result<T>) -> Result<Vec<T>> {
        match self {
            Self::Json(json) if json.starts_with('[') => collect(Elements::of(json), limit, read),
            Self::Json(_) => Err(self.mismatch("a list in square brackets")),
            Self::Flat(text) if text.trim().is_empty() => Ok(Vec::new()),
            Self::Flat(text) if text.trim_start().starts_with('[') => {
                Self::parse(text)?.list(limit, read)
            }
            Self::Flat(text) => collect(text.split(',').map(Self::Flat), limit, read),
        }
    }

    /// The members of an object. `kind` says what it should describe, for the refusal.
    pub fn object(self, kind: &str) -> Result<Object<'a>> {
        match self {
            Self::Json(json) if json.starts_with('{') => Object::from_json(json),
            _ => Err(self.mismatch(&format!("{kind}, as a JSON object in braces"))),
        }
    }

    fn scalar(self, expected: &str) -> Result<Cow<'a, str>> {
        match self {
            Self::Flat(text) => Ok(text.into()),
            Self::Json(json) => match json.as_bytes().first() {
                Some(b'-' | b'0'..=b'9') => Ok(json.into()),
                Some(b'"') if !json.contains('\\') => Ok(json[1..json.len() - 1].into()),
                Some(b'"') => serde_json::from_str::<String>(json)
                    .map(Cow::Owned)
                    .map_err(|_| Error::invalid(format!("{} is not valid Unicode.", quoted(json)))),
                _ => Err(self.mismatch(expected)),
            },
        }
    }

    fn mismatch(self, expected: &str) -> Error {
        let (Self::Json(found) | Self::Flat(found)) = self;
        Error::invalid(format!("Expected {expected}, but found {}.", quoted(found)))
    }
}

fn collect<'a, T>(
    items: impl Iterator<Item = Value<'a>>,
    limit: &Limit,
    mut read: impl FnMut(Value<'a>) -> Result<T>,
) -> Result<Vec<T>> {
    let read_item = |(index, item)| {
        if index as u64 >= limit.value {
            return Err(limit.exceeded("The list is too long: send fewer items."));
        }
        read(item).map_err(|error| error.at(index))
    };
    items.enumerate().map(read_item).collect()
}

/// The items of a well-formed JSON array, or the keys and values of an object in turn.
#[derive(Debug, Clone)]
pub(crate) struct Elements<'a> {
    /// Starts at the bracket or separator before the next element.
    rest: &'a str,
}

impl<'a> Elements<'a> {
    /// `json` is a whole array or object, or what [`Elements::rest`] left of one.
    pub fn of(json: &'a str) -> Self {
        Self { rest: json }
    }

    pub fn rest(&self) -> &'a str {
        self.rest
    }
}

impl<'a> Iterator for Elements<'a> {
    type Item = Value<'a>;

    fn next(&mut self) -> Option<Value<'a>> {
        let rest = self.rest.trim_ascii_start().strip_prefix(['[', '{', ',', ':'])?;
        if rest.trim_ascii_start().starts_with([']', '}']) {
            return None;
        }
        let mut values = serde_json::Deserializer::from_str(rest).into_iter::<&RawValue>();
        let element = values.next()?.ok()?;
        self.rest = &rest[values.byte_offset()..];
        Some(Value::Json(element.get()))
    }
}
