//! The position and its moves.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::picture::{GROUND, Picture};
use crate::engine::{Component, Context, MoveId, MoveText, Moves, Rules, Session, TreeSize};
use crate::error::Result;
use crate::games::heaps::item;
use crate::games::nodes::Node;
use crate::prehashed::Prehashed;

/// With more edges than this, no trial for the remoteness is begun.
const MAX_TRIAL_EDGES: usize = 1_000;

/// What no move changes.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(super) struct NamedNodes {
    pub all: Vec<Node>,
    /// As it was written.
    pub ground: Vec<u32>,
    /// Each node's number in a [`Picture`].
    pub in_picture: Vec<u32>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Hackenbush {
    pub(super) names: Prehashed<NamedNodes>,
    /// Each reaches the ground.
    pub(super) edges: Vec<[u32; 2]>,
}

/// Cut one edge.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Deserialize, Serialize, ToSchema)]
pub(crate) struct EdgeMove {
    /// Which edge, counted from 0.
    edge: usize,
}

impl NamedNodes {
    pub fn new(all: Vec<Node>, ground: Vec<u32>) -> Self {
        let mut in_picture = Vec::from_iter(1..=all.len() as u32);
        ground.iter().for_each(|&node| in_picture[node as usize] = GROUND);
        Self { all, ground, in_picture }
    }
}

impl Hackenbush {
    pub(super) fn picture(&self) -> Picture {
        let place = |node: u32| self.names.in_picture[node as usize];
        let edges = self.edges.iter().map(|ends| ends.map(place)).collect();
        Picture { nodes: 1 + self.names.all.len(), edges }
    }

    /// What an explanation calls the branch that holds `edge`. Edges are renumbered as others
    /// fall, so it goes by the names of the nodes.
    pub(super) fn branch_name(&self, edge: usize) -> String {
        match self.ends(edge) {
            [a, b] if a == b => format!("loop at {a}"),
            [a, b] => format!("branch through {a} and {b}"),
        }
    }

    pub(super) fn ends(&self, edge: usize) -> [&Node; 2] {
        self.edges[edge].map(|node| &self.names.all[node as usize])
    }
}

impl Moves<EdgeMove> for Hackenbush {
    fn sites(&self) -> usize {
        1
    }

    fn count_at(&self, _: usize) -> u128 {
        self.edges.len() as u128
    }

    fn nth(&self, id: MoveId) -> EdgeMove {
        EdgeMove { edge: id.index as usize }
    }
}

impl Rules for Hackenbush {
    type Move = EdgeMove;

    fn moves(&self, _: &Context) -> Result<impl Moves<EdgeMove>> {
        Ok(self)
    }

    fn check(&self, chosen: &EdgeMove, session: &Session) -> Result<()> {
        item(&self.edges, chosen.edge, "edge", session.numbering).map(drop)
    }

    fn apply(&self, chosen: &EdgeMove) -> Self {
        let mut after = self.clone();
        after.edges.remove(chosen.edge);
        let picture = after.picture();
        let mut standing = picture.standing();
        after.edges.retain(|_| standing.next() == Some(true));
        after
    }

    fn describe(&self, &EdgeMove { edge }: &EdgeMove, text: &mut MoveText) {
        match self.ends(edge) {
            [a, b] if a == b => write!(text, "cut the loop at {a}"),
            [a, b] => write!(text, "cut the edge between {a} and {b}"),
        }
    }

    fn components(&self) -> Vec<Component> {
        self.picture().components()
    }

    fn components_after(&self, chosen: &EdgeMove) -> Vec<Component> {
        self.picture().pieces_after(chosen.edge)
    }

    fn weight(&self) -> u64 {
        (1 + 2 * self.edges.len() + self.names.ground.len()) as u64
    }

    fn tree_size(&self) -> TreeSize {
        if self.edges.len() > MAX_TRIAL_EDGES { TreeSize::HUGE } else { TreeSize::UNKNOWN }
    }

    /// Nodes that have fallen are still passed over.
    fn move_work(&self) -> u64 {
        600 + 50 * self.weight() + 10 * self.names.all.len() as u64
    }
}
