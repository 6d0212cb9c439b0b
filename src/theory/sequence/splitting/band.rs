//! What is known of 64 consecutive symbols, a bit for each.

use super::space::COMMON;
use super::witnesses::Witnesses;
use crate::theory::sequence::StoredValue;
use crate::theory::sequence::vector::{self, LANES, PROBE_WORK, Probe};

/// Totals remembered: those being marked, and the 32 before them.
const RING: usize = LANES + 32;

/// The work of marking a band with no probes.
const BAND_WORK: u64 = 60;

#[derive(Debug)]
pub(super) struct Band {
    /// The symbols seen among the splits of each recent total.
    splits: [u64; RING],
    /// The symbols of each current heap's other options.
    unsplit: [u64; LANES],
    /// For the rare symbols, and for the common ones.
    witnesses: [Witnesses; 2],
}

impl Band {
    pub fn new() -> Self {
        Self { splits: [0; RING], unsplit: [0; LANES], witnesses: Default::default() }
    }

    /// Starts the marks of the next `LANES` totals and heaps in the band numbered `index`: those
    /// of its witnesses, and the common ones of `rare`. Returns the work done.
    pub fn start(&mut self, index: usize, symbols: &[StoredValue], rare: &[Probe]) -> u64 {
        let mut halves = [[0; LANES]; 2];
        let [for_rare, for_common] = &self.witnesses;
        let mut work = BAND_WORK;
        for (half, probes) in [(0, &*for_rare.probes), (1, &for_common.probes), (1, rare)] {
            if !probes.is_empty() {
                let first = (64 * index + COMMON * half) as StoredValue;
                vector::mark_pairs(symbols, probes, first, &mut halves[half]);
                work += PROBE_WORK.of(probes.len());
            }
        }
        for (lane, marks) in self.splits[symbols.len() % RING..][..LANES].iter_mut().enumerate() {
            *marks = u64::from(halves[0][lane]) | u64::from(halves[1][lane]) << COMMON;
        }
        self.unsplit = [0; LANES];
        self.witnesses.iter_mut().for_each(Witnesses::age);
        work
    }

    pub fn splits_of(&mut self, total: usize) -> &mut u64 {
        &mut self.splits[total % RING]
    }

    pub fn unsplit_of(&mut self, heap: usize) -> &mut u64 {
        &mut self.unsplit[heap % LANES]
    }

    /// The symbols that no option of `heap`, which splits `totals`, is known to have.
    pub fn unmarked(&self, heap: usize, totals: impl Iterator<Item = usize>) -> u64 {
        !totals.fold(self.unsplit[heap % LANES], |marks, total| marks | self.splits[total % RING])
    }

    pub fn witnesses_for(&mut self, symbol: usize) -> &mut Witnesses {
        &mut self.witnesses[symbol % 64 / COMMON]
    }

    pub fn bytes(&self) -> usize {
        let probes: usize = self.witnesses.iter().map(|list| list.probes.capacity()).sum();
        size_of::<Self>() + size_of::<Probe>() * probes
    }
}
