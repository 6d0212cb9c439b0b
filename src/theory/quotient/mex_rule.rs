//! Plambeck and Siegel's generalised mex rule: which element, if any, a new component is.
//!
//! Giving components elements is right if the values that follow obey the mex rule in every sum.
//! A *context* is the element `z` of the rest of a sum, with a value `v`. A position of element `x`
//! has a *gap* there if `v` is below the value of `xz`, yet no move in that position leaves `v`.
//! The mex rule fails just when a move keeps the value, or a position has a gap with nothing beside
//! it. A sum has a gap where each of its components has one, in the context of the others, so the
//! gaps of all sums are found by following pairs of elements. The test is exact.

use std::sync::Arc;

use super::bounds::{Bounded, require};
use super::monoid::{Element, Monoid};
use crate::budget::Budget;

/// The most bits in one table of contexts.
const MAX_BITS: usize = 32 << 20;

/// What follows from the monoid alone. A table has a row of bits for each element, and the bit of
/// a context in it is `v * order + z`.
struct Contexts {
    monoid: Arc<Monoid>,
    row_len: usize,
    /// Where the sum has the value `v`.
    equal: Vec<u64>,
    /// Where the sum has a value above `v`.
    above: Vec<u64>,
}

/// The elements that a generator multiplies into each element, as linked lists.
struct Preimages {
    generator: Element,
    first: Vec<Option<u16>>,
    next: Vec<Option<u16>>,
}

#[derive(Clone)]
pub(super) struct MexRule {
    contexts: Arc<Contexts>,
    /// Where some sum of the components so far has a gap.
    gaps: Vec<u64>,
    /// The elements of the components that brought new gaps.
    generators: Vec<Arc<Preimages>>,
}

impl MexRule {
    /// The rule for the values below `cap`, before any component.
    pub fn new(monoid: &Arc<Monoid>, cap: u32, budget: &Budget) -> Bounded<Self> {
        let order = monoid.order();
        let values = monoid.elements().map(|x| monoid.value(x) + 1).max().unwrap_or(0).min(cap);
        let row_len = (values as usize * order).div_ceil(64);
        require(64 * row_len * order <= MAX_BITS)?;
        budget.spend((order * order) as u64 * (3 + u64::from(values) / 2))?;
        let (mut equal, mut above) = (vec![0; row_len * order], vec![0; row_len * order]);
        for x in monoid.elements() {
            for z in monoid.elements() {
                let value = monoid.value(monoid.product(x, z));
                let bit = |v: u32| 64 * row_len * x as usize + v as usize * order + z as usize;
                (0..value).for_each(|v| flip(&mut above, bit(v)));
                if value < cap {
                    flip(&mut equal, bit(value));
                }
            }
        }
        let contexts = Arc::new(Contexts { monoid: Arc::clone(monoid), row_len, equal, above });
        Ok(Self { contexts, gaps: vec![0; row_len * order], generators: Vec::new() })
    }

    /// Takes in a component whose options have these elements, if it is one of `candidates`.
    pub fn admit(
        &mut self,
        options: &[Element],
        candidates: impl Iterator<Item = Element>,
        budget: &Budget,
    ) -> Bounded<Option<Element>> {
        let contexts = Arc::clone(&self.contexts);
        let Contexts { monoid, row_len, equal, above } = &*contexts;
        budget.spend(((options.len() + 8) * (row_len + 4) / 2 + 3 * monoid.order()) as u64)?;
        let row = |x: Element| x as usize * row_len..(x as usize + 1) * row_len;
        let mut reached = vec![0; *row_len];
        for &option in options {
            reached.iter_mut().zip(&equal[row(option)]).for_each(|(all, own)| *all |= own);
        }
        for x in candidates {
            if equal[row(x)].iter().zip(&reached).all(|(kept, reached)| kept & reached == 0) {
                let words = row(x).zip(&reached);
                let new = words.map(|(at, reached)| (at, above[at] & !reached & !self.gaps[at]));
                let new: Vec<_> = new.filter(|&(_, bits)| bits != 0).collect();
                budget.spend(20 + 3 * *row_len as u64)?;
                if new.is_empty() || self.try_gaps(x, &new, budget)? {
                    return Ok(Some(x));
                }
            }
        }
        Ok(None)
    }

