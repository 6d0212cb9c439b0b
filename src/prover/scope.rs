//! Which heaps a proof is about, in words.

use super::tracks::HeapShape;
use crate::language::Program;

/// A proof covers the heaps of one shape that meet `valid`. Greedy Nim on three counts has another
/// rule than on four, so each sentence about a proof names those heaps.
#[derive(Debug, Clone, Copy)]
pub(crate) struct ProofScope {
    pub counts: usize,
    /// Whether `state` would also hold a tuple of another length.
    is_one_of_many_lengths: bool,
    has_valid: bool,
    /// With shared numbers, a proof covers whole positions of so many heaps.
    pub shared_heaps: Option<usize>,
}

impl ProofScope {
    pub fn new(program: &Program, shape: HeapShape) -> Self {
        Self {
            counts: shape.counts(),
            is_one_of_many_lengths: shape != HeapShape::Count && program.arity().is_none(),
            has_valid: program.valid().is_some(),
            shared_heaps: program.shared().map(|shared| {
                (shape.counts() - shared.values.len()) / shared.sharing.counts_per_heap()
            }),
        }
    }

    /// What is in play where the proof says who wins, as in "one valid heap" or "2 heaps".
    pub fn in_play(self) -> String {
        match self.shared_heaps {
            Some(1) => "one heap".to_owned(),
            Some(heaps) => format!("{heaps} heaps"),
            None => format!("one {}", self.narrowing("heap")),
        }
    }

    /// `noun` with what narrows it, as in "valid heaps of 3 counts".
    pub fn narrowing(self, noun: &str) -> String {
        let valid = if self.has_valid { "valid " } else { "" };
        if self.shared_heaps.is_some() {
            return format!("{valid}{} of {}", noun.replace("heap", "position"), self.in_play());
        }
        match self.counts {
            _ if !self.is_one_of_many_lengths => format!("{valid}{noun}"),
            1 => format!("{valid}{noun} of 1 count"),
            counts => format!("{valid}{noun} of {counts} counts"),
        }
    }
}
