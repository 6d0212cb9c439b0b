//! The distinct moves of a heap, in the rules' order.

use std::hash::BuildHasher;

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

/// The moves of one heap, in flat form.
#[derive(Debug, Default)]
pub(crate) struct MoveListing {
    words: Vec<i64>,
    /// Where each move ends in `words`.
    ends: Vec<u32>,
}

impl MoveListing {
    /// Results that leave the same heaps in any order are one move, the first. With `coins`,
    /// two equal heaps in a result cancel before that.
    pub fn new(rules: &RuleSet, heap: &Heap, budget: &Budget) -> Result<Self> {
        let (program, has_coins) = (rules.program(budget)?, rules.has_coins());
        Meter::run(budget, |meter| {
            meter.spend(START_WORK + program.slots() as u64)?;
            let (listing, index, hasher) = Default::default();
            let held_bytes = budget.held_bytes();
            let mut sink = Distinct { listing, index, hasher, held_bytes, has_coins, meter };
            Machine::new(&program, meter).run(&heap.words(), &mut sink)?;
            sink.listing.words.shrink_to_fit();
            Ok(sink.listing)
        })
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&*self.words) + size_of_val(&*self.ends)
    }

    /// The heaps that a move leaves.
    pub fn get(&self, index: usize) -> impl Iterator<Item = Heap> {
        split(self.words_of(index)).map(Heap::from_words)
    }

    pub(super) fn words_of(&self, index: usize) -> &[i64] {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.words[start as usize..self.ends[index] as usize]
    }
}

struct Distinct<'a> {
    listing: MoveListing,
    /// The hash and index of each move.
    index: HashTable<(u32, u32)>,
    hasher: DefaultHashBuilder,
    /// What the request's other listings take.
    held_bytes: usize,
    has_coins: bool,
    meter: &'a Meter<'a>,
}

fn sorted(words: &[i64]) -> Vec<&[i64]> {
    let mut heaps: Vec<_> = split(words).collect();
    heaps.sort_unstable();
    heaps
}

impl Sink for Distinct<'_> {
    fn leave(&mut self, words: &[i64]) -> Flow {
        // Counts in ascending order, as most rules leave them, hold no pair.
        if !self.has_coins || words.is_sorted_by(|a, b| (0..*b).contains(a)) {
            return self.add(words);
        }
        self.meter.spend(100 + 30 * words.len() as u64)?;
        let mut places: Vec<_> = split(words).collect();
        cancel_pairs(&mut places);
        self.add(&places.concat())
    }
}

impl Distinct<'_> {
    fn add(&mut self, words: &[i64]) -> Flow {
        let listing = &mut self.listing;
        let sorting = split(words).count().checked_ilog2().unwrap_or(0);
        let crowding = listing.len().checked_ilog2().unwrap_or(0).saturating_sub(12);
        let word_work = WORD_WORK * u64::from(1 + 2 * sorting);
        self.meter.spend(MOVE_WORK + u64::from(8 * crowding) + word_work * words.len() as u64)?;

        // A sum of hashes does not depend on the order of the heaps.
        let hash = split(words).map(|heap| self.hasher.hash_one(heap)).fold(0, u64::wrapping_add);
        let hash = (hash >> 32) as u32 ^ hash as u32;
        let widened = |hash: u32| u64::from(hash) << 32 | u64::from(hash);
        let is_same = |&(other_hash, index): &(u32, u32)| {
            other_hash == hash && {
                let other = listing.words_of(index as usize);
                other == words || sorted(other) == sorted(words)
            }
        };
        if self.index.find(widened(hash), is_same).is_none() {
            let entry = (hash, listing.len() as u32);
            self.index.insert_unique(widened(hash), entry, |&(hash, _)| widened(hash));
            listing.words.extend(words);
            listing.ends.push(listing.words.len() as u32);
            let bytes = self.held_bytes + listing.bytes() + self.index.allocation_size();
            let limit = self.meter.limit(LISTED_BYTES);
            if bytes as u64 > limit.value {
                let detail = "There are too many moves to list. Use smaller or fewer heaps.";
                return Err(limit.exceeded(detail).into());
            }
        }
        CONTINUE
    }
}
