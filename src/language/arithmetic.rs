//! Python's operators on whole numbers of 64 bits.

use super::fault::Fault;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    BitAnd,
    BitOr,
    ShiftLeft,
    ShiftRight,
}

impl Operator {
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Add => "+",
            Self::Subtract => "-",
            Self::Multiply => "*",
            Self::Divide => "//",
            Self::Remainder => "%",
            Self::Power => "**",
            Self::BitAnd => "&",
            Self::BitOr => "|",
            Self::ShiftLeft => "<<",
            Self::ShiftRight => ">>",
        }
    }

    /// `None` where Python fails, or gives anything but a whole number of 64 bits.
    #[inline(always)]
    pub fn apply(self, a: i64, b: i64) -> Option<i64> {
        // Python rounds a quotient down, and Rust towards zero.
        let is_rounded_up = |remainder: i64| remainder != 0 && (remainder < 0) != (b < 0);
        match self {
            Self::Add => a.checked_add(b),
            Self::Subtract => a.checked_sub(b),
            Self::Multiply => a.checked_mul(b),
            Self::Divide => Some(a.checked_div(b)? - i64::from(is_rounded_up(a % b))),
            Self::Remainder if b == 0 => None,
            Self::Remainder => {
                let remainder = a.wrapping_rem(b);
                Some(if is_rounded_up(remainder) { remainder + b } else { remainder })
            }
            Self::BitAnd => Some(a & b),
            Self::BitOr => Some(a | b),
            Self::Power | Self::ShiftLeft | Self::ShiftRight if b < 0 => None,
            // Past 64 only 0, 1 and -1 have a power that fits, and it depends on the parity alone.
            Self::Power => a.checked_pow(b.min(64 + b % 2) as u32),
            Self::ShiftLeft if b < 64 => Some(a << b).filter(|shifted| shifted >> b == a),
            Self::ShiftLeft => (a == 0).then_some(0),
            Self::ShiftRight => Some(a >> b.min(63)),
        }
    }

    /// Why [`Operator::apply`] gave nothing.
    #[cold]
    pub fn fault(self, a: i64, b: i64) -> Fault {
        let written = format!("{a} {} {b}", self.symbol());
        let problem = match self {
            Self::Divide | Self::Remainder if b == 0 => "divides by zero",
            Self::Power if b < 0 => "has a negative exponent",
            Self::ShiftLeft | Self::ShiftRight if b < 0 => "shifts by a negative amount",
            _ => return overflow(&written),
        };
        Fault::mistake(format!(
            "`{written}` {problem}. Rule that case out with an `if`. An `if` does not guard \
             the range of a `for` before it, so there write `range(1, a // b + 1 if b else 0)`."
        ))
    }
}

#[cold]
pub(super) fn overflow(written: &str) -> Fault {
    Fault::mistake(format!(
        "`{written}` does not fit in 64 bits. Keep every number below 2**63, on the way too."
    ))
}
