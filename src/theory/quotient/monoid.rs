//! A finite misère quotient: its elements, how they multiply, and their values.

use hashbrown::HashMap;

use super::bounds::{Bounded, MAX_LEVELS, MAX_ORDER, require};
use super::diagram::Diagram;
use super::induction::{Word, misere_values};
use crate::budget::Budget;

/// A class of positions that can stand for each other in any sum. The empty position is 0.
pub(crate) type Element = u32;

#[derive(Debug)]
pub(crate) struct Monoid {
    /// Each element's first word, with higher levels counting for more. They are in that order.
    pub(super) words: Vec<Word>,
    /// The element of each level.
    pub(super) generators: Vec<Element>,
    /// Each element's misère value, or the cap if that is less.
    values: Vec<u8>,
    products: Vec<u16>,
}

impl Monoid {
    /// The quotient of the sums of `levels`, each given by its options, with values up to `cap`.
    pub(super) fn of(levels: &[Vec<Word>], cap: u32, budget: &Budget) -> Bounded<Self> {
        let mut diagram = Diagram::new(budget);
        // An element is the function that gives each position its value in sum with that element.
        let mut functions = vec![misere_values(&mut diagram, levels, cap, budget)?];
        let mut elements: HashMap<_, _> = HashMap::from([(functions[0], 0)]);
        let mut words = vec![[0; MAX_LEVELS]];
        // Each later element is an earlier one times a level.
        let mut factors = Vec::new();
        for level in 0..levels.len() {
            let mut parent = 0;
            while parent < functions.len() {
                let function = diagram.shift(functions[parent], level as u8 + 1)?;
                if elements.try_insert(function, functions.len() as u16).is_ok() {
                    functions.push(function);
                    words.push(words[parent]);
                    words[functions.len() - 1][level] += 1;
                    factors.push((parent, level));
                    require(functions.len() <= MAX_ORDER && words[parent][level] < 100)?;
                }
                parent += 1;
            }
        }
        let order = functions.len();
        budget.spend((order * (order + 40 * levels.len())) as u64)?;
        let mut times_level = Vec::new();
        for level in 1..=levels.len() as u8 {
            let product = |&function| Ok(elements[&diagram.shift(function, level)?]);
            times_level.push(functions.iter().map(product).collect::<Bounded<Vec<u16>>>()?);
        }
        let mut products: Vec<_> = (0..order as u16).collect();
        products.reserve_exact(order * (order - 1));
        for (parent, level) in factors {
            let start = products.len();
            products.extend_from_within(parent * order..(parent + 1) * order);
            products[start..].iter_mut().for_each(|x| *x = times_level[level][usize::from(*x)]);
        }
        let value = |&function| diagram.at_empty(function).trailing_zeros().min(cap) as u8;
        let values = functions.iter().map(value).collect();
        let generators = times_level.iter().map(|products| products[0].into()).collect();
        Ok(Self { words, generators, values, products })
    }

    pub fn order(&self) -> usize {
        self.values.len()
    }

    pub fn elements(&self) -> std::ops::Range<Element> {
        0..self.order() as Element
    }

    #[inline]
    pub fn product(&self, x: Element, y: Element) -> Element {
        self.products[x as usize * self.order() + y as usize].into()
    }

    /// The misère value, or the cap if that is less.
    #[inline]
    pub fn value(&self, x: Element) -> u32 {
        self.values[x as usize].into()
    }

    pub(super) fn element_of(&self, word: &Word) -> Element {
        let copies = |(&generator, &count)| std::iter::repeat_n(generator, usize::from(count));
        self.generators.iter().zip(word).flat_map(copies).fold(0, |x, y| self.product(x, y))
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&*self.words) + size_of_val(&*self.products)
    }
}
