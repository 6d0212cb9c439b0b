//! What a table's columns and a picture's axes are called.

use std::fmt::Write;

use crate::games::Recipe;
use crate::input::PathStep::{self, Index, Key};
use crate::input::{Object, Template, Text, find_name};
use crate::language::is_name;

pub(super) const RESULT_COLUMNS: [&str; 4] =
    ["outcome", "grundy", "winning_move_count", "remoteness"];

/// A longer name is not used.
const MAX_NAME_BYTES: usize = 40;

/// For each range, the name that custom rules have for it, or else `range_1`, `range_2` and so on.
pub(super) fn column_names(template: &Template) -> Vec<String> {
    let mut names = names_in_rules(template).into_iter();
    let column = |range| names.next().flatten().unwrap_or_else(|| format!("range_{range}"));
    (1..=template.ranges.len()).map(column).collect()
}

/// The name that custom rules have for a range, or else its place, as in `heaps[1]`.
pub(super) fn axis_name(template: &Template, range: usize) -> String {
    names_in_rules(template).swap_remove(range).unwrap_or_else(|| {
        let mut place = String::new();
        for step in &template.places[range] {
            let written = match step {
                Key(key) if place.is_empty() => write!(place, "{key}"),
                Key(key) => write!(place, ".{key}"),
                Index(index) => write!(place, "[{index}]"),
            };
            written.expect("writing to a string does not fail");
        }
        place
    })
}

/// The name of each range whose place is known, if it has one that no other column could have.
fn names_in_rules(template: &Template) -> Vec<Option<String>> {
    let (state, places) = (state_of(template), &template.places);
    let has_later_heaps = places.iter().any(|place| matches!(**place, [_, Index(1..), ..]));
    let names = places.iter().map(|place| name_of(place, state.as_ref()?, has_later_heaps));
    let names = Vec::from_iter(names);
    let is_clear = |name: &String| {
        names.iter().flatten().filter(|other| *other == name).count() == 1
            && !RESULT_COLUMNS.contains(&&**name)
            && !name.starts_with("range_")
    };
    names.iter().map(|name| name.clone().filter(is_clear)).collect()
}

/// The `state` of a custom position. It is read from the text, so that a table has the same columns
/// whether or not any combination is a position.
fn state_of(template: &Template) -> Option<String> {
    let mut json = String::new();
    let fields = Object::of(template.fill(&vec![0; template.ranges.len()], &mut json), "").ok()?;
    let text = |name| Some(fields.member(name)?.1.read::<Text>().ok()?.0.into_owned());
    match text("recipe") {
        Some(recipe) => Recipe::find(&recipe).map(|recipe| recipe.state.to_owned()),
        None => fields.member("rules").map(|_| text("state").unwrap_or("n".to_owned())),
    }
}

/// Under the state `a, *rest`, the counts of a heap are `a`, `rest[0]`, `rest[1]` and so on. Where
/// other heaps than the first have ranges, those of heap 1 are `a_1`, `rest_1[0]` and so on.
fn name_of(place: &[PathStep], state: &str, has_later_heaps: bool) -> Option<String> {
    // A spreadsheet would run a name that starts with `=`, and a rule could not use one.
    let is_usable = |name: &str| name.len() <= MAX_NAME_BYTES && is_name(name);
    let (heap, count) = match place {
        [_, Key(name)] => return is_usable(name).then(|| name.clone()),
        [Key(field), ..] if find_name(field, &["constants", "shared"]).is_some() => return None,
        [_] => (0, None),
        [_, Index(heap)] => (*heap, None),
        [_, Index(heap), Index(count)] => (*heap, Some(*count)),
        _ => return None,
    };
    let names =
        Vec::from_iter(state.trim().trim_matches(['(', ')', '[', ']']).split(',').map(str::trim));
    let (name, index) = match (&*names, names.iter().position(|it| it.starts_with('*')), count) {
        ([whole], None, _) => (*whole, count),
        (_, Some(star), Some(count)) if count >= star => {
            (star + 1 == names.len()).then(|| (names[star][1..].trim(), Some(count - star)))?
        }
        _ => (*names.get(count?)?, None),
    };
    let heap = if has_later_heaps { format!("_{heap}") } else { String::new() };
    let index = index.map(|index| format!("[{index}]")).unwrap_or_default();
    is_usable(name).then(|| format!("{name}{heap}{index}"))
}
