//! A directed graph whose nodes are numbered.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use hashbrown::HashSet;

use crate::games::nodes::{Node, Nodes};
use crate::theory::Adjacency;

#[derive(Debug)]
pub(super) struct Digraph {
    pub nodes: Nodes,
    /// As they were written.
    pub edges: Vec<[u32; 2]>,
    /// The ends of each node's edges, in order and each once.
    pub targets: Arc<Adjacency>,
}

impl Digraph {
    pub fn new(nodes: Nodes, edges: Vec<[u32; 2]>) -> Self {
        let mut seen = HashSet::with_capacity(edges.len());
        let distinct: Vec<_> = edges.iter().copied().filter(|&edge| seen.insert(edge)).collect();
        let targets = Arc::new(Adjacency::of_edges(nodes.len(), distinct.into_iter()));
        Self { nodes, edges, targets }
    }

    pub fn node(&self, id: u32) -> &Node {
        &self.nodes[id as usize]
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
