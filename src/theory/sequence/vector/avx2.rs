//! The inner loops in AVX2. Each gives exactly what its portable twin does.

use std::arch::x86_64::*;
use std::hint::black_box;
use std::mem::transmute;

use super::portable;
use super::probe::{LANES, Probe, partners};
use crate::theory::sequence::StoredValue;

#[target_feature(enable = "avx2")]
fn load<T, const N: usize>(items: &[T; N]) -> __m256i {
    const { assert!(size_of::<[T; N]>() == 32) };
    // SAFETY: the array is 32 readable bytes, and the load needs no alignment.
    unsafe { _mm256_loadu_si256(items.as_ptr().cast()) }
}

/// All ones in each of 16 lanes whose pair has the value `target`.
#[target_feature(enable = "avx2")]
fn matches(
    forward: &[StoredValue; 16],
    backward: &[StoredValue; 16],
    target: StoredValue,
) -> __m256i {
    let order = _mm_setr_epi8(14, 15, 12, 13, 10, 11, 8, 9, 6, 7, 4, 5, 2, 3, 0, 1);
    let halves = _mm256_shuffle_epi8(load(backward), _mm256_broadcastsi128_si256(order));
    let reversed = _mm256_permute2x128_si256::<1>(halves, halves);
    let wanted = _mm256_xor_si256(load(forward), _mm256_set1_epi16(target.cast_signed()));
    _mm256_cmpeq_epi16(reversed, wanted)
}

#[target_feature(enable = "avx2")]
pub fn count_pairs(
    forward: &[StoredValue],
    backward: &[StoredValue],
    target: StoredValue,
) -> usize {
    let (fronts, front_rest) = forward.as_chunks::<16>();
    let (back_rest, backs) = backward.as_rchunks::<16>();
    let mut counts = _mm256_setzero_si256();
    for (front, back) in fronts.iter().zip(backs.iter().rev()) {
        counts = _mm256_sub_epi16(counts, matches(front, back, target));
    }
    // SAFETY: both types are plain integers, of one size.
    let counts: [u16; 16] = unsafe { transmute(counts) };
    usize::from(counts.iter().sum::<u16>()) + portable::count_pairs(front_rest, back_rest, target)
}

#[target_feature(enable = "avx2")]
pub fn find_pair(
    forward: &[StoredValue],
    backward: &[StoredValue],
    target: StoredValue,
) -> Option<usize> {
    let (fronts, front_rest) = forward.as_chunks::<16>();
    let (back_rest, backs) = backward.as_rchunks::<16>();
    // Four vectors share a branch until they hold a match.
    let groups = fronts.as_chunks::<4>().0.iter().zip(backs.as_rchunks::<4>().1.iter().rev());
    let mut start = 0;
    for (front, back) in groups {
        let mut any = _mm256_setzero_si256();
        for i in 0..4 {
            any = _mm256_or_si256(any, matches(&front[i], &back[3 - i], target));
        }
        if _mm256_movemask_epi8(any) != 0 {
            break;
        }
        start += 4;
    }
    for i in start..fronts.len() {
        let hits = _mm256_movemask_epi8(matches(&fronts[i], &backs[backs.len() - 1 - i], target));
        if hits != 0 {
            return Some(16 * i + hits.trailing_zeros() as usize / 2);
        }
    }
    portable::find_pair(front_rest, back_rest, target).map(|index| 16 * fronts.len() + index)
}

#[target_feature(enable = "avx2")]
pub fn mark_pairs(
    symbols: &[StoredValue],
    probes: &[Probe],
    first: StoredValue,
    marks: &mut [u32; LANES],
) {
    // Left to see these constants, the compiler adds range checks that the shifts do not need.
    let high_halves = _mm_setr_epi8(2, 3, -1, -1, 6, 7, -1, -1, 10, 11, -1, -1, 14, 15, -1, -1);
    let (low_halves, high_halves) =
        black_box((_mm256_set1_epi32(0xFFFF), _mm256_broadcastsi128_si256(high_halves)));
    let (one, first) = (_mm256_set1_epi32(1), _mm256_set1_epi16(first.cast_signed()));
    let mut seen = [[_mm256_setzero_si256(); 2]; LANES / 16];
    for probe in probes {
        let own = _mm256_xor_si256(_mm256_set1_epi32(probe.symbol_twice.cast_signed()), first);
        let partners = partners(symbols, probe).as_chunks::<16>().0;
        for ([even, odd], partners) in seen.iter_mut().zip(partners) {
            let places = _mm256_xor_si256(own, load(partners));
            // A shift by 32 or more gives 0, which drops the symbols that are not asked for.
            let mark = |seen, places| _mm256_or_si256(seen, _mm256_sllv_epi32(one, places));
            *even = mark(*even, _mm256_and_si256(places, low_halves));
            *odd = mark(*odd, _mm256_shuffle_epi8(places, high_halves));
        }
    }
    // SAFETY: both types are plain integers, of one size.
    let seen: [[[u32; 8]; 2]; LANES / 16] = unsafe { transmute(seen) };
    for (marks, [even, odd]) in marks.as_chunks_mut::<16>().0.iter_mut().zip(seen) {
        for (i, [even_marks, odd_marks]) in marks.as_chunks_mut().0.iter_mut().enumerate() {
            *even_marks |= even[i];
            *odd_marks |= odd[i];
        }
    }
}
