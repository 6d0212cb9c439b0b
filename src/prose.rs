//! Pieces of the sentences in replies and refusals.

use std::fmt::{self, Display, Write};

/// Enough of a user's text to recognise it, and too little to fill a reply or a log.
const SHOWN_CHARACTERS: usize = 40;

/// The start of a user's text.
pub(crate) fn shortened(text: &str) -> String {
    let mut characters = text.chars();
    let mut shown: String = characters.by_ref().take(SHOWN_CHARACTERS).collect();
    shown.extend(characters.next().map(|_| '…'));
    shown
}

/// A user's text for a message: short, in backticks, with unprintable characters spelled out.
pub(crate) fn quoted(text: &str) -> String {
    let escaped = shortened(text).escape_debug().to_string();
    format!("`{}`", escaped.replace("\\\"", "\"").replace("\\'", "'"))
}

/// `text` without the characters that a terminal would obey, hide or reorder by. They are written
/// as JSON escapes, so compact JSON keeps its meaning.
pub(crate) fn printable(text: &str) -> impl Display {
    fmt::from_fn(move |out| {
        text.chars().try_for_each(|character| match character {
            '\0'..='\u{1f}'
            | '\u{7f}'..='\u{9f}'
            | '\u{61c}'
            | '\u{200b}'..='\u{200f}'
            | '\u{2028}'..='\u{202e}'
            | '\u{2060}'..='\u{206f}'
            | '\u{feff}' => write!(out, "\\u{:04x}", u32::from(character)),
            _ => out.write_char(character),
        })
    })
}

/// `a, b and c`, or with another `conjunction`.
pub(crate) fn listed(items: impl IntoIterator<Item: Display>, conjunction: &str) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => {
            format!("{} {conjunction} {last}", rest.join(", "))
        }
        _ => items.concat(),
    }
}

/// As [`listed`], for names of ours, which go in backticks.
pub(crate) fn listed_names(names: impl IntoIterator<Item: Display>, conjunction: &str) -> String {
    listed(names.into_iter().map(|name| format!("`{name}`")), conjunction)
}

/// As [`listed`], with only the first few of a long list.
pub(crate) fn listed_briefly(
    items: impl ExactSizeIterator<Item: Display>,
    conjunction: &str,
) -> String {
    const SHOWN: usize = 12;
    let hidden = items.len().saturating_sub(SHOWN);
    let shown = items.take(SHOWN).map(|item| item.to_string());
    listed(shown.chain((hidden > 0).then(|| format!("{hidden} more"))), conjunction)
}

/// `a → b → a`, with the middle of a long cycle left out.
pub(crate) fn show_cycle<T, D: Display>(cycle: &[T], show: impl Fn(&T) -> D) -> String {
    const AT_EACH_END: usize = 8;
    let shown = |steps: &[T]| steps.iter().map(|step| format!("{} → ", show(step))).collect();
    let steps: String = match cycle.len().checked_sub(2 * AT_EACH_END) {
        Some(hidden @ 2..) => {
            let (start, end) = (&cycle[..AT_EACH_END], &cycle[AT_EACH_END + hidden..]);
            [shown(start), format!("{hidden} more → "), shown(end)].concat()
        }
        _ => shown(cycle),
    };
    format!("{steps}{}", show(&cycle[0]))
}
