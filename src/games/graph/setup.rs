//! A graph and its tokens as a request gives them.

use hashbrown::HashMap;
use serde::ser::SerializeStruct;
use serde::{Deserialize, Serialize, Serializer};
use utoipa::ToSchema;
use utoipa::openapi::{ArrayBuilder, Ref};

use super::digraph::{Digraph, Nodes};
use super::node::{Node, NodeKey};
use super::rules::Graph;
use crate::error::{Error, Result};
use crate::prehashed::Prehashed;

#[derive(Deserialize, ToSchema)]
pub(crate) struct GraphSetup {
    #[schema(schema_with = edges_schema)]
    edges: Vec<[Node; 2]>,
    /// The node that each token is on.
    tokens: Vec<Node>,
}

fn edges_schema() -> ArrayBuilder {
    let edge = ArrayBuilder::new().items(Ref::from_schema_name(Node::name()));
    let edges = ArrayBuilder::new().items(edge.min_items(Some(2)).max_items(Some(2)));
    edges.description(Some("Each edge as `[from, to]`. A token may move that way only."))
}

impl GraphSetup {
    pub(super) fn into_position(self) -> Result<Graph> {
        let mut nodes = Nodes::default();
        let mut edges = Vec::with_capacity(self.edges.len());
        for (index, [from, to]) in self.edges.into_iter().enumerate() {
            let mut id = |end, node| {
                edge_end(&mut nodes, node).map_err(|error| error.at(end).at(index).at("edges"))
            };
            edges.push([id(0, from)? as u32, id(1, to)? as u32]);
        }
        let mut lookalikes = None;
        let place = |(index, node)| {
            let id = token(&mut nodes, &mut lookalikes, node);
            id.map(|id| id as u32).map_err(|error| error.at(index).at("tokens"))
        };
        let tokens = self.tokens.into_iter().enumerate().map(place).collect::<Result<Vec<_>>>()?;
        Ok(Graph { graph: Prehashed::new(Digraph::new(nodes, edges, &tokens)?), tokens })
    }
}

fn edge_end(nodes: &mut Nodes, node: Node) -> Result<usize> {
    match nodes.get_index_of(&node.key()) {
        Some(id) if nodes[id] == node => Ok(id),
        Some(_) => Err(Error::invalid(format!(
            "{node} is written both as a number and in quotes. If it is one node, write it one \
             way; if two, rename one."
        ))),
        None => node.check().map(|()| nodes.insert_full(node).0),
    }
}

fn folded(name: &str) -> String {
    name.trim().to_lowercase()
}

/// A token may be on a node that has no edge, unless that looks like a slip for one that has.
fn token(
    nodes: &mut Nodes,
    lookalikes: &mut Option<HashMap<String, Node>>,
    node: Node,
) -> Result<usize> {
    node.check()?;
    if let Some(id) = nodes.get_index_of(&node.key()) {
        return Ok(id);
    }
    let Node::Name(name) = &node else { return Ok(nodes.insert_full(node).0) };
    if let Some(id) = nodes.get_index_of(&NodeKey::of(name.trim())) {
        return Ok(id);
    }
    let entry = |known: &Node| match known {
        Node::Name(name) => Some((folded(name), known.clone())),
        Node::Number(_) => None,
    };
    let lookalikes = lookalikes.get_or_insert_with(|| nodes.iter().filter_map(entry).collect());
    match lookalikes.get(&folded(name)) {
        Some(meant) => Err(Error::invalid(format!("No edge has {node}. Did you mean {meant}?"))),
        None => Ok(nodes.insert_full(node).0),
    }
}

/// A list that is written without being built.
struct Listed<I>(I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for Listed<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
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
