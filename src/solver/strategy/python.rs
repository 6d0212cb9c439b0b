//! Python programs that run a proved automaton. None holds any text from the request.

use crate::prover::{Numeration, TransitionTable};

/// The start of a program: its table and the first lines of its function. The table is named after
/// the function, so that both programs can be put in one file.
fn opening(function: &str, gives: &str, table: &TransitionTable, counts: usize) -> String {
    let prefix = function.to_uppercase();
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
    """{gives}, for any heap that the game allows."""
    counts = [heap] if isinstance(heap, int) else list(heap)
    if len(counts) != {counts} or min(counts) < 0:
        raise ValueError("A heap is {heap}, from 0 up.")
"#
    )
}

fn rows(items: impl Iterator<Item = String>, length: usize) -> String {
    let items: Vec<_> = items.collect();
    items.chunks(length).map(|row| ["    ", &row.join(" "), "\n"].concat()).collect()
}

pub(super) fn lost(table: &TransitionTable, counts: usize, numeration: Numeration) -> String {
    let next_worth = match numeration {
        Numeration::Binary => "2 * worths[-1]",
        Numeration::Zeckendorf => "worths[-1] + worths[-2]",
    };
    let opening = opening("lost", "Whether the player to move loses", table, counts);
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

pub(super) fn value(table: &TransitionTable, counts: usize) -> String {
    opening("value", "The Grundy value", table, counts)
        + r#"
    # The automaton reads the value's binary digits beside the heap's. They are not known, so every
    # choice is followed: `paths` has each state that can be reached, and the value that leads there.
    def read(paths, place):
        after = {}
        for state, number in paths.items():
            for count in counts:
                state = VALUE_TRANSITIONS[state][count >> place & 1]
            for digit in (0, 1):
                after[VALUE_TRANSITIONS[state][digit]] = 2 * number + digit
        return after

    # The value may have more digits than the heap, so leading zeros are read while they add states.
    places, paths = max(counts).bit_length(), {0: 0}
    while len(read(paths, places)) > len(paths):
        paths = read(paths, places)
    for place in reversed(range(places)):
        paths = read(paths, place)
    for state in VALUE_ACCEPTING:
        if state in paths:
            return paths[state]
    raise ValueError("The game does not allow this heap.")
"#
}
