//! The lost heaps among the small ones, by backward induction on whole sets.
//!
//! Four counts below 64 make 16 million heaps, too many to take one at a time, but the sets that
//! the induction passes through have small automata.

use super::automaton::{Automaton, Numeration, Sign, Track};
use super::ending::{Rank, Termination};
use super::translate::Linear;
use super::verify::Verifier;
use crate::error::Result;
use crate::theory::Play;

impl Verifier<'_> {
    /// A set that is right about which heaps are lost, among those with no count above `largest`.
    pub fn lost_up_to(&self, largest: i64, play: Play, ending: &Termination) -> Result<Automaton> {
        let (budget, translation) = (self.budget, self.translation);
        let counts = translation.shape.tracks();
        let sum = |weights: &[i64]| {
            let weighted = counts.iter().zip(weights).map(|(&count, &w)| Linear::from(count) * w);
            weighted.fold(Linear::default(), |sum, term| sum + term)
        };
        // Play never leaves this region.
        let excesses = match &ending.ceiling {
            Rank::Largest => counts.iter().map(|&count| Linear::from(count) - largest).collect(),
            Rank::Sum(weights) => vec![sum(weights) - largest * weights.iter().sum::<i64>()],
        };
        let mut open = translation.heaps.clone();
        for excess in excesses {
            open = open.and(&excess.has(Sign::NotPositive, Numeration::Binary, budget)?, budget)?;
        }
        match (play, translation.branches.iter().find(|branch| branch.left.is_empty())) {
            (Play::Misere, _) => open = open.minus(&self.finished()?, budget)?,
            (Play::Normal, Some(emptying)) => open = open.minus(&emptying.moves, budget)?,
            (Play::Normal, None) => {}
        }
        // An open heap has no move to one that is known to be lost. So it is lost itself, once none
        // of its moves can lead to a heap that is undecided.
        if ending.always_lowers_sum && counts.len() > 2 {
            let total = sum(&vec![1; counts.len()]);
            for tokens in 0..=largest * counts.len() as i64 {
                let has_tokens =
                    (total.clone() - tokens).has(Sign::Zero, Numeration::Binary, budget)?;
                open =
                    open.minus(&self.with_move_into(&open.and(&has_tokens, budget)?)?, budget)?;
            }
            return Ok(open);
        }
        let mut lost = open.minus(&open, budget)?;
        while !open.is_empty() {
            let undecided = open.and(&self.with_move_into(&open)?, budget)?;
            let newly_lost = open.minus(&undecided, budget)?;
            open = undecided.minus(&self.with_move_into(&newly_lost)?, budget)?;
            lost = lost.or(&newly_lost, budget)?;
        }
        Ok(lost)
    }

    /// The heaps that have a move to one heap in `set`.
    fn with_move_into(&self, set: &Automaton) -> Result<Automaton> {
        let (mut sources, mut size) = (Vec::new(), 0);
        for branch in self.translation.branches.iter().filter(|branch| branch.left.len() == 1) {
            let heaps = self.moves_into(branch, set)?.project(Track::is_count, self.budget)?;
            size += heaps.size();
            Automaton::check_total(size)?;
            sources.push(heaps);
        }
        Automaton::union(sources, self.budget)?.map_or_else(|| set.minus(set, self.budget), Ok)
    }
}
