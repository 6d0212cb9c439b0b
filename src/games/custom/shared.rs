//! Positions whose heaps share some numbers.
//!
//! Such a position holds one combined heap, as [`Sharing`] describes. This file turns the fields
//! `heaps` and `shared` into that, and its moves back into moves of one heap.

use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::wire::NamedValues;
use crate::engine::MoveText;
use crate::error::{Error, Result};
use crate::games::heaps::spliced;
use crate::language::{Heap, Sharing};
use crate::prose::{listed, listed_names, quoted};

/// Named numbers, in the alphabetical order of their names.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct SharedValues {
    names: Arc<[String]>,
    values: Vec<i64>,
}

impl SharedValues {
    pub fn of(combined: &Heap, sharing: &Sharing) -> Self {
        Self { names: Arc::clone(&sharing.names), values: sharing.values(combined).to_vec() }
    }

    fn get(&self, name: &str) -> Option<i64> {
        self.names.iter().position(|own| own == name).map(|index| self.values[index])
    }

    /// The value that it has for each of `names`, if any. It may have no other names.
    pub fn among(&self, names: &[String]) -> std::result::Result<Vec<Option<i64>>, String> {
        let Some(stray) = self.names.iter().find(|name| !names.contains(name)) else {
            return Ok(names.iter().map(|name| self.get(name)).collect());
        };
        let known = if names.is_empty() { "none".to_owned() } else { listed_names(names, "and") };
        Err(format!("This game has no shared number {}. It has {known}.", quoted(stray)))
    }

    /// A recipe's values, with those that a request gives in their place.
    pub fn overridden_by(&self, given: &Self) -> Result<Self> {
        let given = given.among(&self.names).map_err(Error::invalid)?;
        let values = given.into_iter().zip(&self.values).map(|(it, &own)| it.unwrap_or(own));
        Ok(Self { names: Arc::clone(&self.names), values: values.collect() })
    }

    pub fn is_empty(&self) -> bool {
        self.names.is_empty()
    }

    /// How these values and `heaps` make one combined heap, and that heap.
    pub fn combine_with(self, heaps: &[Heap]) -> Result<(Sharing, Heap)> {
        let first = heaps.first().filter(|heap| matches!(heap, Heap::Tuple(_)));
        let linked_counts = first.map(|heap| heap.counts().len());
        let sharing = Sharing { names: self.names, linked_counts };
        match heaps.iter().position(|heap| !sharing.holds(heap) || heap.counts().is_empty()) {
            None => Ok((sharing, Sharing::combine(heaps, &self.values))),
            Some(index) => Err(Error::unsupported(
                "With `shared`, all heaps must have one shape: each a count, or each a list of the \
                 same length that is not empty.",
            )
            .at(index)),
        }
    }

    /// The combined heap after a move that gives these values, and replaces one heap with `leave`.
    pub fn after(&self, before: &Heap, moved: usize, leave: &[Heap], sharing: &Sharing) -> Heap {
        assert_eq!(self.names, sharing.names, "a legal move has every shared number");
        Sharing::combine(&spliced(&sharing.heaps(before), moved, leave), &self.values)
    }

    /// Adds those that differ from `before` to a move's text, as in "; `last` becomes 2".
    pub fn describe_changes(&self, before: &[i64], text: &mut MoveText) {
        let all = self.names.iter().zip(&self.values).zip(before);
        let changed = all.filter(|((_, value), before)| value != before);
        let changes = changed.map(|((name, value), _)| format!("{} becomes {value}", quoted(name)));
        let changes = listed(changes, "and");
        if !changes.is_empty() {
            write!(text, "; {changes}");
        }
    }
}

impl Serialize for SharedValues {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.names.iter().zip(&self.values))
    }
}

impl<'de> Deserialize<'de> for SharedValues {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let named = deserializer.deserialize_map(NamedValues::<u64>(|_| 0))?;
        let values = named.values().map(|&value| value.try_into().map_err(de::Error::custom));
        let values = values.collect::<Result<_, D::Error>>()?;
        Ok(Self { names: named.into_keys().collect(), values })
    }
}

/// Which heap a move from `before` to `after` is made in, and what it leaves of that heap. If the
/// rules have not said, the number of heaps is the same, and it is the one that differs.
pub(super) fn moved_heap(
    before: &Heap,
    after: &Heap,
    moved: Option<usize>,
    sharing: &Sharing,
) -> (usize, Vec<Heap>) {
    let (before, mut after) = (sharing.heaps(before), sharing.heaps(after));
    let differing = || before.iter().zip(&after).position(|(old, new)| old != new);
    let moved = moved.or_else(differing).unwrap_or(0);
    after.truncate(after.len() + 1 + moved - before.len());
    (moved, after.split_off(moved))
}
