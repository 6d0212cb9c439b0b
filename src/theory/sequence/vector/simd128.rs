//! The inner loops in WebAssembly's vectors. Each gives exactly what its portable twin does.
//!
//! The JavaScript package is optimised for size. The compiler then vectorises nothing itself, and
//! leaves calls to the adapters of slices and iterators in a loop, so these loops use indices.

use std::arch::wasm32::*;
use std::hint::black_box;
use std::mem::transmute;

use super::portable;
use super::probe::{LANES, Probe};
use crate::theory::sequence::StoredValue;

/// `N` vectors of 8 values, from `start` on.
#[inline(always)]
fn load<const N: usize>(values: &[StoredValue], start: usize) -> [v128; N] {
    assert!(start <= values.len() && values.len() - start >= 8 * N);
    // SAFETY: the values are within the slice, and any bits are a vector.
    unsafe { values.as_ptr().add(start).cast::<[v128; N]>().read_unaligned() }
}

/// All ones in each of 8 lanes whose pair has the value that fills `targets`.
#[inline(always)]
fn matches(forward: v128, backward: v128, targets: v128) -> v128 {
    let reversed = u16x8_shuffle::<7, 6, 5, 4, 3, 2, 1, 0>(backward, backward);
    u16x8_eq(reversed, v128_xor(forward, targets))
}

pub fn count_pairs(
    forward: &[StoredValue],
    backward: &[StoredValue],
    target: StoredValue,
) -> usize {
    let (len, mut start, mut counts) = (forward.len(), 0, u16x8_splat(0));
    while len - start >= 8 {
        let ([front], [back]) = (load(forward, start), load(backward, len - start - 8));
        counts = u16x8_sub(counts, matches(front, back, u16x8_splat(target)));
        start += 8;
    }
    // SAFETY: both types are plain integers, of one size.
    let counts: [u16; 8] = unsafe { transmute(counts) };
    let rest = portable::count_pairs(&forward[start..], &backward[..len - start], target);
    usize::from(counts.iter().sum::<u16>()) + rest
}

pub fn find_pair(
    forward: &[StoredValue],
    backward: &[StoredValue],
    target: StoredValue,
) -> Option<usize> {
    let (len, mut start, targets) = (forward.len(), 0, u16x8_splat(target));
    // Four vectors share a branch until they hold a match.
    while len - start >= 32 {
        let [a, b, c, d] = load(forward, start);
        let [back_d, back_c, back_b, back_a] = load(backward, len - start - 32);
        let near = v128_or(matches(a, back_a, targets), matches(b, back_b, targets));
        let far = v128_or(matches(c, back_c, targets), matches(d, back_d, targets));
        if v128_any_true(v128_or(near, far)) {
            break;
        }
        start += 32;
    }
    while len - start >= 8 {
        let ([front], [back]) = (load(forward, start), load(backward, len - start - 8));
        let hits = u16x8_bitmask(matches(front, back, targets));
        if hits != 0 {
            return Some(start + hits.trailing_zeros() as usize);
        }
        start += 8;
    }
    portable::find_pair(&forward[start..], &backward[..len - start], target).map(|at| start + at)
}

/// No instruction shifts each lane by its own amount, so a mark is looked up instead, a byte at a
/// time. A lookup in a table of 16 bytes gives 0 for any index past it. For the place 10, the table
/// `high` gives 4 as the mark's second byte, and the three other lookups give 0.
pub fn mark_pairs(
    symbols: &[StoredValue],
    probes: &[Probe],
    first: StoredValue,
    marks: &mut [u32; LANES],
) {
    const BITS: u64 = u64::from_le_bytes([1, 2, 4, 8, 16, 32, 64, 128]);
    // V8 runs the loop a tenth faster if it holds these as values, and not as constants.
    let constants = black_box([u64x2(BITS, 0), u64x2(0, BITS), u8x16_splat(16)]);

    #[inline(always)]
    fn places(own: v128, a: v128, b: v128) -> v128 {
        // Narrowing saturates, so a place past 31 stays past it.
        i8x16_narrow_i16x8(v128_xor(own, a), v128_xor(own, b))
    }

    #[inline(always)]
    fn mark(bytes: &mut [v128; 4], places: v128, [low, high, sixteen]: [v128; 3]) {
        let upper_places = v128_xor(places, sixteen);
        bytes[0] = v128_or(bytes[0], u8x16_swizzle(low, places));
        bytes[1] = v128_or(bytes[1], u8x16_swizzle(high, places));
        bytes[2] = v128_or(bytes[2], u8x16_swizzle(low, upper_places));
        bytes[3] = v128_or(bytes[3], u8x16_swizzle(high, upper_places));
    }

    let mut seen = [[u8x16_splat(0); 4]; LANES / 16];
    for probe in probes {
        let own = v128_xor(u32x4_splat(probe.symbol_twice), u16x8_splat(first));
        let [a, b, c, d] = load(symbols, symbols.len().wrapping_sub(probe.heap));
        mark(&mut seen[0], places(own, a, b), constants);
        mark(&mut seen[1], places(own, c, d), constants);
    }
    for (marks, [a, b, c, d]) in marks.as_chunks_mut::<16>().0.iter_mut().zip(seen) {
        let ([ab_low, ab_high], [cd_low, cd_high]) = (interleave(a, b), interleave(c, d));
        let words = [(ab_low, cd_low), (ab_high, cd_high)].map(|(ab, cd)| {
            [
                u16x8_shuffle::<0, 8, 1, 9, 2, 10, 3, 11>(ab, cd),
                u16x8_shuffle::<4, 12, 5, 13, 6, 14, 7, 15>(ab, cd),
            ]
        });
        // SAFETY: both types are plain integers, of one size.
        let words: [u32; 16] = unsafe { transmute(words) };
        marks.iter_mut().zip(words).for_each(|(marks, word)| *marks |= word);
    }
}

/// The bytes of `a` and `b` in turn.
#[inline(always)]
fn interleave(a: v128, b: v128) -> [v128; 2] {
    [
        u8x16_shuffle::<0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23>(a, b),
        u8x16_shuffle::<8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31>(a, b),
    ]
}
