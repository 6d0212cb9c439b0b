//! Who wins a heap that can grow without bound, so that the heaps which it reaches cannot be listed.
//!
//! A cap on the heaps would change the game. Instead the graph of `cycles.rs` is listed outward,
//! nearest heaps first, and the heaps whose moves are not listed yet are its *frontier*. Backward
//! induction then judges it twice: as if reaching the frontier won for one player, and as if it won
//! for the other. The truth lies between those, so where they agree, they are right.
//!
//! In "put or take the largest square", 4 can move to 0, and so is won whatever lies further out. From
//! 2 the only move that does not lose is to 3, and from 3 it is back to 2. Neither player can force
//! play out to the frontier, so both are draws. The same argument bounds a remoteness from both sides.

use super::cycles::{GraphListing, HeapNode};
use crate::budget::Budget;
use crate::distinct::IndexSet;
use crate::error::{Error, ErrorCode, Result};
use crate::language::{Heap, RuleSet};
use crate::limits::POSITION_BYTES;
use crate::theory::{Adjacency, Outcome, Play, remoteness_of_each};

/// The nodes and edges at which the graph is first judged. It is judged again each time they double.
/// A small game is thus listed whole, and a mistake anywhere in it is met.
const FIRST_SIZE: usize = 1_000;

/// Once the outcomes are known, the graph may grow to this size for the sake of the remoteness.
const REMOTENESS_SIZE: usize = 200_000;

/// Rules that fail on a heap with so large a count are taken to have overflowed, and the heap stays
/// on the frontier. On a smaller heap, the failure is the user's to mend.
const OVERFLOWING_COUNT: i64 = 1 << 20;

/// The work and the bytes of judging one node or edge, both ways.
const JUDGING_WORK: u64 = 60;
const JUDGING_BYTES: usize = 40;

/// The part of a graph that settles one heap and each of its moves.
pub(crate) struct ExploredHeaps {
    nodes: IndexSet<HeapNode>,
    /// Two for each node, or `None` in a draw: its remoteness if reaching the frontier wins for the
    /// player to move there, and if it loses.
    remoteness: Vec<Option<u32>>,
    /// If the first heap is won, the index of the move that is sure to win soonest.
    pub fastest_win: Option<u128>,
    play: Play,
    bytes: usize,
}

fn largest_count(heap: &Heap) -> i64 {
    heap.counts().iter().copied().max().unwrap_or(0)
}

impl ExploredHeaps {
    /// Widens the graph until it settles `start`, or until memory or work runs out. `has_grown` is
    /// set once a move raises a heap's largest count. Without that this gives `None`, as it does if a
    /// move leaves several heaps.
    pub(super) fn search(
        rules: &RuleSet,
        start: &Heap,
        play: Play,
        has_grown: &mut bool,
        budget: &Budget,
    ) -> Result<Option<Self>> {
        let mut listing = GraphListing::new(rules, std::slice::from_ref(start), budget);
        // The graph gives these no edges, but they are on the frontier.
        let (mut overflowed, mut size) = (Vec::new(), FIRST_SIZE);
        loop {
            while let Some(node) = listing.next_node().filter(|_| listing.size() < size) {
                let before = match &listing.nodes[node as usize] {
                    HeapNode::One(heap) => largest_count(heap),
                    HeapNode::Several(parts) if parts.is_empty() => 0,
                    HeapNode::Several(_) => return Ok(None),
                };
                match listing.list_next() {
                    Err(error) if is_overflow(&error, before) && node > 0 => {
                        overflowed.push(listing.graph.push([]));
                    }
                    listed => listed?,
                }
                let is_larger = |&to: &u32| matches!(&listing.nodes[to as usize], HeapNode::One(it) if largest_count(it) > before);
                *has_grown |= listing.graph.of(node).iter().any(is_larger);
            }
            if !*has_grown {
                return Ok(None);
            }
            budget.spend(JUDGING_WORK * listing.size() as u64)?;
            let remoteness = judged_both_ways(&listing, &overflowed, play);
            let mut asked = [0].iter().chain(listing.graph.of(0));
            let is_settled = asked.all(|&node| outcome(&remoteness, node, play).is_some());
            let is_last = listing.next_node().is_none() || !can_double(&listing, budget);
            if is_settled && (remoteness[0] == remoteness[1] || is_last || size > REMOTENESS_SIZE) {
                let bytes = listing.node_bytes + size_of_val(&*remoteness);
                let wins_in = |(index, &to): (u128, &u32)| {
                    let moves = remoteness[2 * to as usize]?;
                    (play.outcome_after(moves) == Outcome::P).then_some((moves, index))
                };
                let fastest_win =
                    (0..).zip(listing.graph.of(0)).filter_map(wins_in).min().map(|it| it.1);
                return Ok(Some(Self {
                    nodes: listing.nodes,
                    remoteness,
                    fastest_win,
                    play,
                    bytes,
                }));
            }
            if is_last {
                return Ok(None);
            }
            size = 2 * listing.size();
        }
    }

