//! A hash table of heaps, each with a number beside it, in as few bytes as they need.

use std::hash::{BuildHasher, Hasher};

use hashbrown::{DefaultHashBuilder, HashTable};

use crate::language::tuple_header;

/// An entry is the number in 4 bytes, then each word of the heap in groups of 7 bits, lowest first.
/// A byte's top bit says that another group follows. So a Chomp bar of 8 rows takes 13 bytes.
#[derive(Debug, Clone, Default)]
pub(super) struct HashedHeaps {
    entries: Vec<u8>,
    /// Where each entry starts.
    starts: HashTable<u32>,
    hasher: DefaultHashBuilder,
}

const NUMBER_BYTES: usize = size_of::<u32>();

/// A first word is negative for a tuple, so its sign moves to the lowest bit.
#[inline(always)]
fn first_code(word: i64) -> u64 {
    (word << 1 ^ word >> 63) as u64
}

#[inline(always)]
fn read_code(entries: &[u8], at: &mut usize) -> u64 {
    let (mut code, mut shift) = (0, 0);
    loop {
        let byte = entries[*at];
        *at += 1;
        code |= u64::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            return code;
        }
        shift += 7;
    }
}

/// The flat form of the heap whose entry is at `start`.
fn words(entries: &[u8], start: usize) -> impl Iterator<Item = i64> {
    let mut at = start + NUMBER_BYTES;
    let code = read_code(entries, &mut at);
    let (first, counts) = match code >> 1 {
        count if code & 1 == 0 => (count as i64, 0),
        counts => (tuple_header(counts as usize), counts),
    };
    std::iter::once(first).chain((0..counts).map(move |_| read_code(entries, &mut at) as i64))
}

#[inline(always)]
fn hash(hasher: &DefaultHashBuilder, words: impl Iterator<Item = i64>) -> u64 {
    let mut state = hasher.build_hasher();
    words.for_each(|word| state.write_i64(word));
    state.finish()
}

/// The bytes that a long heap's counts take beyond one each. Each costs about a unit of work whenever
/// the entry is read or written. A short heap counts as having none, which spares most searches the sum.
#[inline]
pub(super) fn further_bytes(heap: &[i64]) -> u64 {
    if heap.len() <= 16 {
        return 0;
    }
    heap[1..].iter().map(|&count| u64::from((count as u64 | 1).ilog2() / 7)).sum()
}

impl HashedHeaps {
    pub fn len(&self) -> usize {
        self.starts.len()
    }

    pub fn bytes(&self) -> usize {
        self.entries.len() + self.starts.allocation_size()
    }

    pub fn starts(&self) -> impl Iterator<Item = usize> {
        self.starts.iter().map(|&start| start as usize)
    }

    /// Where the entry of a heap in flat form starts.
    #[inline]
    pub fn find(&self, heap: &[i64]) -> Option<usize> {
        // The first word gives the length, so a match of this many words is a match of the heap.
        let is_heap = |&start: &u32| {
            let (mut at, counts) = (start as usize + NUMBER_BYTES, &heap[1..]);
            if read_code(&self.entries, &mut at) != first_code(heap[0]) {
                return false;
            }
            // Most counts take one byte.
            let bytes = counts.iter().zip(&self.entries[at..]);
            bytes.fold(0, |bits, (count, &byte)| bits | count ^ i64::from(byte as i8)) == 0
                || counts.iter().all(|&count| read_code(&self.entries, &mut at) == count as u64)
        };
        let hash = hash(&self.hasher, heap.iter().copied());
        self.starts.find(hash, is_heap).map(|&start| start as usize)
    }

    /// Adds a heap that is not there yet, with the number 0.
    pub fn add(&mut self, heap: &[i64]) -> usize {
        let Self { entries, starts, hasher } = self;
        let start = entries.len();
        entries.extend([0; NUMBER_BYTES]);
        let counts = heap[1..].iter().map(|&count| count as u64);
        for mut code in std::iter::once(first_code(heap[0])).chain(counts) {
            while code >= 0x80 {
                entries.push(code as u8 | 0x80);
                code >>= 7;
            }
            entries.push(code as u8);
        }
        let rehash = |&start: &u32| hash(hasher, words(entries, start as usize));
        starts.insert_unique(hash(hasher, heap.iter().copied()), start as u32, rehash);
        start
    }

    pub fn words(&self, start: usize) -> impl Iterator<Item = i64> {
        words(&self.entries, start)
    }

    #[inline]
    pub fn number(&self, start: usize) -> u32 {
        u32::from_le_bytes(*self.entries[start..].first_chunk().expect("an entry starts there"))
    }

    pub fn set_number(&mut self, start: usize, number: u32) {
        self.entries[start..][..NUMBER_BYTES].copy_from_slice(&number.to_le_bytes());
    }
}
