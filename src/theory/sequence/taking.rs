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
    /// For each 32 values, and each heap being valued, a bit for each value that an option has.
    marks: Vec<[u32; LANES]>,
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
        let finished = play.finished_value().0 as StoredValue;
        Self {
            partial_takes,
            whole_takes: whole.collect(),
            finished,
            largest: 0,
            marks: Vec::new(),
        }
    }

    /// Appends `LANES` values and returns the work done.
    pub fn advance(&mut self, values: &mut Vec<StoredValue>) -> u64 {
        let start = values.len();
        // A take is far if every one of these heaps allows it and it leaves a heap with a value.
        let takes = &self.partial_takes;
        let (near, rest) = takes.split_at(takes.partition_point(|take| take.heap < LANES));
        let (far, large) = rest.split_at(rest.partition_point(|take| take.heap < start));

        // Each of these heaps can raise the largest value by 1, and the word after ends any scan.
        self.marks.clear();
        self.marks.resize(usize::from(self.largest) / 32 + 3, [0; LANES]);
        let mut work = (LANES * (4 + 2 * near.len())) as u64;
        for (first, marks) in (0..=self.largest).step_by(32).zip(&mut self.marks) {
            vector::mark_pairs(values, far, first, marks);
            work += LANES as u64 + PROBE_WORK.of(far.len());
        }
        let whole = &self.whole_takes[self.whole_takes.partition_point(|&heap| heap < start)..];
        for heap in whole.iter().take_while(|&&heap| heap < start + LANES) {
            self.marks[0][heap - start] |= 1 << self.finished;
        }
        for (lane, heap) in (start..start + LANES).enumerate() {
            // Most games have no value past the first word, so that one stays in a register.
            let mut low = self.marks[0][lane];
            for takes in [near, large] {
                for take in takes.iter().take_while(|take| take.heap < heap) {
                    match values[heap - take.heap] {
                        value @ ..32 => low |= 1 << value,
                        value => self.marks[usize::from(value) / 32][lane] |= 1 << (value % 32),
                    }
                }
            }
            let value = match low {
                0 if self.marks.iter().all(|marks| marks[lane] == 0) => self.finished,
                u32::MAX => self.mex_past_first_word(lane),
                _ => low.trailing_ones() as StoredValue,
            };
            self.largest = self.largest.max(value);
            values.push(value);
        }
        work
    }

    fn mex_past_first_word(&self, lane: usize) -> StoredValue {
        let full = 1 + self.marks[1..].iter().take_while(|marks| marks[lane] == u32::MAX).count();
        (32 * full) as StoredValue + self.marks[full][lane].trailing_ones() as StoredValue
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.partial_takes)
            + size_of_val(&*self.whole_takes)
            + size_of_val(&*self.marks)
    }
}