    /// Adds the `new` gaps of a component of element `x`, given by the word, and all that follow
    /// from them, unless that breaks the mex rule.
    fn try_gaps(&mut self, x: Element, new: &[(usize, u64)], budget: &Budget) -> Bounded<bool> {
        let contexts = Arc::clone(&self.contexts);
        let (monoid, row_bits) = (&*contexts.monoid, 64 * contexts.row_len);
        let order = monoid.order();
        let bit = |x: Element, v: usize, z: Element| x as usize * row_bits + v * order + z as usize;
        let gap_at = |bit: u32| {
            let (x, context) = (bit / row_bits as u32, bit % row_bits as u32);
            (x, (context / order as u32) as usize, context % order as u32)
        };
        let mut added = Vec::new();
        // A gap is fatal beside nothing, or beside a position that has the matching gap.
        let add = |gaps: &mut [u64], added: &mut Vec<u32>, (x, v, z)| {
            flip(gaps, bit(x, v, z));
            added.push(bit(x, v, z) as u32);
            z != 0 && !is_set(gaps, bit(z, v, x))
        };
        let mut own =
            new.iter().flat_map(|&(at, bits)| ones(bits).map(move |i| 64 * at as u32 + i));
        let mut is_sound = own.all(|bit| add(&mut self.gaps, &mut added, gap_at(bit)));
        budget.spend(12 * added.len() as u64)?;
        let generators = self.generators.len();
        if is_sound && self.generators.iter().all(|known| known.generator != x) {
            budget.spend(3 * order as u64)?;
            self.generators.push(Arc::new(Preimages::of(monoid, x)));
        }
        let mut done = 0;
        while is_sound && done < added.len() {
            let (p, v, rest) = gap_at(added[done]);
            done += 1;
            let mut steps = self.generators.len() as u64;
            for preimages in &self.generators {
                let g = preimages.generator;
                let mut next = preimages.first[rest as usize];
                while let Some(z) = next.map(Element::from) {
                    let sum = monoid.product(g, p);
                    if !is_set(&self.gaps, bit(sum, v, z))
                        && is_set(&self.gaps, bit(g, v, monoid.product(p, z)))
                    {
                        is_sound &= add(&mut self.gaps, &mut added, (sum, v, z));
                    }
                    next = preimages.next[z as usize];
                    steps += 1;
                }
            }
            budget.spend(12 + 3 * steps)?;
        }
        if !is_sound {
            added.into_iter().for_each(|bit| flip(&mut self.gaps, bit as usize));
            self.generators.truncate(generators);
        }
        Ok(is_sound)
    }

    pub fn bytes(&self) -> usize {
        3 * size_of_val(&*self.gaps) + 8 * self.generators.len() * self.contexts.monoid.order()
    }
}

impl Preimages {
    fn of(monoid: &Monoid, generator: Element) -> Self {
        let mut first = vec![None; monoid.order()];
        let link = |z| first[monoid.product(generator, z) as usize].replace(z as u16);
        let next = monoid.elements().map(link).collect();
        Self { generator, first, next }
    }
}

fn is_set(bits: &[u64], bit: usize) -> bool {
    bits[bit / 64] >> (bit % 64) & 1 == 1
}

fn flip(bits: &mut [u64], bit: usize) {
    bits[bit / 64] ^= 1 << (bit % 64);
}

fn ones(bits: u64) -> impl Iterator<Item = u32> {
    let rest = |&bits: &u64| Some(bits & bits.wrapping_sub(1));
    std::iter::successors(Some(bits), rest).take_while(|&bits| bits != 0).map(u64::trailing_zeros)
}
