//! The heaps that a search has met, and what it knows of each.

use super::grid::Grid;
use super::hashed::{HashedHeaps, further_bytes};
use crate::error::Result;
use crate::language::{Heap, Lanes, Meter, MoveLine};
use crate::limits::{POSITION_BYTES, saturating_usize};

/// What is known of a heap: one of the three marks below, or the bits of its value plus `VALUED`.
pub(super) type Cell = u32;
pub(super) const UNKNOWN: Cell = 0;
/// Play has come through it to reach the heap being valued.
pub(super) const ON_PATH: Cell = 1;
/// It is already among the unknown options of the heap being valued.
pub(super) const NOTED: Cell = 2;
pub(super) const VALUED: Cell = 3;

/// Where a heap's cell is: a dense count, then an index in the grid, then a start among the hashed heaps.
pub(super) type Id = u32;
pub(super) const MAX_DENSE: usize = 1 << 22;
const FIRST_HASHED: usize = 2 * MAX_DENSE;

#[derive(Debug, Clone, Default)]
pub(super) struct Positions {
    /// The cell of each small count. It grows only while a fair share of it is in use.
    pub dense: Vec<Cell>,
    grid: Grid,
    grid_cells: Vec<Cell>,
    /// Every other heap, with its cell.
    hashed: HashedHeaps,
    /// How many heaps have been met, with some repeats.
    met: usize,
}

impl Positions {
    /// For a search that starts from `heaps`.
    pub fn around(heaps: &[Heap], meter: &Meter<'_>) -> Result<Self> {
        let Some(grid) = Grid::around(heaps) else { return Ok(Self::default()) };
        meter.spend(grid.cells() as u64 / 2)?;
        Ok(Self { grid_cells: vec![UNKNOWN; grid.cells()], grid, ..Self::default() })
    }

    pub fn bytes(&self) -> usize {
        let cells = size_of_val(&*self.dense) + size_of_val(&*self.grid_cells);
        cells + self.hashed.bytes()
    }

    /// The work of finding a hashed heap, which grows as the table outgrows the caches.
    fn lookup_work(&self, heap: &[i64]) -> u64 {
        let misses = match self.hashed.len() {
            0..25_000 => 12,
            25_000..300_000 => 25,
            _ => 100,
        };
        misses + 2 * heap.len() as u64 + further_bytes(heap)
    }

    #[inline]
    fn dense_index(&self, heap: &[i64]) -> Option<usize> {
        usize::try_from(heap[0]).ok().filter(|&count| count < self.dense.len())
    }

    /// A heap's cell, and the work of finding it.
    #[inline]
    pub fn cell_of(&self, heap: &[i64]) -> (Cell, u64) {
        if let Some(count) = self.dense_index(heap) {
            return (self.dense[count], 3);
        }
        if let Some(index) = self.grid.index(heap) {
            return (self.grid_cells[index], 2 * heap.len() as u64);
        }
        let cell = self.hashed.find(heap).map_or(UNKNOWN, |start| self.hashed.number(start));
        (cell, self.lookup_work(heap))
    }

