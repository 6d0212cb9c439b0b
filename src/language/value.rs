//! The values of the language. `True` and `False` are 1 and 0: no rule can tell them apart.

/// A value. The items of a sequence are in an arena, so a copy or a slice costs nothing.
#[derive(Debug, Clone, Copy)]
pub(crate) enum RuleValue {
    Number(i64),
    Tuple(Span),
    List(Span),
    /// Holds the three numbers of a [`Progression`].
    Range(Span),
    /// Its items are distinct and in ascending order.
    Set(Span),
}

/// Consecutive items of an arena. Being one word lets a [`RuleValue`] travel in two registers.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Span(u64);

impl Span {
    pub fn new(start: usize, len: usize) -> Self {
        Self((start as u64) << 32 | len as u64)
    }

    pub fn start(self) -> usize {
        (self.0 >> 32) as usize
    }

    pub fn len(self) -> usize {
        self.0 as u32 as usize
    }
}

impl RuleValue {
    /// What it is, for a message.
    pub fn kind(self) -> &'static str {
        match self {
            Self::Number(_) => "a number",
            Self::Tuple(_) => "a tuple",
            Self::List(_) => "a list",
            Self::Range(_) => "a range",
            Self::Set(_) => "a set",
        }
    }

    /// A sequence of the same kind with other items.
    pub fn with_items(self, items: Span) -> Self {
        match self {
            Self::Tuple(_) => Self::Tuple(items),
            _ => Self::List(items),
        }
    }

    /// The items of both values, if each is a tuple or a list. Unlike Python, the language compares
    /// a tuple with a list by their items, since a heap is a tuple that JSON writes as a list.
    #[inline]
    pub fn comparable_items(self, other: Self) -> Option<(Span, Span)> {
        use RuleValue::{List, Tuple};
        match (self, other) {
            (Tuple(a) | List(a), Tuple(b) | List(b)) => Some((a, b)),
            _ => None,
        }
    }
}

impl From<bool> for RuleValue {
    fn from(truth: bool) -> Self {
        Self::Number(truth.into())
    }
}

/// The numbers of a range, or the indices of a slice.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Progression {
    pub start: i64,
    pub step: i64,
    pub len: i64,
}

impl Progression {
    /// Python's `range`, for a step that is not 0. `None` if its length overflows.
    #[inline]
    pub fn range(start: i64, stop: i64, step: i64) -> Option<Self> {
        let is_empty = if step > 0 { start >= stop } else { start <= stop };
        let distance = if is_empty { 0 } else { start.abs_diff(stop) };
        // Dividing takes longer than a turn of a short loop.
        let len = match step.unsigned_abs() {
            stride if stride.is_power_of_two() => {
                distance.checked_sub(1).map_or(0, |last| (last >> stride.ilog2()) + 1)
            }
            stride => distance.div_ceil(stride),
        };
        Some(Self { start, step, len: len.try_into().ok()? })
    }

    /// The indices that Python's `[start:stop:step]` picks out of `len` items.
    #[inline]
    pub fn slice(len: i64, start: Option<i64>, stop: Option<i64>, step: i64) -> Self {
        let (first, end) = if step > 0 { (0, len) } else { (len - 1, -1) };
        let clamped = |index: i64| {
            (if index < 0 { index + len } else { index }).clamp(first.min(end), first.max(end))
        };
        Self::range(start.map_or(first, clamped), stop.map_or(end, clamped), step)
            .expect("a slice is no longer than its sequence")
    }

    /// The product may wrap, but the sum lies between the ends, so it comes out right.
    #[inline]
    pub fn get(self, index: i64) -> i64 {
        self.start.wrapping_add(self.step.wrapping_mul(index))
    }

    pub fn index_of(self, number: i64) -> Option<i64> {
        let (distance, step) = (number.abs_diff(self.start), self.step.unsigned_abs());
        let is_ahead = distance == 0 || (number > self.start) == (self.step > 0);
        let is_on_a_step = is_ahead && distance.is_multiple_of(step);
        (is_on_a_step && distance / step < self.len as u64).then_some((distance / step) as i64)
    }

    pub fn has_same_numbers(self, other: Self) -> bool {
        self.len == other.len && (0..self.len.min(2)).all(|at| self.get(at) == other.get(at))
    }
}
