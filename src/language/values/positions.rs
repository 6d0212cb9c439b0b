//! The heaps that a search has met, and what it knows of each.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

use super::grid::Grid;
use crate::error::Result;
use crate::language::heap::{Heap, split};
use crate::language::meter::Meter;
use crate::limits::POSITION_BYTES;

/// What is known of a heap: one of the three marks below, or the bits of its value plus `VALUED`.
pub(super) type Cell = u32;
pub(super) const UNKNOWN: Cell = 0;
/// Play has come through it to reach the heap being valued.
pub(super) const ON_PATH: Cell = 1;
/// It is already among the unknown options of the heap being valued.
pub(super) const NOTED: Cell = 2;
pub(super) const VALUED: Cell = 3;

/// Where a heap's cell is: a dense count, then an index in the grid, then a start in `words`.
pub(super) type Id = u32;
pub(super) const MAX_DENSE: usize = 1 << 22;
const FIRST_HASHED: usize = 2 * MAX_DENSE;

#[derive(Debug, Clone, Default)]
pub(super) struct Positions {
    /// The cell of each small count. It grows only while a fair share of it is in use.
    pub dense: Vec<Cell>,
    grid: Grid,
    grid_cells: Vec<Cell>,
    /// Every other heap: its cell, then its flat form.
    words: Vec<i64>,
    /// Where each of those starts.
    index: HashTable<u32>,
    hasher: DefaultHashBuilder,
    /// How many heaps have been met, with some repeats.
    met: usize,
}

fn heap_at(words: &[i64], start: usize) -> &[i64] {
    split(&words[start + 1..]).next().expect("a heap follows its cell")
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
        cells + size_of_val(&*self.words) + self.index.allocation_size()
    }

    /// The work of finding a hashed heap, which grows as the table outgrows the caches.
    fn lookup_work(&self, heap: &[i64]) -> u64 {
        let misses = match self.words.len() {
            0..50_000 => 12,
            50_000..600_000 => 30,
            _ => 150,
        };
        misses + 2 * heap.len() as u64
    }

    #[inline]
    fn dense_index(&self, heap: &[i64]) -> Option<usize> {
        usize::try_from(heap[0]).ok().filter(|&count| count < self.dense.len())
    }

    fn start_of(&self, heap: &[i64]) -> Option<usize> {
        // The first word gives the length, so a match of this many words is a match of the heap.
        let is_heap =
            |&start: &u32| heap.iter().zip(&self.words[start as usize + 1..]).all(|(a, b)| a == b);
        self.index.find(self.hasher.hash_one(heap), is_heap).map(|&start| start as usize)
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
        let cell = self.start_of(heap).map_or(UNKNOWN, |start| self.words[start] as Cell);
        (cell, self.lookup_work(heap))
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
        meter.spend(40 + 2 * self.lookup_work(heap))?;
        let start = self.start_of(heap).unwrap_or_else(|| {
            let Self { words, index, hasher, .. } = self;
            let start = words.len();
            words.push(UNKNOWN.into());
            words.extend(heap);
            let hash = |&start: &u32| hasher.hash_one(heap_at(words, start as usize));
            index.insert_unique(hasher.hash_one(heap), start as u32, hash);
            start
        });
        Ok((FIRST_HASHED + start) as Id)
    }

    /// Makes more counts dense. Those that were hashed stay, so that their ids still find them.
    fn widen(&mut self, len: usize, meter: &Meter<'_>) -> Result<()> {
        meter.spend((2 * len + 10 * self.index.len()) as u64)?;
        let added = self.dense.len() as i64..len as i64;
        self.dense.resize(len, UNKNOWN);
        for &start in &self.index {
            let (cell, count) = (self.words[start as usize], self.words[start as usize + 1]);
            if added.contains(&count) {
                self.dense[count as usize] = cell as Cell;
            }
        }
        Ok(())
    }

    /// Appends the flat form of a heap to `words`.
    pub fn write_heap(&self, id: Id, words: &mut Vec<i64>) {
        match id as usize {
            0..MAX_DENSE => words.push(id.into()),
            id @ MAX_DENSE..FIRST_HASHED => self.grid.write_heap(id - MAX_DENSE, words),
            id => words.extend(heap_at(&self.words, id - FIRST_HASHED)),
        }
    }

    /// The sum of a heap's counts: a guess at which heaps lead to which.
    pub fn size(&self, id: Id) -> i64 {
        match id as usize {
            0..MAX_DENSE => id.into(),
            id @ MAX_DENSE..FIRST_HASHED => self.grid.counts(id - MAX_DENSE).sum(),
            id => heap_at(&self.words, id - FIRST_HASHED)
                .iter()
                .fold(0, |sum: i64, &word| sum.saturating_add(word.max(0))),
        }
    }

    pub fn cell(&self, id: Id) -> Cell {
        match id as usize {
            count @ 0..MAX_DENSE => self.dense[count],
            id @ MAX_DENSE..FIRST_HASHED => self.grid_cells[id - MAX_DENSE],
            id => match self.dense_index(heap_at(&self.words, id - FIRST_HASHED)) {
                Some(count) => self.dense[count],
                None => self.words[id - FIRST_HASHED] as Cell,
            },
        }
    }

    pub fn set(&mut self, id: Id, cell: Cell) {
        match id as usize {
            count @ 0..MAX_DENSE => self.dense[count] = cell,
            id @ MAX_DENSE..FIRST_HASHED => self.grid_cells[id - MAX_DENSE] = cell,
            id => match self.dense_index(heap_at(&self.words, id - FIRST_HASHED)) {
                Some(count) => self.dense[count] = cell,
                None => self.words[id - FIRST_HASHED] = cell.into(),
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
