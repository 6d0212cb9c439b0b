//! A directed graph whose nodes are numbered, and the values of those that tokens can reach.

use std::hash::{BuildHasher, Hash, Hasher};

use hashbrown::{DefaultHashBuilder, HashSet, HashTable};

use super::node::{Node, NodeKey};
use crate::error::{Error, Result};
use crate::prose::show_cycle;
use crate::theory::mex;

/// In place of a value: no token has reached the node, or the search is still below it.
const UNREACHED: u32 = u32::MAX;
const ON_PATH: u32 = u32::MAX - 1;

/// Nodes in the order in which they were first written.
#[derive(Debug, Default)]
pub(super) struct Nodes {
    pub list: Vec<Node>,
    index: HashTable<u32>,
    hasher: DefaultHashBuilder,
}

impl Nodes {
    pub fn find(&self, key: &NodeKey<'_>) -> Option<u32> {
        let is_node = |&id: &u32| self.list[id as usize].key() == *key;
        self.index.find(self.hasher.hash_one(key), is_node).copied()
    }

    /// Adds a node that is not there yet.
    pub fn add(&mut self, node: Node) -> u32 {
        let id = self.list.len() as u32;
        self.list.push(node);
        let hash = |&id: &u32| self.hasher.hash_one(self.list[id as usize].key());
        self.index.insert_unique(hash(&id), id, hash);
        id
    }
}

#[derive(Debug)]
pub(super) struct Digraph {
    pub nodes: Nodes,
    /// As they were written.
    pub edges: Vec<[u32; 2]>,
    /// The ends of each node's edges, in order and each once, from `starts[node]` on.
    targets: Vec<u32>,
    starts: Vec<u32>,
    values: Vec<u32>,
}

impl Digraph {
    /// Refuses a cycle that one of `tokens` can reach.
    pub fn new(nodes: Nodes, edges: Vec<[u32; 2]>, tokens: &[u32]) -> Result<Self> {
        let mut seen = HashSet::with_capacity(edges.len());
        let mut sorted: Vec<_> = edges.iter().copied().filter(|&edge| seen.insert(edge)).collect();
        sorted.sort_by_key(|&[from, _]| from);
        let mut starts = Vec::with_capacity(nodes.list.len() + 1);
        for (index, &[from, _]) in (0..).zip(&sorted) {
            starts.resize(starts.len().max(from as usize + 1), index);
        }
        starts.resize(nodes.list.len() + 1, sorted.len() as u32);
        let targets = sorted.into_iter().map(|[_, to]| to).collect();
        let mut graph = Self { nodes, edges, targets, starts, values: Vec::new() };
        graph.values = graph.values_from(tokens)?;
        Ok(graph)
    }

    pub fn node(&self, id: u32) -> &Node {
        &self.nodes.list[id as usize]
    }

    pub fn targets(&self, id: u32) -> &[u32] {
        &self.targets[self.starts[id as usize] as usize..self.starts[id as usize + 1] as usize]
    }

    /// The Grundy value of a node that a token can reach.
    pub fn value(&self, id: u32) -> u32 {
        self.values[id as usize]
    }

    /// One look at each edge, with a stack of our own, since a path can hold every node.
    fn values_from(&self, tokens: &[u32]) -> Result<Vec<u32>> {
        let mut values = vec![UNREACHED; self.nodes.list.len()];
        let mut path = Vec::new();
        for &token in tokens {
            let mut next = Some(token);
            loop {
                match next.map(|node| (node, values[node as usize])) {
                    Some((node, UNREACHED)) => {
                        values[node as usize] = ON_PATH;
                        path.push((node, self.targets(node).iter()));
                    }
                    Some((node, ON_PATH)) => {
                        let path = path.iter().map(|&(node, _)| node);
                        return Err(self.cycle(path.skip_while(|&on| on != node).collect()));
                    }
                    Some(_) => {}
                    None => {
                        let Some((node, _)) = path.pop() else { break };
                        let options = self.targets(node).iter().map(|&to| values[to as usize]);
                        values[node as usize] = mex(options);
                    }
                }
                next = path.last_mut().and_then(|(_, targets)| targets.next().copied());
            }
        }
        Ok(values)
    }

    fn cycle(&self, nodes: Vec<u32>) -> Error {
        let cycle = show_cycle(&nodes, |&id| self.node(id));
        let detail = format!(
            "A token can reach a cycle, so the game need not end: {cycle}. Remove one of those \
             edges. An edge goes one way only."
        );
        Error::unsupported(detail).at("edges")
    }
}

impl PartialEq for Digraph {
    fn eq(&self, other: &Self) -> bool {
        self.nodes.list == other.nodes.list && self.edges == other.edges
    }
}

impl Eq for Digraph {}

impl Hash for Digraph {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (&self.nodes.list, &self.edges).hash(hasher);
    }
}
