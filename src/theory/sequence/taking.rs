//! Values of games in which a move never splits a heap.

use super::vector::{self, LANES, PROBE_WORK, Probe};
use super::{OctalCode, StoredValue};
use crate::theory::Play;

/// A subtraction game, or an octal game with no digit above 3.
#[derive(Debug)]
pub(super) struct Taking {
    /// The amounts that may be taken from a larger heap, ascending. Each is a part with the
    /// value 0, whose partner is the heap that is left.
    partial_takes: Vec<Probe>,
    /// The heaps that may be taken whole, ascending.
    whole_takes: Vec<usize>,
    finished: StoredValue,
    largest: StoredValue,
}

impl Taking {
    pub fn subtraction(takes: &[u32], play: Play) -> Self {
        let takes = takes.iter().map(|&take| take as usize);
        Self::new(takes.clone(), takes, play)
    }

    pub fn octal(code: &OctalCode, play: Play) -> Self {
        Self::new(code.takes_leaving(1), code.takes_leaving(0), play)
    }

    fn new(
        partial: impl Iterator<Item = usize>,
        whole: impl Iterator<Item = usize>,
        play: Play,
    ) -> Self {
        let partial_takes: Vec<_> = partial.map(|take| Probe::new(take, 0)).collect();
        assert!(partial_takes.len() < 127, "a heap's options must fit in 128 bits");
        let finished = play.finished_value().0 as StoredValue;
        Self { partial_takes, whole_takes: whole.collect(), finished, largest: 0 }
    }

    /// Appends `LANES` values and returns the work done.
    pub fn advance(&mut self, values: &mut Vec<StoredValue>) -> u64 {
        let start = values.len();
        // A take is far if every one of these heaps allows it and it leaves a heap with a value.
        let takes = &self.partial_takes;
        let (near, rest) = takes.split_at(takes.partition_point(|take| take.heap < LANES));
        let (far, large) = rest.split_at(rest.partition_point(|take| take.heap < start));

        let mut options = [0u128; LANES];
        let mut work = (LANES * (4 + 2 * near.len())) as u64;
        for first in (0..=self.largest).step_by(32) {
            let mut marks = [0; LANES];
            vector::mark_pairs(values, far, first, &mut marks);
            options
                .iter_mut()
                .zip(marks)
                .for_each(|(all, marks)| *all |= u128::from(marks) << first);
            work += LANES as u64 + PROBE_WORK.of(far.len());
        }
        let whole = &self.whole_takes[self.whole_takes.partition_point(|&heap| heap < start)..];
        for heap in whole.iter().take_while(|&&heap| heap < start + LANES) {
            options[heap - start] |= 1 << self.finished;
        }
        for (heap, mut options) in (start..).zip(options) {
            for takes in [near, large] {
                for take in takes.iter().take_while(|take| take.heap < heap) {
                    options |= 1 << values[heap - take.heap];
                }
            }
            let value =
                if options == 0 { self.finished } else { options.trailing_ones() as StoredValue };
            self.largest = self.largest.max(value);
            values.push(value);
        }
        work
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.partial_takes) + size_of_val(&*self.whole_takes)
    }
}
