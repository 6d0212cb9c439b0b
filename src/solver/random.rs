//! Random numbers that are the same for a seed on every machine and in every release.

use std::ops::RangeInclusive;

use xxhash_rust::xxh3::xxh3_64_with_seed;

/// The hashes of 1, 2, 3 and so on under one seed.
pub(super) struct Random {
    seed: u64,
    drawn: u64,
}

impl Random {
    pub fn new<'a>(seeds: impl IntoIterator<Item = &'a [u8]>) -> Self {
        Self {
            seed: seeds.into_iter().fold(0, |seed, bytes| xxh3_64_with_seed(bytes, seed)),
            drawn: 0,
        }
    }

    fn next(&mut self) -> u64 {
        self.drawn += 1;
        xxh3_64_with_seed(&self.drawn.to_le_bytes(), self.seed)
    }

    /// `end` is not 0. Every use has it far enough below 2^128 for the bias not to matter.
    pub fn below(&mut self, end: u128) -> u128 {
        (u128::from(self.next()) << 64 | u128::from(self.next())) % end
    }

    pub fn within(&mut self, range: &RangeInclusive<u64>) -> u64 {
        range.start() + self.below(u128::from(range.end() - range.start()) + 1) as u64
    }
}
