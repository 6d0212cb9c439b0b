//! Splitting input into positions.

use std::io::{self, BufRead};

use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use crate::input::decode;

/// Gives `visit` the text of each position, and its line number if the input is JSON Lines.
///
/// JSON Lines is passed on as it comes, so a program can hold a conversation over two pipes.
pub(super) fn for_each(
    mut input: impl BufRead,
    mut visit: impl FnMut(&[u8], Option<usize>) -> io::Result<()>,
) -> io::Result<()> {
    let mut start = Vec::new();
    while start.trim_ascii().is_empty() && input.read_until(b'\n', &mut start)? > 0 {}
    // UTF-16 has zero bytes, and cannot be split into lines before it is decoded.
    if !start.contains(&0) && is_object(&decode(&start)) {
        return each_line(io::Read::chain(&start[..], input), visit);
    }

    input.read_to_end(&mut start)?;
    let text = decode(&start);
    if let Ok(items) = serde_json::from_str::<Vec<&RawValue>>(&text) {
        return items.into_iter().try_for_each(|item| visit(item.get().as_bytes(), None));
    }
    // A position laid out over several lines indents the objects within it.
    let is_unindented_object = |line: &str| line.starts_with('{') && is_object(line);
    if !is_object(&text) && text.lines().any(is_unindented_object) {
        return each_line(text.as_bytes(), visit);
    }
    visit(text.as_bytes(), None)
}

fn each_line(
    input: impl BufRead,
    mut visit: impl FnMut(&[u8], Option<usize>) -> io::Result<()>,
) -> io::Result<()> {
    for (index, line) in input.split(b'\n').enumerate() {
        let line = line?;
        if !line.trim_ascii().is_empty() {
            visit(&line, Some(index + 1))?;
        }
    }
    Ok(())
}

fn is_object(text: &str) -> bool {
    text.trim_start().starts_with('{') && serde_json::from_str::<IgnoredAny>(text).is_ok()
}
