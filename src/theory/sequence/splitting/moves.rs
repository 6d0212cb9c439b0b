//! The moves of a game that splits heaps, and searches among them.

use crate::theory::sequence::vector::{self, PAIR_WORK, Probe};
use crate::theory::sequence::{OctalCode, StoredValue};

/// The work of starting and ending a search of one total.
const SEARCH_WORK: u64 = 30;

/// The two parts of a split, if one was found, and the work of looking.
pub(super) type SplitSearch = (Option<[usize; 2]>, u64);

#[derive(Debug)]
pub(super) struct SplitRules {
    pub code: OctalCode,
    /// Whether the two parts must differ.
    pub unequal: bool,
    /// The amounts that a move may take if it leaves one heap, and two. Both ascend.
    pub plain_takes: Vec<usize>,
    pub splitting_takes: Vec<usize>,
    /// 1 if all the splitting takes have one parity, else 0.
    parity_bit: usize,
}

impl SplitRules {
    pub fn new(code: OctalCode, unequal: bool) -> Self {
        let plain_takes = code.takes_leaving(1).collect();
        let splitting_takes: Vec<_> = code.takes_leaving(2).collect();
        let parity_bit = splitting_takes.windows(2).all(|two| two[0] % 2 == two[1] % 2).into();
        Self { code, unequal, plain_takes, splitting_takes, parity_bit }
    }

    /// The parity in a heap's key: that of the totals it splits, or 0 if those differ. The
    /// parities of two parts add up to that of the heap they came from.
    pub fn parity(&self, heap: usize) -> usize {
        (heap + self.splitting_takes[0]) & self.parity_bit
    }

    /// The numbers of tokens that a move on `heap` may share between two heaps.
    pub fn totals(&self, heap: usize) -> impl Iterator<Item = usize> {
        self.splitting_takes.iter().take_while(move |&&take| take < heap).map(move |t| heap - t)
    }

    /// The values of the smaller parts of a positive `total`, and of the larger ones in reverse.
    pub fn parts<'a>(
        &self,
        values: &'a [StoredValue],
        total: usize,
    ) -> (&'a [StoredValue], &'a [StoredValue]) {
        let splits = (total - usize::from(self.unequal)) / 2;
        (&values[1..][..splits], &values[total - splits..total])
    }

    /// Looks for `value` among all the splits of the heap `values.len()`.
    pub fn search_all(&self, values: &[StoredValue], value: StoredValue) -> SplitSearch {
        let mut work = 0;
        let split = self.totals(values.len()).find_map(|total| {
            let (firsts, seconds) = self.parts(values, total);
            let found = vector::find_pair(firsts, seconds, value);
            work += SEARCH_WORK + PAIR_WORK.of(found.unwrap_or(firsts.len()));
            found.map(|index| [index + 1, total - index - 1])
        });
        (split, work)
    }

    /// Looks for `value`, which no equal parts give, among the splits with a part in `parts`.
    pub fn search_among(
        &self,
        values: &[StoredValue],
        value: StoredValue,
        parts: &[Probe],
    ) -> SplitSearch {
        let mut work = 0;
        let split = self.totals(values.len()).find_map(|total| {
            work += SEARCH_WORK;
            let parts = parts.iter().map(|part| part.heap).take_while(|&part| part < total);
            let mut splits = parts.map(|part| [part, total - part]).inspect(|_| work += 1);
            splits.find(|&[a, b]| values[a] ^ values[b] == value)
        });
        (split, work)
    }
}
