//! Saying why a text is not JSON, in terms of the slips that people make.

use crate::error::Error;

/// `error` is the parser's complaint about `text`, which starts on `first_line` of its request.
pub(super) fn refusal(text: &str, first_line: usize, error: &serde_json::Error) -> Error {
    if text.trim().is_empty() {
        return Error::malformed("it is empty", "Send a JSON object.", first_line, 1);
    }
    let lines_before = text.split_inclusive('\n').take(error.line().saturating_sub(1));
    let line_start = lines_before.map(str::len).sum::<usize>();
    // The parser counts bytes, and an editor counts characters.
    let (before, rest) =
        text.split_at(text.floor_char_boundary(line_start + error.column().max(1) - 1));
    let column = before[line_start..].chars().count() + 1;
    let message = error.to_string();
    let parser_cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
    let (cause, remedy) = match slip(before.trim_end(), rest) {
        _ if text.contains('\0') => {
            ("it has zero bytes, as UTF-16 with no byte-order mark does,", "Save it as UTF-8.")
        }
        _ if has_lost_its_quotes(text) => (
            "it has no double quotes",
            "A Windows shell removes them: write each as \\\", or send a form, as in \
             `curl -d game=nim -d heaps=3,4,5`.",
        ),
        _ if error.is_eof() => (parser_cause, "Close every bracket, brace and quote."),
        _ if before.ends_with("}\r") && rest.starts_with('{') => {
            ("a line ends in a bare carriage return", "Save it with LF or CRLF line endings.")
        }
        Some(slip) => slip,
        None => (parser_cause, "Check the quotes, commas and brackets there."),
    };
    Error::malformed(cause, remedy, first_line - 1 + error.line(), column)
}

/// Such as `'{game:nim}'`, which is what cmd.exe makes of JSON in single quotes.
fn has_lost_its_quotes(text: &str) -> bool {
    let members = text.trim().trim_start_matches('\'').strip_prefix('{');
    !text.contains('"')
        && members.is_some_and(|members| {
            members.starts_with(char::is_alphabetic) && members.contains(':')
        })
}

/// The cause and the remedy, if the text at the fault shows a common slip.
fn slip(before: &str, rest: &str) -> Option<(&'static str, &'static str)> {
    let starts = |prefixes: &[&str]| prefixes.iter().any(|prefix| rest.starts_with(prefix));
    Some(if starts(&["```"]) {
        ("it has a Markdown code fence", "Send only the JSON inside it.")
    } else if starts(&["//", "/*", "#"]) {
        ("it has a comment", "Remove it: JSON has none.")
    } else if starts(&["NaN", "Infinity"]) {
        ("it has NaN or Infinity", "Write a whole number.")
    } else if starts(&["'", "‘", "’", "“", "”"]) {
        ("it has a single or curly quote", "Use straight double quotes.")
    } else if starts(&["]", "}"]) && before.ends_with(',') {
        ("a trailing comma comes before the bracket", "Remove it.")
    } else if before.ends_with('{') && rest.starts_with(char::is_alphabetic) {
        ("a key has no quotes", "Put keys in double quotes.")
    } else {
        return None;
    })
}

#[cfg(test)]
mod tests {
    use crate::input::Value;

    #[test]
    fn a_common_slip_is_named_with_its_place() {
        let cases = [
            ("```json\n{}\n```", "code fence", (1, 1)),
            ("// Nim\n{}", "comment", (1, 1)),
            ("{\"é\":\n [NaN]}", "NaN", (2, 3)),
            ("{\"a\":[-Infinity]}", "Infinity", (1, 8)),
            ("{'a':1}", "single or curly", (1, 2)),
            ("{“a”:1}", "single or curly", (1, 2)),
            ("{\"a\":1,\r\n}", "trailing comma", (2, 1)),
            ("[1,]", "trailing comma", (1, 4)),
            ("{game:\"nim\"}", "no quotes", (1, 2)),
            ("'{game:nim,heaps:[3]}'", "Windows shell", (1, 1)),
            ("{game:nim}", "Windows shell", (1, 2)),
            ("{\"play\":\"misère\" x}", "expected", (1, 18)),
            ("{\"a\":[1", "Close every", (1, 7)),
            ("{}\r{}", "carriage return", (1, 4)),
            ("{} x", "trailing characters", (1, 4)),
            ("{\0}\0", "UTF-16 with no byte-order mark", (1, 2)),
            (" ", "empty", (1, 1)),
        ];
        for (text, cause, place) in cases {
            let error = Value::parse(text).unwrap_err();
            assert!(error.to_string().contains(cause), "{text}: {error}");
            assert_eq!(error.line_and_column(), Some(place), "{text}");
        }
    }
}
