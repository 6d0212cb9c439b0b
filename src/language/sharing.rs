//! Games whose heaps share some numbers, such as the last amount taken.
//!
//! Such heaps are not independent, so the solver sees one *combined heap*: a tuple of all their
//! counts and then the shared values. The heaps 3 and 4 with `last` at 0 are `(3, 4, 0)`. Every
//! search and proof works on that as on any other tuple. Only the evaluator and the prover's
//! translation take it apart, to run the rules on each heap in turn.

use std::slice::ChunksExact;
use std::sync::Arc;

use super::heap::Heap;
use crate::prose::shortened;

/// What a claim calls the heaps of such a game, as one tuple.
pub(crate) const ALL_HEAPS: &str = "heaps";

/// Where the heaps and the shared values lie in a combined heap.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Sharing {
    /// The names of the shared values, in alphabetical order. There is at least one.
    pub names: Arc<[String]>,
    /// How many counts each heap has, if the heaps are tuples. It is not 0.
    pub linked_counts: Option<usize>,
}

impl Sharing {
    pub fn counts_per_heap(&self) -> usize {
        self.linked_counts.unwrap_or(1)
    }

    /// Whether `heap` has the shape that all the game's heaps have.
    pub fn holds(&self, heap: &Heap) -> bool {
        self.linked_counts == matches!(heap, Heap::Tuple(_)).then(|| heap.counts().len())
    }

    pub fn combine(heaps: &[Heap], values: &[i64]) -> Heap {
        Heap::Tuple(heaps.iter().flat_map(Heap::counts).chain(values).copied().collect())
    }

    /// The counts of each heap, and the shared values, among the `counts` of a combined heap.
    pub fn separate<'c, T>(&self, counts: &'c [T]) -> (ChunksExact<'c, T>, &'c [T]) {
        let (heaps, values) = counts.split_at(counts.len() - self.names.len());
        (heaps.chunks_exact(self.counts_per_heap()), values)
    }

    pub fn heaps(&self, combined: &Heap) -> Vec<Heap> {
        let heap = |counts: &[i64]| match self.linked_counts {
            None => Heap::Count(counts[0]),
            Some(_) => Heap::Tuple(counts.into()),
        };
        self.separate(combined.counts()).0.map(heap).collect()
    }

    pub fn values<'h>(&self, combined: &'h Heap) -> &'h [i64] {
        self.separate(combined.counts()).1
    }

    /// Puts some heaps, given by their `counts` alone, in ascending order.
    #[inline]
    pub fn sort_heaps(&self, counts: &mut [i64]) {
        let Some(length @ 2..) = self.linked_counts else { return counts.sort_unstable() };
        let mut heaps = Vec::from_iter(counts.chunks_exact(length));
        heaps.sort_unstable();
        let sorted = heaps.concat();
        counts.copy_from_slice(&sorted);
    }

    /// The flat form of a combined heap with its heaps in ascending order, as a search holds it.
    pub fn sorted(&self, mut words: Vec<i64>) -> Vec<i64> {
        let end = words.len() - self.names.len();
        self.sort_heaps(&mut words[1..end]);
        words
    }

    /// A combined heap for a sentence, such as `[3, 4] (last=0)`.
    pub fn shown(&self, combined: &Heap) -> String {
        const SHOWN: usize = 20;
        let heaps = self.heaps(combined);
        let mut first = Vec::from_iter(heaps.iter().take(SHOWN).map(Heap::to_string));
        first.extend((heaps.len() > SHOWN).then(|| "…".to_owned()));
        let named = self.names.iter().zip(self.values(combined));
        let values = named.map(|(name, value)| format!("{}={value}", shortened(name)));
        format!("[{}] ({})", first.join(", "), Vec::from_iter(values).join(", "))
    }

    /// What a claim calls each of the `counts` of a combined heap, such as `heaps[0]` and `last`.
    pub fn count_names(&self, counts: usize) -> Vec<String> {
        let name = |index| match self.linked_counts {
            None => format!("{ALL_HEAPS}[{index}]"),
            Some(length) => format!("{ALL_HEAPS}[{}][{}]", index / length, index % length),
        };
        (0..counts - self.names.len()).map(name).chain(self.names.iter().cloned()).collect()
    }
}
