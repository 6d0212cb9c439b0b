//! Reading, checking and describing heaps, which most games are made of.

use serde::Serialize;

use super::{Description, Field, Kind, Shape};
use crate::error::{Error, Result};
use crate::input::{MAX_COUNT, Object, Value};
use crate::limits::Limit;
use crate::theory::MoveSet;

pub(crate) const HEAPS: Limit = Limit {
    name: "heaps",
    value: 100_000,
    description: "Heaps, rows, circles or steps in one position, all its parts together",
};

pub(crate) const PAIR: Kind = Kind::List { of: &Kind::Count, least: 2, most: 2 };

impl Field {
    pub const HEAPS: Self =
        Self::required("heaps", Kind::list(&Kind::Count, HEAPS), "The tokens in each heap.");
    pub const HEAP: Self = Self::required("heap", Kind::Index, "Which heap, counted from 0.");
    pub const TAKE: Self = Self::required("take", Kind::Count, "How many tokens to take.");
}

pub(crate) fn read_heaps(fields: &Object<'_>, name: &str) -> Result<Vec<u64>> {
    fields.required(name, |heaps| heaps.list(&HEAPS, Value::count))
}

pub(crate) fn read_pair(value: Value<'_>) -> Result<[u64; 2]> {
    <[u64; 2]>::try_from(value.list(&HEAPS, Value::count)?).map_err(|counts| {
        Error::invalid(format!("Expected exactly two numbers, but found {}.", counts.len()))
    })
}

/// Refuses `counts` that moves could gather into more than one count can hold.
pub(crate) fn check_total(counts: impl IntoIterator<Item = u64>, what: &str) -> Result<()> {
    let total: u128 = counts.into_iter().map(u128::from).sum();
    if total > MAX_COUNT.into() {
        return Err(Error::invalid(format!("{what} come to {total}; the most is {MAX_COUNT}.")));
    }
    Ok(())
}

/// The item that a move's key `noun` names.
pub(crate) fn item<'a, T>(items: &'a [T], index: usize, noun: &str) -> Result<&'a T> {
    items.get(index).ok_or_else(|| {
        let choice = match items.len() {
            0 => format!("the position has no {noun}s"),
            1 => format!("the only one is {noun} 0"),
            count => format!("they are numbered 0 to {}", count - 1),
        };
        Error::illegal(format!("There is no {noun} {index}: {choice}.")).at(noun)
    })
}

/// Refuses to move none, or more than `holder` has. `verb` is the move's key for the amount.
pub(crate) fn check_amount(verb: &str, amount: u64, holder: &str, held: u64) -> Result<()> {
    let cause = match amount {
        _ if held == 0 => format!("{holder} is empty"),
        0 => format!("a move must {verb} at least 1"),
        _ if amount > held => format!("{holder} has only {held}"),
        _ => return Ok(()),
    };
    Err(Error::illegal(format!("Cannot {verb} {amount}: {cause}.")).at(verb))
}

/// `items` with the one at `index` replaced by any number of others.
pub(crate) fn spliced<T: Clone>(items: &[T], index: usize, others: &[T]) -> Vec<T> {
    [&items[..index], others, &items[index + 1..]].concat()
}

pub(crate) fn replaced<T: Clone>(items: &[T], index: usize, other: T) -> Vec<T> {
    spliced(items, index, &[other])
}

/// Such as `leaving rows of 2 and 3`, for up to two non-empty `pieces`.
pub(crate) fn leaving(noun: &str, pieces: &[u64]) -> String {
    match pieces {
        [] => format!("leaving nothing of that {noun}"),
        [piece] => format!("leaving a {noun} of {piece}"),
        [first, second, ..] => format!("leaving {noun}s of {first} and {second}"),
    }
}

/// The move that changes a heap that can also grow from `size` to `wanted`, if it is among the
/// site's `moves`. The takes come first, so the move that grows it to `wanted` is number `wanted`.
pub(crate) fn move_resizing(size: u64, wanted: u64, moves: u128) -> MoveSet {
    let number = if wanted <= size { size - wanted } else { wanted };
    number.checked_sub(1).map(u128::from).filter(|&index| index < moves).into_iter().collect()
}

/// The move of the games in which a heap only shrinks.
#[derive(Debug, Clone, Copy, Serialize)]
pub(crate) struct HeapTake {
    pub heap: usize,
    pub take: u64,
}

impl HeapTake {
    pub const SHAPE: Shape = Shape { name: "HeapTakeMove", fields: &[Field::HEAP, Field::TAKE] };

    pub fn read(fields: &Object<'_>) -> Result<Self> {
        Ok(Self {
            heap: fields.required("heap", Value::index)?,
            take: fields.required("take", Value::count)?,
        })
    }

    /// Checks that the heap is there and has that many tokens.
    pub fn check(self, heaps: &[u64]) -> Result<()> {
        let held = *item(heaps, self.heap, "heap")?;
        check_amount("take", self.take, &format!("heap {}", self.heap), held)
    }

    pub fn apply(self, heaps: &[u64]) -> Vec<u64> {
        replaced(heaps, self.heap, heaps[self.heap] - self.take)
    }

    pub fn describe(self, heaps: &[u64]) -> Description {
        let Self { heap, take } = self;
        let effect = format!("leaving {}", heaps[heap] - take);
        Description::new(format!("take {take} from heap {heap}"), effect)
    }
}
