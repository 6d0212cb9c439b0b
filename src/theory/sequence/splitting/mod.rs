//! Values of games in which a move may split a heap.
//!
//! A heap's value is the least that none of its options has. A few heaps, the *probes*, are paired
//! with their partners in every total, which marks most of the options' values. The least unmarked
//! value is then either known to be missing or searched for; if it turns up, the next is tried.

mod moves;
mod plan;
mod space;
mod witnesses;

use std::ops::Range;

use self::moves::Moves;
use self::plan::Plan;
use self::space::{COMMON, Census, Space};
use self::witnesses::Witnesses;
use super::vector::{self, LANES, PROBE_WORK, Probe};
use super::{Cell, OctalCode};

/// Totals remembered: those being marked, and the 32 before them.
const RING: usize = 64;

/// Below this heap, there are too few splits for the plan to matter.
const FIRST_REVIEW: usize = 256;

/// The work of one heap apart from its searches and marks.
const HEAP_WORK: usize = 20;

/// What is known of 64 consecutive symbols, a bit for each.
#[derive(Debug)]
struct Band {
    /// The symbols seen among the splits of each recent total.
    splits: [u64; RING],
    /// The symbols of each current heap's other options.
    unsplit: [u64; LANES],
    /// For the rare symbols, and for the common ones.
    witnesses: [Witnesses; 2],
}

impl Band {
    fn new() -> Self {
        Self { splits: [0; RING], unsplit: [0; LANES], witnesses: Default::default() }
    }
}

/// An octal game with a digit above 3, or Grundy's game.
#[derive(Debug)]
pub(super) struct Splitting {
    moves: Moves,
    census: Census,
    plan: Plan,
    /// The first heap whose totals were all marked under this plan.
    plan_holds_from: usize,
    next_review: usize,
    space: Space,
    /// Each heap's symbol.
    symbols: Vec<Cell>,
    /// Ascending: every rare heap under a sparse plan, else the heaps below `LANES`.
    probes: Vec<Probe>,
    /// They cover every value so far.
    bands: Vec<Band>,
    work: u64,
}

impl Splitting {
    pub fn octal(code: &OctalCode) -> Self {
        Self::new(Moves::new(code.clone(), false))
    }

    pub fn grundy() -> Self {
        Self::new(Moves::new(OctalCode::parse("4").expect("4 is a code"), true))
    }

    fn new(moves: Moves) -> Self {
        Self {
            moves,
            census: Census::new(),
            plan: Plan::Dense,
            plan_holds_from: 0,
            next_review: FIRST_REVIEW,
            space: Space::new(Plan::Dense.mask()),
            symbols: Vec::new(),
            probes: Vec::new(),
            bands: vec![Band::new()],
            work: 0,
        }
    }

    /// Appends `LANES` values and returns the work done, or `None` at a value too large to store.
    pub fn advance(&mut self, values: &mut Vec<Cell>) -> Option<u64> {
        if values.len() >= self.next_review {
            self.review(values);
        }
        // A probe is near if one of its partners in these totals, or itself, has no value yet.
        let far =
            self.probes.iter().take_while(|probe| probe.heap < LANES).count()..self.probes.len();
        self.mark_far(far.start);
        for _ in 0..LANES {
            self.mark_near(&far);
            let value = self.least_missing(values)?;
            self.census.add(self.moves.parity(values.len()), value);
            self.add_symbol(value);
            values.push(value);
        }
        let marks = far.start + 2 * self.moves.plain_takes.len();
        Some(std::mem::take(&mut self.work) + (LANES * (HEAP_WORK + marks)) as u64)
    }

    /// Starts the marks of the next `LANES` totals with the witnesses and the far probes.
    fn mark_far(&mut self, near: usize) {
        let (symbols, far) = (&self.symbols, &self.probes[near..]);
        for (index, band) in self.bands.iter_mut().enumerate() {
            let mut halves = [[0; LANES]; 2];
            for (half, witnesses) in band.witnesses.iter_mut().enumerate() {
                let first = 64 * index + COMMON * half;
                vector::mark_pairs(symbols, &witnesses.probes, first as Cell, &mut halves[half]);
                self.work += 20 + PROBE_WORK.of(witnesses.probes.len());
                witnesses.age();
            }
            if index < self.plan.bands() {
                vector::mark_pairs(symbols, far, (64 * index + COMMON) as Cell, &mut halves[1]);
                self.work += PROBE_WORK.of(far.len());
            }
            for (lane, marks) in band.splits[symbols.len() % RING..][..LANES].iter_mut().enumerate()
            {
                *marks = u64::from(halves[0][lane]) | u64::from(halves[1][lane]) << COMMON;
            }
            band.unsplit = [0; LANES];
        }
    }