    /// For a heap in each turn of a block: the cells that can be read by index, and writes the
    /// indices. A heap that is not among those cells gets an index past them.
    pub fn cells_of(&self, heap: &[Lanes<'_>], indices: &mut [usize]) -> Option<&[Cell]> {
        match *heap {
            [Lanes::Each(counts)] => {
                indices
                    .iter_mut()
                    .zip(counts)
                    .for_each(|(index, &count)| *index = saturating_usize(count as u64));
            }
            [Lanes::All(count @ 0..)] => indices.fill(saturating_usize(count)),
            _ => return self.grid.indices(&heap[1..], indices).map(|()| &*self.grid_cells),
        }
        Some(&self.dense)
    }

    /// For a line of heaps: the cells that can be read by index, the first index, and the stride.
    pub fn cells_along(&self, line: &MoveLine) -> Option<(&[Cell], usize, isize)> {
        match usize::try_from(line.first[0]) {
            Ok(count) => Some((&self.dense, count, line.steps[0].try_into().ok()?)),
            Err(_) => {
                self.grid.line(line).map(|(start, stride)| (&*self.grid_cells, start, stride))
            }
        }
    }

    /// The id of a heap, which is added if it is new.
    pub fn id_of(&mut self, heap: &[i64], meter: &Meter<'_>) -> Result<Id> {
        self.met += 1;
        if let Ok(count) = usize::try_from(heap[0])
            && (self.dense.len()..MAX_DENSE.min(1024 + 32 * self.met)).contains(&count)
        {
            self.widen((count + 1).next_power_of_two(), meter)?;
        }
        if let Some(id) = self.dense_index(heap).or(self.grid.index(heap).map(|i| MAX_DENSE + i)) {
            return Ok(id as Id);
        }
        meter.spend(40 + 2 * self.lookup_work(heap) + 3 * further_bytes(heap))?;
        let start = self.hashed.find(heap).unwrap_or_else(|| self.hashed.add(heap));
        Ok((FIRST_HASHED + start) as Id)
    }

    /// Makes more counts dense. Those that were hashed stay, so that their ids still find them.
    fn widen(&mut self, len: usize, meter: &Meter<'_>) -> Result<()> {
        meter.spend((2 * len + 10 * self.hashed.len()) as u64)?;
        let added = self.dense.len() as i64..len as i64;
        self.dense.resize(len, UNKNOWN);
        for start in self.hashed.starts() {
            if let Some(count) = self.hashed.words(start).next().filter(|it| added.contains(it)) {
                self.dense[count as usize] = self.hashed.number(start);
            }
        }
        Ok(())
    }

    /// Appends the flat form of a heap to `words`.
    pub fn write_heap(&self, id: Id, words: &mut Vec<i64>) {
        match id as usize {
            0..MAX_DENSE => words.push(id.into()),
            id @ MAX_DENSE..FIRST_HASHED => self.grid.write_heap(id - MAX_DENSE, words),
            id => words.extend(self.hashed.words(id - FIRST_HASHED)),
        }
    }

    /// The sum of a heap's counts: a guess at which heaps lead to which.
    pub fn size(&self, id: Id) -> i64 {
        match id as usize {
            0..MAX_DENSE => id.into(),
            id @ MAX_DENSE..FIRST_HASHED => self.grid.counts(id - MAX_DENSE).sum(),
            id => self
                .hashed
                .words(id - FIRST_HASHED)
                .fold(0, |sum: i64, word| sum.saturating_add(word.max(0))),
        }
    }

    /// The count of a hashed heap that has since become dense.
    fn widened(&self, start: usize) -> Option<usize> {
        self.dense_index(&[self.hashed.words(start).next()?])
    }

    pub fn cell(&self, id: Id) -> Cell {
        match id as usize {
            count @ 0..MAX_DENSE => self.dense[count],
            id @ MAX_DENSE..FIRST_HASHED => self.grid_cells[id - MAX_DENSE],
            id => match self.widened(id - FIRST_HASHED) {
                Some(count) => self.dense[count],
                None => self.hashed.number(id - FIRST_HASHED),
            },
        }
    }

    pub fn set(&mut self, id: Id, cell: Cell) {
        match id as usize {
            count @ 0..MAX_DENSE => self.dense[count] = cell,
            id @ MAX_DENSE..FIRST_HASHED => self.grid_cells[id - MAX_DENSE] = cell,
            id => match self.widened(id - FIRST_HASHED) {
                Some(count) => self.dense[count] = cell,
                None => self.hashed.set_number(id - FIRST_HASHED, cell),
            },
        }
    }
}

pub(super) fn check_bytes(bytes: usize, meter: &Meter<'_>) -> Result<()> {
    let limit = meter.limit(POSITION_BYTES);
    if bytes as u64 <= limit.value {
        return Ok(());
    }
    Err(limit.exceeded(
        "The rules reach too many different heaps. Use smaller heaps, and check that every move \
         brings the end nearer.",
    ))
}
