//! The distinct moves of a heap, in the rules' order.

use std::hash::BuildHasher;
use std::iter::repeat_n;

use hashbrown::{DefaultHashBuilder, HashTable};

use super::heap::{Heap, cancel_pairs, split};
use super::machine::{CONTINUE, Flow, Machine, Sink};
use super::meter::Meter;
use super::rule_set::RuleSet;
use crate::budget::Budget;
use crate::error::Result;
use crate::limits::LISTED_BYTES;

/// The work of setting out to list, of looking one move up, and of each word in it.
const START_WORK: u64 = 200;
const MOVE_WORK: u64 = 30;
const WORD_WORK: u64 = 6;

/// `AGAIN + n` says that the heap before it comes `n` times more. No word of a flat form is so low.
const AGAIN: i64 = i64::MIN;
const LAST_AGAIN: i64 = AGAIN / 2;

/// The moves of one heap, in flat form with each run of equal heaps written once. So a move that
/// cuts 100,000 into ones takes two words.
#[derive(Debug, Default)]
pub(crate) struct MoveListing {
    words: Vec<i64>,
    /// Where each move ends in `words`.
    ends: Vec<u32>,
    spelled_words: usize,
    /// With shared numbers: the index at which the moves of each heap start.
    heap_starts: Vec<u32>,
}

impl MoveListing {
    /// Results that leave the same heaps in any order are one move, the first. With `coins`,
    /// two equal heaps in a result cancel before that.
    pub fn new(rules: &RuleSet, heap: &Heap, budget: &Budget) -> Result<Self> {
        let (program, has_coins) = (rules.program(), rules.has_coins());
        Meter::run(budget, |meter| {
            meter.spend(START_WORK + program.slots() as u64)?;
            let (listing, index, hasher) = Default::default();
            let (words, shared) = (heap.words(), program.shared().map_or(0, |it| it.values.len()));
            let all_heaps = &words[..words.len() - shared];
            let mut sink = Distinct { listing, index, hasher, has_coins, all_heaps, meter };
            Machine::new(program, meter).run(&words, &mut sink)?;
            sink.listing.words.shrink_to_fit();
            Ok(sink.listing)
        })
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn bytes(&self) -> usize {
        let indices = size_of_val(&*self.ends) + size_of_val(&*self.heap_starts);
        size_of::<Self>() + size_of_val(&*self.words) + indices
    }

    /// With shared numbers: which heap of the combined one a move is made in.
    pub fn moved_heap(&self, index: usize) -> Option<usize> {
        self.heap_starts.partition_point(|&start| start as usize <= index).checked_sub(1)
    }

    /// The heaps that a move leaves.
    pub fn get(&self, index: usize) -> impl Iterator<Item = Heap> {
        self.runs(index).flat_map(|(heap, times)| repeat_n(Heap::from_words(heap), times))
    }

    /// The same in flat form, each with how many times it comes in a row.
    pub fn runs(&self, index: usize) -> impl Iterator<Item = (&[i64], usize)> {
        runs(self.words_of(index))
    }

    /// The bytes that its moves would take with every heap spelled out.
    pub fn spelled_bytes(&self) -> usize {
        size_of::<Self>() + size_of::<i64>() * self.spelled_words + size_of_val(&*self.ends)
    }

    fn words_of(&self, index: usize) -> &[i64] {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.words[start as usize..self.ends[index] as usize]
    }
}

struct Distinct<'a> {
    listing: MoveListing,
    /// The hash and index of each move.
    index: HashTable<(u32, u32)>,
    hasher: DefaultHashBuilder,
    has_coins: bool,
    /// With shared numbers: the flat form of the combined heap, up to those numbers.
    all_heaps: &'a [i64],
    meter: &'a Meter<'a>,
}

