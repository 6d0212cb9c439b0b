//! Making lost positions where they are too rare to be drawn.
//!
//! Of three Nim heaps up to 10^9, one position in 10^9 is lost. But nearly every won one is a move
//! away from one, and that move only changes some counts.
//!
//! A seed must give the same positions as ever wherever drawing does find them. So making starts
//! only once drawing is seen to be hopeless, or the budget is nearly spent.

use std::ops::RangeInclusive;

use serde_json::Value as Json;

use crate::budget::Budget;
use crate::engine::{Moves, Rules, Session};
use crate::error::Result;
use crate::games::Position;
use crate::solver::analyst::Analyst;
use crate::solver::random::Random;

/// Work to compare two positions, for each of their numbers.
const NUMBER_WORK: u64 = 400;

/// If so many draws find no lost position, the next few are asked how rare those are. Below this
/// share, a whole budget of draws would hardly ever find one.
const DRAWS_BEFORE_ASKING: u64 = 1_000;
const DRAWS_ASKED: u32 = 16;
const HOPELESS_SHARE: f64 = 1e-8;

pub(super) struct Maker<'a> {
    /// Its own, so that the draws stay as they are.
    random: Random,
    /// The widths of the ranges, added up.
    width: f64,
    asked: u32,
    share_lost: f64,
    session: &'a Session,
}

impl<'a> Maker<'a> {
    pub fn new(seed: &str, ranges: &[RangeInclusive<u64>], session: &'a Session) -> Self {
        let width = ranges.iter().map(|range| (range.end() - range.start()) as f64).sum();
        Self {
            random: Random::new([seed.as_bytes(); 2]),
            width,
            asked: 0,
            share_lost: 0.0,
            session,
        }
    }

    /// Drawing has found a position, so it is not hopeless.
    pub fn note_success(&mut self) {
        (self.asked, self.share_lost) = (DRAWS_ASKED, 1.0);
    }

    fn is_late(&self) -> bool {
        self.session.budget.remaining() < self.session.limits().request_work / 50
    }

    pub fn is_needed(&self, draws: u64) -> bool {
        draws > DRAWS_BEFORE_ASKING && (self.share_lost < HOPELESS_SHARE || self.is_late())
    }

    /// The counts of a position that may be lost, from a won one and its `counts`.
    pub fn make(&mut self, won: &Position, counts: &[u64]) -> Result<Option<Vec<u64>>> {
        let analyst = Analyst::new(won, self.session)?;
        let winning = analyst.winning_moves(0, 0)?.1.max(1);
        if self.asked < DRAWS_ASKED && !self.is_late() {
            // About as many positions are lost as there are winners among the moves within range.
            let moves = self.width.min(analyst.moves.count() as f64).max(1.0);
            self.share_lost += winning as f64 / moves / f64::from(DRAWS_ASKED);
            self.asked += 1;
            return Ok(None);
        }
        let id = analyst.winning_moves(self.random.below(winning), 1)?.0.pop();
        let Some(lost) = id.map(|id| won.after(&analyst.moves.nth(id))) else { return Ok(None) };
        changed_counts([won, &lost], counts, &self.session.budget)
    }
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
