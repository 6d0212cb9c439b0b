//! Numbering distinct things in the order in which they are met.

use std::hash::Hash;

use hashbrown::DefaultHashBuilder;

pub(crate) type IndexSet<T> = indexmap::IndexSet<T, DefaultHashBuilder>;
pub(crate) type IndexMap<K, V> = indexmap::IndexMap<K, V, DefaultHashBuilder>;

/// The distinct `items` in order, and the index among them of each item.
pub(crate) fn distinct<T: Eq + Hash>(
    items: impl IntoIterator<Item = T>,
) -> (IndexSet<T>, Vec<u32>) {
    let mut found = IndexSet::default();
    let indices = items.into_iter().map(|item| found.insert_full(item).0 as u32).collect();
    (found, indices)
}
