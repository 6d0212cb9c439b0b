//! The steps of a plan, as loops without branches that the compiler can vectorise.

use super::expressions::OrderMask;
use super::sink::{BLOCK, Lanes};
use crate::language::arithmetic::Operator;
use crate::language::primes::{self, GCD_WORK_PER_BIT, SIEVE};
use crate::language::syntax::{Comparison, Function};
use crate::language::value::RuleValue;
use crate::limits::saturating_usize;

/// A function of one or two numbers.
#[derive(Clone, Copy)]
pub(super) enum Kernel {
    Arithmetic(Operator),
    Compare(Comparison),
    Call(Function),
    Not,
    /// `a >> b & 1`.
    Bit,
}

/// Fills `out` with the first of what `apply` gives. Fails if the second is ever negative.
#[inline(always)]
fn map(
    a: Lanes<'_>,
    b: Lanes<'_>,
    out: &mut [i64],
    apply: impl Fn(i64, i64) -> (i64, i64),
) -> Option<()> {
    let mut signs = 0;
    let mut lane = |out: &mut i64, a, b| {
        let (result, sign) = apply(a, b);
        *out = result;
        signs |= sign;
    };
    match (a, b) {
        (Lanes::Each(a), Lanes::Each(b)) => {
            out.iter_mut().zip(a).zip(b).for_each(|((out, &a), &b)| lane(out, a, b));
        }
        (Lanes::Each(a), Lanes::All(b)) => out.iter_mut().zip(a).for_each(|(o, &a)| lane(o, a, b)),
        (Lanes::All(a), Lanes::Each(b)) => out.iter_mut().zip(b).for_each(|(o, &b)| lane(o, a, b)),
        (Lanes::All(a), Lanes::All(b)) => out.iter_mut().for_each(|out| lane(out, a, b)),
    }
    (signs >= 0).then_some(())
}

#[inline(always)]
fn checked(result: Option<i64>) -> (i64, i64) {
    result.map_or((0, -1), |result| (result, 0))
}

impl Kernel {
    /// `None` if any turn has no result.
    pub fn run(self, a: Lanes<'_>, b: Lanes<'_>, out: &mut [i64]) -> Option<()> {
        match self {
            Self::Arithmetic(operator) => arithmetic(operator, a, b, out),
            Self::Call(function) => call(function, a, b, out),
            Self::Compare(Comparison::Equal) => map(a, b, out, |a, b| ((a == b).into(), 0)),
            Self::Compare(comparison) => {
                let mask = OrderMask::of(comparison);
                map(a, b, out, |a, b| (mask.holds(a, b).into(), 0))
            }
            Self::Not => map(a, b, out, |a, _| ((a == 0).into(), 0)),
            Self::Bit => map(a, b, out, |a, b| (a >> (b as u64).min(63) & 1, b)),
        }
    }

    /// The work on `len` turns, the first of whose numbers are `a`.
    #[inline]
    pub fn work(self, a: Lanes<'_>, len: usize) -> u64 {
        use Operator::{Add, BitAnd, BitOr, Divide, Multiply, Power, Remainder, Subtract};
        let half_units = match self {
            Self::Arithmetic(Add | Subtract | BitAnd | BitOr) => 1,
            Self::Arithmetic(Divide | Remainder) => 8,
            Self::Arithmetic(Power) | Self::Call(Function::Isqrt) => 16,
            Self::Call(Function::Gcd) => {
                let all_bits = (0..len).fold(0, |bits, lane| bits | a.get(lane).unsigned_abs());
                2 * GCD_WORK_PER_BIT * (1 + primes::bits(all_bits))
            }
            Self::Arithmetic(Multiply) | Self::Bit | Self::Not => 2,
            _ => 3,
        };
        half_units * len as u64 / 2
    }
}