fn runs(mut words: &[i64]) -> impl Iterator<Item = (&[i64], usize)> {
    std::iter::from_fn(move || {
        let heap = words.split_off(..split(words).next()?.len())?;
        let again = words.first().filter(|&&word| word < LAST_AGAIN);
        words = &words[usize::from(again.is_some())..];
        Some((heap, 1 + again.map_or(0, |word| word - AGAIN) as usize))
    })
}

/// Each different heap of a move, ascending, and how many times it comes.
fn tally(words: &[i64]) -> Vec<(&[i64], usize)> {
    let mut tally: Vec<_> = runs(words).collect();
    tally.sort_unstable();
    tally.dedup_by(|(heap, times), (first, total)| {
        *total += if heap == first { *times } else { 0 };
        heap == first
    });
    tally
}

impl Sink for Distinct<'_> {
    fn leave(&mut self, words: &[i64]) -> Flow {
        // Counts in ascending order, as most rules leave them, hold no pair.
        if !self.has_coins || words.is_sorted_by(|a, b| (0..*b).contains(a)) {
            return self.add(words, 1);
        }
        self.meter.spend(100 + 30 * words.len() as u64)?;
        let mut places: Vec<_> = split(words).collect();
        cancel_pairs(&mut places);
        self.add(&places.concat(), 1)
    }

    fn leave_repeated(&mut self, words: &[i64], times: usize) -> Flow {
        match split(words).count() {
            _ if self.has_coins => self.leave(&words[..words.len() * (times % 2)]),
            1 => self.add(words, times),
            _ => self.add(&words.repeat(times), 1),
        }
    }

    fn start_next_heap(&mut self) {
        self.listing.heap_starts.push(self.listing.len() as u32);
    }
}

impl Distinct<'_> {
    /// Adds the move that leaves each of these heaps `times` times, unless it is there.
    fn add(&mut self, words: &[i64], times: usize) -> Flow {
        let listing = &mut self.listing;
        let sorting = split(words).count().checked_ilog2().unwrap_or(0);
        let crowding = listing.len().checked_ilog2().unwrap_or(0).saturating_sub(12);
        let word_work = WORD_WORK * u64::from(1 + 2 * sorting);
        self.meter.spend(MOVE_WORK + u64::from(8 * crowding) + word_work * words.len() as u64)?;

        let (start, mut hash, mut heaps) = (listing.words.len(), 0u64, split(words).peekable());
        while let Some(heap) = heaps.next() {
            let times = times * (1 + std::iter::from_fn(|| heaps.next_if_eq(&heap)).count());
            listing.words.extend(heap);
            listing.words.extend((times > 1).then(|| AGAIN + (times - 1) as i64));
            // A sum of hashes does not depend on the order of the heaps.
            hash = hash.wrapping_add(self.hasher.hash_one(heap).wrapping_mul(times as u64));
        }
        let hash = (hash >> 32) as u32 ^ hash as u32;
        let widened = |hash: u32| u64::from(hash) << 32 | u64::from(hash);
        // Moves in two heaps are two moves, unless they change nothing but the shared numbers.
        let first = listing.heap_starts.last().filter(|_| !words.starts_with(self.all_heaps));
        let is_same = |&(other_hash, index): &(u32, u32)| {
            other_hash == hash && first.is_none_or(|&first| index >= first) && {
                let (own, other) = (&listing.words[start..], listing.words_of(index as usize));
                other == own || tally(other) == tally(own)
            }
        };
        if self.index.find(widened(hash), is_same).is_some() {
            listing.words.truncate(start);
        } else {
            let entry = (hash, listing.len() as u32);
            self.index.insert_unique(widened(hash), entry, |&(hash, _)| widened(hash));
            listing.ends.push(listing.words.len() as u32);
            listing.spelled_words += words.len() * times;
            let bytes = listing.bytes() + self.index.allocation_size();
            let limit = self.meter.limit(LISTED_BYTES);
            if bytes as u64 > limit.value {
                let detail = "There are too many moves to list. Use smaller heaps.";
                return Err(limit.exceeded(detail).into());
            }
        }
        CONTINUE
    }
}
