//! A game drawn as a graph: move one token along one edge.

mod digraph;
mod rules;
mod setup;
mod solution;

pub(super) use rules::Graph;

use super::game::Game;
use super::info::GameInfo;
use super::nodes::{EDGES, NODE_NAME};
use crate::error::Result;
use crate::limits::HEAPS;

impl Game for Graph {
    type Setup = setup::GraphSetup;

    const INFO: GameInfo = GameInfo {
        name: "graph",
        aliases: &["dag", "digraph"],
        title: "Game on a graph",
        rules: "Move one token along one edge. Tokens may share a node. If the edges make a \
                cycle, the game may be a draw.",
        limits: &[HEAPS, EDGES, NODE_NAME],
        example: r#"{"game":"graph","edges":[["a","b"],["a","c"],["b","c"]],"tokens":["a","b"]}"#,
        ..GameInfo::DEFAULT
    };

    fn from_setup(setup: Self::Setup) -> Result<Self> {
        setup.into_position()
    }

    /// Edges count too, or a sum could hold any number of them.
    fn heap_count(&self) -> usize {
        self.tokens.len() + self.graph.edges.len()
    }
}