    /// Completes the marks of the next heap and of the total of its size.
    fn mark_near(&mut self, far: &Range<usize>) {
        let heap = self.symbols.len();
        for probes in [&self.probes[..far.start], &self.probes[far.end..]] {
            for probe in probes {
                let symbol = usize::from(probe.symbol() ^ self.symbols[heap - probe.heap]);
                if let Some(band) = self.bands.get_mut(symbol / 64) {
                    band.splits[heap % RING] |= 1 << (symbol % 64);
                }
            }
        }
        if self.moves.unequal && heap.is_multiple_of(2) {
            // A probe may have met itself, which gives the rare symbol 0.
            self.bands[0].splits[heap % RING] &= !1;
        }
        let mut mark = |symbol: usize| {
            self.bands[symbol / 64].unsplit[heap % LANES] |= 1 << (symbol % 64);
        };
        let (moves, space) = (&self.moves, &self.space);
        for &take in moves.plain_takes.iter().take_while(|&&take| take < heap) {
            let parity_change = moves.parity(heap) ^ moves.parity(heap - take);
            mark(usize::from(self.symbols[heap - take]) ^ space.twist(parity_change, 0));
        }
        if moves.code.digit(heap) & 1 == 1 {
            mark(space.symbol(moves.parity(heap), 0));
        }
    }

    /// The least value that no option of the next heap has.
    fn least_missing(&mut self, values: &[Cell]) -> Option<Cell> {
        let heap = values.len();
        let parity = self.moves.parity(heap);
        let settled_bands = if heap < self.plan_holds_from { 0 } else { self.plan.bands() };
        for index in 0..=usize::from(Cell::MAX) / 64 {
            if index == self.bands.len() {
                self.bands.push(Band::new());
            }
            let band = &self.bands[index];
            let splits = self.moves.totals(heap).map(|total| band.splits[total % RING]);
            let mut unmarked = !splits.fold(band.unsplit[heap % LANES], |all, marks| all | marks);
            self.work += 2 + self.moves.splitting_takes.len() as u64;
            while unmarked != 0 {
                let (value, symbol) = self.space.least(parity, index, unmarked);
                let settled = symbol & COMMON != 0 && index < settled_bands;
                if settled || !self.search(values, value, symbol) {
                    return Some(value);
                }
                unmarked ^= 1 << (symbol % 64);
            }
        }
        None
    }

    /// Whether any split of the next heap has `value`, which has `symbol`.
    fn search(&mut self, values: &[Cell], value: Cell, symbol: usize) -> bool {
        let (split, work) = if symbol & COMMON != 0 && self.plan != Plan::Dense {
            self.moves.search_among(values, value, &self.probes)
        } else {
            self.moves.search_all(values, value)
        };
        self.work += work;
        let Some([a, b]) = split else { return false };
        let band = &mut self.bands[symbol / 64];
        band.splits[(a + b) % RING] |= 1 << (symbol % 64);
        // The part with the scarcer value will meet a partner like the other more often.
        let count = |heap| self.census.count(self.moves.parity(heap), values[heap]);
        let witness = if a < LANES || count(b) < count(a) { b } else { a };
        if witness >= LANES && !(self.moves.unequal && symbol == 0) {
            let probe = Probe::new(witness, self.symbols[witness]);
            band.witnesses[symbol % 64 / COMMON].learn(probe, work);
        }
        true
    }

    /// Records the symbol of the next heap, and makes the heap a probe if the plan needs it.
    fn add_symbol(&mut self, value: Cell) {
        let heap = self.symbols.len();
        let symbol = self.space.symbol(self.moves.parity(heap), value);
        self.symbols.push(symbol as Cell);
        let needed = if self.plan == Plan::Dense { heap < LANES } else { symbol & COMMON == 0 };
        if needed && heap > 0 {
            self.probes.push(Probe::new(heap, symbol as Cell));
        }
    }

    /// Changes to the plan that now looks cheapest.
    fn review(&mut self, values: &[Cell]) {
        let heaps = values.len();
        self.next_review = heaps + heaps / 8;
        self.work += 16 * self.census.keys() as u64;
        let totals = self.moves.splitting_takes.len();
        let plan = self.plan.revised(&self.census, heaps, self.probes.len(), totals);
        let old = std::mem::replace(&mut self.plan, plan);
        if plan == old {
            return;
        }
        self.plan_holds_from = heaps + self.moves.code.max_take();
        self.bands.resize_with(self.bands.len().max(plan.bands()), Band::new);
        if plan.mask() != old.mask() || plan == Plan::Dense || old == Plan::Dense {
            self.space = Space::new(plan.mask());
            self.bands.fill_with(Band::new);
            self.symbols.clear();
            self.probes.clear();
            values.iter().for_each(|&value| self.add_symbol(value));
            self.work += 4 * heaps as u64;
        }
    }

    pub fn bytes(&self) -> usize {
        let witnesses = self.bands.iter().flat_map(|band| &band.witnesses);
        let probes = witnesses.map(|list| list.probes.capacity()).sum::<usize>();
        size_of::<Probe>() * (probes + self.probes.capacity())
            + size_of::<Cell>() * self.symbols.capacity()
            + size_of::<Band>() * self.bands.capacity()
            + size_of::<i64>() * self.census.keys()
    }
}
