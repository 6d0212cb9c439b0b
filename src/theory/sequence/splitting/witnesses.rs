//! Heaps that are worth pairing in every total, because they spare searches.

use crate::theory::sequence::vector::{PROBE_WORK, Probe};

/// How far the balance falls before a witness leaves, and how much that restores.
const OVERDRAFT: i64 = 400;
const REFUND: i64 = 100;

/// The witnesses for one set of 32 symbols.
///
/// A heap that was part of a split which had to be searched for tends to give such a split again.
/// The list grows while searches cost more than half of what the list does, and shrinks while
/// they cost less. It decides how fast a value is found, never what it is.
#[derive(Debug, Default)]
pub(super) struct Witnesses {
    pub probes: Vec<Probe>,
    /// The work of searches, less that half. A witness joins above 0.
    balance: i64,
    next_to_leave: usize,
}

impl Witnesses {
    /// Takes note of a heap that a search found with `work`.
    pub fn learn(&mut self, probe: Probe, work: u64) {
        self.balance += work as i64;
        if self.balance > 0 {
            self.balance = 0;
            self.probes.push(probe);
        }
    }

    /// Takes note that the list has been used once more.
    pub fn age(&mut self) {
        self.balance -= PROBE_WORK.of(self.probes.len()).div_ceil(2) as i64;
        if self.balance < -OVERDRAFT && !self.probes.is_empty() {
            self.balance += REFUND;
            self.next_to_leave = (self.next_to_leave + 1) % self.probes.len();
            self.probes.swap_remove(self.next_to_leave);
        }
    }
}
