//! Numbering the tuples in a box, so that linked heaps need no hashing.

use crate::language::{Heap, Lanes, MoveLine, tuple_header};

const MAX_CELLS: usize = 1 << 21;

/// A count that starts small often records the last move, and so grows a little.
const MIN_SIDE: usize = 4;

/// The tuples of one length whose counts are each below a side.
#[derive(Debug, Clone, Default)]
pub(super) struct Grid {
    sides: Vec<usize>,
}

impl Grid {
    /// The box round the tuples among `heaps` that are as long as the first, unless it is large.
    pub fn around(heaps: &[Heap]) -> Option<Self> {
        let mut tuples = heaps.iter().filter(|heap| matches!(heap, Heap::Tuple(_))).peekable();
        let mut sides = vec![MIN_SIDE; tuples.peek()?.counts().len()];
        for tuple in tuples {
            for (side, &count) in sides.iter_mut().zip(tuple.counts()) {
                *side = (*side).max(usize::try_from(count).ok()?.saturating_add(1));
            }
        }
        let cells = sides.iter().try_fold(1usize, |cells, &side| cells.checked_mul(side))?;
        (cells <= MAX_CELLS && !sides.is_empty()).then_some(Self { sides })
    }

    pub fn cells(&self) -> usize {
        self.sides.iter().product()
    }

    #[inline]
    pub fn index(&self, heap: &[i64]) -> Option<usize> {
        if heap[0] != tuple_header(self.sides.len()) || self.sides.is_empty() {
            return None;
        }
        heap[1..].iter().zip(&self.sides).try_fold(0, |index, (&count, &side)| {
            ((count as u64) < side as u64).then(|| index * side + count as usize)
        })
    }

    /// Writes the index of a tuple in each turn of a block. One outside the box gets no cell's.
    pub fn indices(&self, counts: &[Lanes<'_>], indices: &mut [usize]) -> Option<()> {
        if counts.len() != self.sides.len() || self.sides.is_empty() {
            return None;
        }
        let offset = |count: i64, side: usize, stride: usize| match count as u64 {
            count if count < side as u64 => count as usize * stride,
            _ => MAX_CELLS,
        };
        let strided = || {
            counts.iter().zip(&self.sides).rev().scan(1, |next, (count, &side)| {
                Some((count, side, std::mem::replace(next, *next * side)))
            })
        };
        let shared = strided().map(|(count, side, stride)| match *count {
            Lanes::All(count) => offset(count, side, stride),
            Lanes::Each(_) => 0,
        });
        indices.fill(shared.sum());
        for (counts, side, stride) in strided() {
            if let Lanes::Each(counts) = counts {
                let each = indices.iter_mut().zip(*counts);
                each.for_each(|(index, &count)| *index += offset(count, side, stride));
            }
        }
        Some(())
    }

    /// The index of a line's first tuple and the stride to the next, if the box holds all of it.
    pub fn line(&self, MoveLine { first, steps, len }: &MoveLine) -> Option<(usize, isize)> {
        let start = self.index(first)?;
        let mut counts = first[1..].iter().zip(&steps[1..]).zip(&self.sides);
        let stride = counts.try_fold(0isize, |stride, ((&first, &step), &side)| {
            let is_within = first + step * (*len as i64 - 1) < side as i64;
            // The step of a line of one may be of any size.
            is_within.then(|| stride.wrapping_mul(side as isize).wrapping_add(step as isize))
        });
        Some((start, stride?))
    }

    /// The counts of the tuple at `index`, last first.
    pub fn counts(&self, mut index: usize) -> impl Iterator<Item = i64> {
        self.sides.iter().rev().map(move |&side| {
            let count = index % side;
            index /= side;
            count as i64
        })
    }

    pub fn write_heap(&self, index: usize, words: &mut Vec<i64>) {
        words.push(tuple_header(self.sides.len()));
        let start = words.len();
        words.extend(self.counts(index));
        words[start..].reverse();
    }
}
