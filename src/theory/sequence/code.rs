//! The code that names an octal game.

use std::fmt;
use std::num::NonZero;

use crate::error::{Error, Result};
use crate::limits::Limit;

const MAX_DIGITS: usize = 32;

pub(crate) const CODE_DIGITS: Limit = Limit {
    name: "code_digits",
    value: MAX_DIGITS as u64,
    description: "Digits after the point in an octal code.",
};

/// Digit `k` says what a move that takes `k` tokens may leave of the heap: 1 for nothing, plus 2
/// for one heap, plus 4 for two heaps.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct OctalCode {
    digits: [u8; MAX_DIGITS + 1],
    /// Bit `k` is set if digit `k` is not 0.
    takes: u64,
}

impl OctalCode {
    /// Reads a code such as `0.77`, `.77` or `4`.
    pub fn parse(text: &str) -> Result<Self> {
        let text = text.trim();
        let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
        let refuse = |cause: &str| {
            Err(Error::invalid(format!("{cause} An octal code looks like \"0.77\" or \"4.07\".")))
        };
        if let Some(stray) = whole.chars().chain(fraction.chars()).find(|c| !c.is_digit(8)) {
            return refuse(&format!("{stray:?} is not an octal digit, 0 to 7."));
        }
        let mut digits = [0; MAX_DIGITS + 1];
        digits[0] = match whole {
            "" if fraction.is_empty() => return refuse("The code has no digits."),
            "" | "0" => 0,
            "4" => 4,
            _ => return refuse("The part before the point must be 0 or 4."),
        };
        if fraction.len() > MAX_DIGITS {
            return Err(CODE_DIGITS.exceeded(format_args!(
                "The code has {} digits after the point. Use a shorter one.",
                fraction.len()
            )));
        }
        for (digit, byte) in digits[1..].iter_mut().zip(fraction.bytes()) {
            *digit = byte - b'0';
        }
        Ok(Self::of_digits(digits))
    }

    fn of_digits(digits: [u8; MAX_DIGITS + 1]) -> Self {
        let takes = digits.iter().rev().fold(0, |takes, &digit| 2 * takes + u64::from(digit != 0));
        Self { digits, takes }
    }

    /// The game of taking 1 to `max_take` adjacent tokens from a row. `max_take` is at most 32.
    pub fn sevens(max_take: usize) -> Self {
        let mut digits = [0; MAX_DIGITS + 1];
        digits[1..=max_take].fill(7);
        Self { digits, takes: (2 << max_take) - 2 }
    }

    /// The digit for moves that take `take` tokens; 0 past the end of the code.
    pub fn digit(&self, take: usize) -> u8 {
        self.digits.get(take).copied().unwrap_or(0)
    }

    /// The place of the last digit that is not 0.
    pub fn max_take(&self) -> usize {
        (self.takes | 1).ilog2() as usize
    }

    /// The amounts up to `max`, ascending, whose digit is not 0.
    pub fn takes_up_to(&self, max: u64) -> impl Iterator<Item = u64> + use<> {
        let mut takes = self.takes & ((2 << max.min(MAX_DIGITS as u64)) - 1);
        std::iter::from_fn(move || {
            let take = NonZero::new(takes)?.trailing_zeros();
            takes &= takes - 1;
            Some(take.into())
        })
    }

    /// Whether any move leaves two heaps.
    pub fn splits(&self) -> bool {
        self.takes_leaving(2).next().is_some()
    }

    /// The amounts, ascending, that a move may take if it leaves 0, 1 or 2 `heaps`.
    pub(super) fn takes_leaving(&self, heaps: u8) -> impl Iterator<Item = usize> {
        (0..=self.max_take()).filter(move |&take| self.digits[take] >> heaps & 1 == 1)
    }
}

impl fmt::Display for OctalCode {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}.", self.digits[0])?;
        self.digits[1..=self.max_take().max(1)].iter().try_for_each(|digit| digit.fmt(formatter))
    }
}
