//! Counts the positions that a search would hold, at a small part of its cost.
//!
//! A search looks up every option of every position. But moves in different components commute, so
//! each position can be reached by moving in higher components first, and many options need not be
//! followed. A position is kept as 32 bits of its hash. Should two collide, the count is too low,
//! which is safe.

use hashbrown::HashTable;
use smallvec::SmallVec;

use super::components::{ComponentId, Searchable};
use super::cost::{OPTION_WORK, WORK_PER_COMPONENT, cache_miss_work, check_size};
use super::graph::ComponentGraph;
use super::memo::Memo;
use super::multiset::hash_of;
use crate::budget::Budget;
use crate::error::Result;
use crate::limits::saturating_usize;

/// Work to follow one option, to keep a new position, and to copy one of its runs.
const FOLLOW_WORK: u64 = 30;
const KEEP_WORK: u64 = 450;
const RUN_WORK: u64 = 10;

/// Equal components of one position.
#[derive(Clone, Copy)]
struct Copies {
    component: u32,
    count: u32,
}

#[derive(Clone, Copy)]
struct Counted {
    hash: u64,
    /// Where the components that are still moved in lie, in the shared list of runs. They ascend.
    start: usize,
    end: usize,
    /// How many components it has in all.
    len: u32,
    /// The options of those that are no longer moved in.
    passed_options: u32,
}

#[derive(Default)]
struct Counter {
    hashes: HashTable<u32>,
    runs: Vec<Copies>,
    /// The positions that are still to be moved in, under their highest component.
    waiting: Vec<Vec<Counted>>,
    /// The number of options of each component, and of each position.
    component_options: Vec<u32>,
    position_options: Vec<u32>,
    /// What a search of the positions so far would take.
    bytes: usize,
    work: u64,
}

impl Counter {
    fn has(&self, hash: u64) -> bool {
        let bits = (hash >> 32) as u32;
        self.hashes.find(table_hash(&bits), |&other| other == bits).is_some()
    }

    /// Counts a new position: the last runs in the list, from `position.start` on, and `parts`.
    fn add(&mut self, position: Counted, parts: &[u32]) {
        for &component in parts {
            match self.runs[position.start..].binary_search_by_key(&component, |run| run.component)
            {
                Ok(at) => self.runs[position.start + at].count += 1,
                Err(at) => self.runs.insert(position.start + at, Copies { component, count: 1 }),
            }
        }
        let runs = self.runs[position.start..].iter();
        let options = runs.map(|run| self.component_options[run.component as usize]);
        let options = options.fold(position.passed_options, u32::saturating_add);
        let (bits, len) = ((position.hash >> 32) as u32, position.len + parts.len() as u32);
        self.hashes.insert_unique(table_hash(&bits), bits, table_hash);
        self.position_options.push(options);
        self.bytes += Memo::record_bytes(len as usize);
        let option_work = OPTION_WORK + WORK_PER_COMPONENT * u64::from(len.saturating_sub(1));
        self.work += u64::from(options) * option_work;
        self.wait(Counted { end: self.runs.len(), len, ..position });
    }

    /// Counts what is left of `parent` when one of its highest component becomes `parts`.
    fn add_option(&mut self, parent: Counted, hash: u64, parts: &[u32]) {
        let (start, highest) = (self.runs.len(), self.runs[parent.end - 1]);
        self.runs.extend_from_within(parent.start..parent.end - 1);
        self.runs
            .extend((highest.count > 1).then(|| Copies { count: highest.count - 1, ..highest }));
        self.add(Counted { hash, start, len: parent.len - 1, ..parent }, parts);
    }

    fn wait(&mut self, position: Counted) {
        if let Some(highest) = self.runs[position.start..position.end].last() {
            self.waiting[highest.component as usize].push(position);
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
        waiting: vec![Vec::new(); graph.len()],
        component_options: (0..graph.len()).map(|at| graph.options(at).count() as u32).collect(),
        bytes: graph.bytes(),
        ..Counter::default()
    };
    let mut parts: Vec<_> = root.iter().map(|&id| graph.indices[id as usize]).collect();
    parts.sort_unstable();
    let hash = hash_of(&parts, 0);
    count.add(Counted { hash, start: 0, end: 0, len: 0, passed_options: 0 }, &parts);
    for moved in (0..graph.len()).rev() {
        let option = |parts: SmallVec<[u32; 4]>| {
            (hash_of(&parts, 0).wrapping_sub(hash_of(&[moved as u32], 0)), parts)
        };
        let options = graph.options(moved).map(|parts| parts.collect());
        let (changes, options): (Vec<_>, Vec<_>) = options.map(option).unzip();
        while let Some(position) = count.waiting[moved].pop() {
            budget.spend(FOLLOW_WORK * options.len() as u64)?;
            for (&change, parts) in changes.iter().zip(&options) {
                let hash = position.hash.wrapping_add(change);
                if count.has(hash) {
                    continue;
                }
                budget.spend(KEEP_WORK + RUN_WORK * (position.end - position.start) as u64)?;
                count.add_option(position, hash, parts);
                let states = count.hashes.len();
                if count.work > max_work || check_size(states, count.bytes, max_states).is_err() {
                    return Ok(true);
                }
            }
            let passed_options = position.passed_options.saturating_add(options.len() as u32);
            count.wait(Counted { end: position.end - 1, passed_options, ..position });
        }
        count.waiting.pop();
    }
    // Look-ups cost more as the memo fills. At best, the positions with most options come first,
    // and all but one line of play are finished before the next is begun.
    let open = saturating_usize(root.iter().map(|&id| graph.height(id)).sum::<u64>() + 1);
    count.position_options.sort_unstable();
    let misses = count.position_options.iter().rev().skip(open).enumerate();
    let miss_work = misses.map(|(held, &options)| u64::from(options) * cache_miss_work(held));
    Ok(count.work + miss_work.sum::<u64>() > max_work)
}

/// The table reads both ends of a hash.
fn table_hash(&bits: &u32) -> u64 {
    u64::from(bits) << 32 | u64::from(bits)
}
