//! Pieces of the sentences in replies and refusals.

use std::fmt::Display;

/// Enough of a user's text to recognise it, and too little to fill a reply or a log.
pub(crate) const SHOWN_CHARACTERS: usize = 40;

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
