//! Grundy values and their arithmetic.

use std::fmt;
use std::iter::Sum;
use std::ops::BitXor;

use serde::Serialize;

/// A Grundy value. Values of independent parts add by xor.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub(crate) struct Nimber(pub u64);

impl Nimber {
    pub const ZERO: Self = Self(0);
}

impl BitXor for Nimber {
    type Output = Self;

    fn bitxor(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }
}

impl Sum for Nimber {
    fn sum<I: Iterator<Item = Self>>(values: I) -> Self {
        values.fold(Self::ZERO, BitXor::bitxor)
    }
}

impl fmt::Display for Nimber {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// The least number that is not among `values`.
pub(crate) fn mex(values: impl ExactSizeIterator<Item = u32> + Clone) -> u32 {
    let small = values.clone().fold(0u64, |seen, value| seen | 1u64.unbounded_shl(value));
    if small != u64::MAX {
        return small.trailing_ones();
    }
    let mut seen = vec![false; values.len()];
    for value in values {
        if let Some(seen) = seen.get_mut(value as usize) {
            *seen = true;
        }
    }
    seen.iter().take_while(|&&seen| seen).count() as u32
}
