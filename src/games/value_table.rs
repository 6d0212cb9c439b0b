//! For the games whose outcomes have a formula, but whose values come from a square table.

use crate::engine::Evaluation;
use crate::error::{Error, Result};
use crate::limits::Limit;
use crate::theory::{Nimber, Outcome, Play};

pub(super) const VALUED_HEAP: Limit = Limit {
    name: "valued_heap",
    value: 1023,
    description: "The largest heap with a Grundy value; past it there are outcomes and moves only",
};

/// The side of the table of values that holds `heap`. Sizes double, so few tables are ever built.
pub(super) fn value_table_size(heap: u64) -> Option<usize> {
    (heap <= VALUED_HEAP.value).then(|| (heap as usize + 1).next_power_of_two().max(32))
}

/// By the value where a table has it, and otherwise by the formula.
pub(super) fn evaluate(
    play: Play,
    value: impl Fn(Play) -> Result<Option<Nimber>>,
    is_lost: impl Fn(Play) -> bool,
) -> Result<Evaluation> {
    let normal = value(Play::Normal)?.or_else(|| is_lost(Play::Normal).then_some(Nimber::ZERO));
    Ok(match value(play)? {
        Some(value) => Evaluation::from_value(value, normal),
        None => {
            Evaluation::from_outcome(if is_lost(play) { Outcome::P } else { Outcome::N }, normal)
        }
    })
}

/// The refusal of a sum that needs a value from beyond such a table.
pub(super) fn past_value_table() -> Error {
    VALUED_HEAP.exceeded(
        "A sum needs the Grundy value of each part, and a heap of Wythoff's game or Fibonacci Nim \
         is too large to have one. Make it smaller, or solve it alone.",
    )
}
