//! Rules as a request writes them.

use std::collections::BTreeMap;

use super::heap::Heap;
use super::sharing::Sharing;
use crate::prehashed::Prehashed;

/// A whole number, or a list of constants.
#[derive(Debug, Clone, PartialEq, Eq, Hash, serde::Serialize)]
#[serde(untagged)]
pub(crate) enum Constant {
    Number(i64),
    List(Box<[Constant]>),
}

impl Constant {
    /// How many items its lists hold, at any depth.
    pub fn items(&self) -> usize {
        match self {
            Self::Number(_) => 0,
            Self::List(items) => items.len() + items.iter().map(Self::items).sum::<usize>(),
        }
    }
}

/// The fields of a custom position, apart from its heaps.
#[derive(Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct RuleSource {
    pub state: String,
    pub rules: String,
    pub constants: BTreeMap<String, Constant>,
    /// A condition that every heap meets.
    pub valid: Option<String>,
    /// Whether the heaps are the places of heads, so that two on one place cancel.
    pub coins: bool,
    /// Whether a move may leave a heap as it was.
    pub passes: bool,
    /// If the heaps share some numbers. Each "heap" is then a combined one.
    pub sharing: Option<Sharing>,
}

/// Rules as a position holds them. Two are equal if they were written alike, and copying, hashing
/// and comparing one are cheap.
pub(crate) type RuleText = Prehashed<RuleSource>;

impl RuleSource {
    /// The bytes of the text that is compiled.
    pub fn text_bytes(&self) -> usize {
        let names = self.sharing.iter().flat_map(|sharing| &*sharing.names);
        [&self.state, &self.rules]
            .into_iter()
            .chain(&self.valid)
            .chain(names)
            .map(String::len)
            .sum()
    }

    /// What a sentence calls a heap.
    pub fn shown(&self, heap: &Heap) -> String {
        self.sharing.as_ref().map_or_else(|| heap.to_string(), |sharing| sharing.shown(heap))
    }

    /// How many items the lists of the constants hold.
    pub fn constant_items(&self) -> usize {
        self.constants.values().map(Constant::items).sum()
    }
}
