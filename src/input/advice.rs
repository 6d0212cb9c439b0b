//! What to tell someone who wrote a name that is not known. A guess is made only when it is safe,
//! since a wrong one leads to the answer to another question.

use super::names::{find_name, folded_start};
use crate::error::Error;
use crate::prose::{listed_names, quoted};

/// Words that people use for a field, but that are too loose to be read as it unasked.
const LOOSE_SYNONYMS: [(&[&str], &str); 7] = [
    (&["type", "name", "variant"], "game"),
    (&["convention", "mode", "ending"], "play"),
    (&["current", "count", "sum", "said"], "total"),
    (&["goal"], "target"),
    (&["moves", "amounts", "set"], "takes"),
    (&["turn", "player", "mover"], "to_move"),
    (&["amount", "remove", "count", "tokens"], "take"),
];

const QUERY_OPTIONS: [&str; 9] =
    ["limit", "offset", "positions", "explain", "big", "skill", "seed", "count_from", "format"];

/// The one of `names` that `written` is a slip for, or the start of.
pub(crate) fn nearest<'a>(written: &str, names: &[&'a str]) -> Option<&'a str> {
    let is_loose = |(words, name): &(&[&'static str], &str)| {
        names.contains(name) && find_name(written, words).is_some()
    };
    if let Some(&(_, name)) = LOOSE_SYNONYMS.iter().find(|synonyms| is_loose(synonyms)) {
        return Some(name);
    }
    let written = folded_start(written);
    let slips = |&name: &&'a str| {
        let folded = folded_start(name);
        let distance = strsim::damerau_levenshtein(&written, &folded);
        let is_start = written.len() >= 4 && folded.starts_with(&written);
        (folded.len() > 2 && distance <= 1 + folded.len() / 8 || is_start)
            .then_some((distance, name))
    };
    names.iter().filter_map(slips).min_by_key(|&(distance, _)| distance).map(|(_, name)| name)
}

fn guess_and_list(written: &str, names: &[&str]) -> String {
    let guess = nearest(written, names).map(|name| format!("Did you mean `{name}`? "));
    format!("{}Valid: {}.", guess.unwrap_or_default(), listed_names(names, "and"))
}

/// What to do about the key `written`, in an object whose keys may be `names`.
pub(super) fn for_key(written: &str, names: &[&str]) -> String {
    let is_options_alone = names.contains(&"explain") && !names.contains(&"game");
    match find_name(written, &QUERY_OPTIONS) {
        Some(option) if names.contains(&"game") && names.contains(&"big") => {
            format!("This route does not take `{option}`. Valid: {}.", listed_names(names, "and"))
        }
        Some(option) if names.contains(&"game") || names.contains(&"position") => {
            format!("It goes in the query string, as in `?{option}=`, and not in the body.")
        }
        // Left as a key, a convention's name would be ignored, and another question answered.
        _ if names.contains(&"play") && find_name(written, &["misere", "normal"]).is_some() => {
            "Did you mean `play`, set to `normal` or `misere`?".to_owned()
        }
        _ if is_options_alone && nearest(written, names).is_none() => format!(
            "A position's fields, such as `game` and `play`, go in the body of a POST. The query \
             string takes {}.",
            listed_names(names, "and")
        ),
        _ if names.contains(&"position") && find_name(written, &["game", "play"]).is_some() => {
            format!(
                "Put the position's fields inside `position`. Valid: {}.",
                listed_names(names, "and")
            )
        }
        _ => guess_and_list(written, names),
    }
}

/// The refusal of a value that is none of `choices`.
pub(crate) fn unknown_choice(written: &str, choices: &[&str]) -> Error {
    Error::invalid(format!(
        "{} is not known here. {}",
        quoted(written),
        guess_and_list(written, choices)
    ))
}
