//! Which number goes on which track, and the shape of a heap.

use super::automaton::Track;
use crate::language::Heap;

/// The most counts in a heap, and the most heaps that one move may leave.
pub(crate) const MAX_COUNTS: usize = 16;
pub(super) const MAX_LEFT: usize = 4;

/// A Grundy value, and two more for working one out. They are read after every count.
pub(super) const VALUE: Track = Track { group: MAX_COUNTS as u8, member: 0 };
pub(super) const FIRST_OPERAND: Track = Track { member: 1, ..VALUE };
pub(super) const SECOND_OPERAND: Track = Track { member: 2, ..VALUE };

impl Track {
    /// A count of the heap that is moved in.
    pub fn count(index: usize) -> Self {
        Self { group: index as u8, member: 0 }
    }

    /// A count of one of the heaps that a move leaves.
    pub fn left(heap: usize, index: usize) -> Self {
        Self { group: index as u8, member: 1 + heap as u8 }
    }

    /// A number that only the rule's text knows, such as the variable of a loop.
    pub fn local(group: u8, serial: usize) -> Self {
        Self { group, member: (1 + MAX_LEFT + serial) as u8 }
    }

    pub fn is_count(self) -> bool {
        self.group != VALUE.group && self.member == 0
    }

    pub fn is_local(self) -> bool {
        usize::from(self.member) > MAX_LEFT
    }
}

/// One proof is about heaps of one shape.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum HeapShape {
    Count,
    Tuple(usize),
}

impl HeapShape {
    pub fn of(heap: &Heap) -> Self {
        match heap {
            Heap::Count(_) => Self::Count,
            Heap::Tuple(counts) => Self::Tuple(counts.len()),
        }
    }

    pub(super) fn counts(self) -> usize {
        match self {
            Self::Count => 1,
            Self::Tuple(counts) => counts,
        }
    }

    pub(super) fn tracks(self) -> Vec<Track> {
        (0..self.counts()).map(Track::count).collect()
    }

    pub(super) fn heap(self, mut counts: impl Iterator<Item = i64>) -> Heap {
        match self {
            Self::Count => Heap::Count(counts.next().expect("a heap has a count")),
            Self::Tuple(_) => Heap::Tuple(counts.collect()),
        }
    }
}
