//! Counting the members of a set and picking them by index, without listing them.

use smallvec::{SmallVec, smallvec};

use super::dfa::{Automaton, DEAD};
use crate::budget::Budget;
use crate::error::Result;

/// The work of taking one edge through one layer, and of counting the members below it.
const EDGE_WORK: u64 = 3;
const COUNT_WORK: u64 = 6;

const MAX_NODES: usize = 1 << 20;

/// The nodes at which a path ends: with no member, and with one.
const NONE: u32 = 0;
const MEMBER: u32 = 1;

/// The digits on each free track.
pub(crate) type FreeDigits = SmallVec<[u128; 8]>;

/// An automaton unrolled over a fixed number of places, with the numbers on some tracks given.
///
/// It is a decision diagram with a level for each digit of each *free* track, and each node knows
/// how many members lie below it. Members are in the order of their words.
#[derive(Debug)]
pub(crate) struct MemberDiagram {
    /// For each node, the node after a 0 and then the node after a 1.
    edges: Vec<u32>,
    /// They stop at `u128::MAX`.
    counts: Vec<u128>,
    root: u32,
    free_tracks: usize,
    places: u32,
}

impl MemberDiagram {
    /// `given` has the digits of each track, or `None` for a free one.
    pub fn new(
        automaton: &Automaton,
        given: &[Option<u128>],
        places: u32,
        budget: &Budget,
    ) -> Result<Self> {
        let widest = automaton.layers.iter().map(Vec::len).max().unwrap_or(0);
        budget.spend(500 + widest as u64 / 4)?;
        let mut node_of_state = vec![NONE; widest];
        // The edges from `open` on still hold states of the automaton, and not yet nodes. The two
        // end nodes have no edges of their own, so the edge into the root borrows a place there.
        let mut edges = vec![NONE, NONE, NONE, automaton.start];
        let mut open = edges.len() - 1;
        for place in (0..places).rev() {
            let mut work = 0;
            for (successors, given) in automaton.layers.iter().zip(given) {
                let end = edges.len();
                work += EDGE_WORK * (1 + end - open) as u64;
                if let Some(digits) = given {
                    let bit = (digits >> place & 1) as usize;
                    edges[open..].iter_mut().for_each(|s| *s = successors[*s as usize][bit]);
                    continue;
                }
                for edge in open..end {
                    let state = edges[edge];
                    let node = &mut node_of_state[state as usize];
                    // A node from an earlier level has a lower number than any of this one.
                    if state != DEAD && (*node as usize) < end / 2 {
                        *node = (edges.len() / 2) as u32;
                        edges.extend(successors[state as usize]);
                    }
                    edges[edge] = *node;
                }
                open = end;
                if edges.len() > 2 * MAX_NODES {
                    return Err(Automaton::too_large());
                }
            }
            budget.spend(work)?;
        }
        for edge in &mut edges[open..] {
            *edge = if automaton.accepts(*edge) { MEMBER } else { NONE };
        }
        budget.spend(COUNT_WORK * edges.len() as u64)?;
        let mut counts = vec![0u128; edges.len() / 2];
        counts[MEMBER as usize] = 1;
        for node in (2..counts.len()).rev() {
            let [zero, one] = [0, 1].map(|bit| counts[edges[2 * node + bit] as usize]);
            counts[node] = zero.saturating_add(one);
        }
        let free_tracks = given.iter().filter(|given| given.is_none()).count();
        Ok(Self { root: edges[3], edges, counts, free_tracks, places })
    }

    /// How many members there are, or `u128::MAX` if at least that many.
    pub fn len(&self) -> u128 {
        self.counts[self.root as usize]
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&*self.edges) + size_of_val(&*self.counts)
    }

    /// `index` is less than the length.
    pub fn nth(&self, mut index: u128) -> FreeDigits {
        let mut member: FreeDigits = smallvec![0; self.free_tracks];
        let (mut node, tracks) = (self.root as usize, &mut *member);
        for place in (0..self.places).rev() {
            for digits in &mut *tracks {
                let zero = self.edges[2 * node] as usize;
                match index.checked_sub(self.counts[zero]) {
                    None => node = zero,
                    Some(rest) => {
                        (node, index) = (self.edges[2 * node + 1] as usize, rest);
                        *digits |= 1 << place;
                    }
                }
            }
        }
        member
    }

    /// `None` if it is no member.
    pub fn index_of(&self, member: &[u128]) -> Option<u128> {
        if member.iter().any(|digits| digits >> self.places != 0) {
            return None;
        }
        let (mut node, mut index) = (self.root as usize, 0);
        for place in (0..self.places).rev() {
            for digits in member {
                let bit = (digits >> place & 1) as usize;
                if bit == 1 {
                    index += self.counts[self.edges[2 * node] as usize];
                }
                node = self.edges[2 * node + bit] as usize;
            }
        }
        (node == MEMBER as usize).then_some(index)
    }
}
