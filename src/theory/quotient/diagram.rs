//! Decision diagrams: functions from the counts of components, however large, to sets of values.
//!
//! A node at level j reads the count of the jth component. Its children are a lasso: a list whose
//! tail repeats for ever. Lassos are minimal, a level that makes no difference is skipped, and
//! nodes are interned, so equal functions are the same node.

use hashbrown::{HashMap, HashTable};

use super::bounds::{Bounded, MAX_DIAGRAM_BYTES, require};
use crate::budget::Budget;

pub(super) type NodeId = u32;

/// The values below 128, as bits.
pub(super) type ValueSet = u128;

/// The function whose every set is empty.
pub(super) const EMPTY: NodeId = 0;

/// Work to find or make one node, and more for each child and as the tables outgrow the caches.
const NODE_WORK: u64 = 55;
const CHILD_WORK: u64 = 10;
const NODES_PER_MISS_WORK: usize = 600;

#[derive(Clone, Copy)]
struct DiagramNode {
    /// The index of its first child, or of its set if it is a leaf.
    start: u32,
    /// 0 for a leaf.
    level: u8,
    /// How many children come before those that repeat.
    lead: u8,
    len: u8,
}

/// The children of a function at one level.
#[derive(Clone, Copy)]
pub(super) struct Lasso {
    pub lead: usize,
    pub period: usize,
    /// Where the children start, or the function itself if it skips the level.
    children: Result<usize, NodeId>,
}

pub(super) struct Diagram<'a> {
    nodes: Vec<DiagramNode>,
    children: Vec<NodeId>,
    sets: Vec<ValueSet>,
    leaf_ids: HashMap<ValueSet, NodeId>,
    node_ids: HashTable<NodeId>,
    /// Recent results, each under its operands. A newer one may overwrite it.
    memo: Vec<([u32; 2], NodeId)>,
    /// The children of the nodes that are being made, innermost last.
    pending: Vec<NodeId>,
    budget: &'a Budget,
}

impl<'a> Diagram<'a> {
    pub fn new(budget: &'a Budget) -> Self {
        let mut diagram = Self {
            nodes: Vec::new(),
            children: Vec::new(),
            sets: Vec::new(),
            leaf_ids: HashMap::new(),
            node_ids: HashTable::new(),
            memo: vec![([EMPTY; 2], EMPTY); 256],
            pending: Vec::new(),
            budget,
        };
        diagram.leaf(0);
        diagram
    }

    pub fn leaf(&mut self, set: ValueSet) -> NodeId {
        *self.leaf_ids.entry(set).or_insert_with(|| {
            self.nodes.push(DiagramNode {
                start: self.sets.len() as u32,
                level: 0,
                lead: 0,
                len: 0,
            });
            self.sets.push(set);
            self.nodes.len() as NodeId - 1
        })
    }

    /// The set that `f` gives the empty position.
    pub fn at_empty(&self, f: NodeId) -> ValueSet {
        match self.nodes[f as usize] {
            DiagramNode { level: 0, start, .. } => self.sets[start as usize],
            DiagramNode { start, .. } => self.at_empty(self.children[start as usize]),
        }
    }

    /// `f` reads no level above `level`.
    pub fn lasso(&self, f: NodeId, level: u8) -> Lasso {
        let DiagramNode { start, level: own, lead, len } = self.nodes[f as usize];
        if own == level {
            Lasso { lead: lead.into(), period: (len - lead).into(), children: Ok(start as usize) }
        } else {
            Lasso { lead: 0, period: 1, children: Err(f) }
        }
    }

    pub fn child(&self, Lasso { lead, period, children }: Lasso, count: usize) -> NodeId {
        match children {
            Ok(start) if count < lead + period => self.children[start + count],
            Ok(start) => self.children[start + lead + (count - lead) % period],
            Err(f) => f,
        }
    }

    /// The function that has these children, which repeat from index `lead` on.
    pub fn node(&mut self, level: u8, lead: usize, children: &[NodeId]) -> Bounded<NodeId> {
        let base = self.pending.len();
        self.pending.extend(children);
        self.finish_node(level, lead, base)
    }

    /// The function that gives a position what `f` gives it with one more component of `level`.
    pub fn shift(&mut self, f: NodeId, level: u8) -> Bounded<NodeId> {
        let own = self.nodes[f as usize].level;
        if own < level {
            return Ok(f);
        }
        // No node has so high an id, so this is not the key of a union.
        let key = [f, u32::MAX - u32::from(level)];
        if let Some(known) = self.recall(key) {
            return Ok(known);
        }
        let (lasso, base) = (self.lasso(f, own), self.pending.len());
        for count in 0..lasso.lead + lasso.period {
            let child = match own == level {
                true => self.child(lasso, count + 1),
                false => self.shift(self.child(lasso, count), level)?,
            };
            self.pending.push(child);
        }
        let shifted = self.finish_node(own, lasso.lead, base)?;
        Ok(self.remember(key, shifted))
    }