    /// The node of what a move leaves, which is one heap or none.
    fn node(&self, left: &[Heap]) -> Option<usize> {
        match left {
            [] => self.nodes.get_index_of(&HeapNode::Several([].into())),
            [heap] => self.nodes.get_index_of(&HeapNode::One(heap.clone())),
            _ => None,
        }
    }

    pub fn outcome(&self, heap: &Heap) -> Option<Outcome> {
        outcome(&self.remoteness, self.node(std::slice::from_ref(heap))? as u32, self.play)
    }

    /// `None` in a draw, or if it depends on heaps beyond the frontier.
    pub fn remoteness(&self, left: &[Heap]) -> Option<u32> {
        let [hopeful, wary] = self.remoteness.as_chunks().0[self.node(left)?];
        hopeful.filter(|_| hopeful == wary)
    }

    /// How many heaps were met.
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    pub(super) fn bytes(&self) -> usize {
        self.bytes
    }
}

/// Whether there is likely to be memory and work for a graph twice as large.
fn can_double(listing: &GraphListing<'_>, budget: &Budget) -> bool {
    let bytes = (listing.node_bytes + JUDGING_BYTES * listing.size()) as u64;
    2 * bytes <= budget.limits.as_set(POSITION_BYTES).value
        && budget.billed() <= budget.remaining() / 2
}

fn is_overflow(error: &Error, largest_count: i64) -> bool {
    error.code() == ErrorCode::InvalidPosition && largest_count >= OVERFLOWING_COUNT
}

/// A node's outcome, if it is the same whoever wins at the frontier.
fn outcome(remoteness: &[Option<u32>], node: u32, play: Play) -> Option<Outcome> {
    let both: [_; 2] = remoteness.as_chunks().0[node as usize];
    let [hopeful, wary] = both.map(|it| it.map_or(Outcome::D, |moves| play.outcome_after(moves)));
    (hopeful == wary).then_some(hopeful)
}

/// Backward induction on two copies of each node. In the first, the frontier wins for the player to
/// move, and in the second for the other player, so each move leads from one copy to the other.
///
/// A node on the frontier is won or lost as soon as any can be: it is a finished game, or has one move
/// to a finished game. So the winner's two remotenesses lie on either side of the true one.
fn judged_both_ways(
    listing: &GraphListing<'_>,
    overflowed: &[u32],
    play: Play,
) -> Vec<Option<u32>> {
    let (nodes, mut doubled) = (listing.nodes.len() as u32, Adjacency::default());
    let (finished, copy_that_moves) = (2 * nodes, u32::from(play == Play::Misere));
    for node in 0..nodes {
        let is_listed =
            node < listing.graph.len() as u32 && overflowed.binary_search(&node).is_err();
        for copy in 0..2 {
            match is_listed {
                true => doubled.push(listing.graph.of(node).iter().map(|to| 2 * to + 1 - copy)),
                false => doubled.push((copy == copy_that_moves).then_some(finished)),
            };
        }
    }
    doubled.push([]);
    remoteness_of_each(&doubled, play)
}
