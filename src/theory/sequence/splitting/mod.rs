//! Values of games in which a move may split a heap.
//!
//! A heap's value is the least that none of its options has. A few heaps, the *probes*, are paired
//! with their partners in every total, which marks most of the options' values. The least unmarked
//! value is then either known to be missing or searched for; if it turns up, the next is tried.

mod band;
mod moves;
mod plan;
mod space;
mod sweep;
mod witnesses;

use std::ops::Range;

use self::band::Band;
use self::moves::SplitRules;
use self::plan::{Plan, PlanStats, Planner};
use self::space::{COMMON, Space};
use self::sweep::Sweep;
use super::vector::{LANES, Probe};
use super::{OctalCode, StoredValue};

/// The work of one heap apart from its searches and marks.
const HEAP_WORK: usize = 20;

/// An octal game with a digit above 3, or Grundy's game.
#[derive(Debug)]
pub(super) struct Splitting {
    moves: SplitRules,
    planner: Planner,
    plan: Plan,
    /// The first heap whose totals were all marked under this plan.
    plan_holds_from: usize,
    space: Space,
    /// Each heap's symbol.
    symbols: Vec<StoredValue>,
    /// Ascending: every rare heap under a sparse plan, the heaps below `LANES` under a dense one.
    probes: Vec<Probe>,
    /// They cover every value so far.
    bands: Vec<Band>,
    sweep: Sweep,
    work: u64,
}

impl Splitting {
    pub fn octal(code: &OctalCode) -> Self {
        Self::new(SplitRules::new(code.clone(), false))
    }

    pub fn grundy() -> Self {
        Self::new(SplitRules::new(OctalCode::parse("4").expect("4 is a code"), true))
    }

    fn new(moves: SplitRules) -> Self {
        Self {
            moves,
            planner: Planner::new(),
            plan: Plan::Dense,
            plan_holds_from: 0,
            space: Space::new(Plan::Dense.mask()),
            symbols: Vec::new(),
            probes: Vec::new(),
            bands: vec![Band::new()],
            sweep: Sweep::default(),
            work: 0,
        }
    }

    /// Appends `LANES` values and returns the work done, or `None` at a value too large to store.
    pub fn advance(&mut self, values: &mut Vec<StoredValue>) -> Option<u64> {
        let work_before = self.work;
        if self.planner.is_due(values.len()) {
            self.review(values);
        }
        // A probe is far if it and its partners in all these totals have their values already.
        let far =
            self.probes.iter().take_while(|near| near.heap < LANES).count()..self.probes.len();
        for (index, band) in self.bands.iter_mut().enumerate() {
            let rare = if index < self.plan.bands() { &self.probes[far.clone()] } else { &[] };
            self.work += band.start(index, &self.symbols, rare);
        }
        for _ in 0..LANES {
            if self.plan == Plan::Exhaustive {
                self.mark_all_splits(values);
            } else {
                self.mark_near_splits(&far);
            }
            self.mark_unsplit();
            let value = self.least_missing(values)?;
            self.planner.census.add(self.moves.parity(values.len()), value);
            self.add_symbol(value);
            values.push(value);
        }
        let marks = far.start + self.moves.plain_takes.len();
        self.work += (LANES * (HEAP_WORK + 2 * marks)) as u64;
        Some(self.work - work_before)
    }

    /// Marks every split of the total `values.len()`.
    fn mark_all_splits(&mut self, values: &[StoredValue]) {
        let total = values.len();
        let bands = self.bands.len().next_power_of_two();
        self.bands.resize_with(bands, Band::new);
        let (firsts, seconds) = self.moves.parts(values, total);
        for (band, marks) in self.bands.iter_mut().zip(self.sweep.run(firsts, seconds, bands)) {
            *band.splits_of(total) = marks;
        }
        self.work += Sweep::work(total, bands);
    }

    /// Pairs the probes that are not `far` in the total of the next heap's size.
    fn mark_near_splits(&mut self, far: &Range<usize>) {
        let total = self.symbols.len();
        for probes in [&self.probes[..far.start], &self.probes[far.end..]] {
            for probe in probes {
                let symbol = usize::from(probe.symbol() ^ self.symbols[total - probe.heap]);
                if let Some(band) = self.bands.get_mut(symbol / 64) {
                    *band.splits_of(total) |= bit(symbol);
                }
            }
        }
        if self.moves.unequal && total.is_multiple_of(2) {
            // A probe may have met itself, which gives the rare symbol 0.
            *self.bands[0].splits_of(total) &= !1;
        }
    }

