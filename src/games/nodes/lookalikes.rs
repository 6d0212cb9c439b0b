//! Names that are probably one node, typed in two ways.

use hashbrown::HashMap;

use super::node::{Node, NodeKey, Nodes};
use crate::distinct::IndexSet;
use crate::error::{Error, Result};

/// Each name without an edge is compared with every node, so only this many are searched for a
/// mistyped letter. A graph that has more was written by a program.
const NAMES_SEARCHED: usize = 32;

/// Shorter names, such as `a` and `b`, differ by one letter without being slips.
const MIN_LETTERS: usize = 3;

/// The name in lower case, with single spaces between its words and none around them.
fn folded(name: &str) -> String {
    let is_gap = |letter: char| letter.is_whitespace() || matches!(letter, '\u{200b}' | '\u{feff}');
    let words: Vec<_> = name.split(is_gap).filter(|word| !word.is_empty()).collect();
    words.join(" ").to_lowercase()
}

fn folded_node(node: &Node) -> String {
    if let Node::Name(name) = node { folded(name) } else { node.to_string() }
}

/// Refuses two nodes of `edges` that differ only by case or by spaces.
pub(crate) fn refuse_lookalikes(nodes: &Nodes) -> Result<()> {
    // Nodes are distinct, so of two that fold alike, at least one is changed by folding.
    let is_plain =
        |name: &str| name.bytes().all(|it| it.is_ascii_graphic() && !it.is_ascii_uppercase());
    let mut changed = HashMap::new();
    for node in nodes {
        let Node::Name(name) = node else { continue };
        let Some(plain) = (!is_plain(name)).then(|| folded(name)).filter(|it| **it != **name)
        else {
            continue;
        };
        if let Some(other) = nodes.get(&NodeKey::of(&plain)).or_else(|| changed.insert(plain, node))
        {
            return Err(Error::invalid(format!(
                "{other} and {node} differ only by case or spaces. If they are one node, write it \
                 one way; if two, rename one."
            ))
            .at("edges"));
        }
    }
    Ok(())
}

/// Finds the node that a name without an edge is a slip for.
pub(super) struct StrayCheck {
    /// How many of the nodes have an edge. They come first.
    with_edges: usize,
    /// Their folded names, in the same order, once one has been needed. No two are equal, since
    /// [`refuse_lookalikes`] has passed them.
    names: Option<IndexSet<String>>,
    searches: usize,
}

impl StrayCheck {
    pub fn new(with_edges: usize) -> Self {
        Self { with_edges, names: None, searches: 0 }
    }

    pub fn meant<'a>(&mut self, stray: &str, nodes: &'a Nodes) -> Option<&'a Node> {
        let all_names = || nodes.iter().take(self.with_edges).map(folded_node).collect();
        let (names, stray) = (&*self.names.get_or_insert_with(all_names), folded(stray));
        if let Some(id) = names.get_index_of(&stray) {
            return nodes.get_index(id);
        }
        self.searches += 1;
        let is_numbered_alike = |name: &String| without_digits(name).eq(without_digits(&stray));
        if self.searches > NAMES_SEARCHED || names.iter().any(is_numbered_alike) {
            return None;
        }
        nodes.get_index(names.iter().position(|name| is_one_slip_apart(name, &stray))?)
    }
}

fn without_digits(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|letter| !letter.is_ascii_digit())
}

/// Whether a letter is added, dropped or changed, or two neighbours are swapped.
fn is_one_slip_apart(a: &str, b: &str) -> bool {
    let same_bytes = |(x, y): (char, char)| (x == y).then_some(x.len_utf8());
    let start: usize = a.chars().zip(b.chars()).map_while(same_bytes).sum();
    let (x, y) = (&a[start..], &b[start..]);
    let end: usize = x.chars().rev().zip(y.chars().rev()).map_while(same_bytes).sum();
    let (x, y) = (&x[..x.len() - end], &y[..y.len() - end]);
    let has = |letters: usize, text: &str| text.chars().nth(letters - 1).is_some();
    let is_slip = match (has(2, x), has(2, y)) {
        (false, false) => true,
        _ => !has(3, x) && x.chars().eq(y.chars().rev()),
    };
    is_slip && (has(MIN_LETTERS, a) || has(MIN_LETTERS, b))
}
