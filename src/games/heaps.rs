//! Checking and describing heaps, which most games are made of.

use std::fmt::{self, Display};

use serde::{Deserialize, Deserializer, Serialize, de};
use utoipa::ToSchema;

use crate::engine::{MoveSet, MoveText, Numbering};
use crate::error::{Error, Result};
use crate::input::MAX_COUNT;

/// Refuses a 0 in a field whose schema has a minimum of 1.
pub(super) fn check_positive(count: u64) -> Result<()> {
    match count {
        0 => Err(Error::invalid("0 is too small: write a whole number, 1 or more.")),
        _ => Ok(()),
    }
}

/// Refuses `counts` that moves could gather into more than one count can hold.
pub(super) fn check_total(counts: impl IntoIterator<Item = u64>, what: &str) -> Result<()> {
    let total: u128 = counts.into_iter().map(u128::from).sum();
    if total > MAX_COUNT.into() {
        return Err(Error::invalid(format!("{what} come to {total}; the most is {MAX_COUNT}.")));
    }
    Ok(())
}

/// The item that a move's key `noun` names.
pub(super) fn item<'a, T>(
    items: &'a [T],
    index: usize,
    noun: &str,
    numbering: Numbering,
) -> Result<&'a T> {
    items.get(index).ok_or_else(|| {
        let first = numbering.of(0);
        let choice = match items.len() {
            0 => format!("the position has no {noun}s"),
            1 => format!("the only one is {noun} {first}"),
            count => format!("they are numbered {first} to {}", numbering.of(count - 1)),
        };
        Error::illegal(format!("There is no {noun} {}: {choice}.", numbering.of(index))).at(noun)
    })
}

/// Refuses to move none, or more than `holder` has. `verb` is the move's key for the amount.
pub(super) fn check_amount(verb: &str, amount: u64, holder: impl Display, held: u64) -> Result<()> {
    let cause = match amount {
        _ if held == 0 => format!("{holder} is empty"),
        0 => format!("a move must {verb} at least 1"),
        _ if amount > held => format!("{holder} has only {held}"),
        _ => return Ok(()),
    };
    Err(Error::illegal(format!("Cannot {verb} {amount}: {cause}.")).at(verb))
}

/// `items` with the one at `index` replaced by any number of others.
pub(super) fn spliced<T: Clone>(items: &[T], index: usize, others: &[T]) -> Vec<T> {
    [&items[..index], others, &items[index + 1..]].concat()
}

pub(super) fn replaced<T: Clone>(items: &[T], index: usize, other: T) -> Vec<T> {
    spliced(items, index, &[other])
}

/// Such as `leaving rows of 2 and 3`, for up to two non-empty `parts`.
pub(super) fn leaving(noun: &str, parts: &[u64]) -> impl Display {
    fmt::from_fn(move |out| match parts {
        [] => write!(out, "leaving nothing of that {noun}"),
        [part] => write!(out, "leaving a {noun} of {part}"),
        [first, second, ..] => write!(out, "leaving {noun}s of {first} and {second}"),
    })
}

/// Reads a move's `leave`, in either order.
pub(super) fn read_leave<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<u64>, D::Error> {
    let mut leave = Vec::<u64>::deserialize(deserializer)?;
    leave.sort_unstable();
    match leave[..] {
        [0, ..] => Err(de::Error::custom("`leave` lists only heaps that are not empty.")),
        [_, _, _, ..] => Err(de::Error::custom("A move leaves at most two heaps.")),
        _ => Ok(leave),
    }
}

/// The move that changes a heap that can also grow from `size` to `wanted`, if it is among the
/// site's `moves`. The takes come first, so the move that grows it to `wanted` is number `wanted`.
pub(super) fn move_resizing(size: u64, wanted: u64, moves: u128) -> MoveSet {
    let number = if wanted <= size { size - wanted } else { wanted };
    number.checked_sub(1).map(u128::from).filter(|&index| index < moves).into_iter().collect()
}

/// Take tokens from one heap.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Deserialize, Serialize, ToSchema)]
pub(crate) struct HeapTakeMove {
    /// Which heap, counted from 0.
    pub heap: usize,
    /// How many tokens to take.
    #[schema(minimum = 1)]
    pub take: u64,
}

impl HeapTakeMove {
    /// Checks that the heap is there and has that many tokens.
    pub fn check(self, heaps: &[u64], numbering: Numbering) -> Result<()> {
        let held = *item(heaps, self.heap, "heap", numbering)?;
        check_amount("take", self.take, format_args!("heap {}", numbering.of(self.heap)), held)
    }

    pub fn apply(self, heaps: &[u64]) -> Vec<u64> {
        replaced(heaps, self.heap, heaps[self.heap] - self.take)
    }

    pub fn describe(self, heaps: &[u64], text: &mut MoveText) {
        let index = text.number(self.heap);
        text.push("take ", self.take).push(" from heap ", index);
        text.effect().push("leaving ", heaps[self.heap] - self.take);
    }
}
