//! The solved positions of a search, packed to keep a million of them small and near each other.

use std::hint::black_box;

use hashbrown::HashTable;

use super::components::ComponentId;
use super::multiset::{Multiset, multiset_hash};
use super::solved::Solved;

/// A record is its result, its length, then its components.
const HEADER: usize = Solved::WORDS + 1;

#[derive(Debug, Default)]
pub(super) struct Memo {
    records: Vec<u32>,
    starts: HashTable<usize>,
}

impl Memo {
    pub fn len(&self) -> usize {
        self.starts.len()
    }

    /// Counted rather than measured, so that a limit is the same on every machine.
    pub fn bytes(&self) -> usize {
        size_of_val(&*self.records) + 16 * self.len()
    }

    /// What a position of `len` components adds to that.
    pub fn record_bytes(len: usize) -> usize {
        size_of::<u32>() * (HEADER + len) + 16
    }

    /// Brings some positions into the processor's cache. Their misses overlap here, whereas
    /// each look-up would wait for its own.
    pub fn prefetch(&self, hashes: impl Iterator<Item = u64>) {
        let starts = hashes.filter_map(|hash| self.starts.find(hash, |_| true));
        black_box(starts.fold(0, |sum, &start| sum ^ self.records[start + HEADER - 1]));
    }

    pub fn get(&self, position: &Multiset) -> Option<Solved> {
        let is_position = |&start: &usize| position.equals(key(&self.records, start));
        let &start = self.starts.find(position.hash_with(&[]), is_position)?;
        self.records[start..].first_chunk().copied().map(Solved::from_words)
    }

    /// `position` is not in the memo yet.
    pub fn insert(&mut self, position: &[ComponentId], solved: Solved) {
        let Self { records, starts } = self;
        let start = records.len();
        records.extend(solved.to_words());
        records.push(position.len() as u32);
        records.extend_from_slice(position);
        let rehash = |&start: &usize| multiset_hash(key(records, start));
        starts.insert_unique(multiset_hash(position), start, rehash);
    }
}

fn key(records: &[u32], start: usize) -> &[ComponentId] {
    &records[start + HEADER..][..records[start + HEADER - 1] as usize]
}
