//! The least member of a set, as a shortest path through its automaton.

use super::dfa::Automaton;
use super::numeration::Numeration;
use crate::budget::Budget;
use crate::error::Result;

/// The work of adding and comparing one number of a cost.
const NUMBER_WORK: u64 = 5;

/// The total of a state from which no word of the right length is accepted.
const NO_MEMBER: u128 = u128::MAX;

impl Automaton {
    /// Of the members with up to `places` digits, the one whose numbers have the least total. Ties
    /// go to the least first number, and so on.
    ///
    /// The *cost* of a word is its total and then its numbers. Each digit adds to that, and adding
    /// keeps costs in order, so the least cost from every state follows from the layer after it.
    pub fn least(
        &self,
        numeration: Numeration,
        places: u32,
        budget: &Budget,
    ) -> Result<Option<Vec<u128>>> {
        let width = 1 + self.tracks.len();
        Self::check_total(
            self.layers.iter().map(|states| states.len() * width).max().unwrap_or(0),
        )?;
        let mut costs = vec![0; self.accepting.len() * width];
        for (cost, &accepts) in costs.chunks_mut(width).zip(&self.accepting) {
            cost[0] = if accepts { 0 } else { NO_MEMBER };
        }
        let (mut earlier, mut after_one) = (Vec::new(), vec![0; width]);
        for place in 0..places {
            budget.spend(NUMBER_WORK * (self.size() * (width + 2)) as u64)?;
            let worth = numeration.limit(place);
            for (layer, states) in self.layers.iter().enumerate().rev() {
                earlier.clear();
                for successors in states {
                    let [zero, one] =
                        successors.map(|state| &costs[state as usize * width..][..width]);
                    after_one.copy_from_slice(one);
                    after_one[0] = after_one[0].saturating_add(worth);
                    after_one[1 + layer] += worth;
                    earlier.extend_from_slice(zero.min(&*after_one));
                }
                std::mem::swap(&mut costs, &mut earlier);
            }
        }
        let cost = &costs[self.start as usize * width..][..width];
        Ok((cost[0] != NO_MEMBER).then(|| cost[1..].to_vec()))
    }
}
