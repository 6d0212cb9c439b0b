//! Matching keys and names loosely, and showing them back safely.

use std::fmt::Display;

use crate::error::{Error, Result};

/// Enough of a user's text to recognise it, and too little to fill a reply or a log.
const SHOWN_CHARACTERS: usize = 40;

/// Whether `written` is `name`, ignoring case, width, separators and the accent in `misère`.
pub(super) fn same(written: &str, name: &str) -> bool {
    written == name || folded(written).eq(folded(name))
}

fn folded(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter_map(|character| match character {
        '_' | '-' | '\'' | '’' | '\u{300}' => None,
        'è' | 'È' => Some('e'),
        // Full-width letters and digits, as East Asian keyboards type them.
        '０'..='９' | 'Ａ'..='Ｚ' | 'ａ'..='ｚ' => {
            char::from_u32(u32::from(character) - 0xfee0).map(|ascii| ascii.to_ascii_lowercase())
        }
        _ if character.is_whitespace() => None,
        _ => Some(character.to_ascii_lowercase()),
    })
}

/// What to write in place of the unknown name `written`.
pub(super) fn advice(written: &str, names: &[&str]) -> String {
    let written: String = folded(written).take(SHOWN_CHARACTERS).collect();
    // Left as a key, a convention's name would be ignored, and another question answered.
    let meant_play = ["misere", "normal"].contains(&&*written) && names.contains(&"play");
    let likeness = |name: &str| strsim::jaro_winkler(&written, &folded(name).collect::<String>());
    let nearest = names.iter().rev().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    let valid = listed(names.iter().map(|name| format!("`{name}`")), "and");
    match nearest {
        _ if meant_play => {
            format!("Did you mean `play`, set to `normal` or `misere`? Valid: {valid}.")
        }
        Some(nearest) => format!("Did you mean `{nearest}`? Valid: {valid}."),
        None => "None is valid here.".to_owned(),
    }
}

/// The choice that `written` names. `kind` says what is being chosen, for the refusal.
pub(crate) fn choose<T>(
    written: &str,
    kind: &str,
    choices: impl IntoIterator<Item = (&'static str, T), IntoIter: Clone>,
) -> Result<T> {
    let choices = choices.into_iter();
    match choices.clone().find(|(name, _)| same(written, name)) {
        Some((_, choice)) => Ok(choice),
        None => {
            let names: Vec<_> = choices.map(|(name, _)| name).collect();
            let advice = advice(written, &names);
            Err(Error::invalid(format!("{} is not a known {kind}. {advice}", quoted(written))))
        }
    }
}

/// The start of a user's text.
pub(super) fn shortened(text: &str) -> String {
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

#[cfg(test)]
mod tests {
    use super::same;

    #[test]
    fn spellings_of_one_name_match_and_other_names_do_not() {
        for written in ["Circular Nim", "circular-nim", "circularNim", "ｃｉｒｃｕｌａｒ　Ｎｉｍ"]
        {
            assert!(same(written, "circular_nim"), "{written}");
        }
        assert!(same("２１", "21") && same("mise\u{300}re", "misere"));
        assert!(!same("circular", "circular_nim") && !same("nim.", "nim"));
    }
}
