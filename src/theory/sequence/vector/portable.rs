//! The inner loops for any processor, written so that the compiler can vectorise them.

use super::probe::{LANES, Probe, partners};
use crate::theory::sequence::StoredValue;

#[inline]
pub fn count_pairs(
    forward: &[StoredValue],
    backward: &[StoredValue],
    target: StoredValue,
) -> usize {
    let pairs = forward.iter().zip(backward.iter().rev());
    pairs.fold(0u16, |count, (a, b)| count.wrapping_add((a ^ b == target).into())).into()
}

#[inline]
pub fn find_pair(
    forward: &[StoredValue],
    backward: &[StoredValue],
    target: StoredValue,
) -> Option<usize> {
    let pairs = |start: usize| (&forward[start..], &backward[..backward.len() - start]);
    let mut start = misses::<64>(pairs(0), target);
    start += misses::<8>(pairs(start), target);
    let (forward, backward) = pairs(start);
    let mut pairs = forward.iter().zip(backward.iter().rev());
    pairs.position(|(a, b)| a ^ b == target).map(|index| start + index)
}

/// How many pairs, in whole chunks of `N`, come before any that has the value `target`.
#[inline]
fn misses<const N: usize>(
    (forward, backward): (&[StoredValue], &[StoredValue]),
    target: StoredValue,
) -> usize {
    let chunks = forward.as_chunks::<N>().0.iter().zip(backward.as_rchunks::<N>().1.iter().rev());
    // No branch inside a chunk, and a mask as wide as a value, so that it vectorises.
    let is_miss = |(a, b): &(&[StoredValue; N], &[StoredValue; N])| {
        let hit = |i: usize| if a[i] ^ target == b[N - 1 - i] { StoredValue::MAX } else { 0 };
        (0..N).fold(0, |hits, i| hits | hit(i)) == 0
    };
    N * chunks.take_while(is_miss).count()
}

#[cfg_attr(all(target_arch = "x86_64", not(test)), expect(dead_code))]
pub fn mark_pairs(
    symbols: &[StoredValue],
    probes: &[Probe],
    first: StoredValue,
    marks: &mut [u32; LANES],
) {
    // A copy, which can stay in registers.
    let mut seen = *marks;
    for probe in probes {
        for (seen, partner) in seen.iter_mut().zip(partners(symbols, probe)) {
            *seen |= 1u32.unbounded_shl((partner ^ probe.symbol() ^ first).into());
        }
    }
    *marks = seen;
}
