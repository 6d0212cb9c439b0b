//! The inner loops in WebAssembly's vectors. Each gives exactly what its portable twin does.
//!
//! The JavaScript package is optimised for size, and the compiler then vectorises nothing itself.

use std::arch::wasm32::*;
use std::hint::black_box;
use std::mem::transmute;

use super::portable;
use super::probe::{LANES, Probe, partners};
use crate::theory::sequence::StoredValue;

#[inline(always)]
fn load(values: &[StoredValue; 8]) -> v128 {
    // SAFETY: both types are plain integers, of one size.
    unsafe { transmute(*values) }
}

/// All ones in each of 8 lanes whose pair has the value that fills `target`.
#[inline(always)]
fn matches(forward: &[StoredValue; 8], backward: &[StoredValue; 8], target: v128) -> v128 {
    let reversed = u16x8_shuffle::<7, 6, 5, 4, 3, 2, 1, 0>(load(backward), load(backward));
    u16x8_eq(reversed, v128_xor(load(forward), target))
}

pub fn count_pairs(
    forward: &[StoredValue],
    backward: &[StoredValue],
    target: StoredValue,
) -> usize {
    let ((fronts, front_rest), (back_rest, backs)) = (forward.as_chunks(), backward.as_rchunks());
    let mut counts = u16x8_splat(0);
    for (front, back) in fronts.iter().zip(backs.iter().rev()) {
        counts = u16x8_sub(counts, matches(front, back, u16x8_splat(target)));
    }
    // SAFETY: both types are plain integers, of one size.
    let counts: [u16; 8] = unsafe { transmute(counts) };
    usize::from(counts.iter().sum::<u16>()) + portable::count_pairs(front_rest, back_rest, target)
}

pub fn find_pair(
    forward: &[StoredValue],
    backward: &[StoredValue],
    target: StoredValue,
) -> Option<usize> {
    let ((fronts, front_rest), (back_rest, backs)) = (forward.as_chunks(), backward.as_rchunks());
    let targets = u16x8_splat(target);
    // Four vectors share a branch until they hold a match.
    let groups = fronts.as_chunks().0.iter().zip(backs.as_rchunks().1.iter().rev());
    let mut start = 0;
    for ([a, b, c, d], [back_d, back_c, back_b, back_a]) in groups {
        let near = v128_or(matches(a, back_a, targets), matches(b, back_b, targets));
        let far = v128_or(matches(c, back_c, targets), matches(d, back_d, targets));
        if v128_any_true(v128_or(near, far)) {
            break;
        }
        start += 4;
    }
    for i in start..fronts.len() {
        let hits = u16x8_bitmask(matches(&fronts[i], &backs[backs.len() - 1 - i], targets));
        if hits != 0 {
            return Some(8 * i + hits.trailing_zeros() as usize);
        }
    }
    portable::find_pair(front_rest, back_rest, target).map(|index| 8 * fronts.len() + index)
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
    fn places(own: v128, a: &[StoredValue; 8], b: &[StoredValue; 8]) -> v128 {
        // Narrowing saturates, so a place past 31 stays past it.
        i8x16_narrow_i16x8(v128_xor(own, load(a)), v128_xor(own, load(b)))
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
        let partners = partners(symbols, probe).as_chunks().0;
        mark(&mut seen[0], places(own, &partners[0], &partners[1]), constants);
        mark(&mut seen[1], places(own, &partners[2], &partners[3]), constants);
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
