//! The quotient of the components so far, and how it takes in one more.
//!
//! A few components are *levels* of a decision diagram, and each of the rest is taken to be a word
//! in those. The diagram of that simpler game suggests a monoid, and the generalised mex rule then
//! proves it for the real components, or finds one that needs another word or a level.

use std::sync::Arc;

use hashbrown::HashSet;

use super::bounds::{Bounded, MAX_LEVELS, require};
use super::induction::Word;
use super::mex_rule::MexRule;
use super::monoid::{Element, Monoid};
use super::system::{ComponentKey, PerComponent, System};
use crate::budget::Budget;

/// Work to multiply the parts of one option, and to add them as words.
const PRODUCT_WORK: u64 = 3;
const WORD_WORK: u64 = 40;

/// How often one component may be given another word before it becomes a level.
const MAX_REWORDINGS: u8 = 2;

#[derive(Clone)]
pub(super) struct Partial {
    /// Values from this one up are not told apart: 1 for outcomes alone.
    cap: u32,
    pub monoid: Arc<Monoid>,
    pub elements: PerComponent<Element>,
    rule: MexRule,
    /// The components, each after all that it can leave.
    parts: Vec<ComponentKey>,
    /// The index among them of each level.
    levels: Vec<usize>,
}

/// The components as the diagram is to see them.
struct Guess {
    levels: Vec<usize>,
    /// The word of each component, in the levels up to itself.
    words: Vec<Word>,
}

impl Partial {
    pub fn new(system: &System, cap: u32, budget: &Budget) -> Bounded<Self> {
        let monoid = Arc::new(Monoid::of(&[], cap, budget)?);
        let (rule, elements) = (MexRule::new(&monoid, cap, budget)?, PerComponent::new(system));
        Ok(Self { cap, monoid, elements, rule, parts: Vec::new(), levels: Vec::new() })
    }

    /// Takes in `part` if the quotient already has an element for it.
    pub fn admit(&mut self, system: &System, part: ComponentKey, budget: &Budget) -> Bounded<bool> {
        let monoid = &*self.monoid;
        let mut is_option = vec![false; monoid.order()];
        let product = |x, y| monoid.product(x, y);
        let visit = |x: Element| is_option[x as usize] = true;
        let products = system.for_each_option(part, &self.elements, product, visit);
        budget.spend(100 + PRODUCT_WORK * products + monoid.order() as u64)?;
        let options: Vec<_> = monoid.elements().filter(|&x| is_option[x as usize]).collect();
        let element = match options.is_empty() {
            true => Some(0),
            false => self.rule.admit(&options, monoid.elements(), budget)?,
        };
        if let Some(element) = element {
            self.elements.push(part, element);
            self.parts.push(part);
        }
        Ok(element.is_some())
    }

    /// The larger quotient that also holds `part`, which this one did not admit.
    pub fn refined(&self, system: &System, part: ComponentKey, budget: &Budget) -> Bounded<Self> {
        let parts = [&self.parts[..], &[part]].concat();
        let mut guess = self.guess()?;
        guess.words.push(Word::default());
        guess.promote(self.parts.len())?;
        let mut rewordings = vec![0; parts.len()];
        loop {
            let mut partial = self.of_levels(system, &parts, &guess, budget)?;
            for &part in &parts {
                if !partial.admit(system, part, budget)? {
                    break;
                }
            }
            // Unless the levels are the elements that they were solved as, the real components
            // may not reach every element.
            let generators = partial.levels.iter().zip(&partial.monoid.generators);
            if partial.parts.len() == parts.len() && { generators }
                .all(|(&index, &x)| partial.elements[parts[index]] == x)
            {
                return Ok(partial);
            }
            partial.correct(&mut guess, &mut rewordings)?;
        }
    }

