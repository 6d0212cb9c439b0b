//! Takes in the components of a system, a round at a time. Round n adds the heaps of size n.

use std::sync::Arc;

use super::bounds::VALUE_CAP;
use super::bounds::{Bounded, MAX_HEAP, MAX_KEPT_BYTES, QuotientHalt, Stop, require};
use super::classes::{Goal, ProvedClasses};
use super::closing::{self, Closing};
use super::monoid::Element;
use super::partial::Partial;
use super::system::{ComponentKey, PerComponent, System};
use crate::budget::Budget;
use crate::theory::nimber::mex;
use crate::theory::{Algebra, TameValue};

/// Work to add up the parts of one option, and take the result into a mex.
const SUM_WORK: u64 = 4;

#[derive(Clone)]
enum Classifier {
    Tame(PerComponent<Element>),
    Quotient(Partial),
}

#[derive(Clone)]
pub(crate) struct QuotientBuilder {
    goal: Goal,
    elements: Classifier,
    normals: PerComponent<u32>,
    pub(super) closings: Vec<Closing>,
    /// For each game, the heap that must be reached before the listed components are taken in.
    listed_heaps: Vec<u64>,
    kept_bytes: usize,
    pub(super) rounds: u64,
}

impl QuotientBuilder {
    pub(super) fn new(system: &System, goal: Goal, budget: &Budget) -> Bounded<Self> {
        let elements = match goal {
            Goal::Tame => Classifier::Tame(PerComponent::new(system)),
            Goal::Values => Classifier::Quotient(Partial::new(system, VALUE_CAP, budget)?),
            Goal::Outcomes | Goal::Quotient => {
                Classifier::Quotient(Partial::new(system, 1, budget)?)
            }
        };
        let games = system.games.len();
        budget.spend((system.bytes() * games / 8) as u64)?;
        let listed_heaps = (0..games).map(|game| system.largest_listed_heap(game)).collect();
        let (normals, closings) = (PerComponent::new(system), vec![Closing::default(); games]);
        Ok(Self { goal, elements, normals, closings, listed_heaps, kept_bytes: 0, rounds: 0 })
    }

    /// Does the next round. If the quotient grows in it, `earlier` gets the rule that held before.
    pub(super) fn round(
        &mut self,
        system: &System,
        earlier: &mut Option<ProvedClasses>,
        budget: &Budget,
    ) -> Bounded<()> {
        let round = self.rounds;
        require(round <= MAX_HEAP)?;
        for game in 0..system.games.len() {
            // A game that was closed has fallen behind if a larger quotient opened it again.
            while self.is_wanted(system, game) && self.largest_heap(game) < round {
                let size = self.largest_heap(game) as u32 + 1;
                self.add(system, ComponentKey::Heap { game: game as u32, size }, earlier, budget)?;
            }
        }
        if round == self.listed_round() {
            for index in 0..system.listed() {
                self.add(system, ComponentKey::Listed(index), earlier, budget)?;
            }
        }
        if round >= self.listed_round() && round.is_multiple_of(1 + round / 256 * 8) {
            self.close(system, budget)?;
        }
        self.rounds += 1;
        Ok(())
    }

    /// Whether every heap that is wanted is computed or follows from a closing.
    pub(super) fn is_complete(&self, system: &System) -> bool {
        self.rounds > self.listed_round()
            && (0..system.games.len()).all(|game| !self.is_wanted(system, game))
    }

    /// The round in which the listed components are taken in.
    pub(super) fn listed_round(&self) -> u64 {
        self.listed_heaps.iter().copied().max().unwrap_or(0)
    }

    fn is_wanted(&self, system: &System, game: usize) -> bool {
        let wanted = system.games[game].1.max(self.listed_heaps[game]);
        let Closing { period, normal_past } = self.closings[game];
        let is_closed = period.is_some() || normal_past.is_some() && self.goal != Goal::Quotient;
        !is_closed && self.largest_heap(game) < wanted
    }

    fn largest_heap(&self, game: usize) -> u64 {
        self.normals.heaps[game].len() as u64 - 1
    }

    fn add(
        &mut self,
        system: &System,
        part: ComponentKey,
        earlier: &mut Option<ProvedClasses>,
        budget: &Budget,
    ) -> Bounded<()> {
        let mut options = Vec::new();
        let sums = system.for_each_option(part, &self.normals, |a, b| a ^ b, |x| options.push(x));
        budget.spend(100 + SUM_WORK * sums)?;
        let normal = mex(options.iter().copied());
        match &mut self.elements {
            Classifier::Tame(elements) => {
                let product = |x, y| Algebra::Tame.product(x, y);
                options.clear();
                budget.spend(2 * SUM_WORK * sums)?;
                system.for_each_option(part, elements, product, |x| options.push(x));
                match TameValue::of_options(options.iter().copied().map(TameValue::from_bits)) {
                    (value, true) => elements.push(part, value.bits()),
                    (_, false) => return Err(Stop::Halt(QuotientHalt::Wild)),
                }
            }
            Classifier::Quotient(partial) => {
                if !partial.admit(system, part, budget)? {
                    let refined = partial.refined(system, part, budget)?;
                    let monoid = &refined.monoid;
                    require(monoid.elements().all(|x| monoid.value(x) < VALUE_CAP))?;
                    self.kept_bytes += monoid.bytes() + 8 * self.normals.len();
                    require(self.kept_bytes <= MAX_KEPT_BYTES)?;
                    self.closings.fill(Closing::default());
                    earlier.get_or_insert_with(|| self.rule());
                    self.elements = Classifier::Quotient(refined);
                }
            }
        }
        self.normals.push(part, normal);
        // `normal_past` was proved for sums without the new component, so it must be proved again.
        self.closings.iter_mut().for_each(|closing| closing.normal_past = None);
        Ok(())
    }

    fn close(&mut self, system: &System, budget: &Budget) -> Bounded<()> {
        let (algebra, elements) = self.algebra_and_elements();
        let mut closings = Vec::new();
        for (index, (game, _)) in system.games.iter().enumerate() {
            if game.listed_heaps().is_some() {
                closings.push(Closing::default());
                continue;
            }
            let (heaps, normals) = (&elements.heaps[index], &self.normals.heaps[index]);
            let period = closing::period(game, heaps, normals, budget)?;
            let tables = (elements, &self.normals);
            let normal_past = closing::normal_past(game, index, &algebra, tables, budget)?;
            closings.push(Closing { period, normal_past });
        }
        self.closings = closings;
        Ok(())
    }

    fn algebra_and_elements(&self) -> (Algebra, &PerComponent<Element>) {
        match &self.elements {
            Classifier::Tame(elements) => (Algebra::Tame, elements),
            Classifier::Quotient(Partial { monoid, elements, .. }) => match self.goal {
                Goal::Values => (Algebra::Values(Arc::clone(monoid)), elements),
                _ => (Algebra::Outcomes(Arc::clone(monoid)), elements),
            },
        }
    }

    pub(super) fn rule(&self) -> ProvedClasses {
        let (algebra, elements) = self.algebra_and_elements();
        let closings = self.closings.as_slice().into();
        ProvedClasses { algebra, elements: elements.clone(), closings }
    }

    pub fn bytes(&self) -> usize {
        let own =
            if let Classifier::Quotient(partial) = &self.elements { partial.bytes() } else { 0 };
        own + 8 * self.normals.len()
    }
}
