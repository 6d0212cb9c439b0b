//! Edges between named nodes, as the games on graphs read and write them.

mod lookalikes;
mod node;

use serde::{Serialize, Serializer};
use utoipa::ToSchema;
use utoipa::openapi::{ArrayBuilder, Ref};

use crate::error::{Error, Result};
use crate::limits::Limit;
use lookalikes::StrayCheck;
pub(super) use lookalikes::refuse_lookalikes;
use node::NodeKey;
pub(super) use node::{NODE_NAME, Node, Nodes};

pub(crate) const EDGES: Limit =
    Limit { name: "edges", value: 500_000, description: "Edges in a graph" };

pub(super) fn edges_schema(description: &str) -> ArrayBuilder {
    let edge = ArrayBuilder::new().items(Ref::from_schema_name(Node::name()));
    let edges = ArrayBuilder::new().items(edge.min_items(Some(2)).max_items(Some(2)));
    edges.description(Some(description))
}

/// Numbers the nodes of the field `edges`.
pub(super) fn read_edges(written: Vec<[Node; 2]>) -> Result<(Nodes, Vec<[u32; 2]>)> {
    let (mut nodes, mut edges) = (Nodes::default(), Vec::with_capacity(written.len()));
    for (index, [from, to]) in written.into_iter().enumerate() {
        let mut id = |end, node| {
            edge_end(&mut nodes, node).map_err(|error| error.at(end).at(index).at("edges"))
        };
        edges.push([id(0, from)? as u32, id(1, to)? as u32]);
    }
    Ok((nodes, edges))
}

/// The numbers of the nodes that another field marks, such as those that hold tokens.
pub(super) fn read_marked(nodes: &mut Nodes, marked: Vec<Node>) -> Result<Vec<u32>> {
    let mut strays = StrayCheck::new(nodes.len());
    let place = |(index, node)| {
        let id = marked_node(nodes, &mut strays, node);
        id.map(|id| id as u32).map_err(|error| error.at(index))
    };
    marked.into_iter().enumerate().map(place).collect()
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

/// A node may be marked that has no edge, unless that looks like a slip for one that has.
fn marked_node(nodes: &mut Nodes, strays: &mut StrayCheck, node: Node) -> Result<usize> {
    node.check()?;
    if let Some(id) = nodes.get_index_of(&node.key()) {
        return Ok(id);
    }
    let Node::Name(name) = &node else { return Ok(nodes.insert_full(node).0) };
    if let Some(id) = nodes.get_index_of(&NodeKey::of(name.trim())) {
        return Ok(id);
    }
    match strays.meant(name, nodes) {
        Some(meant) => Err(Error::invalid(format!(
            "No edge has {node}. Did you mean {meant}? If not, leave it out: nothing moves there."
        ))),
        None => Ok(nodes.insert_full(node).0),
    }
}

/// A list that is written without being built.
pub(super) struct Listed<I>(pub I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for Listed<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}
