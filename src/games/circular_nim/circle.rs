//! A circle as a request gives it: a number, or a drawing of its slots.

use std::sync::Arc;

use serde::Serialize;

use crate::error::{Error, Result};
use crate::input::{Value, quoted};

pub(super) const TOKEN: char = 'o';
pub(super) const GAP: char = '.';

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
#[serde(untagged)]
pub(super) enum Circle {
    Intact(u64),
    /// At least one slot, each `TOKEN` or `GAP`. The last is next to the first.
    Drawn(Arc<String>),
}

impl Circle {
    pub fn read(value: Value<'_>) -> Result<Self> {
        let text = value.text().map_err(|_| {
            Error::invalid("A circle is a number of tokens, or a drawing such as `oo..ooo.`.")
        })?;
        let drawing = text.trim();
        if drawing.starts_with(|first: char| first.is_ascii_digit() || "+-".contains(first)) {
            return value.count().map(Self::Intact);
        }
        let drawing = drawing.to_ascii_lowercase();
        let stray = drawing.chars().enumerate().find(|&(_, slot)| slot != TOKEN && slot != GAP);
        let cause = match stray {
            Some((slot, stray)) => format!("has {} in slot {slot}", quoted(&stray.to_string())),
            None if drawing.is_empty() => "has no slots".to_owned(),
            None => return Ok(Self::Drawn(drawing.into())),
        };
        Err(Error::invalid(format!(
            "The drawing {cause}: write `o` for a token and `.` for a gap."
        )))
    }

    pub fn slots(&self) -> u64 {
        match self {
            Self::Intact(tokens) => *tokens,
            Self::Drawn(drawing) => drawing.len() as u64,
        }
    }

    pub fn has_token(&self, slot: u64) -> bool {
        match self {
            Self::Intact(_) => true,
            Self::Drawn(drawing) => char::from(drawing.as_bytes()[slot as usize]) == TOKEN,
        }
    }

    /// In numbers: a slot takes a byte where a number takes several.
    pub fn weight(&self) -> u64 {
        match self {
            Self::Intact(_) => 1,
            Self::Drawn(drawing) => 1 + drawing.len() as u64 / 4,
        }
    }
}
