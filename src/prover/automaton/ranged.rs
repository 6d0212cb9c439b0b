//! Counting the members of a set that lie within ranges, and picking them in the order of their
//! numbers: by one number, then by the next, and so on.
//!
//! That is not the order of their words, in which the numbers' digits alternate. So a member is
//! picked a track at a time. With the earlier tracks given, counting the paths before and after each
//! digit of this track says how many members have a 0 there.

use hashbrown::HashMap;

use super::dfa::{Automaton, DEAD, State};
use super::numeration::Numeration;
use crate::budget::Budget;
use crate::count_ranges::CountRanges;
use crate::error::{Error, Result};

/// The work of finding a node's successors, and of counting the paths through it.
const NODE_WORK: u64 = 80;
const COUNT_WORK: u64 = 8;

/// What the digits so far say. Each mask has a bit for each track, or for each pair of neighbours
/// in [`CountRanges::order`].
#[derive(Clone, Copy, PartialEq, Eq, Hash, Default)]
struct Prefix {
    state: State,
    above_start: u32,
    below_end: u32,
    /// The pair's second count is above its first.
    has_risen: u32,
    /// The digit, in this place, of whichever of the pair's tracks is read first.
    earlier_digit: u32,
}

/// The members of a set within some ranges, as a decision diagram.
pub(crate) struct RangedMembers {
    /// For each place and each track in it, each node's successors in the next level.
    levels: Vec<Vec<[State; 2]>>,
    accepting: Vec<u128>,
    asked: CountRanges,
    numeration: Numeration,
    len: u128,
}

impl RangedMembers {
    /// No range may be empty.
    pub fn new(
        set: &Automaton,
        numeration: Numeration,
        asked: &CountRanges,
        budget: &Budget,
    ) -> Result<Self> {
        let CountRanges { ranges, order, ascending } = asked;
        let largest = ranges.iter().map(|range| *range.end()).max().unwrap_or(0);
        let mut nodes = vec![Prefix::default(), Prefix { state: set.start, ..Prefix::default() }];
        let (mut levels, mut size) = (Vec::new(), 0);
        for place in (0..numeration.places(largest.into()).max(1)).rev() {
            for (track, range) in ranges.iter().enumerate() {
                size += nodes.len();
                Automaton::check_total(size)?;
                budget.spend(NODE_WORK * (10 + nodes.len()) as u64)?;
                let [start, end] = [range.start(), range.end()]
                    .map(|&bound| numeration.digits(bound.into()) >> place & 1 == 1);
                let after = |mut node: Prefix, digit: bool| {
                    // Whether `low <= high` can still hold, noting in `mask` once it is strict.
                    let in_order = |mask: &mut u32, bit: usize, low: bool, high: bool| {
                        *mask |= u32::from(!low & high) << bit;
                        *mask >> bit & 1 == 1 || low == high
                    };
                    node.state = set.successors(track, node.state)[usize::from(digit)];
                    let mut is_alive = node.state != DEAD
                        && in_order(&mut node.above_start, track, start, digit)
                        && in_order(&mut node.below_end, track, digit, end);
                    for (index, pair) in order.windows(2).enumerate().filter(|_| *ascending) {
                        if track == pair[0].min(pair[1]) {
                            node.earlier_digit |= u32::from(digit) << index;
                        } else if pair.contains(&track) {
                            let other = node.earlier_digit >> index & 1 == 1;
                            let [low, high] =
                                if track == pair[0] { [digit, other] } else { [other, digit] };
                            is_alive &= in_order(&mut node.has_risen, index, low, high);
                            node.earlier_digit &= !(1 << index);
                        }
                    }
                    is_alive.then_some(node)
                };
                let (mut next, mut numbers) = (vec![Prefix::default()], HashMap::new());
                let mut number = |node| {
                    *numbers.entry(node).or_insert_with(|| {
                        next.push(node);
                        next.len() as State - 1
                    })
                };
                let successors =
                    |&node| [false, true].map(|digit| after(node, digit).map_or(DEAD, &mut number));
                levels.push(nodes.iter().map(successors).collect());
                nodes = next;
            }
        }
        let accepting = nodes.iter().map(|node| set.accepts(node.state).into()).collect();
        let mut members = Self { levels, accepting, asked: asked.clone(), numeration, len: 0 };
        members.len = members.paths_to_end(&vec![None; members.levels.len()], budget)?[0][1];
        if members.len == u128::MAX {
            return Err(Error::unsupported("2^128 positions or more match, too many to count."));
        }
        Ok(members)
    }

    pub fn len(&self) -> u128 {
        self.len
    }

    /// For each node of each level, its accepted paths that have the digits which are `given`.
    fn paths_to_end(&self, given: &[Option<usize>], budget: &Budget) -> Result<Vec<Vec<u128>>> {
        let mut paths = vec![self.accepting.clone()];
        for (nodes, &given) in self.levels.iter().zip(given).rev() {
            let next = paths.last().expect("the last level is there");
            let through = |&[zero, one]: &[State; 2]| match given {
                Some(digit) => next[[zero, one][digit] as usize],
                None => next[zero as usize].saturating_add(next[one as usize]),
            };
            paths.push(nodes.iter().map(through).collect());
        }
        budget.spend(paths.iter().map(|level| COUNT_WORK * (10 + level.len()) as u64).sum())?;
        paths.reverse();
        Ok(paths)
    }

    /// `index` is less than the length.
    pub fn nth(&self, mut index: u128, budget: &Budget) -> Result<Vec<u64>> {
        let (mut given, mut member) = (vec![None; self.levels.len()], self.asked.last());
        for &track in &self.asked.order {
            let to_end = self.paths_to_end(&given, budget)?;
            let (mut from_start, mut digits) = (vec![0u128, 1], 0);
            for (level, nodes) in self.levels.iter().enumerate() {
                let (reached, below) = (nodes.iter().zip(&from_start), &to_end[level + 1]);
                if level % member.len() == track {
                    let with_zero =
                        reached.clone().map(|(next, paths)| paths * below[next[0] as usize]);
                    let rest = index.checked_sub(with_zero.sum());
                    index = rest.unwrap_or(index);
                    given[level] = Some(rest.is_some().into());
                    digits = 2 * digits + u128::from(rest.is_some());
                }
                let mut sums = vec![0; below.len()];
                for (next, paths) in reached {
                    for digit in given[level].map_or(0..=1, |digit| digit..=digit) {
                        // Paths that lead to no member are left out, so no sum passes the length.
                        let node = next[digit] as usize;
                        sums[node] += if below[node] == 0 { 0 } else { *paths };
                    }
                }
                from_start = sums;
            }
            member[track] = self.numeration.number(digits) as u64;
        }
        Ok(member)
    }
}
