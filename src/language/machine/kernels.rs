//! The steps of a plan, as loops without branches that the compiler can vectorise.

use super::plan::{Operand, Step};
use crate::language::arithmetic::Operator;
use crate::language::primes::{self, GCD_WORK_PER_BIT, SIEVE};
use crate::language::syntax::Function;

/// An operand's value in each turn of a block.
#[derive(Clone, Copy)]
pub(super) enum Lanes<'a> {
    Each(&'a [i64]),
    All(i64),
}

impl Lanes<'_> {
    #[inline]
    pub fn get(self, lane: usize) -> i64 {
        match self {
            Self::Each(column) => column[lane],
            Self::All(number) => number,
        }
    }
}

/// Fills `out` with the first of what `apply` gives. Fails if the second is ever negative.
#[inline(always)]
fn map(
    a: Lanes<'_>,
    b: Lanes<'_>,
    out: &mut [i64],
    apply: impl Fn(i64, i64) -> (i64, i64),
) -> Option<usize> {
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
    (signs >= 0).then_some(out.len())
}

#[inline(always)]
fn checked(result: Option<i64>) -> (i64, i64) {
    result.map_or((0, -1), |result| (result, 0))
}

/// Writes a step's results, and gives their number. `None` if any turn has no result.
pub(super) fn run_step<'c>(
    step: Step,
    lanes: impl Fn(Operand) -> Lanes<'c>,
    out: &mut [i64],
) -> Option<usize> {
    match step {
        Step::Arithmetic(operator, a, b) => arithmetic(operator, lanes(a), lanes(b), out),
        Step::Call(function, a, b) => call(function, lanes(a), lanes(b), out),
        Step::Compare(comparison, a, b) => {
            let truths = [-1, 0, 1].map(|a| i64::from(comparison.holds(a.cmp(&0)) == Some(true)));
            map(lanes(a), lanes(b), out, |a, b| (truths[(a.cmp(&b) as isize + 1) as usize], 0))
        }
        Step::Not(a) => map(lanes(a), Lanes::All(0), out, |a, _| ((a == 0).into(), 0)),
        Step::Select(condition, a, b) => {
            let (condition, a, b) = (lanes(condition), lanes(a), lanes(b));
            for (lane, out) in out.iter_mut().enumerate() {
                let is_true = condition.get(lane) != 0;
                *out = std::hint::select_unpredictable(is_true, a.get(lane), b.get(lane));
            }
            Some(out.len())
        }
        Step::Filter(condition) => {
            let (condition, variable) = (lanes(condition), lanes(Operand::Column(0)));
            let mut kept = 0;
            for lane in 0..out.len() {
                out[kept] = variable.get(lane);
                kept += usize::from(condition.get(lane) != 0);
            }
            Some(kept)
        }
    }
}

fn arithmetic(operator: Operator, a: Lanes<'_>, b: Lanes<'_>, out: &mut [i64]) -> Option<usize> {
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
        Operator::Divide => map(a, b, out, |a, b| checked(Operator::Divide.apply(a, b))),
        Operator::Remainder => map(a, b, out, |a, b| checked(Operator::Remainder.apply(a, b))),
        _ => map(a, b, out, |a, b| checked(operator.apply(a, b))),
    }
}

fn call(function: Function, a: Lanes<'_>, b: Lanes<'_>, out: &mut [i64]) -> Option<usize> {
    match function {
        Function::Min => map(a, b, out, |a, b| (a.min(b), 0)),
        Function::Max => map(a, b, out, |a, b| (a.max(b), 0)),
        Function::Xor => map(a, b, out, |a, b| (a ^ b, 0)),
        Function::Abs => map(a, b, out, |a, _| checked(a.checked_abs())),
        Function::Isqrt => map(a, b, out, |a, _| checked(a.checked_isqrt())),
        Function::Gcd => map(a, b, out, |a, b| {
            checked(primes::gcd(a.unsigned_abs(), b.unsigned_abs()).try_into().ok())
        }),
        Function::IsPrime => {
            let sieve = SIEVE.as_slice();
            map(a, b, out, |a, _| checked(sieve.get(a as usize).map(|&is_prime| is_prime.into())))
        }
        _ => unreachable!("a plan calls no other function"),
    }
}

/// The work of a step on `len` turns.
pub(super) fn step_work<'c>(step: Step, lanes: impl Fn(Operand) -> Lanes<'c>, len: usize) -> u64 {
    let half_units = match step {
        Step::Arithmetic(Operator::Add | Operator::Subtract, ..) => 1,
        Step::Arithmetic(Operator::Divide | Operator::Remainder, ..) => 8,
        Step::Arithmetic(Operator::Power, ..) | Step::Call(Function::Isqrt, ..) => 16,
        Step::Call(Function::Gcd, a, _) => {
            let all_bits = (0..len).fold(0, |bits, lane| bits | lanes(a).get(lane).unsigned_abs());
            2 * GCD_WORK_PER_BIT * (1 + primes::bits(all_bits))
        }
        Step::Arithmetic(Operator::Multiply, ..) => 2,
        _ => 3,
    };
    half_units * len as u64 / 2
}
