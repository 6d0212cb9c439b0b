//! Reading positions from a file or a pipe, in bounded memory.

use std::io::{self, BufRead, Read};

use crate::error::Result;
use crate::input::{Cursor, Framing, Value, decode_from_line};
use crate::limits::Limit;

const INPUT_BYTES: Limit = Limit {
    name: "input_bytes",
    value: 64 << 20,
    description: "Bytes in one line of JSON Lines, or in all of any other input",
};

/// Gives `visit` each position, and its line number if the input is JSON Lines.
///
/// JSON Lines is passed on as it comes, so a program can hold a conversation over two pipes.
pub(super) fn for_each(
    input: impl BufRead,
    mut visit: impl FnMut(Result<Value<'_>>, Option<usize>) -> io::Result<()>,
) -> io::Result<()> {
    let (mut input, mut bytes) = (input.take(INPUT_BYTES.value + 1), Vec::new());
    // A first line that is cut short may be the start of one position, until two more have come.
    let mut is_stream = false;
    for _ in 0..3 {
        let mut start = bytes.len();
        while input.read_until(b'\n', &mut bytes)? > 0 && bytes[start..].trim_ascii().is_empty() {
            start = bytes.len();
        }
        // Only UTF-8 can be split into lines before it is decoded.
        is_stream = str::from_utf8(&bytes).is_ok_and(Framing::is_lines_from);
        if is_stream || bytes.len() == start {
            break;
        }
    }
    if !is_stream {
        input.read_to_end(&mut bytes)?;
    }
    let mut cursor = None::<Cursor>;
    while input.limit() > 0 {
        let text = decode_from_line(&bytes, 1 + cursor.map_or(0, |cursor| cursor.line));
        let cursor = match (&mut cursor, &text) {
            (Some(cursor), _) => cursor,
            (None, Err(error)) => return visit(Err(error.clone()), None),
            (None, Ok(text)) if text.trim().is_empty() => return visit(Value::parse(text), None),
            (None, Ok(text)) => match Framing::of(text) {
                Ok(framing) => cursor.insert(Cursor::new(framing)),
                Err(error) => return visit(Err(error), None),
            },
        };
        match text {
            Ok(text) => {
                while let Some(item) = cursor.next(&text) {
                    visit(item, (cursor.framing == Framing::Lines).then_some(cursor.line))?;
                }
            }
            // One line of a stream, which spoils no other.
            Err(error) => {
                cursor.line += 1;
                visit(Err(error), None)?;
            }
        }
        *cursor = cursor.continued();
        bytes.clear();
        input.set_limit(INPUT_BYTES.value + 1);
        if !is_stream || input.read_until(b'\n', &mut bytes)? == 0 {
            return Ok(());
        }
    }
    visit(Err(INPUT_BYTES.exceeded("The input is too long. Put one position on each line.")), None)
}
