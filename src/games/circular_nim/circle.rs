//! A circle as a request gives it: a number, or a drawing of its slots.

use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, de};
use utoipa::ToSchema;

use crate::error::{Error, Result};
use crate::input::{Text, parse_count};
use crate::prose::quoted;

pub(super) const TOKEN: char = 'o';
pub(super) const GAP: char = '.';

/// The slots of a circle, with `o` for a token and `.` for a gap. The last is next to the first.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, ToSchema)]
#[schema(value_type = String, pattern = "^[oO.]+$")]
pub(super) struct Drawing(pub Arc<String>);

/// A circle: a number of tokens, or a drawing.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, ToSchema)]
#[serde(untagged)]
pub(super) enum Circle {
    /// The number of tokens in an intact circle.
    Intact(u64),
    Drawn(Drawing),
}

impl<'de> Deserialize<'de> for Circle {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let not_text = |_| {
            de::Error::custom("A circle is a number of tokens, or a drawing such as `oo..ooo.`.")
        };
        let Text(text) = Text::deserialize(deserializer).map_err(not_text)?;
        Self::parse(&text).map_err(de::Error::custom)
    }
}

impl Circle {
    fn parse(text: &str) -> Result<Self> {
        let drawing = text.trim();
        if drawing.starts_with(|first: char| first.is_ascii_digit() || "+-".contains(first)) {
            if drawing.starts_with('0')
                && drawing.len() > 1
                && drawing.bytes().all(|byte| byte.is_ascii_digit())
            {
                return Err(Error::invalid(format!(
                    "{} starts with a zero, so it may be meant as a drawing. Draw with `o` for a token \
                     and `.` for a gap, or write the number of tokens without the zero.",
                    quoted(drawing)
                )));
            }
            return parse_count(text).map(Self::Intact);
        }
        let drawing = drawing.to_ascii_lowercase();
        let stray = drawing.chars().enumerate().find(|&(_, slot)| slot != TOKEN && slot != GAP);
        let cause = match stray {
            Some((slot, stray)) => {
                format!("has {} as character {}", quoted(&stray.to_string()), slot + 1)
            }
            None if drawing.is_empty() => "has no slots".to_owned(),
            None => return Ok(Self::Drawn(Drawing(drawing.into()))),
        };
        Err(Error::invalid(format!(
            "The drawing {cause}: write `o` for a token and `.` for a gap."
        )))
    }

    pub fn slots(&self) -> u64 {
        match self {
            Self::Intact(tokens) => *tokens,
            Self::Drawn(Drawing(drawing)) => drawing.len() as u64,
        }
    }

    pub fn has_token(&self, slot: u64) -> bool {
        match self {
            Self::Intact(_) => true,
            Self::Drawn(Drawing(drawing)) => char::from(drawing.as_bytes()[slot as usize]) == TOKEN,
        }
    }

    /// In numbers: a slot takes a byte where a number takes several.
    pub fn weight(&self) -> u64 {
        match self {
            Self::Intact(_) => 1,
            Self::Drawn(Drawing(drawing)) => 1 + drawing.len() as u64 / 4,
        }
    }
}
