//! Primes and divisors of any 63-bit number, with the work counted.

use std::sync::LazyLock;

use super::meter::Meter;
use crate::error::Result;

/// A rule that tries every number below a heap cannot reach a heap much larger than this.
const SIEVED: usize = 1 << 17;

/// Miller-Rabin with these bases is exact below 3 * 10^23 (Sorenson and Webster).
const BASES: [u64; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];

/// The work of one product modulo a number, and of one greatest common divisor.
pub(super) const PRODUCT_WORK: u64 = 8;
pub(super) const GCD_WORK_PER_BIT: u64 = 4;

/// Whether each small number is prime.
pub(super) static SIEVE: LazyLock<Vec<bool>> = LazyLock::new(|| {
    let mut is_prime = vec![true; SIEVED];
    is_prime[..2].fill(false);
    for prime in 2..=SIEVED.isqrt() {
        if is_prime[prime] {
            (prime * prime..SIEVED).step_by(prime).for_each(|multiple| is_prime[multiple] = false);
        }
    }
    is_prime
});

pub(crate) fn gcd(mut a: u64, mut b: u64) -> u64 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}

pub(super) fn bits(n: u64) -> u64 {
    (u64::BITS - n.leading_zeros()).into()
}

fn times(a: u64, b: u64, modulus: u64) -> u64 {
    (u128::from(a) * u128::from(b) % u128::from(modulus)) as u64
}

pub(super) fn power(base: u64, exponent: u64, modulus: u64) -> u64 {
    (0..bits(exponent)).rfold(1 % modulus, |power, bit| {
        let square = times(power, power, modulus);
        if exponent >> bit & 1 == 1 { times(square, base, modulus) } else { square }
    })
}

pub(crate) fn is_prime(n: u64, meter: &Meter<'_>) -> Result<bool> {
    if n < SIEVED as u64 {
        return Ok(SIEVE[n as usize]);
    }
    meter.spend(30)?;
    if BASES.iter().any(|&base| n.is_multiple_of(base)) {
        return Ok(false);
    }
    let twos = (n - 1).trailing_zeros();
    let odd = (n - 1) >> twos;
    for base in BASES {
        meter.spend(2 * bits(n) * PRODUCT_WORK)?;
        let power = power(base, odd, n);
        let mut squares = std::iter::successors(Some(power), |&x| Some(times(x, x, n)));
        if power != 1 && !squares.by_ref().take(twos as usize).any(|x| x == n - 1) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// A proper factor of a composite number with no small one, by Pollard's rho.
fn some_factor(n: u64, meter: &Meter<'_>) -> Result<u64> {
    let mut increment = 0;
    loop {
        increment += 1;
        let next = |x| (times(x, x, n) + increment) % n;
        let (mut slow, mut fast, mut factor) = (2, 2, 1);
        while factor == 1 {
            meter.spend(4 * PRODUCT_WORK + GCD_WORK_PER_BIT * bits(n))?;
            (slow, fast) = (next(slow), next(next(fast)));
            factor = gcd(slow.abs_diff(fast), n);
        }
        if factor != n {
            return Ok(factor);
        }
    }
}

/// With repeats, ascending.
fn prime_factors(mut n: u64, meter: &Meter<'_>) -> Result<Vec<u64>> {
    let mut primes = Vec::new();
    let mut trial = 2;
    while trial < 2_000 && trial * trial <= n {
        if n.is_multiple_of(trial) {
            primes.push(trial);
            n /= trial;
        } else {
            trial += 1 + trial % 2;
        }
    }
    meter.spend(100 + 2 * trial)?;
    let mut unsplit = if n > 1 { vec![n] } else { Vec::new() };
    while let Some(n) = unsplit.pop() {
        if n < trial * trial || is_prime(n, meter)? {
            primes.push(n);
        } else {
            let factor = some_factor(n, meter)?;
            unsplit.extend([factor, n / factor]);
        }
    }
    primes.sort_unstable();
    Ok(primes)
}

/// Ascending. There are at most 161,280, and 0 is given none.
pub(crate) fn divisors(n: u64, meter: &Meter<'_>) -> Result<Vec<u64>> {
    let mut divisors = if n == 0 { Vec::new() } else { vec![1] };
    for repeats in prime_factors(n, meter)?.chunk_by(u64::eq) {
        for index in 0..divisors.len() * repeats.len() {
            divisors.push(divisors[index] * repeats[0]);
        }
    }
    let count = divisors.len() as u64;
    meter.spend(2 * count * (2 + bits(count)))?;
    divisors.sort_unstable();
    Ok(divisors)
}
