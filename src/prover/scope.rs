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
}

impl ProofScope {
    pub fn new(program: &Program, shape: HeapShape) -> Self {
        Self {
            counts: shape.counts(),
            is_one_of_many_lengths: shape != HeapShape::Count && program.arity().is_none(),
            has_valid: program.valid().is_some(),
        }
    }

    /// `noun` with what narrows it, as in "valid heaps of 3 counts".
    pub fn narrowing(self, noun: &str) -> String {
        let valid = if self.has_valid { "valid " } else { "" };
        match self.counts {
            _ if !self.is_one_of_many_lengths => format!("{valid}{noun}"),
            1 => format!("{valid}{noun} of 1 count"),
            counts => format!("{valid}{noun} of {counts} counts"),
        }
    }
}