    /// Marks the next heap's options that leave one heap or none.
    fn mark_unsplit(&mut self) {
        let (heap, moves) = (self.symbols.len(), &self.moves);
        let mut mark = |symbol: usize| *self.bands[symbol / 64].unsplit_of(heap) |= bit(symbol);
        for &take in moves.plain_takes.iter().take_while(|&&take| take < heap) {
            let parity_change = moves.parity(heap) ^ moves.parity(heap - take);
            mark(usize::from(self.symbols[heap - take]) ^ self.space.twist(parity_change, 0));
        }
        if moves.code.digit(heap) & 1 == 1 {
            mark(self.space.symbol(moves.parity(heap), 0));
        }
    }

    /// The least value that no option of the next heap has.
    fn least_missing(&mut self, values: &[StoredValue]) -> Option<StoredValue> {
        let heap = values.len();
        for index in 0..=usize::from(StoredValue::MAX) / 64 {
            if index == self.bands.len() {
                self.bands.push(Band::new());
            }
            let mut unmarked = self.bands[index].unmarked(heap, self.moves.totals(heap));
            self.work += 2 + self.moves.splitting_takes.len() as u64;
            while unmarked != 0 {
                let (value, symbol) = self.space.least(self.moves.parity(heap), index, unmarked);
                let settled = heap >= self.plan_holds_from && self.plan.settles(symbol);
                if settled || !self.search(values, value, symbol) {
                    return Some(value);
                }
                unmarked ^= bit(symbol);
            }
        }
        None
    }

    /// Whether any split of the next heap has `value`, which has `symbol`.
    fn search(&mut self, values: &[StoredValue], value: StoredValue, symbol: usize) -> bool {
        let (split, work) = match self.plan {
            Plan::Sparse { .. } if symbol & COMMON != 0 => {
                self.moves.search_among(values, value, &self.probes)
            }
            _ => self.moves.search_all(values, value),
        };
        self.work += work;
        let Some([a, b]) = split else { return false };
        let band = &mut self.bands[symbol / 64];
        *band.splits_of(a + b) |= bit(symbol);
        // The part with the scarcer value will meet a partner like the other more often.
        let count = |heap| self.planner.census.count(self.moves.parity(heap), values[heap]);
        let witness = if a < LANES || count(b) < count(a) { b } else { a };
        let useless = self.plan == Plan::Exhaustive || self.moves.unequal && symbol == 0;
        if witness >= LANES && !useless {
            band.witnesses_for(symbol).learn(Probe::new(witness, self.symbols[witness]), work);
        }
        true
    }

    /// Records the symbol of the next heap, and makes the heap a probe if the plan needs it.
    fn add_symbol(&mut self, value: StoredValue) {
        let heap = self.symbols.len();
        let symbol = self.space.symbol(self.moves.parity(heap), value);
        self.symbols.push(symbol as StoredValue);
        if self.plan.probes(heap, symbol) {
            self.probes.push(Probe::new(heap, symbol as StoredValue));
        }
    }

    /// Changes to the plan that now looks cheapest.
    fn review(&mut self, values: &[StoredValue]) {
        let progress = PlanStats {
            heaps: values.len(),
            rare: self.probes.len(),
            bands: self.planner.census.bands(),
            totals_per_heap: self.moves.splitting_takes.len(),
            work: self.work,
        };
        let plan = self.planner.review(self.plan, &progress);
        self.work += 2_000 * progress.bands as u64;
        let old = std::mem::replace(&mut self.plan, plan);
        if plan == old {
            return;
        }
        self.plan_holds_from = values.len() + self.moves.code.max_take();
        if plan.bands() == 0 || old.bands() == 0 || plan.mask() != old.mask() {
            self.space = Space::new(plan.mask());
            self.bands.fill_with(Band::new);
            self.symbols.clear();
            self.probes.clear();
            values.iter().for_each(|&value| self.add_symbol(value));
            self.work += 4 * values.len() as u64;
        }
    }

    pub fn bytes(&self) -> usize {
        self.bands.iter().map(Band::bytes).sum::<usize>()
            + size_of::<Probe>() * self.probes.capacity()
            + size_of::<StoredValue>() * self.symbols.capacity()
            + self.planner.census.bytes()
            + self.sweep.bytes()
    }
}

/// A symbol's bit in its band.
fn bit(symbol: usize) -> u64 {
    1 << (symbol % 64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_largest_cell_is_a_value_and_the_next_is_refused() {
        let mut splitting = Splitting::grundy();
        splitting.bands.resize_with(1024, Band::new);
        splitting.bands.iter_mut().for_each(|band| *band.unsplit_of(0) = u64::MAX);
        assert_eq!(splitting.least_missing(&[]), None);
        *splitting.bands[1023].unsplit_of(0) >>= 1;
        assert_eq!(splitting.least_missing(&[]), Some(StoredValue::MAX));
    }
}
