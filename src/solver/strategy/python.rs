//! Python programs that run a proved automaton. None holds any text from the request.

use crate::prover::{FoundValues, Numeration, ProofScope, TransitionTable, ValueCode};
use crate::theory::Play;

/// The start of a program: its table and the first lines of its function. The table is named after
/// the function, so that all the programs can be put in one file.
fn opening(function: &str, gives: &str, table: &TransitionTable, scope: ProofScope) -> String {
    let (prefix, counts, covered) =
        (function.to_uppercase(), scope.counts, scope.narrowing("heap"));
    let pairs = table.transitions.iter().map(|[zero, one]| format!("({zero}, {one}),"));
    let accepting = table.accepting.iter().map(|state| format!("{state},"));
    let (transitions, accepting) = (rows(pairs, 6), rows(accepting, 12));
    let heap = match counts {
        1 => "a whole number".to_owned(),
        _ => format!("a tuple of {counts} whole numbers"),
    };
    format!(
        r#"# For each state of the automaton, the next one after a 0 and after a 1. It starts in state 0.
{prefix}_TRANSITIONS = [
{transitions}]
{prefix}_ACCEPTING = [
{accepting}]


def {function}(heap):
    """{gives}, for any {covered}."""
    counts = [heap] if isinstance(heap, int) else list(heap)
    if len(counts) != {counts} or min(counts) < 0:
        raise ValueError("This program takes {heap}, from 0 up.")
"#
    )
}

fn rows(items: impl Iterator<Item = String>, length: usize) -> String {
    let items: Vec<_> = items.collect();
    items.chunks(length).map(|row| ["    ", &row.join(" "), "\n"].concat()).collect()
}

/// Programs keep to ASCII, so that they can be saved in any encoding.
fn under(play: Play) -> String {
    play.in_words().replace('è', "e")
}

pub(super) fn lost(
    table: &TransitionTable,
    numeration: Numeration,
    scope: ProofScope,
    play: Play,
) -> String {
    let next_worth = match numeration {
        Numeration::Binary => "2 * worths[-1]",
        Numeration::Zeckendorf => "worths[-1] + worths[-2]",
    };
    let gives = format!("Whether the player to move loses in {}", under(play));
    let opening = opening("lost", &gives, table, scope);
    format!(
        r#"{opening}    # What a 1 is worth in each place.
    worths = [1, 2]
    while worths[-1] < max(counts):
        worths.append({next_worth})
    state = 0
    for worth in reversed(worths):
        for index, count in enumerate(counts):
            digit = int(count >= worth)
            counts[index] -= digit * worth
            state = LOST_TRANSITIONS[state][digit]
    return state in LOST_ACCEPTING
"#
    )
}

pub(super) fn value(function: &str, values: &FoundValues, scope: ProofScope, play: Play) -> String {
    let gives = format!("The Grundy value in {}", under(play));
    let (opening, prefix) =
        (opening(function, &gives, &values.table, scope), function.to_uppercase());
    let decoding = match values.code {
        ValueCode::Plain => "",
        ValueCode::PowerOfTwo => ".bit_length() - 1  # The automaton reads 2**value.",
    };
    format!(
        r#"{opening}
    # The automaton reads the value's binary digits beside the heap's. They are not known, so every
    # choice is followed: `paths` has each state that can be reached, and the value that leads there.
    def read(paths, place):
        after = {{}}
        for state, number in paths.items():
            for count in counts:
                state = {prefix}_TRANSITIONS[state][count >> place & 1]
            for digit in (0, 1):
                after[{prefix}_TRANSITIONS[state][digit]] = 2 * number + digit
        return after

    # The value may have more digits than the heap, so leading zeros are read while they add states.
    places, paths = max(counts).bit_length(), {{0: 0}}
    while len(read(paths, places)) > len(paths):
        paths = read(paths, places)
    for place in reversed(range(places)):
        paths = read(paths, place)
    for state in {prefix}_ACCEPTING:
        if state in paths:
            return paths[state]{decoding}
    raise ValueError("The game does not allow this heap.")
"#
    )
}
