//! Exact search of a game tree, for misère values and remoteness, neither of which adds by xor.
//!
//! A position is a multiset of independent components. Each distinct component gets a number and
//! has its options listed once, so the search itself only merges short sorted lists of numbers.

mod components;
mod memo;
mod solved;

use std::ops::Range;

pub(crate) use components::Component;
use components::{ComponentId, Components};
use memo::Memo;
pub(crate) use solved::Solved;

use crate::budget::Budget;
use crate::error::{Error, Result};

/// What a typical position takes to store. A larger one counts as several against the limit.
const BYTES_PER_STATE: u64 = 96;

/// Work to look up one option, and more for each component in it.
const OPTION_WORK: u64 = 40;
const WORK_PER_COMPONENT: u64 = 2;

/// The further work of a look-up in a table of `entries`, which outgrows the processor's caches.
fn miss_work(entries: usize) -> u64 {
    (entries as u64 / 2_000).min(160)
}

/// How the work of a search is accounted for.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Terms<'a> {
    pub budget: &'a Budget,
    /// False where earlier requests have filled the memo, since their work must not show.
    pub billed: bool,
    pub most_states: u64,
}

impl Terms<'_> {
    fn spend(&self, units: u64) -> Result<()> {
        if self.billed { self.budget.spend(units) } else { self.budget.spend_unbilled(units) }
    }

    fn check_size(&self, states: usize, bytes: usize) -> Result<()> {
        if (states as u64).max(bytes as u64 / BYTES_PER_STATE) <= self.most_states {
            return Ok(());
        }
        Err(too_many_states(self.most_states))
    }
}

pub(crate) fn too_many_states(most_states: u64) -> Error {
    let detail = "No proved rule covers this position in misère play, and it is too large to \
                  search. Use fewer tokens, or normal play.";
    Error::past_limit("search_states", most_states, detail)
}

/// A search and all that it has solved. An interrupted one stays valid and keeps its progress.
#[derive(Debug)]
pub(crate) struct Search<C> {
    components: Components<C>,
    memo: Memo,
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

impl<C: Component> Default for Search<C> {
    fn default() -> Self {
        Self { components: Components::default(), memo: Memo::default() }
    }
}

impl<C: Component> Search<C> {
    pub fn bytes(&self) -> usize {
        self.components.bytes() + self.memo.bytes()
    }

    /// Solves the sum of `components`.
    pub fn solve(&mut self, components: Vec<C>, terms: Terms<'_>) -> Result<Solved> {
        let mut open: Vec<_> = components.into_iter().map(|c| self.components.id(c)).collect();
        open.sort_unstable();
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
                terms.spend(work + miss_work(self.memo.len()))?;
                if let Some(solved) = self.memo.get(&option) {
                    results.push(solved);
                    continue;
                }
                frames.push(Frame::new(open.len()..open.len() + option.len(), results.len()));
                open.extend_from_slice(&option);
                let stack = size_of_val(&*frames) + size_of_val(&*open) + size_of_val(&*results);
                terms.check_size(self.memo.len() + frames.len(), self.bytes() + stack)?;
            } else if frame.next_component < frame.position.end {
                let index = frame.next_component;
                frame.next_component += 1;
                let is_twin = index > frame.position.start && open[index - 1] == open[index];
                if !is_twin {
                    frame.options = self.components.options(open[index], &self.memo, terms)?;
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
