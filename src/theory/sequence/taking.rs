//! Values of games in which a move never splits a heap.

use super::{Cell, OctalCode};
use crate::theory::Play;

/// Heaps valued in one step.
const STEP: usize = 32;

/// A subtraction game, or an octal game with no digit above 3.
#[derive(Debug)]
pub(super) struct Taking {
    /// The amounts that may be taken from a larger heap, ascending.
    partial_takes: Vec<usize>,
    /// The heaps that may be taken whole, ascending.
    whole_takes: Vec<usize>,
    finished: Cell,
}

impl Taking {
    pub fn subtraction(takes: &[u32], play: Play) -> Self {
        let takes: Vec<_> = takes.iter().map(|&take| take as usize).collect();
        Self::new(takes.clone(), takes, play)
    }

    pub fn octal(code: &OctalCode, play: Play) -> Self {
        Self::new(code.takes_leaving(1).collect(), code.takes_leaving(0).collect(), play)
    }

    fn new(partial_takes: Vec<usize>, whole_takes: Vec<usize>, play: Play) -> Self {
        assert!(partial_takes.len() < 127, "a heap's options must fit in 128 bits");
        Self { partial_takes, whole_takes, finished: play.finished_value().0 as Cell }
    }

    /// Appends a few values and returns the work done.
    pub fn advance(&self, values: &mut Vec<Cell>) -> u64 {
        for heap in values.len()..values.len() + STEP {
            let takes = self.partial_takes.iter().take_while(|&&take| take < heap);
            let mut options = takes.fold(0u128, |seen, take| seen | 1 << values[heap - take]);
            if self.whole_takes.last() >= Some(&heap) && self.whole_takes.contains(&heap) {
                options |= 1 << self.finished;
            }
            values.push(if options == 0 { self.finished } else { options.trailing_ones() as Cell });
        }
        (STEP * (4 + self.partial_takes.len())) as u64
    }

    pub fn bytes(&self) -> usize {
        size_of::<usize>() * (self.partial_takes.capacity() + self.whole_takes.capacity())
    }
}
