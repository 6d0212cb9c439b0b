//! Making lost positions where they are too rare to be drawn.
//!
//! Of three Nim heaps up to 10^9, one position in 10^9 is lost. But nearly every won one is a move
//! away from one, and that move only changes some counts.

use std::ops::RangeInclusive;

use serde_json::Value as Json;

use crate::engine::{Moves, Rules, Session};
use crate::error::Result;
use crate::games::Position;
use crate::solver::analyst::Analyst;
use crate::solver::random::Random;

/// Work to compare two positions, for each of their numbers.
const NUMBER_WORK: u64 = 400;

/// About what share of the positions near this one are lost: that of its moves that win, or of those
/// that stay within the `ranges`.
pub(super) fn share_lost(
    position: &Position,
    ranges: &[RangeInclusive<u64>],
    session: &Session,
) -> Result<f64> {
    let analyst = Analyst::new(position, session)?;
    let width: f64 = ranges.iter().map(|range| (range.end() - range.start()) as f64).sum();
    let moves = width.min(analyst.moves.count() as f64);
    Ok(analyst.winning_moves(0, 0)?.1.max(1) as f64 / moves.max(1.0))
}

/// What a winning move makes of the `counts` that a position was read from. It is a guess, which the
/// caller tests: each number that the move changes is taken to be one of the counts that equal it.
pub(super) fn after_winning_move(
    position: &Position,
    counts: &[u64],
    random: &mut Random,
    session: &Session,
) -> Result<Option<Vec<u64>>> {
    let analyst = Analyst::new(position, session)?;
    let winning = analyst.winning_moves(0, 0)?.1.max(1);
    let Some(id) = analyst.winning_moves(random.below(winning), 1)?.0.pop() else {
        return Ok(None);
    };
    session.budget.spend(NUMBER_WORK * (10 + position.state().heap_count() as u64))?;
    let [before, after] = [position, &position.after(&analyst.moves.nth(id))].map(|position| {
        let mut numbers = Vec::new();
        list_numbers(&serde_json::to_value(position).unwrap_or_default(), &mut numbers);
        numbers
    });
    session.budget.spend(NUMBER_WORK * (before.len() as u64).max(position.state().weight()))?;
    if before.len() != after.len() {
        return Ok(None);
    }
    let mut made = counts.to_vec();
    for (old, new) in before.into_iter().zip(after).filter(|(old, new)| old != new) {
        session.budget.spend(counts.len() as u64)?;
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
