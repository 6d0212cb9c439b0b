//! Sparse spaces: a parity test that nearly every heap of a game passes.
//!
//! A heap's *key* is its value with the parity of its size as one more bit. A key is *common* if
//! it has an odd number of the mask's bits, and *rare* otherwise. Keys add by xor, so a split has
//! a common key only if one of its parts is rare. That holds for any mask: a good one merely
//! leaves few rare heaps.

use crate::theory::sequence::StoredValue;

/// The bit of a symbol that says it is common.
pub(super) const COMMON: usize = 32;

/// The bits of a key that are the low six of its value.
const LOW_BITS: usize = 63 << 1;

/// A mask, and the renaming of keys as *symbols* that goes with it.
///
/// Among each 64 values, the rare ones get the first 32 symbols and the common ones the rest,
/// both in order. The renaming is linear, so symbols add by xor too.
#[derive(Debug)]
pub(super) struct Space {
    mask: usize,
    to_symbol: [u8; 64],
    to_value: [u8; 64],
}

impl Space {
    /// The mask under which every value is its own symbol.
    pub const PLAIN: usize = COMMON << 1;

    /// `mask` has one of `LOW_BITS`.
    pub fn new(mask: usize) -> Self {
        let mut space = Self { mask, to_symbol: [0; 64], to_value: [0; 64] };
        let mut next = [0, COMMON as u8];
        for value in 0..64 {
            let symbol = &mut next[usize::from(space.is_common(value << 1))];
            space.to_symbol[value] = *symbol;
            space.to_value[usize::from(*symbol)] = value as u8;
            *symbol += 1;
        }
        space
    }

    fn is_common(&self, key: usize) -> bool {
        (key & self.mask).count_ones() % 2 == 1
    }

    /// What the bits of a key outside `LOW_BITS` add to its symbol.
    pub fn twist(&self, parity: usize, value: usize) -> usize {
        COMMON * usize::from(self.is_common((value & !63) << 1 | parity))
    }

    pub fn symbol(&self, parity: usize, value: StoredValue) -> usize {
        let value = usize::from(value);
        value & !63 | usize::from(self.to_symbol[value % 64]) ^ self.twist(parity, value)
    }

    /// The least value, and its symbol, in a set of the symbols from `64 * band` on. The set has
    /// a bit for each, and is not empty.
    pub fn least(&self, parity: usize, band: usize, set: u64) -> (StoredValue, usize) {
        let twist = self.twist(parity, 64 * band);
        let least_of = |half: u64| {
            let bit = half.trailing_zeros() as usize;
            let value = if half == 0 { 64 } else { self.to_value[(bit ^ twist) % 64].into() };
            value << 8 | bit
        };
        let least = least_of(set << COMMON >> COMMON).min(least_of(set >> COMMON << COMMON));
        ((64 * band + (least >> 8)) as StoredValue, 64 * band + least % 64)
    }
}

/// How many heaps have each key.
#[derive(Debug)]
pub(super) struct ValueCounts(Vec<i64>);

impl ValueCounts {
    pub fn new() -> Self {
        Self(vec![0; 128])
    }

    pub fn add(&mut self, parity: usize, value: StoredValue) {
        let key = usize::from(value) << 1 | parity;
        if key >= self.0.len() {
            self.0.resize((key + 1).next_power_of_two(), 0);
        }
        self.0[key] += 1;
    }

    pub fn count(&self, parity: usize, value: StoredValue) -> i64 {
        self.0[usize::from(value) << 1 | parity]
    }

    /// How many heaps have a value of `least` or more.
    pub fn count_from(&self, least: usize) -> usize {
        self.0.iter().skip(least << 1).sum::<i64>() as usize
    }

    /// The mask that leaves the fewest rare heaps, and how many it leaves.
    pub fn best_mask(&self) -> (usize, usize) {
        // The Walsh-Hadamard transform gives rare minus common heaps, for every mask at once.
        let mut excess = self.0.clone();
        for half in (0..excess.len().ilog2()).map(|bit| 1 << bit) {
            for block in excess.chunks_exact_mut(2 * half) {
                let (low, high) = block.split_at_mut(half);
                low.iter_mut().zip(high).for_each(|(a, b)| (*a, *b) = (*a + *b, *a - *b));
            }
        }
        let masks = (0..excess.len()).filter(|mask| mask & LOW_BITS != 0);
        let mask = masks.min_by_key(|&mask| excess[mask]).unwrap_or(Space::PLAIN);
        (mask, ((excess[0] + excess[mask]) / 2) as usize)
    }

    /// How many bands of 64 values hold every value so far.
    pub fn bands(&self) -> usize {
        self.0.iter().rposition(|&count| count > 0).map_or(1, |key| key / 128 + 1)
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.0)
    }
}
