//! Matching keys and names loosely.

/// No spelling of a name is longer, so a longer text is not read to its end.
const MAX_NAME_BYTES: usize = 256;

/// Words that are read as a field's name, wherever they are not a field themselves.
const SYNONYMS: [(&[&str], &str); 2] =
    [(&["piles", "pile", "heap", "rows"], "heaps"), (&["pile", "row"], "heap")];

/// Whether `written` is `name`, ignoring case, width, separators and the accent in `misère`.
pub(crate) fn same(written: &str, name: &str) -> bool {
    // Two different lower-case first letters settle most comparisons at once.
    let differ_at_once = matches!((written.as_bytes(), name.as_bytes()), ([a @ b'a'..=b'z', ..], [b @ b'a'..=b'z', ..]) if a != b);
    !differ_at_once
        && (written == name || written.len() <= MAX_NAME_BYTES && folded(written).eq(folded(name)))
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

/// As much of `written` as could be a name, in the form in which names are compared.
pub(super) fn folded_start(written: &str) -> String {
    folded(&written[..written.floor_char_boundary(MAX_NAME_BYTES)]).collect()
}

/// The one of `names` that `written` is another word for.
pub(super) fn synonym(written: &str, names: &[&str]) -> Option<&'static str> {
    let fits = |(words, name): &&(&[&'static str], &str)| {
        names.contains(name) && find_name(written, words).is_some()
    };
    SYNONYMS.iter().find(fits).map(|&(_, name)| name)
}

/// The one of `names` that `written` spells.
pub(crate) fn find_name(written: &str, names: &[&'static str]) -> Option<&'static str> {
    names.iter().copied().find(|name| same(written, name))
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
