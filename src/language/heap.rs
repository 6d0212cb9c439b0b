//! Heaps as the rules see them, and their flat form.

use std::fmt;
use std::hash::Hash;
use std::sync::Arc;

use hashbrown::HashSet;

/// An independent part of a position. No number in it is negative.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
#[serde(untagged)]
pub(crate) enum Heap {
    Count(i64),
    /// Counts that move together.
    Tuple(Arc<[i64]>),
}

/// The word that starts a tuple of `length` counts in the flat form.
///
/// Millions of moves a second cannot each have an allocation, so heaps travel as words: a count
/// is itself, and a tuple is a negative word that gives its length, then its counts.
pub(crate) fn tuple_header(length: usize) -> i64 {
    !(length as i64)
}

/// The heaps in `words`, each in flat form.
pub(crate) fn split(mut words: &[i64]) -> impl Iterator<Item = &[i64]> {
    std::iter::from_fn(move || {
        let first = *words.first()?;
        words.split_off(..if first < 0 { 1 + !first as usize } else { 1 })
    })
}

/// The heaps that `state` can hold.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum StateShape {
    /// One name holds any heap.
    Whole,
    /// Tuples of so many counts, as for `a, b`.
    Exactly(usize),
    /// Tuples of so many or more, as for `a, b, *rest`.
    AtLeast(usize),
}

impl StateShape {
    /// Whether it holds a heap whose flat form starts with `first`.
    #[inline]
    pub(super) fn fits(self, first: i64) -> bool {
        match self {
            Self::Whole => true,
            Self::Exactly(counts) => first == tuple_header(counts),
            Self::AtLeast(counts) => first <= tuple_header(counts),
        }
    }

    pub fn holds(self, heap: &Heap) -> bool {
        self.fits(if let Heap::Tuple(counts) = heap { tuple_header(counts.len()) } else { 0 })
    }

    /// For a refusal: the names that it has, and how many counts a heap must have.
    pub fn in_words(self) -> (String, String) {
        match self {
            Self::Whole => ("one name".to_owned(), "any number of".to_owned()),
            Self::Exactly(counts) => (format!("{counts} names"), counts.to_string()),
            Self::AtLeast(counts) => ("a name with `*`".to_owned(), format!("{counts} or more")),
        }
    }
}

/// Turns a coin at each of `places`, from all tails, and keeps those that end as heads. They stay
/// in the order in which they first come.
pub(crate) fn cancel_pairs<T: Eq + Hash + Clone>(places: &mut Vec<T>) {
    if places.len() < 2 {
        return;
    }
    let mut heads = HashSet::with_capacity(places.len());
    for place in places.iter() {
        if !heads.insert(place.clone()) {
            heads.remove(place);
        }
    }
    places.retain(|place| heads.remove(place));
}

impl Heap {
    pub fn counts(&self) -> &[i64] {
        match self {
            Self::Count(count) => std::slice::from_ref(count),
            Self::Tuple(counts) => counts,
        }
    }

    pub(crate) fn from_words(words: &[i64]) -> Self {
        if words[0] < 0 { Self::Tuple(words[1..].into()) } else { Self::Count(words[0]) }
    }

    pub(crate) fn words(&self) -> Vec<i64> {
        match self {
            Self::Count(count) => vec![*count],
            Self::Tuple(counts) => [&[tuple_header(counts.len())], &**counts].concat(),
        }
    }
}

/// As Python writes it, with the end of a long tuple left out.
impl fmt::Display for Heap {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN: usize = 20;
        let Self::Tuple(counts) = self else { return self.counts()[0].fmt(formatter) };
        let shown: Vec<_> = counts.iter().take(SHOWN).map(i64::to_string).collect();
        let end = match counts.len() {
            1 => ",",
            0..=SHOWN => "",
            _ => ", …",
        };
        write!(formatter, "({}{end})", shown.join(", "))
    }
}
