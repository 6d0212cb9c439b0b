//! The misère values of every sum of a few components, by induction on their counts.

use hashbrown::HashMap;

use super::bounds::{Bounded, MAX_COPIES, MAX_LEVELS, QuotientHalt, Stop, require};
use super::diagram::{Diagram, EMPTY, NodeId};
use crate::budget::Budget;

/// Work to look up a known result.
const LOOKUP_WORK: u64 = 15;

/// The most results that are remembered, which is about 16 MiB of them.
const MAX_SOLVED: usize = 800_000;

/// A sum of levels: how many of each, from level 1 up.
pub(super) type Word = [u8; MAX_LEVELS];

/// The function that gives each sum of levels the set of its misère value alone, or the empty set
/// if that is `cap` or more. `levels` has the options of each, as words in the levels below it.
pub(super) fn misere_values(
    diagram: &mut Diagram<'_>,
    levels: &[Vec<Word>],
    cap: u32,
    budget: &Budget,
) -> Bounded<NodeId> {
    // Misère play is normal play in which the finished game has one more option, of value 0.
    let mut only_at_empty = diagram.leaf(1);
    for level in 1..=levels.len() as u8 {
        only_at_empty = diagram.node(level, 1, &[only_at_empty, EMPTY])?;
    }
    let (solved, option_values) = (HashMap::new(), HashMap::new());
    Induction { diagram, levels, cap, solved, option_values, budget }
        .solve(levels.len() as u8, only_at_empty)
}

struct Induction<'a, 'b> {
    diagram: &'a mut Diagram<'b>,
    levels: &'a [Vec<Word>],
    cap: u32,
    solved: HashMap<(u8, NodeId), NodeId>,
    option_values: HashMap<(u8, NodeId), NodeId>,
    budget: &'a Budget,
}

impl Induction<'_, '_> {
    /// The `f` on levels up to `level` that gives each position the least value that neither
    /// `barred` gives it nor `f` gives one of its options.
    fn solve(&mut self, level: u8, barred: NodeId) -> Bounded<NodeId> {
        self.budget.spend(LOOKUP_WORK)?;
        if let Some(&known) = self.solved.get(&(level, barred)) {
            return Ok(known);
        }
        let solved = if level == 0 {
            let mex = self.diagram.at_empty(barred).trailing_ones();
            self.diagram.leaf(if mex < self.cap { 1 << mex } else { 0 })
        } else {
            self.solve_each_count(level, barred)?
        };
        self.budget.spend(4 * LOOKUP_WORK)?;
        self.solved.insert((level, barred), solved);
        require(self.solved.len() < MAX_SOLVED)?;
        Ok(solved)
    }

    fn solve_each_count(&mut self, level: u8, barred: NodeId) -> Bounded<NodeId> {
        let lasso = self.diagram.lasso(barred, level);
        let mut children = [EMPTY; MAX_COPIES];
        let mut options = EMPTY;
        for count in 0..MAX_COPIES {
            let barred = self.diagram.union(self.diagram.child(lasso, count), options)?;
            let child = self.solve(level - 1, barred)?;
            // The next child depends only on this one and on the phase of the lasso.
            let repeats = |&earlier: &usize| {
                children[earlier] == child && (count - earlier).is_multiple_of(lasso.period)
            };
            if let Some(lead) = (lasso.lead.saturating_sub(1)..count).find(repeats) {
                return self.diagram.node(level, lead, &children[..count]);
            }
            children[count] = child;
            options = self.option_values(level, child)?;
        }
        Err(Stop::Halt(QuotientHalt::Size))
    }

    /// The values that `f` gives a position together with each option of `level`.
    fn option_values(&mut self, level: u8, f: NodeId) -> Bounded<NodeId> {
        if let Some(&known) = self.option_values.get(&(level, f)) {
            return Ok(known);
        }
        let mut united = EMPTY;
        for word in &self.levels[usize::from(level) - 1] {
            let mut shifted = f;
            for lower in (1..level).rev() {
                for _ in 0..word[usize::from(lower) - 1] {
                    shifted = self.diagram.shift(shifted, lower)?;
                }
            }
            self.budget.spend(2 * LOOKUP_WORK)?;
            united = self.diagram.union(united, shifted)?;
        }
        self.option_values.insert((level, f), united);
        Ok(united)
    }
}
