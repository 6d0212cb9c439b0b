//! Inner loops, with vector instructions chosen at run time.
#![allow(unsafe_code)]

use super::Cell;

/// How many `i` have `forward[i] ^ backward[len - 1 - i] == target`, for fewer than 2^16 pairs.
pub(super) fn count_pairs(forward: &[Cell], backward: &[Cell], target: Cell) -> usize {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        #[target_feature(enable = "avx2")]
        fn wide(forward: &[Cell], backward: &[Cell], target: Cell) -> usize {
            portable_count_pairs(forward, backward, target)
        }
        // SAFETY: the processor has AVX2.
        return unsafe { wide(forward, backward, target) };
    }
    portable_count_pairs(forward, backward, target)
}

#[inline(always)]
fn portable_count_pairs(forward: &[Cell], backward: &[Cell], target: Cell) -> usize {
    let pairs = forward.iter().zip(backward.iter().rev());
    pairs.fold(0u16, |count, (a, b)| count.wrapping_add((a ^ b == target).into())).into()
}
