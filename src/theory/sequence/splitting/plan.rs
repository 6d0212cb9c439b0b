//! The choice between searching for every value and using a sparse space.

use super::space::{Census, Space};
use crate::theory::sequence::vector::{LANES, PAIR_WORK, PROBE_WORK};

/// How the values that a heap lacks are shown to be missing.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Plan {
    /// By searching all its splits.
    Dense,
    /// Common ones by pairing each rare heap: in advance for the first `bands` times 64 values,
    /// and on demand for the rest.
    Sparse { mask: usize, bands: usize },
}

impl Plan {
    pub fn mask(self) -> usize {
        match self {
            Self::Dense => Space::PLAIN,
            Self::Sparse { mask, .. } => mask,
        }
    }

    pub fn bands(self) -> usize {
        match self {
            Self::Dense => 0,
            Self::Sparse { bands, .. } => bands,
        }
    }

    /// The plan that looks cheapest after `heaps` heaps, of which this one finds `rare` rare.
    /// Each heap splits `totals` different totals.
    pub fn revised(self, census: &Census, heaps: usize, rare: usize, totals: usize) -> Self {
        // Every estimate is for `LANES` heaps.
        let search = PAIR_WORK.of(LANES * totals * heaps / 2);
        let share = |work: u64, count: usize| work / 16 * (16 * 64 * count / heaps) as u64 / 64;
        let (best_mask, fewest_rare) = census.best_mask();
        let (mask, rare) = match self {
            // A new mask loses the witnesses, so it has to be clearly better.
            Self::Sparse { mask, .. } if rare <= fewest_rare + fewest_rare / 8 => (mask, rare),
            _ => (best_mask, fewest_rare),
        };
        let on_demand = (3 * LANES * totals * rare) as u64;
        let estimate = |bands| {
            PROBE_WORK.of(bands * rare)
                + share(on_demand, census.count_from(64 * bands))
                + share(search, rare)
        };
        let bands = (1..=census.keys() / 128).min_by_key(|&bands| estimate(bands)).unwrap_or(1);
        let margin = if self == Self::Dense { 0 } else { search / 4 };
        if estimate(bands) < search + margin { Self::Sparse { mask, bands } } else { Self::Dense }
    }
}
