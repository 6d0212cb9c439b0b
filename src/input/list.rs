//! The items of a list, in JSON or as people type one.

use super::value::{Elements, Value};
use crate::error::{Error, Result};
use crate::prose::quoted;

impl<'a> Value<'a> {
    /// The items of a JSON array, or of text such as `3,4,5`, `3 4 5` or `{1,3,4}`.
    pub(super) fn items(self) -> Result<impl Iterator<Item = Self>> {
        let text = match self {
            Self::Json(json) if json.starts_with('[') => {
                return Ok(ListItems::Json(Elements::of(json)));
            }
            Self::Json(json) if json.starts_with('"') && !json.contains('\\') => {
                &json[1..json.len() - 1]
            }
            Self::Json(_) => return Err(self.mismatch("a list in square brackets")),
            Self::Flat(text) | Self::Repeated(text) => text,
        };
        let text = text.trim();
        if text.starts_with('[') {
            return Ok(ListItems::Json(Elements::of(Self::parse(text)?.raw())));
        }
        let within = |open, close| text.strip_prefix(open)?.strip_suffix(close);
        let set =
            within('{', '}').or_else(|| within('(', ')')).filter(|items| !items.contains('"'));
        let text = set.unwrap_or(text);
        refuse_digit_groups(text)?;
        Ok(ListItems::Text(typed_items(text).map(Self::Flat)))
    }
}

enum ListItems<'a, T> {
    Json(Elements<'a>),
    Text(T),
}

impl<'a, T: Iterator<Item = Value<'a>>> Iterator for ListItems<'a, T> {
    type Item = Value<'a>;

    fn next(&mut self) -> Option<Value<'a>> {
        match self {
            Self::Json(elements) => elements.next(),
            Self::Text(items) => items.next(),
        }
    }
}

/// Commas separate items. So do spaces between numbers, but not within a name.
fn typed_items(text: &str) -> impl Iterator<Item = &str> {
    let pieces = text.split(',').map(str::trim).filter(move |_| !text.trim().is_empty());
    pieces.flat_map(|piece| {
        let is_numbers = piece.starts_with(|first: char| first.is_ascii_digit());
        let words = piece.split(move |character: char| is_numbers && character.is_whitespace());
        words.filter(move |word| !is_numbers || !word.is_empty())
    })
}

/// `1,000,000` would otherwise be read as 1, 0 and 0.
fn refuse_digit_groups(text: &str) -> Result<()> {
    let has_leading_zero =
        |(_, item): &(usize, &str)| matches!(item.as_bytes(), [b'0', b'0'..=b'9', ..]);
    match typed_items(text).enumerate().find(has_leading_zero) {
        Some((index, item)) if typed_items(text).nth(1).is_some() => Err(Error::invalid(format!(
            "{} starts with a zero, so it may be part of one long number. Commas and spaces \
             separate the items of a list: write a million as 1000000.",
            quoted(item)
        ))
        .at(index)),
        _ => Ok(()),
    }
}