fn arithmetic(operator: Operator, a: Lanes<'_>, b: Lanes<'_>, out: &mut [i64]) -> Option<()> {
    match operator {
        // A sum has overflowed if its sign differs from that of both terms.
        Operator::Add => map(a, b, out, |a, b| {
            let sum = a.wrapping_add(b);
            (sum, (a ^ sum) & (b ^ sum))
        }),
        Operator::Subtract => map(a, b, out, |a, b| {
            let difference = a.wrapping_sub(b);
            (difference, (a ^ b) & (a ^ difference))
        }),
        // Vector units multiply 32 bits, which is nearly always enough.
        Operator::Multiply => map(a, b, out, |a, b| {
            let high_bits = ((a | b) as u64 >> 31) as i64;
            ((u64::from(a as u32) * u64::from(b as u32)) as i64, -high_bits)
        })
        .or_else(|| map(a, b, out, |a, b| checked(a.checked_mul(b)))),
        Operator::BitAnd => map(a, b, out, |a, b| (a & b, 0)),
        Operator::BitOr => map(a, b, out, |a, b| (a | b, 0)),
        Operator::ShiftRight => map(a, b, out, |a, b| (a >> (b as u64).min(63), b)),
        Operator::ShiftLeft => map(a, b, out, |a, b| checked(Operator::ShiftLeft.apply(a, b))),
        Operator::Divide => map(a, b, out, |a, b| checked(Operator::Divide.apply(a, b))),
        Operator::Remainder => map(a, b, out, |a, b| checked(Operator::Remainder.apply(a, b))),
        Operator::Power => map(a, b, out, |a, b| checked(Operator::Power.apply(a, b))),
    }
}

fn call(function: Function, a: Lanes<'_>, b: Lanes<'_>, out: &mut [i64]) -> Option<()> {
    let mut of_one = |apply: &dyn Fn(i64) -> Option<i64>| map(a, a, out, |a, _| checked(apply(a)));
    match function {
        Function::Isqrt => of_one(&i64::checked_isqrt),
        Function::BitCount => of_one(&|a| Some(a.unsigned_abs().count_ones().into())),
        Function::BitLength => of_one(&|a| Some(primes::bits(a.unsigned_abs()) as i64)),
        Function::Min => map(a, b, out, |a, b| (a.min(b), 0)),
        Function::Max => map(a, b, out, |a, b| (a.max(b), 0)),
        Function::Xor => map(a, b, out, |a, b| (a ^ b, 0)),
        Function::Abs => map(a, b, out, |a, _| checked(a.checked_abs())),
        Function::Gcd => map(a, b, out, |a, b| {
            checked(primes::gcd(a.unsigned_abs(), b.unsigned_abs()).try_into().ok())
        }),
        Function::IsPrime => {
            let sieve = SIEVE.as_slice();
            map(a, b, out, |a, _| {
                checked(sieve.get(saturating_usize(a as u64)).map(|&is_prime| is_prime.into()))
            })
        }
        _ => unreachable!("a plan calls no other function"),
    }
}

/// The items at `indices`, if they all exist and are numbers.
pub(super) fn gather(items: &[RuleValue], indices: Lanes<'_>, out: &mut [i64]) -> Option<()> {
    map(indices, Lanes::All(items.len() as i64), out, |index, len| {
        match items.get(saturating_usize(if index < 0 { index + len } else { index } as u64)) {
            Some(&RuleValue::Number(number)) => (number, 0),
            _ => (0, -1),
        }
    })
}

pub(super) fn select(condition: Lanes<'_>, yes: Lanes<'_>, no: Lanes<'_>, out: &mut [i64]) {
    for (lane, out) in out.iter_mut().enumerate() {
        *out =
            std::hint::select_unpredictable(condition.get(lane) != 0, yes.get(lane), no.get(lane));
    }
}

/// Writes the lanes in which `truths` is not 0, and gives how many there are.
pub(super) fn true_lanes(truths: &[i64], lanes: &mut [u8; BLOCK]) -> usize {
    let mut kept = 0;
    for (lane, &truth) in truths.iter().enumerate() {
        lanes[kept % BLOCK] = lane as u8;
        kept += usize::from(truth != 0);
    }
    kept
}
