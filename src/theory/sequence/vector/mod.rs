//! Inner loops, each with a portable twin. The AVX2 form is chosen at run time, and the
//! WebAssembly form by building with `simd128`.
//!
//! A *pair* is `forward[i]` with `backward[len - 1 - i]`, and its value is their xor.
#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
mod portable;
mod probe;
#[cfg(target_feature = "simd128")]
mod simd128;
#[cfg(target_arch = "x86_64")]
mod sse2;

#[cfg(not(target_feature = "simd128"))]
use portable as baseline;
pub(super) use probe::{LANES, Probe};
#[cfg(target_feature = "simd128")]
use simd128 as baseline;

use super::StoredValue;

/// The work of one step of a loop, in thousandths of a unit.
pub(super) struct Rate(u64);

impl Rate {
    pub fn of(&self, steps: usize) -> u64 {
        steps as u64 * self.0 / 1000
    }
}

/// For a pair in `find_pair`.
pub(super) const PAIR_WORK: Rate = Rate(50);

/// For a probe in `mark_pairs`.
pub(super) const PROBE_WORK: Rate = Rate(1600);

/// The variable lets the other loops be measured on the same machine.
#[cfg(target_arch = "x86_64")]
static USE_AVX2: std::sync::LazyLock<bool> = std::sync::LazyLock::new(|| {
    is_x86_feature_detected!("avx2") && std::env::var_os("NIM_SOLVER_NO_AVX2").is_none()
});

macro_rules! dispatch {
    ($name:ident($($argument:expr),*)) => {{
        #[cfg(target_arch = "x86_64")]
        if *USE_AVX2 {
            // SAFETY: the processor has AVX2, which is all that the function asks.
            return unsafe { avx2::$name($($argument),*) };
        }
        baseline::$name($($argument),*)
    }};
}

/// How many pairs have the value `target`. The slices have one length, below 2^16.
pub(super) fn count_pairs(
    forward: &[StoredValue],
    backward: &[StoredValue],
    target: StoredValue,
) -> usize {
    dispatch!(count_pairs(forward, backward, target))
}

/// The first pair that has the value `target`. The slices have one length.
pub(super) fn find_pair(
    forward: &[StoredValue],
    backward: &[StoredValue],
    target: StoredValue,
) -> Option<usize> {
    dispatch!(find_pair(forward, backward, target))
}

/// Pairs each probe with its partner in the total `symbols.len() + lane`, and sets bit `i` of
/// `marks[lane]` if their symbols add up to `first + i`. `first` is a multiple of 32, and each
/// probe's heap is in `LANES..=symbols.len()`.
pub(super) fn mark_pairs(
    symbols: &[StoredValue],
    probes: &[Probe],
    first: StoredValue,
    marks: &mut [u32; LANES],
) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: each function asks only for its instructions, and every x86-64 processor has SSE2.
    unsafe {
        if *USE_AVX2 {
            avx2::mark_pairs(symbols, probes, first, marks);
        } else {
            sse2::mark_pairs(symbols, probes, first, marks);
        }
    }
    #[cfg(not(target_arch = "x86_64"))]
    baseline::mark_pairs(symbols, probes, first, marks);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::theory::sequence::tests::Dice;

    #[test]
    fn each_loop_agrees_with_its_portable_twin() {
        let mut dice = Dice::new(7);
        for round in 0..3_000 {
            let (len, range) = (round % 500, [4, 300, 1 << 16][round % 3]);
            let mut cells =
                |len| Vec::from_iter((0..len).map(|_| dice.below(range) as StoredValue));
            let (a, b, target) = (cells(len), cells(len), cells(1)[0]);
            assert_eq!(count_pairs(&a, &b, target), portable::count_pairs(&a, &b, target));
            let first = (0..len).find(|&i| a[i] ^ b[len - 1 - i] == target);
            assert_eq!(
                [find_pair(&a, &b, target), portable::find_pair(&a, &b, target)],
                [first; 2]
            );

            let probes = Vec::from_iter((LANES..len).step_by(7).map(|h| Probe::new(h, b[h])));
            let [mut marks, mut twin] = [[1 << 9; LANES]; 2];
            mark_pairs(&a, &probes, target & !31, &mut marks);
            portable::mark_pairs(&a, &probes, target & !31, &mut twin);
            assert_eq!(marks, twin);
            #[cfg(target_arch = "x86_64")]
            {
                marks = [1 << 9; LANES];
                // SAFETY: every x86-64 processor has SSE2.
                unsafe { sse2::mark_pairs(&a, &probes, target & !31, &mut marks) };
                assert_eq!(marks, twin);
            }
        }
    }
}
