//! Proofs that a sequence repeats for ever.

use std::ops::Range;

use super::HeapRules;

/// `value(n + length) == value(n)` for every `n >= preperiod`. Both are the least possible.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Period {
    pub length: u64,
    pub preperiod: u64,
}

impl Period {
    /// Of the splits of `total` whose first part is in `firsts`: the stretch where both parts are
    /// past the preperiod, and the period, if the stretch is longer than that.
    pub fn repeating_splits(self, total: u64, firsts: &Range<u64>) -> Option<(Range<u64>, u64)> {
        let start = firsts.start.max(self.preperiod);
        let end = firsts.end.min(total.checked_sub(self.preperiod)? + 1);
        (end.checked_sub(start)? > self.length).then_some((start..end, self.length))
    }

    /// The least heap that the period shows to have the value of `heap`.
    pub fn fold(self, heap: u64) -> u64 {
        if heap < self.preperiod + self.length {
            heap
        } else {
            self.preperiod + (heap - self.preperiod) % self.length
        }
    }
}

/// A period, and the fewest values that prove it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::theory) struct Proof {
    pub period: Period,
    pub values_needed: u64,
}

impl Proof {
    /// The period, if the values of heaps `0..=heap` prove it.
    pub fn seen_from(self, heap: u64) -> Option<Period> {
        (self.values_needed - 1 <= heap).then_some(self.period)
    }
}

/// What must repeat for a sequence to be periodic.
#[derive(Debug, Clone, Copy)]
pub(in crate::theory) enum Theorem {
    /// Each value is one function of the `width` before it, once those start at `first` or later.
    Window { first: usize, width: usize },
    /// Guy and Smith: `G(n + p) = G(n)` for `1 <= n0 <= n < 2 n0 + p + max_take` is enough.
    GuySmith { max_take: usize },
}

impl Theorem {
    pub fn for_rules(rules: &HeapRules) -> Option<Self> {
        match rules {
            HeapRules::Subtraction { takes, .. } => {
                Some(Self::Window { first: 0, width: takes.last().map_or(1, |&t| t as usize) })
            }
            HeapRules::Octal { code, .. } if code.splits() => {
                Some(Self::GuySmith { max_take: code.max_take() })
            }
            // Taking a whole heap has a rule of its own, so heap 0 is not part of the pattern.
            HeapRules::Octal { code, .. } => {
                Some(Self::Window { first: 1, width: code.max_take().max(1) })
            }
            HeapRules::Grundy => None,
        }
    }

    /// Both theorems ask that a tail of the values occur earlier too. The nearest occurrence
    /// gives the least period, since that divides every other and shares its preperiod.
    pub fn prove<T: Copy + Eq + Into<u64>>(self, values: &[T]) -> Option<Proof> {
        let (first, tail) = match self {
            Self::Window { first, width } => (first, width),
            Self::GuySmith { max_take } => (1, (values.len() + max_take).div_ceil(2)),
        };
        let length = nearest_repeat(values.get(first..)?, tail)?;
        let last_exception = values.iter().zip(&values[length..]).rposition(|(a, b)| a != b);
        let preperiod = last_exception.map_or(0, |heap| heap + 1);
        let first_repeat = preperiod.max(first) + length;
        let values_needed = match self {
            Self::Window { width, .. } => first_repeat + width,
            Self::GuySmith { max_take } => 2 * first_repeat + max_take,
        };
        let period = Period { length: length as u64, preperiod: preperiod as u64 };
        Some(Proof { period, values_needed: values_needed as u64 })
    }
}

/// The least distance back at which the last `tail` values occur again.
///
/// A rolling hash keeps this linear on sequences that very nearly repeat, as many do.
fn nearest_repeat<T: Copy + Eq + Into<u64>>(values: &[T], tail: usize) -> Option<usize> {
    const BASE: u64 = 0x9E37_79B9_7F4A_7C15;
    let start = values.len().checked_sub(tail)?;
    let wanted = &values[start..];
    let push = |hash: u64, &value: &T| hash.wrapping_mul(BASE).wrapping_add(value.into());
    let wanted_hash = wanted.iter().rev().fold(0, push);
    let leaving_weight = BASE.wrapping_pow(tail as u32);
    let mut hash = wanted_hash;
    let found = (0..start).rev().find(|&at| {
        let leaving = leaving_weight.wrapping_mul(values[at + tail].into());
        hash = push(hash, &values[at]).wrapping_sub(leaving);
        hash == wanted_hash && values[at..at + tail] == *wanted
    })?;
    Some(start - found)
}
