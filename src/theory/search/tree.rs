//! The search over whole positions.

use std::mem;
use std::ops::Range;

use super::components::{ComponentId, Components, Searchable};
use super::cost::{OPTION_WORK, WORK_PER_COMPONENT, cache_miss_work, check_size, too_many_states};
use super::count::must_fail;
use super::graph::ComponentGraph;
use super::memo::Memo;
use super::multiset::Multiset;
use super::normal::NormalValues;
use super::solved::Solved;
use crate::budget::Budget;
use crate::error::Result;
use crate::theory::Nimber;

/// A memo of fewer positions fits in the processor's cache.
const PREFETCH_FROM: usize = 16_000;

/// A search and all that it has solved. An interrupted one stays valid and keeps its progress.
#[derive(Debug)]
pub(crate) struct Search<C> {
    components: Components<C>,
    memo: Memo,
    normal: NormalValues,
    /// Empty between searches. It is kept for its room.
    multiset: Multiset,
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

    /// Its components before and after the one that is being moved in.
    fn others<'a>(&self, open: &'a [ComponentId]) -> [&'a [ComponentId]; 2] {
        let (Range { start, end }, next) = (self.position.clone(), self.next_component);
        [&open[start..next.saturating_sub(1).max(start)], &open[next..end]]
    }
}

impl<C: Searchable> Default for Search<C> {
    fn default() -> Self {
        Self {
            components: Components::default(),
            memo: Memo::default(),
            normal: NormalValues::default(),
            multiset: Multiset::default(),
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
        let root = self.components.sorted_ids(components, budget)?;
        // An error leaves it half changed, so it is put back only after a success.
        let mut held = mem::take(&mut self.multiset);
        held.grow(self.components.len());
        held.add(&root);
        let solved = match self.memo.get(&held) {
            Some(solved) => {
                held.remove(&root);
                solved
            }
            None => self.walk(root, &mut held, max_states, budget)?,
        };
        self.multiset = held;
        Ok(solved)
    }

    /// Solves `open`, which is not in the memo. `held` starts as that position and ends empty. In
    /// between, it is the innermost open position, less the component that is being moved in.
    fn walk(
        &mut self,
        mut open: Vec<ComponentId>,
        held: &mut Multiset,
        max_states: u64,
        budget: &Budget,
    ) -> Result<Solved> {
        let mut frames = vec![Frame::new(0..open.len(), 0)];
        let mut results = Vec::new();
        while let Some(frame) = frames.last_mut() {
            if !frame.options.is_empty() {
                let pieces = self.components.take_option(&mut frame.options);
                held.add(pieces);
                let work = OPTION_WORK + WORK_PER_COMPONENT * held.len() as u64;
                budget.spend(work + cache_miss_work(self.memo.len()))?;
                if let Some(solved) = self.memo.get(held) {
                    held.remove(pieces);
                    results.push(solved);
                    continue;
                }
                let start = open.len();
                open.extend_from_within(frame.position.clone());
                open.remove(start + frame.next_component - 1 - frame.position.start);
                for &piece in pieces {
                    open.insert(start + open[start..].partition_point(|&id| id <= piece), piece);
                }
                frames.push(Frame::new(start..open.len(), results.len()));
                let stack = size_of_val(&*frames) + size_of_val(&*open) + size_of_val(&*results);
                check_size(self.memo.len() + frames.len(), self.bytes() + stack, max_states)?;
            } else if frame.next_component < frame.position.end {
                let (id, rest) =
                    (open[frame.next_component], frame.next_component..frame.position.end);
                if frame.next_component > frame.position.start {
                    held.add(&[open[frame.next_component - 1]]);
                }
                held.remove(&[id]);
                // Equal components have the same options, so only the last is moved in.
                frame.next_component += open[rest].iter().take_while(|&&other| other == id).count();
                frame.options =
                    self.components.options(id, self.memo.bytes(), max_states, budget)?;
                held.grow(self.components.len());
                if self.memo.len() >= PREFETCH_FROM {
                    let options = self.components.each_option(frame.options.clone());
                    self.memo.prefetch(options.map(|pieces| held.hash_with(pieces)));
                }
            } else {
                let solved = Solved::from_options(&results[frame.first_result..]);
                self.memo.insert(&open[frame.position.clone()], solved);
                frame.others(&open).into_iter().for_each(|others| held.remove(others));
                open.truncate(frame.position.start);
                results.truncate(frame.first_result);
                results.push(solved);
                frames.pop();
                let of_parent = frames.last().into_iter().flat_map(|parent| parent.others(&open));
                of_parent.for_each(|others| held.add(others));
            }
        }
        Ok(results[0])
    }
}
