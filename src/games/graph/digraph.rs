//! A directed graph whose nodes are numbered, and the values of those that tokens can reach.

use std::hash::{Hash, Hasher};

use hashbrown::HashSet;

use super::node::Node;
use crate::distinct::IndexSet;
use crate::error::{Error, Result};
use crate::prose::show_cycle;
use crate::theory::{PostOrder, mex};

/// Nodes in the order in which they were first written.
pub(super) type Nodes = IndexSet<Node>;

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
        let mut starts = Vec::with_capacity(nodes.len() + 1);
        for (index, &[from, _]) in (0..).zip(&sorted) {
            starts.resize(starts.len().max(from as usize + 1), index);
        }
        starts.resize(nodes.len() + 1, sorted.len() as u32);
        let targets = sorted.into_iter().map(|[_, to]| to).collect();
        let mut graph = Self { nodes, edges, targets, starts, values: Vec::new() };
        graph.values = graph.values_from(tokens)?;
        Ok(graph)
    }

    pub fn node(&self, id: u32) -> &Node {
        &self.nodes[id as usize]
    }

    pub fn targets(&self, id: u32) -> &[u32] {
        &self.targets[self.starts[id as usize] as usize..self.starts[id as usize + 1] as usize]
    }

    /// The Grundy value of a node that a token can reach.
    pub fn value(&self, id: u32) -> u32 {
        self.values[id as usize]
    }

    fn values_from<'a>(&'a self, tokens: &[u32]) -> Result<Vec<u32>> {
        let next_target = |node, targets: &mut Option<std::slice::Iter<'a, u32>>| {
            Ok(targets.get_or_insert_with(|| self.targets(node).iter()).next().copied())
        };
        let mut values = vec![0; self.nodes.len()];
        for node in PostOrder::default().walk(tokens, next_target, |nodes| self.cycle(nodes))? {
            values[node as usize] = mex(self.targets(node).iter().map(|&to| values[to as usize]));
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
        self.nodes.as_slice() == other.nodes.as_slice() && self.edges == other.edges
    }
}

impl Eq for Digraph {}

impl Hash for Digraph {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.nodes.as_slice(), &self.edges).hash(hasher);
    }
}
