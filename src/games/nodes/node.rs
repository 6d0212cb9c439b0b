//! A node as a request writes it.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, de};
use utoipa::ToSchema;

use crate::distinct::IndexSet;
use crate::error::{Error, Result};
use crate::limits::Limit;
use crate::prose::quoted;
use crate::schema::NodeNumber;

pub(crate) const NODE_NAME: Limit =
    Limit { name: "node_name", value: 200, description: "Characters in the name of a node" };

/// Nodes in the order in which they were first written.
pub(crate) type Nodes = IndexSet<Node>;

/// A node of a graph: a name or a whole number.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, ToSchema)]
#[serde(untagged)]
#[schema(as = GraphNode)]
pub(crate) enum Node {
    #[schema(value_type = NodeNumber)]
    Number(i64),
    #[schema(value_type = NodeName)]
    Name(Arc<str>),
}

/// The name of a node.
#[derive(ToSchema)]
#[schema(min_length = 1, max_length = 200)]
#[expect(dead_code, reason = "it is only a schema")]
struct NodeName(String);

/// What tells nodes apart. A number is the same in quotes, as a link or `big=string` writes it.
#[derive(PartialEq, Eq, Hash)]
pub(crate) enum NodeKey<'a> {
    Number(i64),
    Name(&'a str),
}

impl<'a> NodeKey<'a> {
    pub fn of(name: &'a str) -> Self {
        let number = name.parse().ok().filter(|number: &i64| number.to_string() == name);
        number.map_or(Self::Name(name), Self::Number)
    }
}

impl Node {
    pub(crate) fn key(&self) -> NodeKey<'_> {
        match self {
            Self::Number(number) => NodeKey::Number(*number),
            Self::Name(name) => NodeKey::of(name),
        }
    }

    pub(crate) fn check(&self) -> Result<()> {
        let Self::Name(name) = self else { return Ok(()) };
        if name.chars().nth(NODE_NAME.value as usize).is_some() {
            return Err(NODE_NAME.exceeded(format!("The name {self} is too long.")));
        }
        if name.trim().is_empty() {
            return Err(Error::invalid("A node's name is blank. Give it a name or a number."));
        }
        Ok(())
    }
}

/// A node hashes as its key does, so that a set of nodes can be searched by key.
impl Hash for Node {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.key().hash(hasher);
    }
}

impl indexmap::Equivalent<Node> for NodeKey<'_> {
    fn equivalent(&self, node: &Node) -> bool {
        *self == node.key()
    }
}

impl fmt::Display for Node {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(formatter),
            Self::Name(name) => quoted(name).fmt(formatter),
        }
    }
}

impl<'de> Deserialize<'de> for Node {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(NodeVisitor)
    }
}

struct NodeVisitor;

impl de::Visitor<'_> for NodeVisitor {
    type Value = Node;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a node: a name or a whole number")
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Node, E> {
        Ok(Node::Number(number))
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Node, E> {
        number.try_into().map(Node::Number).map_err(E::custom)
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<Node, E> {
        Ok(Node::Name(name.into()))
    }
}
