//! Making lost positions where they are too rare to be drawn.
//!
//! Of three Nim heaps up to 10^9, one position in 10^9 is lost. But nearly every won one is a move
//! away from one, and that move only changes some counts.

use serde_json::Value as Json;

use crate::budget::Budget;
use crate::engine::{Moves, Rules, Session};
use crate::error::Result;
use crate::games::Position;
use crate::solver::analyst::Analyst;
use crate::solver::random::Random;

/// Work to compare two positions, for each of their numbers.
const NUMBER_WORK: u64 = 400;

/// The counts of a position that may be lost, from a won one and its `counts`.
pub(super) fn lost_after(
    won: &Position,
    counts: &[u64],
    random: &mut Random,
    session: &Session,
) -> Result<Option<Vec<u64>>> {
    let analyst = Analyst::new(won, session)?;
    let winning = analyst.winning_moves(0, 0)?.1.max(1);
    let id = analyst.winning_moves(random.below(winning), 1)?.0.pop();
    let Some(lost) = id.map(|id| won.after(&analyst.moves.nth(id))) else { return Ok(None) };
    changed_counts([won, &lost], counts, &session.budget)
}

/// What a move makes of the `counts` that a position was read from. It is a guess, which the caller
/// tests: each number that the move changes is taken to be one of the counts that equal it.
fn changed_counts(
    positions: [&Position; 2],
    counts: &[u64],
    budget: &Budget,
) -> Result<Option<Vec<u64>>> {
    let state = positions[0].state();
    budget.spend(NUMBER_WORK * (10 + 2 * state.heap_count() as u64 + state.weight()))?;
    let [before, after] = positions.map(|position| {
        let mut numbers = Vec::new();
        list_numbers(&serde_json::to_value(position).unwrap_or_default(), &mut numbers);
        numbers
    });
    if before.len() != after.len() {
        return Ok(None);
    }
    let mut made = counts.to_vec();
    for (old, new) in before.into_iter().zip(after).filter(|(old, new)| old != new) {
        budget.spend(counts.len() as u64)?;
        if let Some(at) = (0..counts.len()).find(|&at| counts[at] == old && made[at] == old) {
            made[at] = new;
        }
    }
    Ok(Some(made))
}

fn list_numbers(json: &Json, numbers: &mut Vec<u64>) {
    match json {
        Json::Array(items) => items.iter().for_each(|item| list_numbers(item, numbers)),
        Json::Object(fields) => fields.values().for_each(|field| list_numbers(field, numbers)),
        _ => numbers.extend(json.as_u64()),
    }
}
