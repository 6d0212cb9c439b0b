//! What the inner loops work on.

use crate::theory::sequence::StoredValue;

/// Totals that `mark_pairs` marks at once.
pub(crate) const LANES: usize = 32;

/// A heap to pair with its partner in each total.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Probe {
    pub heap: usize,
    /// In both halves, since a 32-bit word is the cheapest to copy to every lane.
    pub(super) symbol_twice: u32,
}

impl Probe {
    pub fn new(heap: usize, symbol: StoredValue) -> Self {
        Self { heap, symbol_twice: u32::from(symbol) * 0x1_0001 }
    }

    pub fn symbol(self) -> StoredValue {
        self.symbol_twice as StoredValue
    }
}

#[inline]
pub(super) fn partners<'a>(symbols: &'a [StoredValue], probe: &Probe) -> &'a [StoredValue; LANES] {
    let start = symbols.len().wrapping_sub(probe.heap);
    symbols.array_windows().nth(start).expect("every partner has a symbol")
}
