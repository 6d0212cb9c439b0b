//! The search over whole positions.

use std::ops::Range;

use super::components::{ComponentId, Components, Searchable};
use super::cost::{OPTION_WORK, WORK_PER_COMPONENT, cache_miss_work, check_size, too_many_states};
use super::count::must_fail;
use super::graph::ComponentGraph;
use super::memo::Memo;
use super::normal::NormalValues;
use super::solved::Solved;
use crate::budget::Budget;
use crate::error::Result;
use crate::theory::Nimber;

/// A search and all that it has solved. An interrupted one stays valid and keeps its progress.
#[derive(Debug)]
pub(crate) struct Search<C> {
    components: Components<C>,
    memo: Memo,
    normal: NormalValues,
}

/// A position whose options are being solved. The stack is ours, as a game can be a million
/// moves long.
struct Frame {
    /// Its components, within the shared list of open positions.
    position: Range<usize>,
    /// The next component to move in, within the same list.
    next_component: usize,
    /// What is left of the options of the component before that.
    options: Range<usize>,
    /// Where the results of its options start, within the shared list of them.
    first_result: usize,
}

impl Frame {
    fn new(position: Range<usize>, first_result: usize) -> Self {
        Self { next_component: position.start, position, options: 0..0, first_result }
    }
}

impl<C: Searchable> Default for Search<C> {
    fn default() -> Self {
        Self {
            components: Components::default(),
            memo: Memo::default(),
            normal: NormalValues::default(),
        }
    }
}

impl<C: Searchable> Search<C> {
    pub fn bytes(&self) -> usize {
        self.components.bytes() + self.memo.bytes()
    }

    /// The Grundy value of one component in normal play.
    pub fn normal_value(
        &mut self,
        component: C,
        max_states: u64,
        budget: &Budget,
    ) -> Result<Nimber> {
        match self.components.id(component, budget)? {
            Some(id) => self.normal.of(id, &mut self.components, max_states, budget),
            None => Ok(Nimber::ZERO),
        }
    }

    /// The numbers of those `components` that have a move.
    pub fn ids(&mut self, components: Vec<C>, budget: &Budget) -> Result<Vec<ComponentId>> {
        self.components.sorted_ids(components, budget)
    }

    /// Lists all that `roots` can come to hold.
    pub fn graph(
        &mut self,
        roots: Vec<C>,
        max_states: u64,
        budget: &Budget,
    ) -> Result<ComponentGraph<'_, C>> {
        let roots = self.ids(roots, budget)?;
        ComponentGraph::of(&roots, &mut self.components, max_states, budget)
    }

    pub fn positions(&self) -> usize {
        self.memo.len()
    }

    /// Frees the room that positions take, and keeps the components.
    pub fn forget_positions(&mut self) {
        self.memo = Memo::default();
    }

    /// As [`Search::solve`], but a first search is counted beforehand, and refused if it must fail.
    pub fn solve_unless_hopeless(
        &mut self,
        components: Vec<C>,
        max_states: u64,
        budget: &Budget,
    ) -> Result<Solved> {
        if self.positions() == 0 {
            let root = self.ids(components.clone(), budget)?;
            let graph = ComponentGraph::of(&root, &mut self.components, max_states, budget)?;
            // The count costs less than the search, and must not take work that the search needs.
            let limits = (max_states, budget.remaining());
            let (fails, work) =
                budget.separately(u64::MAX, || must_fail(&graph, &root, limits, budget));
            if fails? {
                budget.bill_only(work)?;
                return Err(too_many_states(max_states));
            }
        }
        self.solve(components, max_states, budget)
    }

    /// Solves the sum of `components`.
    pub fn solve(
        &mut self,
        components: Vec<C>,
        max_states: u64,
        budget: &Budget,
    ) -> Result<Solved> {
        let mut open = self.components.sorted_ids(components, budget)?;
        if let Some(solved) = self.memo.get(&open) {
            return Ok(solved);
        }
        let mut frames = vec![Frame::new(0..open.len(), 0)];
        let mut results = Vec::new();
        let mut option = Vec::new();
        while let Some(frame) = frames.last_mut() {
            if !frame.options.is_empty() {
                let pieces = self.components.take_option(&mut frame.options);
                let (before, after) = (frame.position.start, frame.next_component);
                replace(&open[before..after - 1], &open[after..], pieces, &mut option);
                let work = OPTION_WORK + WORK_PER_COMPONENT * option.len() as u64;
                budget.spend(work + cache_miss_work(self.memo.len()))?;
                if let Some(solved) = self.memo.get(&option) {
                    results.push(solved);
                    continue;
                }
                frames.push(Frame::new(open.len()..open.len() + option.len(), results.len()));
                open.extend_from_slice(&option);
                let stack = size_of_val(&*frames) + size_of_val(&*open) + size_of_val(&*results);
                check_size(self.memo.len() + frames.len(), self.bytes() + stack, max_states)?;
            } else if frame.next_component < frame.position.end {
                let index = frame.next_component;
                frame.next_component += 1;
                let is_repeat = index > frame.position.start && open[index - 1] == open[index];
                if !is_repeat {
                    let (id, other_bytes) = (open[index], self.memo.bytes());
                    frame.options = self.components.options(id, other_bytes, max_states, budget)?;
                }
            } else {
                let solved = Solved::from_options(&results[frame.first_result..]);
                self.memo.insert(&open[frame.position.clone()], solved);
                open.truncate(frame.position.start);
                results.truncate(frame.first_result);
                results.push(solved);
                frames.pop();
            }
        }
        Ok(results[0])
    }
}

/// Writes `before`, `after` and `pieces` to `merged`, in order. The first two are in order already.
fn replace(
    before: &[ComponentId],
    after: &[ComponentId],
    pieces: &[ComponentId],
    merged: &mut Vec<ComponentId>,
) {
    merged.clear();
    merged.extend_from_slice(before);
    merged.extend_from_slice(after);
    for &piece in pieces {
        merged.insert(merged.partition_point(|&other| other <= piece), piece);
    }
}
