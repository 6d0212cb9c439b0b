//! Whole numbers, read from their digits so that nothing is ever rounded.

use crate::error::{Error, Result};
use crate::prose::quoted;

/// The largest count: 2^63-1, which every language's signed 64-bit integer holds.
pub(crate) const MAX_COUNT: u64 = i64::MAX as u64;

/// From here on, floats skip whole numbers, so the sender's program may have rounded this one.
const FIRST_INEXACT_FLOAT: u128 = 1 << 53;

/// Reads a typed number up to [`MAX_COUNT`].
pub(crate) fn parse_count(written: &str) -> Result<u64> {
    Ok(parse_typed(written, MAX_COUNT.into())? as u64)
}

/// As [`parse`], for text that is not a JSON number, where a dot may group thousands.
pub(super) fn parse_typed(written: &str, max: u128) -> Result<u128> {
    let is_digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    match signed(written.trim()).1.split_once('.') {
        Some((thousands, rest))
            if matches!((thousands.len(), rest.len()), (1..=3, 3))
                && !thousands.starts_with('0')
                && is_digits(thousands)
                && is_digits(rest) =>
        {
            Err(Error::invalid(format!(
                "{} may mean {thousands}{rest}. Write the whole number without a dot.",
                quoted(written)
            )))
        }
        _ => parse(written, max),
    }
}

/// Reads `5`, `5.0` or `5e0` as a number from 0 to `max`.
pub(super) fn parse(written: &str, max: u128) -> Result<u128> {
    let text = written.trim();
    let refuse = |cause: &str| Error::invalid(format!("{} {cause}.", quoted(written)));
    let too_large = || refuse(&format!("is too large: the most allowed is {max}"));
    let value = if let Ok(value) = text.parse::<u128>() {
        value
    } else {
        let decimal = Decimal::read(text)
            .ok_or_else(|| refuse("is not a number: write a whole number in plain digits"))?;
        if decimal.negative && !decimal.digits.is_empty() {
            return Err(refuse("is negative: write a whole number, 0 or more"));
        }
        if decimal.exponent < 0 {
            return Err(refuse("is fractional: write a whole number"));
        }
        let value = decimal.whole_value().ok_or_else(too_large)?;
        if (FIRST_INEXACT_FLOAT..=max).contains(&value) {
            return Err(refuse("is a float too large to be exact: write it in plain digits"));
        }
        value
    };
    if value > max { Err(too_large()) } else { Ok(value) }
}

/// `digits` × 10^`exponent`, with no zero at either end of `digits`.
struct Decimal {
    negative: bool,
    digits: String,
    exponent: i64,
}

impl Decimal {
    fn read(text: &str) -> Option<Self> {
        let (negative, text) = signed(text);
        let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, "0"));
        let (shrinks, exponent) = signed(exponent);
        let all_digits = |part: &str| !part.is_empty() && part.bytes().all(|b| b.is_ascii_digit());
        if ![whole, fraction, exponent].into_iter().all(all_digits) {
            return None;
        }
        let exponent = i64::from(exponent.parse::<u32>().unwrap_or(u32::MAX));
        let written = [whole, fraction].concat();
        let trimmed = written.trim_end_matches('0');
        let shift = (written.len() - trimmed.len()) as i64 - fraction.len() as i64;
        let digits = trimmed.trim_start_matches('0').to_owned();
        let exponent = if shrinks { shift - exponent } else { shift + exponent };
        Some(Self { negative, exponent: if digits.is_empty() { 0 } else { exponent }, digits })
    }

    fn whole_value(&self) -> Option<u128> {
        if self.digits.is_empty() {
            return Some(0);
        }
        let scale = 10u128.checked_pow(self.exponent.try_into().ok()?)?;
        self.digits.parse::<u128>().ok()?.checked_mul(scale)
    }
}

fn signed(text: &str) -> (bool, &str) {
    match text.strip_prefix('-') {
        Some(rest) => (true, rest),
        None => (false, text.strip_prefix('+').unwrap_or(text)),
    }
}

#[cfg(test)]
mod tests {
    use super::{MAX_COUNT, parse, parse_count};

    #[test]
    fn whole_numbers_are_read_in_any_notation() {
        let cases = [
            ("5", 5),
            (" 5 ", 5),
            ("5.0", 5),
            ("50e-1", 5),
            ("1.5E+3", 1500),
            ("-0", 0),
            ("0e999999999999", 0),
            ("9007199254740991.0", (1 << 53) - 1),
            ("9223372036854775807", u128::from(MAX_COUNT)),
        ];
        for (text, value) in cases {
            assert_eq!(parse(text, MAX_COUNT.into()), Ok(value), "{text}");
        }
    }

    #[test]
    fn a_typed_dot_that_may_group_thousands_is_refused() {
        for (text, meaning) in [("5.000", "5000"), (" +120.000", "120000"), ("1.500", "1500")] {
            let detail = parse_count(text).unwrap_err().to_string();
            assert!(detail.contains(&format!("may mean {meaning}.")), "{detail}");
        }
        for (text, value) in [("5.00", 5), ("5.0000", 5), ("0.000", 0), ("5000.000", 5000)] {
            assert_eq!(parse_count(text), Ok(value));
        }
    }

    #[test]
    fn anything_else_is_refused_with_its_cause() {
        let cases = [
            ("-1", "negative"),
            ("2.5", "fractional"),
            ("5.0000000000000000000001", "fractional"),
            ("1e-999999999999", "fractional"),
            ("9223372036854775808", "too large:"),
            ("1e400", "too large:"),
            ("1000000000000000000000000000000000000000000", "too large:"),
            ("1e18", "too large to be exact"),
            ("9007199254740992.0", "too large to be exact"),
            ("", "not a number"),
            ("1,000", "not a number"),
            ("0x10", "not a number"),
        ];
        for (text, cause) in cases {
            let detail = parse(text, MAX_COUNT.into()).unwrap_err().to_string();
            assert!(detail.contains(cause), "{text}: {detail}");
        }
    }
}
