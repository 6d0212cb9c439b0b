//! The search over whole positions.

use std::mem;
use std::ops::Range;

use hashbrown::HashSet;

use super::components::{ComponentId, Components, Searchable};
use super::cost::{Halt, OPTION_WORK, WORK_PER_COMPONENT, cache_miss_work, check_size, states};
use super::count::must_fail;
use super::graph::ComponentGraph;
use super::memo::Memo;
use super::multiset::Multiset;
use super::post_order::PostOrder;
use super::solved::Solved;
use crate::error::{ErrorCode, Result};
use crate::theory::TameValue;

/// A memo of fewer positions fits in the processor's cache.
const PREFETCH_FROM: usize = 16_000;

/// A search and all that it has solved. An interrupted one stays valid and keeps its progress.
#[derive(Debug)]
pub(crate) struct Search<C> {
    components: Components<C>,
    memo: Memo,
    /// The components that have been valued one by one. By its id, each one's value, and whether
    /// all that it can become is tame.
    valued: (PostOrder, Vec<(TameValue, bool)>),
    /// Empty between searches, and kept only so that it need not be allocated again.
    multiset: Multiset,
    /// A position whose components could not all be listed within the limits.
    too_large: Option<Vec<C>>,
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
            valued: Default::default(),
            multiset: Multiset::default(),
            too_large: None,
        }
    }
}

impl<C: Searchable> Search<C> {
    pub fn bytes(&self) -> usize {
        self.components.bytes() + self.memo.bytes()
    }

    /// The value of a sum of components, each valued once and on its own, and whether they are all
    /// tame. If they are not, it holds only for normal play.
    pub fn add_up(
        &mut self,
        ids: &[ComponentId],
        max_states: u64,
        context: &C::Context,
    ) -> Result<(TameValue, bool), Halt> {
        // An error leaves it half changed, so it is put back only after a success.
        let (mut order, mut values) = mem::take(&mut self.valued);
        let sum = |ids: &[ComponentId], values: &[(TameValue, bool)]| {
            let each = ids.iter().map(|&id| values[id as usize]);
            each.fold((TameValue::default(), true), |a, b| (a.0.plus(b.0), a.1 && b.1))
        };
        for id in self.list_from(ids, &mut order, max_states, context)? {
            let options = self.components.options_of(id).map(|left| sum(left, &values));
            let options: Vec<_> = options.collect();
            context.as_ref().spend(60 + 12 * options.len() as u64)?;
            let (value, is_tame) = TameValue::of_options(options.iter().map(|option| option.0));
            values.resize(self.components.len(), Default::default());
            values[id as usize] = (value, is_tame && options.iter().all(|option| option.1));
        }
        let total = sum(ids, &values);
        self.valued = (order, values);
        Ok(total)
    }

    /// As [`Components::list_from`]. A listing that passes a limit is thrown away, so that some of
    /// the components, such as one game of a sum, can still be listed afterwards.
    fn list_from(
        &mut self,
        roots: &[ComponentId],
        order: &mut PostOrder,
        max_states: u64,
        context: &C::Context,
    ) -> Result<Vec<ComponentId>, Halt> {
        if let Some(too_large) = self.too_large.as_ref().filter(|them| them.len() <= roots.len()) {
            let roots: HashSet<_> = roots.iter().map(|&id| self.components.get(id)).collect();
            if too_large.iter().all(|component| roots.contains(component)) {
                return Err(Halt::Full { max_states });
            }
        }
        let listed = self.components.list_from(roots, order, max_states, context);
        let is_past_limit = |halt: &Halt| match halt {
            Halt::Full { .. } => true,
            Halt::Refused(error) => error.code() == ErrorCode::LimitExceeded,
        };
        if listed.as_ref().is_err_and(is_past_limit) {
            let roots = roots.iter().map(|&id| self.components.get(id).clone());
            *self = Self { too_large: Some(roots.collect()), ..Self::default() };
        }
        listed
    }

    /// The numbers of those `components` that have a move.
    pub fn ids(&mut self, components: Vec<C>, context: &C::Context) -> Result<Vec<ComponentId>> {
        self.components.sorted_ids(components, context)
    }

    /// Lists all that `roots` can come to hold.
    pub fn graph(
        &mut self,
        roots: &[ComponentId],
        max_states: u64,
        context: &C::Context,
    ) -> Result<ComponentGraph<'_, C>, Halt> {
        let ids = self.list_from(roots, &mut PostOrder::default(), max_states, context)?;
        Ok(ComponentGraph::of(ids, &self.components, context.as_ref())?)
    }

    pub fn positions(&self) -> usize {
        self.memo.len()
    }

    /// What it counts as against the limit on states.
    pub fn states(&self) -> u64 {
        states(self.positions(), self.bytes())
    }

    /// Whether it has not failed, and is within `max_states`.
    pub fn has_room(&self, max_states: u64) -> bool {
        self.too_large.is_none() && self.states() <= max_states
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
        context: &C::Context,
    ) -> Result<Solved, Halt> {
        // Each later position of a line of play would take as long to fail as the first did.
        if self.too_large.is_some() {
            return Err(Halt::Full { max_states });
        }
        if self.positions() == 0 {
            let root = self.ids(components.clone(), context)?;
            let graph = self.graph(&root, max_states, context)?;
            // The count costs less than the search, and must not take work that the search needs.
            let budget = context.as_ref();
            let limits = (max_states, budget.remaining());
            let (fails, work) =
                budget.with_own_bill(u64::MAX, || must_fail(&graph, &root, limits, budget));
            if fails? {
                budget.bill_only(work)?;
                return Err(Halt::Full { max_states });
            }
        }
        self.solve(components, max_states, context)
    }

    /// Solves the sum of `components`.
    pub fn solve(
        &mut self,
        components: Vec<C>,
        max_states: u64,
        context: &C::Context,
    ) -> Result<Solved, Halt> {
        let root = self.components.sorted_ids(components, context)?;
        // An error leaves it half changed, so it is put back only after a success.
        let mut held = mem::take(&mut self.multiset);
        held.grow(self.components.len());
        held.add(&root);
        let solved = match self.memo.get(&held) {
            Some(solved) => {
                held.remove(&root);
                solved
            }
            None => self.walk(root, &mut held, max_states, context)?,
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
        context: &C::Context,
    ) -> Result<Solved, Halt> {
        let mut frames = vec![Frame::new(0..open.len(), 0)];
        let mut results = Vec::new();
        while let Some(frame) = frames.last_mut() {
            if !frame.options.is_empty() {
                let parts = self.components.take_option(&mut frame.options);
                held.add(parts);
                let work = OPTION_WORK + WORK_PER_COMPONENT * held.len() as u64;
                context.as_ref().spend(work + cache_miss_work(self.memo.len()))?;
                if let Some(solved) = self.memo.get(held) {
                    held.remove(parts);
                    results.push(solved);
                    continue;
                }
                let start = open.len();
                open.extend_from_within(frame.position.clone());
                open.remove(start + frame.next_component - 1 - frame.position.start);
                for &part in parts {
                    open.insert(start + open[start..].partition_point(|&id| id <= part), part);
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
                    self.components.options(id, self.memo.bytes(), max_states, context)?;
                held.grow(self.components.len());
                if self.memo.len() >= PREFETCH_FROM {
                    let options = self.components.each_option(frame.options.clone());
                    self.memo.prefetch(options.map(|parts| held.hash_with(parts)));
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
