//! Edges and their ground as a request gives them.

use serde::ser::SerializeStruct;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use utoipa::ToSchema;
use utoipa::openapi::ArrayBuilder;

use super::rules::{Hackenbush, NamedNodes};
use crate::error::{Error, Result};
use crate::games::nodes::{Listed, Node, edges_schema, read_edges, read_marked, refuse_lookalikes};
use crate::input::Value;
use crate::prehashed::Prehashed;

#[derive(Deserialize, ToSchema)]
pub(crate) struct HackenbushSetup {
    #[schema(schema_with = undirected_edges)]
    edges: Vec<[Node; 2]>,
    /// The nodes that are on the ground: one, or a list. Replies give a list.
    ground: Ground,
}

fn undirected_edges() -> ArrayBuilder {
    edges_schema("Each edge as its two ends, in either order. Loops and repeated edges count.")
}

/// One node, or a list of them.
#[derive(Serialize, ToSchema)]
#[serde(untagged)]
enum Ground {
    One(Node),
    #[schema(title = "GroundNodes")]
    Several(Vec<Node>),
}

/// A JSON string is one name even if it has a comma, as `"0,0"` does.
impl<'de> Deserialize<'de> for Ground {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let ground = match Value::deserialize(deserializer)? {
            one @ Value::Json(json) if !json.starts_with('[') => one.read().map(Self::One),
            several => several.read().map(Self::Several),
        };
        ground.map_err(de::Error::custom)
    }
}

impl HackenbushSetup {
    pub(super) fn into_position(self) -> Result<Hackenbush> {
        let (mut nodes, edges) = read_edges(self.edges)?;
        refuse_lookalikes(&nodes)?;
        let with_edges = nodes.len();
        let ground = match self.ground {
            Ground::One(node) => read_marked(&mut nodes, vec![node]).map_err(Error::of_whole),
            Ground::Several(all) if all.is_empty() => {
                Err(Error::invalid("No node is on the ground. Name at least one."))
            }
            Ground::Several(all) => read_marked(&mut nodes, all),
        };
        let ground = ground.map_err(|error| error.at("ground"))?;
        let names = Prehashed::new(NamedNodes::new(nodes.into_iter().collect(), ground));
        let position = Hackenbush { names, edges };
        let Some(edge) = position.picture().standing().position(|stands| !stands) else {
            return Ok(position);
        };
        let [a, b] = position.ends(edge);
        let detail = format!(
            "The edge between {a} and {b} does not reach the ground. Join it to the rest, add one \
             of its ends to `ground`, or leave it out."
        );
        let error = Error::invalid(detail).at(edge).at("edges");
        Err(match position.names.all.get(with_edges) {
            Some(stray) => error.adding(format_args!("`ground` has {stray}, which no edge has.")),
            None => error,
        })
    }
}

impl Serialize for Hackenbush {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let ground = self.names.ground.iter().map(|&node| &self.names.all[node as usize]);
        let mut setup = serializer.serialize_struct("HackenbushSetup", 2)?;
        setup
            .serialize_field("edges", &Listed((0..self.edges.len()).map(|edge| self.ends(edge))))?;
        setup.serialize_field("ground", &Listed(ground))?;
        setup.end()
    }
}
