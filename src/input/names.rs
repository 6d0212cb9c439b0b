//! Matching keys and names loosely.

use crate::error::Error;
use crate::prose::{SHOWN_CHARACTERS, listed_names, quoted};

/// No spelling of a name is longer, so a longer text is not read to its end.
const MAX_NAME_BYTES: usize = 256;

/// Whether `written` is `name`, ignoring case, width, separators and the accent in `misère`.
pub(super) fn same(written: &str, name: &str) -> bool {
    written == name || written.len() <= MAX_NAME_BYTES && folded(written).eq(folded(name))
}

fn folded(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter_map(|character| match character {
        '_' | '-' | '\'' | '’' | '\u{300}' => None,
        // The accent of a file saved as Latin-1 is decoded as the replacement character.
        'è' | 'È' | char::REPLACEMENT_CHARACTER => Some('e'),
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
    let written: String = folded(&written[..written.floor_char_boundary(MAX_NAME_BYTES)])
        .take(SHOWN_CHARACTERS)
        .collect();
    // Left as a key, a convention's name would be ignored, and another question answered.
    let meant_play = ["misere", "normal"].contains(&&*written) && names.contains(&"play");
    let likeness = |name: &str| strsim::jaro_winkler(&written, &folded(name).collect::<String>());
    let nearest = names.iter().rev().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    let valid = listed_names(names, "and");
    match nearest {
        _ if meant_play => {
            format!("Did you mean `play`, set to `normal` or `misere`? Valid: {valid}.")
        }
        Some(nearest) => format!("Did you mean `{nearest}`? Valid: {valid}."),
        None => "None is valid here.".to_owned(),
    }
}

/// The one of `names` that `written` spells.
pub(crate) fn find_name(written: &str, names: &[&'static str]) -> Option<&'static str> {
    names.iter().copied().find(|name| same(written, name))
}

/// The refusal of a value that is none of `choices`.
pub(crate) fn unknown_choice(written: &str, choices: &[&str]) -> Error {
    Error::invalid(format!("{} is not known here. {}", quoted(written), advice(written, choices)))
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