    /// The monoid of a guess, with a rule that knows the levels, so that it tells elements apart.
    fn of_levels(
        &self,
        system: &System,
        parts: &[ComponentKey],
        guess: &Guess,
        budget: &Budget,
    ) -> Bounded<Self> {
        let mut words = PerComponent::new(system);
        budget.spend(WORD_WORK * parts.len() as u64)?;
        parts.iter().zip(&guess.words).for_each(|(&part, &word)| words.push(part, word));
        let mut levels = Vec::new();
        for &index in &guess.levels {
            let mut options = HashSet::new();
            let sum = |a: Word, b: Word| std::array::from_fn(|i| a[i].saturating_add(b[i]));
            let sums = system.for_each_option(parts[index], &words, sum, |word| {
                options.insert(word);
            });
            budget.spend(WORD_WORK * sums)?;
            require(!options.iter().flatten().any(|&count| count == u8::MAX))?;
            let mut options = Vec::from_iter(options);
            options.sort_unstable_by(|a, b| a.iter().rev().cmp(b.iter().rev()));
            levels.push(options);
        }
        let monoid = Arc::new(Monoid::of(&levels, self.cap, budget)?);
        let mut rule = MexRule::new(&monoid, self.cap, budget)?;
        for (options, &generator) in levels.iter().zip(&monoid.generators) {
            let options: Vec<_> = options.iter().map(|word| monoid.element_of(word)).collect();
            let admitted = rule.admit(&options, [generator].into_iter(), budget)?;
            assert!(admitted.is_some(), "the diagram and the mex rule agree about the levels");
        }
        let (elements, levels) = (PerComponent::new(system), guess.levels.clone());
        Ok(Self { cap: self.cap, monoid, elements, rule, parts: Vec::new(), levels })
    }

    /// Each component as the word of its element, with no level that is a word in lower ones.
    fn guess(&self) -> Bounded<Guess> {
        let word = |&part| self.monoid.words[self.elements[part] as usize];
        let mut guess =
            Guess { levels: self.levels.clone(), words: self.parts.iter().map(word).collect() };
        for level in (0..self.levels.len()).rev() {
            if guess.words[self.levels[level]][level] == 0 {
                guess.levels.remove(level);
                guess.words.iter_mut().for_each(|word| word[level..].rotate_left(1));
            }
        }
        while let Some(early) = (0..self.parts.len()).find(|&i| !guess.allows(i, &guess.words[i])) {
            guess.promote(early)?;
        }
        Ok(guess)
    }

    /// Mends the guess that this was made from: the words that proved wrong, or else the first
    /// component that had no element.
    fn correct(&self, guess: &mut Guess, rewordings: &mut [u8]) -> Bounded<()> {
        let mut is_reworded = false;
        for (index, &part) in self.parts.iter().enumerate() {
            let element = self.elements[part];
            let is_level = guess.levels.contains(&index);
            if !is_level && element != self.monoid.element_of(&guess.words[index]) {
                let word = self.monoid.words[element as usize];
                rewordings[index] += 1;
                if rewordings[index] > MAX_REWORDINGS || !guess.allows(index, &word) {
                    return guess.promote(index);
                }
                guess.words[index] = word;
                is_reworded = true;
            }
        }
        if is_reworded { Ok(()) } else { guess.promote(self.parts.len()) }
    }

    pub fn bytes(&self) -> usize {
        self.rule.bytes() + 16 * self.parts.len()
    }
}

impl Guess {
    /// Whether `word` has no level later than the component at `index`.
    fn allows(&self, index: usize, word: &Word) -> bool {
        word[self.levels.partition_point(|&level| level <= index)..].iter().all(|&count| count == 0)
    }

    fn promote(&mut self, index: usize) -> Bounded<()> {
        require(self.levels.len() < MAX_LEVELS)?;
        let level = self.levels.partition_point(|&level| level < index);
        self.levels.insert(level, index);
        self.words.iter_mut().for_each(|word| word[level..].rotate_right(1));
        self.words[index] = std::array::from_fn(|other| u8::from(other == level));
        Ok(())
    }
}
