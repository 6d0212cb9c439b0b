//! The value of a picture, and the cuts that leave a wanted value.
//!
//! By the *colon principle*, what stands on a node can be replaced by a stalk of the same value. So
//! an edge that carries the value v is worth v + 1, and branches that meet add by xor. By the
//! *fusion principle*, the nodes of a cycle can be drawn together, which turns each of its edges
//! into a loop, worth 1. A triangle on a stalk of one edge has the value (1 xor 1 xor 1) + 1 = 2.
//!
//! The picture is a tree of *blocks*: single edges, and sets in which any two edges share a cycle.
//! Values go from the leaves to the ground. Wanted values go the other way: if an edge must come to
//! be worth w, either w is 0 and it is cut, or what it carries must become w - 1. Only the cuts within
//! a cycle have to be tried one by one, and each looks at its own block alone.

use super::picture::{GROUND, Picture};
use crate::budget::Budget;
use crate::error::Result;
use crate::theory::Adjacency;

/// Work for each edge: to find the blocks, and in each walk of one.
const SETUP_WORK: u64 = 150;
const WALK_WORK: u64 = 25;

/// Work for each block on the way from a cut to the ground.
const STEP_WORK: u64 = 6;

/// A step takes up to three times as long in a table of `entries` that outgrows the processor's caches.
fn slowed(work: u64, entries: usize) -> u64 {
    work + work * (entries as u64).min(300_000) / 150_000
}

/// A depth-first walk from the ground, which finds the edges that lie on no cycle.
#[derive(Default)]
struct Walk {
    /// Nodes in the order in which they are reached, each with the edge that it is reached by.
    reached: Vec<(u32, u32)>,
    /// For each node, its place in that order from 1, and the least place that it or a node above it
    /// has another edge to.
    places: Vec<(u32, u32)>,
    /// The value of what stands on each node.
    values: Vec<u64>,
}

const NO_EDGE: u32 = u32::MAX;

impl Walk {
    /// The value of `picture` without the edge `cut`, if each node carries a further stalk.
    fn run(&mut self, picture: &Picture, edges_at: &Adjacency, cut: u32, stalks: &[u64]) -> u64 {
        let Self { reached, places, values } = self;
        stalks.clone_into(values);
        places.clear();
        places.resize(picture.nodes, (0, 0));
        places[GROUND as usize] = (1, 1);
        *reached = vec![(GROUND, NO_EDGE)];
        let mut path = vec![(GROUND, NO_EDGE, edges_at.of(GROUND).iter())];
        while let Some((node, entry, edges)) = path.last_mut() {
            let (node, entry) = (*node, *entry);
            let (place, low) = places[node as usize];
            let Some(&edge) = edges.find(|&&edge| edge != cut && edge != entry) else {
                path.pop();
                let Some(&(parent, ..)) = path.last() else { break };
                let carried = values[node as usize];
                values[parent as usize] ^= if low == place { carried + 1 } else { carried ^ 1 };
                places[parent as usize].1 = places[parent as usize].1.min(low);
                continue;
            };
            let end = picture.other_end(edge, node);
            match places[end as usize].0 {
                0 => {
                    reached.push((end, edge));
                    places[end as usize] = (reached.len() as u32, reached.len() as u32);
                    path.push((end, edge, edges_at.of(end).iter()));
                }
                // An edge that closes a cycle is counted at its upper end.
                lower if lower < place => {
                    values[node as usize] ^= 1;
                    places[node as usize].1 = low.min(lower);
                }
                _ => {}
            }
        }
        values[GROUND as usize]
    }
}

/// All that is needed of a block to pass a change in its value on towards the ground. The way there
/// may be long, and this keeps each step to one read of memory.
#[derive(Clone, Copy)]
struct Support {
    /// The block that it stands on, or `ON_GROUND`.
    below: u32,
    /// The value of that block is `step` more than the xor of `beside` and this block's value.
    beside: u32,
    step: u32,
}

const ON_GROUND: u32 = u32::MAX;

