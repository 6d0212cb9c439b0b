//! Going through a box by ranks, for rules under which no order of the counts will do.
//!
//! Under `(a - 2, b + 1); (a + 1, b - 2)` either count may rise, but their sum always falls. A
//! *shell* is the heaps that are equal in every rank. No rank falls along a row of the box, so only
//! the next heap of each row has to wait for its shell.

use std::collections::BTreeMap;

use super::grid::{Counts, HeapBox, WorkTally, is_set};
use crate::budget::Budget;
use crate::error::Result;
use crate::prover::automaton::Automaton;
use crate::prover::ending::Rank;

/// The work of passing a heap that is struck out, and of finding the shell of one that is not.
const STEP_WORK: u64 = 3;
const SHELL_WORK: u64 = 60;

/// The bytes for a row's next heap, and more if each may have a shell to itself.
const ROW_BYTES: u64 = 16;
const SHELL_BYTES: u64 = 80;

/// The count that changes along a row: the one that goes furthest.
fn along(grid: &HeapBox) -> usize {
    (0..grid.largest.len()).max_by_key(|&at| grid.largest[at]).expect("a heap has a count")
}

pub(super) fn bytes(grid: &HeapBox, ranks: &[Rank]) -> u64 {
    let rows = grid.heaps() / (grid.largest[along(grid)] + 1);
    let shells = ranks.iter().map(|rank| rank.of_counts(&grid.largest) + 1);
    let shells = shells.fold(1, u128::saturating_mul).min(rows.into()) as u64;
    ROW_BYTES * rows + SHELL_BYTES * shells
}

/// Gives `visit` the code of each heap whose bit is still set when its turn comes.
pub(super) fn each_by_rank(
    grid: &HeapBox,
    ranks: &[Rank],
    bits: &mut [u64],
    budget: &Budget,
    mut visit: impl FnMut(u64, &mut [u64]) -> Result<()>,
) -> Result<()> {
    let (along, last) = (along(grid), grid.code(&grid.largest));
    // A shell's key has its ranks as digits.
    let bases: Vec<_> = ranks.iter().map(|rank| rank.of_counts(&grid.largest) + 1).collect();
    let keys = bases.iter().try_fold(1u128, |keys, &base| keys.checked_mul(base));
    keys.ok_or_else(Automaton::too_large)?;
    let (mut counts, mut decoded) = (Counts::from_elem(0, grid.largest.len()), 0);
    let (mut shells, mut tally) = (BTreeMap::<u128, Vec<u64>>::new(), WorkTally::new(budget));
    let mut wait = |mut next: Option<u64>, bits: &[u64], shells: &mut BTreeMap<_, Vec<_>>| {
        while let Some(code) = next.filter(|&code| !is_set(code, bits)) {
            tally.spend(STEP_WORK)?;
            next = grid.next_along(along, code, last);
        }
        let Some(code) = next else { return Ok(()) };
        grid.flip_digits(code ^ std::mem::replace(&mut decoded, code), &mut counts);
        let digits = ranks.iter().zip(&bases);
        let key = digits.fold(0, |key, (rank, base)| key * base + rank.of_counts(&counts));
        shells.entry(key).or_default().push(code);
        tally.spend(SHELL_WORK * ranks.len() as u64)
    };
    let mut row = Some(0);
    while let Some(start) = row {
        wait(row, bits, &mut shells)?;
        row = grid.next_row(along, start, last);
    }
    while let Some((_, shell)) = shells.pop_first() {
        for code in shell {
            if is_set(code, bits) {
                visit(code, bits)?;
            }
            wait(grid.next_along(along, code, last), bits, &mut shells)?;
        }
    }
    Ok(())
}
