//! Python's operators on numbers that may be unknown.

use super::linear::Linear;
use super::path::{Followed, MAX_CASES, Path, PathEnd};
use crate::language::Operator;
use crate::prover::automaton::{Automaton, Sign, Track};

/// An automaton needs about as many states as its largest coefficient.
const MAX_COEFFICIENT: u64 = 1 << 16;

const MAX_SMALL_DIVISOR: i64 = 64;

impl Path<'_> {
    pub fn operate(&mut self, operator: Operator, a: Linear, b: Linear) -> Followed<Linear> {
        let is_power_of_two = matches!(
            (operator, a.as_constant()),
            (Operator::Power, Some(2)) | (Operator::ShiftLeft, Some(1))
        );
        if is_power_of_two && let Some(bound) = self.bound_on_power(&b) {
            if self.is_negative(&b)? {
                return Err(PathEnd::mistake());
            }
            let (power, exponent) = self.any_power_of_two(&bound)?;
            return self.require(exponent - b, Sign::Zero).map(|()| power);
        }
        let result = match operator {
            _ if a.terms.is_empty() && b.terms.is_empty() => self.on_known(operator, &a, &b)?,
            Operator::Add => a + b,
            Operator::Subtract => a - b,
            Operator::Multiply => {
                let is_first_known =
                    a.terms.is_empty() || !b.terms.is_empty() && self.has_few_values(&a)?;
                let (factor, other) = if is_first_known { (a, b) } else { (b, a) };
                times(other, self.known(&factor, "multiplies by")?)?
            }
            Operator::Divide | Operator::Remainder => {
                let divisor = self.known(&b, "divides by")?;
                match operator {
                    _ if divisor == 0 => return Err(PathEnd::mistake()),
                    Operator::Divide => self.quotient(a, divisor)?,
                    _ => self.remainder(a, divisor)?,
                }
            }
            Operator::ShiftLeft | Operator::ShiftRight if !a.terms.is_empty() => {
                let places = self.known(&b, "shifts by")?;
                let power = 1 << places.clamp(0, 62);
                match operator {
                    _ if places < 0 => return Err(PathEnd::mistake()),
                    Operator::ShiftLeft => times(a, power)?,
                    // The numbers of a rule fit in 64 bits, so only the sign is left.
                    _ if places >= 63 && self.needs_safe_count => {
                        (-i64::from(self.is_negative(&a)?)).into()
                    }
                    _ => self.quotient(a, power)?,
                }
            }
            Operator::Power | Operator::ShiftLeft | Operator::ShiftRight => {
                self.on_known(operator, &a, &b)?
            }
            Operator::BitAnd => return self.bitwise(a, b, |a, b| a & b),
            Operator::BitOr => return self.bitwise(a, b, |a, b| a | b),
        };
        self.checked(result)
    }

    fn on_known(&mut self, operator: Operator, a: &Linear, b: &Linear) -> Followed<Linear> {
        let use_made = if operator == Operator::Power { "has a power of" } else { "shifts by" };
        let (a, b) = (self.known(a, use_made)?, self.known(b, use_made)?);
        operator.apply(a, b).map(Linear::from).ok_or_else(PathEnd::mistake)
    }

    /// Takes note that the evaluator needs `number` to fit in 64 bits.
    pub fn checked(&mut self, number: Linear) -> Followed<Linear> {
        number.terms.iter().try_for_each(|&(_, factor)| check_coefficient(factor))?;
        let fits = number.constant.unsigned_abs() < 1 << 70
            && self.ceilings.keep_within(&number, i64::MAX.into())
            && self.ceilings.keep_within(&-number.clone(), -i128::from(i64::MIN));
        if fits { Ok(number) } else { Err(PathEnd::overflow()) }
    }

    pub fn absolute(&mut self, number: Linear) -> Followed<Linear> {
        if self.is_negative(&number)? { self.checked(-number) } else { Ok(number) }
    }

    /// A new number that is any count of steps which falls short of `distance`.
    pub fn index_within(&mut self, distance: &Linear, step: i64) -> Followed<Linear> {
        let last = distance.clone() - 1;
        let index = match self.bound_on_power(&last) {
            Some(bound) if step == 1 => self.any_power_of_two(&bound)?.1,
            _ => self.local(&last, self.ceilings.of(&last).divided(step as u64))?.into(),
        };
        self.require(times(index.clone(), step)? - last, Sign::NotPositive)?;
        Ok(index)
    }

    /// Rounded down. The quotient q of a by a positive d is the number with 0 <= a - qd < d.
    pub fn quotient(&mut self, dividend: Linear, divisor: i64) -> Followed<Linear> {
        if let Some(constant) = dividend.as_constant() {
            let constant =
                (constant * i128::from(divisor.signum())).div_euclid(divisor.unsigned_abs().into());
            return Ok(Linear { constant, ..Linear::default() });
        }
        check_coefficient(divisor)?;
        let (dividend, divisor) = (dividend * divisor.signum(), divisor.abs());
        if divisor == 1 {
            return Ok(dividend);
        }
        // A track cannot be negative, so a negative number goes through its complement -1 - a,
        // whose quotient is the complement of the one wanted.
        let is_negative = self.is_negative(&dividend)?;
        let dividend = complemented(dividend, is_negative);
        let ceiling = self.ceilings.of(&dividend).divided(divisor as u64);
        let quotient = Linear::from(self.local(&dividend, ceiling)?);
        let remainder = dividend - quotient.clone() * divisor;
        self.require(-remainder.clone(), Sign::NotPositive)?;
        self.require(remainder - (divisor - 1), Sign::NotPositive)?;
        Ok(complemented(quotient, is_negative))
    }

    /// It has the sign of the divisor. It gets a track of its own, so that it has a low ceiling.
    /// But that squares the states, so a large one goes without where ceilings do not matter.
    pub fn remainder(&mut self, dividend: Linear, divisor: i64) -> Followed<Linear> {
        let dividend = self.congruent(dividend, divisor.unsigned_abs())?;
        let quotient = self.quotient(dividend.clone(), divisor)?;
        let size = (dividend - quotient * divisor) * divisor.signum();
        if size.terms.is_empty() || !self.needs_safe_count && divisor.abs() > MAX_SMALL_DIVISOR {
            return Ok(size * divisor.signum());
        }
        let track = self.local(&size, self.ceilings.of(&(divisor.abs() - 1).into()))?;
        self.require(size - track, Sign::Zero)?;
        Ok(Linear::from(track) * divisor.signum())
    }

    /// In two's complement, the bits of a negative number are those of -1 - a, inverted.
    pub fn bitwise(
        &mut self,
        a: Linear,
        b: Linear,
        combine: fn(i128, i128) -> i128,
    ) -> Followed<Linear> {
        if let (Some(a), Some(b)) = (a.as_constant(), b.as_constant()) {
            return Ok(Linear { constant: combine(a, b), ..Linear::default() });
        }
        self.require_binary()?;
        // A small mask meets only the last digits, so a remainder does for `n.bit_count() & 1`.
        for (number, mask) in [(&a, b.as_constant()), (&b, a.as_constant())] {
            if let Some(mask) = mask.filter(|mask| (0..MAX_CASES.into()).contains(mask))
                && self.counts_digits(number)
            {
                let low =
                    self.remainder(number.clone(), (mask as u64 + 1).next_power_of_two() as i64)?;
                let low = self.known(&low, "masks")?;
                let high = (number.clone() - low) * combine(1, 0) as i64;
                return Ok(high + combine(low.into(), mask) as i64);
            }
        }
        let bit = move |a: bool, b: bool| combine(a.into(), b.into()) == 1;
        let signs = [self.is_negative(&a)?, self.is_negative(&b)?];
        let is_negative = bit(signs[0], signs[1]);
        let (a, b) = (complemented(a, signs[0]), complemented(b, signs[1]));
        let (first, second) = (self.on_a_track(a)?, self.on_a_track(b)?);
        let both = Linear::from(first) + second;
        let result = self.local(&both, self.ceilings.of(&both))?;
        let test = |[a, b, c]: [bool; 3]| bit(a ^ signs[0], b ^ signs[1]) == c ^ is_negative;
        self.require_in(|path| Automaton::digitwise([first, second, result], test, path.budget))?;
        Ok(complemented(result.into(), is_negative))
    }

    /// `number` is not negative.
    pub fn on_a_track(&mut self, number: Linear) -> Followed<Track> {
        if let Some(track) = number.as_track().filter(|_| !self.counts_digits(&number)) {
            return Ok(track);
        }
        let track = self.local(&number, self.ceilings.of(&number))?;
        self.require(number - track, Sign::Zero)?;
        Ok(track)
    }
}

fn complemented(number: Linear, is_complemented: bool) -> Linear {
    if is_complemented { -number - 1 } else { number }
}

fn check_coefficient(factor: i64) -> Followed<()> {
    if factor.unsigned_abs() <= MAX_COEFFICIENT {
        return Ok(());
    }
    Err(PathEnd::beyond(format!("multiplies, divides or steps by more than {MAX_COEFFICIENT}")))
}

pub(super) fn times(number: Linear, factor: i64) -> Followed<Linear> {
    if !number.terms.is_empty() {
        check_coefficient(factor)?;
    }
    Ok(number * factor)
}
