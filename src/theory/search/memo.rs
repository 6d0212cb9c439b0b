//! The solved positions of a search, packed to keep a million of them small and near each other.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

use super::components::ComponentId;
use super::solved::Solved;

/// A record is its result, its length, then its components.
const HEADER: usize = Solved::WORDS + 1;

#[derive(Debug, Default)]
pub(super) struct Memo {
    records: Vec<u32>,
    starts: HashTable<usize>,
    hasher: DefaultHashBuilder,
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

    pub fn get(&self, position: &[ComponentId]) -> Option<Solved> {
        let hash = self.hasher.hash_one(position);
        let &start = self.starts.find(hash, |&start| key(&self.records, start) == position)?;
        self.records[start..].first_chunk().copied().map(Solved::from_words)
    }

    /// `position` is not in the memo yet.
    pub fn insert(&mut self, position: &[ComponentId], solved: Solved) {
        let Self { records, starts, hasher } = self;
        let start = records.len();
        records.extend(solved.to_words());
        records.push(position.len() as u32);
        records.extend_from_slice(position);
        let rehash = |&start: &usize| hasher.hash_one(key(records, start));
        starts.insert_unique(hasher.hash_one(position), start, rehash);
    }
}

fn key(records: &[u32], start: usize) -> &[ComponentId] {
    &records[start + HEADER..][..records[start + HEADER - 1] as usize]
}
