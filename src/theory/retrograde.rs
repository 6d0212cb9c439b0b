//! Backward induction, for games in which a position can come round again.

use std::collections::VecDeque;
use std::hash::Hash;

use hashbrown::HashMap;

use super::{Adjacency, Outcome, Play};
use crate::budget::Budget;
use crate::error::Result;

/// Work to list and settle one position, and one of its options.
const POSITION_WORK: u64 = 300;
const OPTION_WORK: u64 = 200;

/// The remoteness of each node, or `None` for a draw.
pub(crate) fn remoteness_of_each(graph: &Adjacency, play: Play) -> Vec<Option<u32>> {
    let (parents, nodes) = (graph.reversed(), 0..graph.len() as u32);
    let mut open_options: Vec<_> = nodes.clone().map(|node| graph.of(node).len() as u32).collect();
    // Nodes settle in order of remoteness, so the first lost option is the fastest win, and the
    // last won option is the longest resistance.
    let finished = nodes.filter(|&node| graph.of(node).is_empty());
    let mut settled: VecDeque<_> = finished.map(|node| (node, 0)).collect();
    let mut remoteness = vec![None; graph.len()];
    while let Some((node, moves_left)) = settled.pop_front() {
        remoteness[node as usize] = Some(moves_left);
        let is_lost = play.outcome_after(moves_left) == Outcome::P;
        for &parent in parents.of(node) {
            let open = &mut open_options[parent as usize];
            if *open > 0 {
                *open = if is_lost { 0 } else { *open - 1 };
                settled.extend((*open == 0).then_some((parent, moves_left + 1)));
            }
        }
    }
    remoteness
}

/// The remoteness of every position of a small game, or `None` for a draw.
#[derive(Debug)]
pub(crate) struct Retrograde<P> {
    remoteness: HashMap<P, Option<u16>>,
}

impl<P: Copy + Eq + Hash> Retrograde<P> {
    /// `positions` holds every position once, and every one that `options` can give.
    pub fn solve(
        positions: &[P],
        play: Play,
        options: impl Fn(&P) -> Vec<P>,
        budget: &Budget,
    ) -> Result<Self> {
        budget.spend(POSITION_WORK * positions.len() as u64)?;
        let numbers: HashMap<P, u32> = positions.iter().copied().zip(0..).collect();
        let mut graph = Adjacency::default();
        for options in positions.iter().map(options) {
            budget.spend(OPTION_WORK * options.len() as u64)?;
            graph.push(options.iter().map(|option| numbers[option]));
        }
        let each = remoteness_of_each(&graph, play).into_iter().map(|moves| Some(moves? as u16));
        Ok(Self { remoteness: positions.iter().copied().zip(each).collect() })
    }

    /// `position` is one of those that were solved.
    pub fn remoteness(&self, position: &P) -> Option<u128> {
        self.remoteness[position].map(u128::from)
    }

    pub fn allocated_bytes(&self) -> usize {
        self.remoteness.allocation_size()
    }
}
