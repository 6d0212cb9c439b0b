//! Bouton's theory of Nim, which also solves the games that are Nim in disguise.

use super::{Nimber, Play};

/// All that the value of a set of Nim heaps depends on. Changing one heap costs O(1).
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct NimSum {
    xor: u64,
    heaps_above_one: usize,
}

impl NimSum {
    pub fn of(heaps: impl IntoIterator<Item = u64>) -> Self {
        heaps.into_iter().fold(Self::default(), Self::with)
    }

    pub fn with(self, heap: u64) -> Self {
        let heaps_above_one = self.heaps_above_one + usize::from(heap > 1);
        Self { xor: self.xor ^ heap, heaps_above_one }
    }

    pub fn without(self, heap: u64) -> Self {
        let heaps_above_one = self.heaps_above_one - usize::from(heap > 1);
        Self { xor: self.xor ^ heap, heaps_above_one }
    }

    pub fn heaps_above_one(self) -> usize {
        self.heaps_above_one
    }

    /// Whether the misère value differs from the nim-sum, which it does by 1.
    pub fn is_misere_exception(self, play: Play) -> bool {
        play == Play::Misere && self.heaps_above_one == 0
    }

    pub fn value(self, play: Play) -> Nimber {
        Nimber(self.xor ^ u64::from(self.is_misere_exception(play)))
    }

    /// The one size that `heap` could change to for the value to become `target`.
    pub fn resize_for(self, heap: u64, play: Play, target: Nimber) -> u64 {
        let others = self.without(heap);
        let size = others.xor ^ target.0;
        size ^ u64::from(others.with(size).is_misere_exception(play))
    }
}
