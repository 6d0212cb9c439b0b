//! Games that have one heap of each size.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::bounds::{MAX_HEAP, MAX_ORDER};
use crate::theory::HeapRules;

/// A game with one heap of each size, whose move takes tokens and may split what is left, or
/// whose moves are listed. It is what a quotient needs. [`HeapRules`] are the few such games that
/// have a fast table, and each of those has a method of its own.
#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct HeapGame {
    /// Each amount that may be taken, ascending, with its digit in the game's octal code.
    digits: Arc<[(u32, u8)]>,
    equal_halves: bool,
    /// The heaps that each move leaves, for each heap from 1 on.
    listed: Option<Arc<[Vec<Vec<u32>>]>>,
}

impl HeapGame {
    pub fn of(rules: &HeapRules) -> Self {
        match rules {
            HeapRules::Subtraction { takes, .. } => {
                Self::octal(takes.iter().map(|&take| (take, 3)))
            }
            HeapRules::Octal { code, .. } => {
                Self::octal((0..=code.max_take()).map(|take| (take as u32, code.digit(take))))
            }
            HeapRules::Grundy => Self::unequal_splits(),
        }
    }

    /// From each amount, ascending, and its octal digit.
    pub fn octal(digits: impl IntoIterator<Item = (u32, u8)>) -> Self {
        let digits = digits.into_iter().filter(|&(_, digit)| digit != 0).collect();
        Self { digits, equal_halves: true, listed: None }
    }

    /// The game of taking any of these amounts. Amounts that no computed heap could allow are left
    /// out, but for one that keeps a period from being proved.
    pub fn taking(amounts: RangeInclusive<u64>) -> Self {
        let (min, max) = amounts.into_inner();
        // Heaps up to `max` have ever more values, so the order passes its bound before this.
        let last = MAX_HEAP.min(min.saturating_mul(MAX_ORDER as u64)) + 1;
        Self::octal((min.min(last)..=max.min(last)).map(|take| (take as u32, 3)))
    }

    /// Grundy's game.
    pub fn unequal_splits() -> Self {
        Self { equal_halves: false, ..Self::octal([(0, 4)]) }
    }

    /// From the moves of each heap from 1 on, which leave only smaller heaps.
    pub fn listed(options: Vec<Vec<Vec<u32>>>) -> Self {
        Self { listed: Some(options.into()), ..Self::octal([]) }
    }

    /// How many heaps have their moves listed. Nothing is proved of any others.
    pub fn listed_heaps(&self) -> Option<u64> {
        self.listed.as_ref().map(|heaps| heaps.len() as u64)
    }

    pub(super) fn listed_options(&self, heap: usize) -> &[Vec<u32>] {
        self.listed.as_ref().map_or(&[], |heaps| &heaps[heap - 1])
    }

    pub(super) fn bytes(&self) -> usize {
        let options = self.listed.iter().flat_map(|heaps| heaps.iter().flatten());
        size_of_val(&*self.digits) + options.map(|parts| 48 + 4 * parts.len()).sum::<usize>()
    }

    pub fn max_take(&self) -> u64 {
        self.digits.last().map_or(0, |&(take, _)| take.into())
    }

    pub fn splits(&self) -> bool {
        self.digits.iter().any(|&(_, digit)| digit & 4 != 0)
    }

    /// Whether the periodicity theorems apply.
    pub fn is_octal(&self) -> bool {
        self.equal_halves
    }

    /// The largest heap with a move that leaves no heap above `size`.
    pub fn largest_parent(&self, size: u64) -> u64 {
        size * if self.splits() { 2 } else { 1 } + self.max_take()
    }

    /// Visits the two heaps, either perhaps empty, that each move leaves, once for each pair.
    pub(super) fn for_each_cut(&self, heap: usize, mut visit: impl FnMut(usize, usize)) {
        for &(take, digit) in &*self.digits {
            let Some(left) = heap.checked_sub(take as usize) else { break };
            if digit & if left == 0 { 1 } else { 2 } != 0 {
                visit(0, left);
            }
            if digit & 4 != 0 {
                let half = left.saturating_sub(usize::from(!self.equal_halves)) / 2;
                (1..=half).for_each(|first| visit(first, left - first));
            }
        }
    }
}