    pub fn union(&mut self, f: NodeId, g: NodeId) -> Bounded<NodeId> {
        let key @ [f, g] = [f.min(g), f.max(g)];
        if f == EMPTY || f == g {
            return Ok(g);
        }
        if let Some(known) = self.recall(key) {
            return Ok(known);
        }
        let level = self.nodes[f as usize].level.max(self.nodes[g as usize].level);
        if level == 0 {
            let united = self.leaf(self.at_empty(f) | self.at_empty(g));
            self.budget.spend(NODE_WORK)?;
            return Ok(self.remember(key, united));
        }
        let (first, second, base) =
            (self.lasso(f, level), self.lasso(g, level), self.pending.len());
        let lead = first.lead.max(second.lead);
        let mut period = first.period.max(second.period);
        while period % first.period + period % second.period != 0 {
            period += first.period.max(second.period);
        }
        for count in 0..lead + period {
            let child = self.union(self.child(first, count), self.child(second, count))?;
            self.pending.push(child);
        }
        let united = self.finish_node(level, lead, base)?;
        Ok(self.remember(key, united))
    }

    /// Interns the node whose children are in `pending` from `base` on, and takes them off it.
    fn finish_node(&mut self, level: u8, lead: usize, base: usize) -> Bounded<NodeId> {
        let Self { nodes, children, node_ids, pending, .. } = self;
        let miss_work = (nodes.len() / NODES_PER_MISS_WORK).min(350) as u64;
        self.budget.spend(NODE_WORK + miss_work + CHILD_WORK * (pending.len() - base) as u64)?;
        let (lead, own) = shortest_lasso(lead, &pending[base..]);
        require(own.len() <= usize::from(u8::MAX))?;
        let (lead, len) = (lead as u8, own.len() as u8);
        let parts = |id: &NodeId| {
            let DiagramNode { start, level, lead, len } = nodes[*id as usize];
            (level, lead, &children[start as usize..][..len.into()])
        };
        let hash = hash_node((level, lead, own));
        let id = if let [only] = own {
            *only
        } else if let Some(&id) = node_ids.find(hash, |id| parts(id) == (level, lead, own)) {
            id
        } else {
            let id = nodes.len() as NodeId;
            node_ids.insert_unique(hash, id, |id| hash_node(parts(id)));
            nodes.push(DiagramNode { start: children.len() as u32, level, lead, len });
            children.extend(own);
            require(32 * nodes.len() + 4 * children.len() <= MAX_DIAGRAM_BYTES)?;
            id
        };
        self.pending.truncate(base);
        Ok(id)
    }

    fn memo_slot(&self, [first, second]: [u32; 2]) -> usize {
        mix(mix(0, first), second) as usize & (self.memo.len() - 1)
    }

    fn recall(&self, key: [u32; 2]) -> Option<NodeId> {
        let (stored, result) = self.memo[self.memo_slot(key)];
        (stored == key).then_some(result)
    }

    fn remember(&mut self, key: [u32; 2], result: NodeId) -> NodeId {
        if self.memo.len() < (4 * self.nodes.len()).min(1 << 20) {
            // A key's new slot is its old one, or the same one in the copy.
            self.memo.extend_from_within(..);
        }
        let slot = self.memo_slot(key);
        self.memo[slot] = (key, result);
        result
    }
}

/// The least lead and the fewest children that spell the same endless list.
fn shortest_lasso(mut lead: usize, children: &[NodeId]) -> (usize, &[NodeId]) {
    let cycle = &children[lead..];
    let repeats = |&period: &usize| {
        cycle.iter().zip(&cycle[period..]).all(|(a, b)| a == b)
            && cycle.len().is_multiple_of(period)
    };
    let period = (1..=cycle.len() / 2).find(repeats).unwrap_or(cycle.len());
    while lead > 0 && children[lead - 1] == children[lead - 1 + period] {
        lead -= 1;
    }
    (lead, &children[..lead + period])
}

/// Not seeded, because what the memo forgets decides the work, which must be the same every time.
fn mix(hash: u64, word: u32) -> u64 {
    let product = (hash ^ u64::from(word)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    product ^ (product >> 32)
}

fn hash_node((level, lead, children): (u8, u8, &[NodeId])) -> u64 {
    children.iter().copied().fold(u64::from(level) << 40 | u64::from(lead) << 32, mix)
}
