//! What the sieve has found.

use std::ops::ControlFlow;

use hashbrown::HashMap;

use super::grid::{Counts, HeapBox, WORD_DIGITS, WorkTally, is_set};
use crate::budget::Budget;
use crate::count_ranges::CountRanges;
use crate::distinct::IndexSet;
use crate::error::Result;
use crate::prover::automaton::{Automaton, Track};
use crate::prover::ending::Rank;

/// The work of passing a word, of reading a lost heap's counts from its code, and of finding a
/// node of a tree among those already seen.
const WORD_WORK: u64 = 1;
const HEAP_WORK: u64 = 16;
const NODE_WORK: u64 = 30;

/// Which heaps of a box are lost.
#[derive(Debug)]
pub(in crate::prover) struct SievedHeaps {
    pub(super) grid: HeapBox,
    pub(super) lost: Vec<u64>,
    /// A heap whose rank is above this number may have a move out of the box, so its bit means nothing.
    pub(super) ceiling: (Rank, u128),
}

impl SievedHeaps {
    /// Whether it has the outcome of this heap, and so of every heap with smaller counts and of
    /// every heap that those lead to.
    pub fn covers(&self, counts: &[u64]) -> bool {
        counts.len() == self.grid.largest.len()
            && counts.iter().zip(&self.grid.largest).all(|(count, largest)| count <= largest)
            && self.ceiling.0.of_counts(counts) <= self.ceiling.1
    }

    /// The heap must be covered. One that fails `valid` is not lost.
    pub fn is_lost(&self, counts: &[u64]) -> bool {
        is_set(self.grid.code(counts), &self.lost)
    }

    /// How many lost heaps lie within the `ranges`, which must be covered.
    pub fn count(&self, ranges: &CountRanges, budget: &Budget) -> Result<u128> {
        let (mut counts, mut decoded) = (Counts::from_elem(0, ranges.ranges.len()), 0);
        let (mut found, mut tally) = (0, WorkTally::new(budget));
        for (index, &word) in (0u64..).zip(&self.lost) {
            let mut left = word;
            while left != 0 {
                let code = index << WORD_DIGITS | u64::from(left.trailing_zeros());
                self.grid.flip_digits(code ^ std::mem::replace(&mut decoded, code), &mut counts);
                found += u128::from(ranges.contains(&counts));
                left &= left - 1;
                tally.spend(HEAP_WORK)?;
            }
            tally.spend(WORD_WORK)?;
        }
        Ok(found)
    }

    /// Gives `visit` those heaps in order.
    pub fn each(
        &self,
        ranges: &CountRanges,
        budget: &Budget,
        mut visit: impl FnMut(&[u64]) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let (mut counts, mut decoded) = (Counts::from_elem(0, ranges.ranges.len()), 0);
        let mut tally = WorkTally::new(budget);
        self.grid.scan(&ranges.ranges, &ranges.order).each(&mut &self.lost, budget, |code, _| {
            tally.spend(HEAP_WORK)?;
            self.grid.flip_digits(code ^ std::mem::replace(&mut decoded, code), &mut counts);
            if ranges.contains(&counts) { visit(&counts) } else { Ok(ControlFlow::Continue(())) }
        })
    }

    /// An automaton that is right about which heaps are lost on words of up to `places` digits. The
    /// heaps with counts of that length must be covered.
    pub fn automaton(&self, places: u32, budget: &Budget) -> Result<Automaton> {
        let counts = self.grid.largest.len();
        let mut tree = DigitTree {
            lost: &self.lost,
            counts,
            depth: counts * places as usize,
            nodes: IndexSet::from_iter([(false, [0; 2])]),
            by_bits: HashMap::new(),
            tally: WorkTally::new(budget),
        };
        let start = tree.node(0, 0)?;
        let alive = |node: u32| (node != 0).then_some(u64::from(node));
        let step = |_, node: u64| Ok(tree.nodes[node as usize].1.map(alive));
        let tracks = (0..counts).map(Track::count).collect();
        Automaton::explore(tracks, alive(start), step, |node| tree.nodes[node as usize].0, budget)
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.lost)
    }
}

/// The tree of all codes, in which equal branches are one node. A code's first digits are the code
/// of a smaller heap, so a node is accepting if it ends a whole place and that heap is lost.
struct DigitTree<'a> {
    lost: &'a [u64],
    counts: usize,
    depth: usize,
    /// Whether each accepts, and its children. Node 0 has no lost heap below it.
    nodes: IndexSet<(bool, [u32; 2])>,
    /// The nodes whose leaves are one word, by all the bits that decide them.
    by_bits: HashMap<u128, u32>,
    tally: WorkTally<'a>,
}

impl DigitTree<'_> {
    fn node(&mut self, level: usize, code: u64) -> Result<u32> {
        self.tally.spend(NODE_WORK)?;
        let bits = (level + WORD_DIGITS == self.depth).then(|| self.bits_below(level, code));
        if let Some(&node) = bits.and_then(|bits| self.by_bits.get(&bits)) {
            return Ok(node);
        }
        let children = match level == self.depth {
            true => [0; 2],
            false => [self.node(level + 1, 2 * code)?, self.node(level + 1, 2 * code + 1)?],
        };
        let accepts = level.is_multiple_of(self.counts) && is_set(code, self.lost);
        let node = self.nodes.insert_full((accepts, children)).0 as u32;
        self.by_bits.extend(bits.map(|bits| (bits, node)));
        Automaton::check_total(self.nodes.len()).map(|()| node)
    }

    /// The bits of the heaps whose codes go on from `code` for up to six digits: 127 at most.
    fn bits_below(&self, level: usize, code: u64) -> u128 {
        let further = (0..=WORD_DIGITS).filter(|more| (level + more).is_multiple_of(self.counts));
        further.fold(0, |all, more| {
            let (first, width) = (code << more, 1 << more);
            let bits = self.lost[(first >> WORD_DIGITS) as usize] >> (first % 64);
            all << width | u128::from(bits & u64::MAX >> (64 - width))
        })
    }
}