pub(super) struct Blocks {
    picture: Picture,
    /// For each block, the node that it stands on and then its other nodes. A block comes after the
    /// one that it stands on.
    nodes: Adjacency,
    edges: Adjacency,
    block_of_edge: Vec<u32>,
    /// For each node above the ground, the block below it, and its place among that block's nodes.
    homes: Vec<(u32, u32)>,
    block_values: Vec<u64>,
    supports: Vec<Support>,
    /// The value of the blocks that stand on each node.
    node_values: Vec<u64>,
}

impl Blocks {
    /// Every edge reaches the ground.
    pub fn new(picture: Picture, budget: &Budget) -> Result<Self> {
        budget.spend(SETUP_WORK * (picture.nodes + picture.edges.len()) as u64)?;
        let (mut walk, mut node_values) = (Walk::default(), vec![0; picture.nodes]);
        walk.run(&picture, &picture.edges_at(), NO_EDGE, &node_values);
        let (mut homes, mut sizes, mut members) = (vec![(0, 0); picture.nodes], vec![], vec![]);
        let new_block = |base, members: &mut Vec<_>, sizes: &mut Vec<u32>| {
            members.push([sizes.len() as u32, base]);
            sizes.push(1);
            sizes.len() as u32 - 1
        };
        for &(node, edge) in &walk.reached[1..] {
            let parent = picture.other_end(edge, node);
            let block = match walk.places[node as usize].1 >= walk.places[parent as usize].0 {
                true => new_block(parent, &mut members, &mut sizes),
                false => homes[parent as usize].0,
            };
            homes[node as usize] = (block, sizes[block as usize]);
            sizes[block as usize] += 1;
            members.push([block, node]);
        }
        let block_of =
            |&[a, b]: &[u32; 2]| match walk.places[a as usize].0 > walk.places[b as usize].0 {
                _ if a == b => new_block(a, &mut members, &mut sizes),
                is_upper => homes[if is_upper { a } else { b } as usize].0,
            };
        let block_of_edge: Vec<_> = picture.edges.iter().map(block_of).collect();
        let nodes = Adjacency::of_edges(sizes.len(), members.into_iter());
        let edges = (0..).zip(&block_of_edge).map(|(edge, &block)| [block, edge]);
        let edges = Adjacency::of_edges(sizes.len(), edges);
        let mut block_values = vec![0; sizes.len()];
        for block in (0..sizes.len() as u32).rev() {
            let (base, upper) = (nodes.of(block)[0], &nodes.of(block)[1..]);
            let carried = upper.iter().fold(0, |sum, &node| sum ^ node_values[node as usize]);
            let value = match edges.of(block).len() {
                1 => carried + 1,
                count => carried ^ (count as u64 % 2),
            };
            block_values[block as usize] = value;
            node_values[base as usize] ^= value;
        }
        let support = |(block, &value): (u32, &u64)| {
            let base = nodes.of(block)[0];
            if base == GROUND {
                return Support { below: ON_GROUND, beside: 0, step: 0 };
            }
            let below = homes[base as usize].0;
            let step = u32::from(edges.of(below).len() == 1);
            // No value is larger than the number of edges.
            let carried = block_values[below as usize] - u64::from(step);
            Support { below, beside: (carried ^ value) as u32, step }
        };
        let supports = (0..).zip(&block_values).map(support).collect();
        Ok(Self {
            picture,
            nodes,
            edges,
            block_of_edge,
            homes,
            block_values,
            supports,
            node_values,
        })
    }

    pub fn value(&self) -> u64 {
        self.node_values[GROUND as usize]
    }

    /// The first edge and the value of each block that stands on the ground.
    pub fn on_ground(&self) -> Vec<(u32, u64)> {
        let blocks = (0..self.nodes.len() as u32).filter(|&block| self.base(block) == GROUND);
        let mut found: Vec<_> = blocks
            .map(|block| (self.edges.of(block)[0], self.block_values[block as usize]))
            .collect();
        found.sort_unstable();
        found
    }

    pub fn has_cycle(&self) -> bool {
        (0..self.nodes.len() as u32)
            .any(|block| self.edges.of(block).len() >= self.nodes.of(block).len())
    }

