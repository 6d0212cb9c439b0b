//! The inner loops for any processor, written so that the compiler can vectorise most of them.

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
    const CHUNK: usize = 128;
    let mut chunks = forward.chunks(CHUNK).zip(backward.rchunks(CHUNK));
    let start = CHUNK * chunks.position(|(a, b)| count_pairs(a, b, target) > 0)?;
    let mut pairs = forward.iter().zip(backward.iter().rev()).skip(start);
    pairs.position(|(a, b)| a ^ b == target).map(|index| start + index)
}

pub fn mark_pairs(
    symbols: &[StoredValue],
    probes: &[Probe],
    first: StoredValue,
    marks: &mut [u32; LANES],
) {
    for probe in probes {
        for (marks, partner) in marks.iter_mut().zip(partners(symbols, probe)) {
            *marks |= 1u32.unbounded_shl((partner ^ probe.symbol() ^ first).into());
        }
    }
}
