//! One value of a request, not yet read.

use std::borrow::Cow;

use serde_json::value::RawValue;

use super::syntax;
use crate::error::{Error, Result};
use crate::prose::quoted;

/// A slice of a request. Its reader decides what it has to be.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Value<'a> {
    /// Well-formed JSON, with no space around it.
    Json(&'a str),
    /// The value of a query parameter, in which commas separate the items of a list.
    Flat(&'a str),
    /// The values of a parameter that is given several times, joined with commas. Only a list can be.
    Repeated(&'a str),
}

impl<'a> Value<'a> {
    /// Checks that `text` is one JSON value and nothing more.
    pub fn parse(text: &'a str) -> Result<Self> {
        Self::parse_from_line(text, 1)
    }

    /// As [`Value::parse`], for text that starts on line `first_line` of its request.
    pub fn parse_from_line(text: &'a str, first_line: usize) -> Result<Self> {
        let text = text.trim_start_matches('\u{feff}');
        let raw = serde_json::from_str::<&RawValue>(text);
        raw.map(|raw| Self::Json(raw.get()))
            .map_err(|error| syntax::refusal(text, first_line, &error))
    }

    /// The text as the request has it.
    pub fn raw(self) -> &'a str {
        let (Self::Json(text) | Self::Flat(text) | Self::Repeated(text)) = self;
        text
    }

    pub fn is_null(self) -> bool {
        matches!(self, Self::Json("null"))
    }

    /// A string's contents or a number's digits.
    pub fn text(self) -> Result<Cow<'a, str>> {
        self.scalar("text")
    }

    pub(super) fn scalar(self, expected: &str) -> Result<Cow<'a, str>> {
        match self {
            Self::Flat(text) => Ok(text.into()),
            Self::Repeated(_) => Err(self.mismatch(expected)),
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

    pub(super) fn mismatch(self, expected: &str) -> Error {
        let found = quoted(self.raw());
        match self {
            Self::Repeated(_) => Error::invalid_query(format!(
                "A parameter that is not a list has several values: {found}. Give it once."
            )),
            _ => Error::invalid(format!("Expected {expected}, but found {found}.")),
        }
    }
}

/// The items of a well-formed JSON array, or the keys and values of an object in turn.
#[derive(Debug, Clone)]
pub(super) struct Elements<'a> {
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
        let rest = rest.trim_ascii_start();
        let (element, rest) = rest.split_at_checked(element_length(rest.as_bytes()))?;
        self.rest = rest;
        Some(Value::Json(element))
    }
}

/// The bytes of the well-formed value that `json` starts with. A part of a sum is passed over once
/// for each sum that holds it, so this does not check it again.
fn element_length(json: &[u8]) -> usize {
    let (mut depth, mut at) = (0_usize, 0);
    while let Some(&byte) = json.get(at) {
        match byte {
            b'"' => {
                at += 1;
                while let Some(rest) = json.get(at..) {
                    at += rest.iter().take_while(|inner| !matches!(inner, b'"' | b'\\')).count();
                    if json.get(at) != Some(&b'\\') {
                        break;
                    }
                    at += 2;
                }
            }
            b',' | b':' | b']' | b'}' | ..=b' ' if depth == 0 => break,
            // Brackets and braces differ in one bit.
            _ => depth = depth + usize::from(byte | 32 == b'{') - usize::from(byte | 32 == b'}'),
        }
        at += 1;
    }
    at
}

#[cfg(test)]
mod tests {
    use super::Elements;

    #[test]
    fn elements_end_where_serde_says() {
        let items =
            [r#""]\\""#, r#"{ "a\"}" : [ 1 , "[" ] }"#, "-1e+5", "[[],{}]", r#""é;=""#, "null"];
        for separator in [",", " ,\n\t", "\r\n,"] {
            let array = format!("[ {} ]", items.join(separator));
            let parsed: Vec<&serde_json::value::RawValue> = serde_json::from_str(&array).unwrap();
            let found: Vec<_> = Elements::of(&array).map(|element| element.raw()).collect();
            assert_eq!(found, parsed.iter().map(|raw| raw.get()).collect::<Vec<_>>());
        }
    }
}