    /// Whether it is Nim: each block on the ground is a loop, or the foot of a plain stalk.
    pub fn is_stalks(&self) -> bool {
        let mut carries = vec![false; self.picture.nodes];
        (0..self.nodes.len() as u32).all(|block| {
            let base = self.base(block);
            self.edges.of(block).len() == 1
                && (base == GROUND || !std::mem::replace(&mut carries[base as usize], true))
        })
    }

    /// The value of the block on the ground that bears `edge`, and then its value after the cut.
    pub fn effect_of_cut(&self, edge: u32, budget: &Budget) -> Result<(u64, u64)> {
        let (mut block, mut steps) = (self.block_of_edge[edge as usize], 0);
        let mut after = match self.edges.of(block).len() {
            1 => 0,
            _ => self.after_cuts(block, [edge].into_iter(), budget)?[0],
        };
        while let support = self.supports[block as usize]
            && support.below != ON_GROUND
        {
            after = (after ^ u64::from(support.beside)) + u64::from(support.step);
            (block, steps) = (support.below, steps + 1);
        }
        budget.spend(slowed(STEP_WORK * steps, self.supports.len()))?;
        Ok((self.block_values[block as usize], after))
    }

    /// The edges, in order, whose cut leaves a block on the ground with the value that `wanted`
    /// gives for its present one.
    pub fn cuts_to(&self, wanted: impl Fn(u64) -> u64, budget: &Budget) -> Result<Vec<u32>> {
        budget.spend(WALK_WORK * self.picture.edges.len() as u64)?;
        // For each node, how its value must change by xor, if a cut above it can be of use.
        let (mut changes, mut cuts) = (vec![None; self.picture.nodes], Vec::new());
        for (block, &value) in (0..).zip(&self.block_values) {
            let (nodes, edges) = (self.nodes.of(block), self.edges.of(block));
            let wanted = match (nodes[0], changes[nodes[0] as usize]) {
                (GROUND, _) => wanted(value),
                (_, Some(change)) => value ^ change,
                (_, None) => continue,
            };
            let change = match edges.len() {
                1 => {
                    cuts.extend((wanted == 0).then_some(edges[0]));
                    wanted.checked_sub(1).map(|carried| carried ^ (value - 1))
                }
                _ => Some(wanted ^ value),
            };
            nodes[1..].iter().for_each(|&node| changes[node as usize] = change);
            // A value is odd exactly when the number of edges is, and no edge falls with these.
            if edges.len() > 1 && (wanted ^ value) % 2 == 1 {
                let after = self.after_cuts(block, edges.iter().copied(), budget)?;
                cuts.extend(edges.iter().zip(after).filter(|it| it.1 == wanted).map(|it| it.0));
            }
        }
        cuts.sort_unstable();
        Ok(cuts)
    }

    fn base(&self, block: u32) -> u32 {
        self.nodes.of(block)[0]
    }

    /// The value of a block that has a cycle, after each of `cuts` alone.
    fn after_cuts(
        &self,
        block: u32,
        cuts: impl ExactSizeIterator<Item = u32>,
        budget: &Budget,
    ) -> Result<Vec<u64>> {
        let (nodes, edges) = (self.nodes.of(block), self.edges.of(block));
        let walk_work = slowed(WALK_WORK * (4 + edges.len() as u64), edges.len());
        // Billed first, so that a block that is too large is refused at once.
        budget.bill_only(walk_work * (2 + cuts.len() as u64))?;
        let place = |node| if node == nodes[0] { GROUND } else { self.homes[node as usize].1 };
        let ends = edges.iter().map(|&edge| self.picture.edges[edge as usize].map(place));
        let picture = Picture { nodes: nodes.len(), edges: ends.collect() };
        let mut stalks: Vec<_> =
            nodes.iter().map(|&node| self.node_values[node as usize]).collect();
        stalks[GROUND as usize] = 0;
        let (mut walk, edges_at) = (Walk::default(), picture.edges_at());
        let after = |cut| {
            budget.spend_unbilled(walk_work)?;
            Ok(walk.run(&picture, &edges_at, edges.partition_point(|&it| it < cut) as u32, &stalks))
        };
        cuts.map(after).collect()
    }
}
