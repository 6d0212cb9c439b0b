//! Counts the positions that a search would hold, at a small part of its cost.
//!
//! A search looks up every option of every position. But moves in different components commute, so
//! each position can be reached by moving in higher components first, and most options need not be
//! followed. A position is kept as the sum of its components' hashes. Should two collide, the count
//! is too low, which is safe.

use hashbrown::HashSet;

use super::components::{ComponentId, Searchable};
use super::cost::{OPTION_WORK, WORK_PER_COMPONENT, cache_miss_work, check_size};
use super::graph::ComponentGraph;
use super::memo::Memo;
use crate::budget::Budget;
use crate::error::Result;

/// Work to follow one option, and to keep a new position, which misses the cache several times.
const FOLLOW_WORK: u64 = 15;
const KEEP_WORK: u64 = 450;

/// A position, less the components that are no longer moved in.
#[derive(Clone, Copy)]
struct Counted {
    hash: u64,
    /// Where its other components start and end in the shared list of them. They ascend.
    start: usize,
    end: usize,
    /// How many components are no longer moved in, and how many options they have.
    passed: u32,
    passed_options: u32,
}

#[derive(Default)]
struct Counter {
    hashes: HashSet<u64>,
    pieces: Vec<u32>,
    /// The positions that are still to be moved in, under their highest component.
    waiting: Vec<Vec<Counted>>,
    /// The number of options of each component, and of each position.
    component_options: Vec<u32>,
    position_options: Vec<u32>,
    bytes: usize,
    work: u64,
}

impl Counter {
    /// Counts a new position, whose components are the last in the list.
    fn add(&mut self, position: Counted) {
        let pieces = &self.pieces[position.start..];
        let distinct = pieces.chunk_by(u32::eq).map(|run| self.component_options[run[0] as usize]);
        let options = distinct.fold(position.passed_options, u32::saturating_add);
        let len = position.passed as usize + pieces.len();
        self.position_options.push(options);
        self.bytes += Memo::record_bytes(len);
        self.work +=
            u64::from(options) * (OPTION_WORK + WORK_PER_COMPONENT * len.saturating_sub(1) as u64);
        self.wait(position);
    }

    fn wait(&mut self, position: Counted) {
        if let Some(&highest) = self.pieces[position.start..position.end].last() {
            self.waiting[highest as usize].push(position);
        }
    }
}

/// Whether a search of `root` is sure to pass `max_states` or `max_work`.
pub(super) fn must_fail<C: Searchable>(
    graph: &ComponentGraph<'_, C>,
    root: &[ComponentId],
    (max_states, max_work): (u64, u64),
    budget: &Budget,
) -> Result<bool> {
    let mut count = Counter {
        pieces: root.iter().map(|&id| graph.index(id) as u32).collect(),
        waiting: vec![Vec::new(); graph.len()],
        component_options: (0..graph.len()).map(|at| graph.options(at).count() as u32).collect(),
        bytes: graph.bytes(),
        ..Counter::default()
    };
    count.pieces.sort_unstable();
    let hash = hash_of(count.pieces.iter().map(|&piece| piece as usize));
    count.add(Counted { hash, start: 0, end: root.len(), passed: 0, passed_options: 0 });
    for moved in (0..graph.len()).rev() {
        let change = |pieces| hash_of(pieces).wrapping_sub(hash_of([moved].into_iter()));
        let changes: Vec<_> = graph.options(moved).map(change).collect();
        while let Some(position) = count.waiting[moved].pop() {
            let known = count.hashes.len();
            for (pieces, &change) in graph.options(moved).zip(&changes) {
                let (hash, start) = (position.hash.wrapping_add(change), count.pieces.len());
                if count.hashes.insert(hash) {
                    count.pieces.extend_from_within(position.start..position.end - 1);
                    count.pieces.extend(pieces.map(|piece| piece as u32));
                    count.pieces[start..].sort_unstable();
                    count.add(Counted { hash, start, end: count.pieces.len(), ..position });
                    let states = count.position_options.len();
                    if count.work > max_work || check_size(states, count.bytes, max_states).is_err()
                    {
                        return Ok(true);
                    }
                }
            }
            let pieces = &count.pieces[position.start..position.end];
            let keep_work = (count.hashes.len() - known) as u64 * (KEEP_WORK + pieces.len() as u64);
            budget.spend(FOLLOW_WORK * changes.len() as u64 + keep_work)?;
            let lower = pieces.partition_point(|&piece| (piece as usize) < moved);
            count.wait(Counted {
                end: position.start + lower,
                passed: position.passed + (pieces.len() - lower) as u32,
                passed_options: position.passed_options.saturating_add(changes.len() as u32),
                ..position
            });
        }
        count.waiting.pop();
    }
    // Look-ups cost more as the memo fills. At best, the positions with most options come first,
    // and all but one line of play are finished before the next is begun.
    let open = root.iter().map(|&id| graph.height(graph.index(id))).sum::<u64>() as usize + 1;
    count.position_options.sort_unstable();
    let misses = count.position_options.iter().rev().skip(open).enumerate();
    let miss_work = misses.map(|(held, &options)| u64::from(options) * cache_miss_work(held));
    Ok(count.work + miss_work.sum::<u64>() > max_work)
}

fn hash_of(pieces: impl Iterator<Item = usize>) -> u64 {
    let mix = |bits: u64| (bits ^ (bits >> 31)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    pieces.map(|piece| mix(mix(mix(piece as u64 + 1)))).fold(0, u64::wrapping_add)
}
