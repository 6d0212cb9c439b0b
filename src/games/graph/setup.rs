//! A graph and its tokens as a request gives them.

use serde::ser::SerializeStruct;
use serde::{Deserialize, Serialize, Serializer};
use utoipa::ToSchema;
use utoipa::openapi::ArrayBuilder;

use super::digraph::Digraph;
use super::rules::Graph;
use crate::error::Result;
use crate::games::nodes::{Listed, Node, edges_schema, read_edges, read_marked, refuse_lookalikes};
use crate::prehashed::Prehashed;

#[derive(Deserialize, ToSchema)]
pub(crate) struct GraphSetup {
    #[schema(schema_with = directed_edges)]
    edges: Vec<[Node; 2]>,
    /// The node that each token is on.
    tokens: Vec<Node>,
}

fn directed_edges() -> ArrayBuilder {
    edges_schema("Each edge as `[from, to]`. A token may move that way only.")
}

impl GraphSetup {
    pub(super) fn into_position(self) -> Result<Graph> {
        let (mut nodes, edges) = read_edges(self.edges)?;
        refuse_lookalikes(&nodes)?;
        let tokens = read_marked(&mut nodes, self.tokens).map_err(|error| error.at("tokens"))?;
        Ok(Graph { graph: Prehashed::new(Digraph::new(nodes, edges)), tokens })
    }
}

impl Serialize for Graph {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let node = |id| self.graph.node(id);
        let mut setup = serializer.serialize_struct("GraphSetup", 2)?;
        setup.serialize_field(
            "edges",
            &Listed(self.graph.edges.iter().map(|edge| edge.map(node))),
        )?;
        setup.serialize_field("tokens", &Listed(self.tokens.iter().copied().map(node)))?;
        setup.end()
    }
}
