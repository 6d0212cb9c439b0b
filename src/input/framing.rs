//! Telling how several positions are written in one text, and stepping through them.

use serde::de::IgnoredAny;

use super::value::{Elements, Value};
use crate::error::Result;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Framing {
    Array,
    /// JSON Lines. Blank lines are passed over.
    Lines,
    /// One position, perhaps laid out over several lines.
    Single,
}

impl Framing {
    /// Whether a text that starts with these lines is JSON Lines, whatever follows.
    pub fn is_lines_from(start: &str) -> bool {
        let start = trimmed(start);
        let is_lines = match serde_json::from_str::<IgnoredAny>(start) {
            Err(error) if error.is_eof() => !start.starts_with('{'),
            _ if !start.contains('\n') => true,
            parsed => parsed.is_err() && start.lines().any(is_unindented_object),
        };
        is_lines && !start.starts_with('[')
    }

    /// Refuses a broken array, whose items cannot be told apart.
    pub fn of(text: &str) -> Result<Self> {
        let lines = || text.lines().filter(|line| !trimmed(line).is_empty());
        let Some(first) = lines().next().filter(|first| !Self::is_lines_from(first)) else {
            return Ok(Self::Lines);
        };
        match Value::parse(text) {
            Ok(Value::Json(json)) if json.starts_with('[') => Ok(Self::Array),
            Ok(_) => Ok(Self::Single),
            Err(_) if Value::parse(first).is_ok() => Ok(Self::Lines),
            Err(error) if trimmed(first).starts_with('[') => Err(error),
            // The first line is cut short, or a position over several lines is broken. Such a
            // position indents the objects within it, and its last line is not one.
            Err(_) if lines().any(is_unindented_object) => Ok(Self::Lines),
            Err(_) if lines().next_back().is_some_and(is_object) => Ok(Self::Lines),
            Err(_) => Ok(Self::Single),
        }
    }
}

fn is_object(line: &str) -> bool {
    trimmed(line).starts_with('{') && Value::parse(line).is_ok()
}

fn is_unindented_object(line: &str) -> bool {
    line.starts_with('{') && is_object(line)
}

/// Files joined end to end bring their byte-order marks along.
fn trimmed(line: &str) -> &str {
    line.trim_start_matches('\u{feff}').trim()
}

/// How far the items of a text have been read.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Cursor {
    pub framing: Framing,
    byte: usize,
    /// In JSON Lines, the line of the last item, counted from 1.
    pub line: usize,
}

impl Cursor {
    pub fn new(framing: Framing) -> Self {
        Self { framing, byte: 0, line: 0 }
    }

    /// For the lines that follow those read so far, in a text of their own.
    pub fn continued(self) -> Self {
        Self { byte: 0, ..self }
    }

    /// The next item of `text`, or why it is not JSON.
    pub fn next<'a>(&mut self, text: &'a str) -> Option<Result<Value<'a>>> {
        let rest = &text[self.byte..];
        match self.framing {
            Framing::Single => {
                self.byte = text.len();
                (!rest.is_empty()).then(|| Value::parse(rest))
            }
            Framing::Array => {
                let mut elements = Elements::of(rest.trim_start_matches('\u{feff}'));
                let element = elements.next()?;
                self.byte = text.len() - elements.rest().len();
                Some(Ok(element))
            }
            Framing::Lines => rest.split_inclusive('\n').find_map(|line| {
                self.byte += line.len();
                self.line += 1;
                (!trimmed(line).is_empty())
                    .then(|| Value::parse_from_line(line.trim_end(), self.line))
            }),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Framing::{self, Array, Lines, Single};

    #[test]
    fn a_broken_position_is_one_item_and_a_broken_line_spoils_no_other() {
        let cases = [
            ("[{},\n{}]", Array),
            ("{\n \"a\": [\n{}\n]}", Single),
            ("{\n \"a\": [\n  {}\n ],\n}", Single),
            ("{}\n{}", Lines),
            ("[]\n{}", Lines),
            ("oops\n {}", Lines),
            ("{\"a\": [1,\n{}\noops", Lines),
            ("{\"a\": [1,\n {}", Lines),
        ];
        for (text, framing) in cases {
            assert_eq!(Framing::of(text), Ok(framing), "{text}");
        }
        assert!(Framing::of("[{},\n{}").is_err());
    }
}
