//! The choice of how to show that a heap lacks a value.

use super::space::{COMMON, Space, ValueCounts};
use super::sweep::Sweep;
use crate::theory::sequence::vector::{LANES, PAIR_WORK, PROBE_WORK};

/// Below this heap, there are too few splits for the plan to matter.
const FIRST_REVIEW: usize = 256;

/// Every plan gives the same values.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Plan {
    /// Search all the heap's splits for it.
    Dense,
    /// If it is common, pair each rare heap: in advance for the first `bands` times 64 values,
    /// and on demand for the rest.
    Sparse { mask: usize, bands: usize },
    /// Mark every split in advance. This wins when there are thousands of values to find.
    Exhaustive,
}

impl Plan {
    pub fn mask(self) -> usize {
        if let Self::Sparse { mask, .. } = self { mask } else { Space::PLAIN }
    }

    /// The bands in which every rare heap is paired in advance.
    pub fn bands(self) -> usize {
        if let Self::Sparse { bands, .. } = self { bands } else { 0 }
    }

    /// Whether every split with `symbol` is marked in advance.
    pub fn settles(self, symbol: usize) -> bool {
        self == Self::Exhaustive || symbol & COMMON != 0 && symbol / 64 < self.bands()
    }

    /// Whether `heap`, which has `symbol`, is paired in every total.
    pub fn probes(self, heap: usize, symbol: usize) -> bool {
        match self {
            Self::Dense => (1..LANES).contains(&heap),
            Self::Sparse { .. } => heap > 0 && symbol & COMMON == 0,
            Self::Exhaustive => false,
        }
    }
}

/// The figures from which the next plan is chosen.
pub(super) struct PlanStats {
    pub heaps: usize,
    /// Heaps that are rare under the current plan.
    pub rare: usize,
    pub bands: usize,
    pub totals_per_heap: usize,
    pub work: u64,
}

/// Reviews the plan each time the table has grown by an eighth. It goes by counted work alone,
/// so every machine makes the same choices. Estimates are for `LANES` heaps.
#[derive(Debug)]
pub(super) struct Planner {
    pub census: ValueCounts,
    /// The heaps and the work at the last review.
    reviewed: (usize, u64),
    /// What a band cost when a plan with probes was last used.
    band_work: u64,
}

impl Planner {
    pub fn new() -> Self {
        Self { census: ValueCounts::new(), reviewed: (0, 0), band_work: 0 }
    }

    pub fn is_due(&self, heaps: usize) -> bool {
        heaps >= FIRST_REVIEW.max(self.reviewed.0 + self.reviewed.0 / 8)
    }

    /// The plan that now looks cheapest. A change loses the witnesses, so it must be a clear gain.
    pub fn review(&mut self, current: Plan, now: &PlanStats) -> Plan {
        let (heaps, work) = std::mem::replace(&mut self.reviewed, (now.heaps, now.work));
        let sweep = LANES as u64 * Sweep::work(now.heaps, now.bands);
        let allowed = if current == Plan::Exhaustive {
            sweep - sweep / 4
        } else {
            self.band_work = (now.work - work) / ((now.heaps - heaps) / LANES * now.bands) as u64;
            sweep + sweep / 8
        };
        if self.band_work * now.bands as u64 > allowed {
            return Plan::Exhaustive;
        }
        self.best_with_probes(current, now)
    }

    fn best_with_probes(&self, current: Plan, now: &PlanStats) -> Plan {
        let (mask, rare) = match (current, self.census.best_mask()) {
            (Plan::Sparse { mask, .. }, (_, fewest)) if now.rare <= fewest + fewest / 8 => {
                (mask, now.rare)
            }
            (_, best) => best,
        };
        let search_all = PAIR_WORK.of(LANES * now.totals_per_heap * now.heaps / 2);
        // About three common values are tried before the one that is missing.
        let search_rare = (3 * LANES * now.totals_per_heap * rare) as u64;
        let share = |work: u64, heaps: usize| u128::from(work) * heaps as u128 / now.heaps as u128;
        let estimate = |bands| {
            u128::from(PROBE_WORK.of(bands * rare))
                + share(search_rare, self.census.count_from(64 * bands))
                + share(search_all, rare)
        };
        let bands = (1..=now.bands).min_by_key(|&bands| estimate(bands)).unwrap_or(1);
        let allowed = if current.bands() > 0 { search_all + search_all / 4 } else { search_all };
        if estimate(bands) < allowed.into() { Plan::Sparse { mask, bands } } else { Plan::Dense }
    }
}
