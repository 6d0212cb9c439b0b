//! Marking on an x86-64 processor without AVX2. The compiler does the portable loop badly there,
//! because SSE2 cannot shift each lane by its own amount.

use std::arch::x86_64::*;
use std::mem::transmute;

use super::probe::{LANES, Probe, partners};
use crate::theory::sequence::StoredValue;

/// The biased exponent of the float 2^31.
const TOP_EXPONENT: i16 = 127 + 31;

#[target_feature(enable = "sse2")]
pub fn mark_pairs(
    symbols: &[StoredValue],
    probes: &[Probe],
    first: StoredValue,
    marks: &mut [u32; LANES],
) {
    // Bit `i` is the float 2^i as an integer. The xor with 31 gives 31 - i, and a symbol that is
    // not asked for gives an exponent so low that the integer is 0.
    let first = _mm_set1_epi16((first ^ 31).cast_signed());
    let bit = |exponents| _mm_cvttps_epi32(_mm_castsi128_ps(_mm_slli_epi32::<23>(exponents)));
    let mut seen = [[_mm_setzero_si128(); 2]; LANES / 8];
    for probe in probes {
        let own = _mm_xor_si128(_mm_set1_epi32(probe.symbol_twice.cast_signed()), first);
        let partners = partners(symbols, probe).as_chunks::<8>().0;
        for ([even, odd], &partners) in seen.iter_mut().zip(partners) {
            // SAFETY: both types are plain integers, of one size.
            let partners: __m128i = unsafe { transmute(partners) };
            let sums = _mm_xor_si128(own, partners);
            let exponents = _mm_subs_epu16(_mm_set1_epi16(TOP_EXPONENT), sums);
            *even = _mm_or_si128(*even, bit(exponents));
            *odd = _mm_or_si128(*odd, bit(_mm_srli_epi32::<16>(exponents)));
        }
    }
    // SAFETY: both types are plain integers, of one size.
    let seen: [[[u32; 4]; 2]; LANES / 8] = unsafe { transmute(seen) };
    for (lane, marks) in marks.iter_mut().enumerate() {
        *marks |= seen[lane / 8][lane % 2][lane % 8 / 2];
    }
}
