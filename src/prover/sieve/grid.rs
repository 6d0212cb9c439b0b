//! One bit for each heap of a box, in Z-order.
//!
//! A heap's *code* is the digits of its counts, interleaved as an automaton reads them: (5, 3),
//! which is (101, 011), has the code 10 01 11. A count gets only as many places as its largest value
//! needs. The code's last six digits choose a bit of a word, and the others choose the word.

use std::ops::{ControlFlow, RangeInclusive};

use smallvec::SmallVec;

use crate::budget::Budget;
use crate::error::Result;

/// The digits of a code that choose a bit within a word.
pub(super) const WORD_DIGITS: usize = 6;

/// Words are numbered in 32 bits.
const MAX_DIGITS: u32 = 32 + WORD_DIGITS as u32;

/// The work of starting a row. Each word that the row crosses adds a unit.
const ROW_WORK: u64 = 12;

/// Work is billed in steps of about this much, since a bill costs more than a short row.
const BILL_WORK: u64 = 16_000;

/// Adds up small amounts of work, and bills them together.
pub(super) struct WorkTally<'a> {
    unbilled: u64,
    pub budget: &'a Budget,
}

impl<'a> WorkTally<'a> {
    pub fn new(budget: &'a Budget) -> Self {
        Self { unbilled: 0, budget }
    }

    #[inline]
    pub fn spend(&mut self, work: u64) -> Result<()> {
        self.unbilled += work;
        if self.unbilled < BILL_WORK {
            return Ok(());
        }
        self.budget.spend(std::mem::take(&mut self.unbilled))
    }
}

pub(super) type Counts = SmallVec<[u64; 6]>;

/// Where each heap of a box has its bit.
#[derive(Debug, Clone)]
pub(super) struct HeapBox {
    pub largest: Counts,
    /// The count and the place of each digit of a code, the highest first.
    pub digits: Vec<(usize, u32)>,
    /// For each count, the bits of a code that hold it.
    masks: Counts,
}

impl HeapBox {
    /// `None` if the box has too many heaps to number.
    pub fn new(largest: Counts) -> Option<Self> {
        let mut places: Vec<_> = largest.iter().map(|n| u64::BITS - n.leading_zeros()).collect();
        let total: u32 = places.iter().sum();
        if total > MAX_DIGITS {
            return None;
        }
        places[0] += (WORD_DIGITS as u32).saturating_sub(total);
        let (mut digits, mut masks) = (Vec::new(), Counts::from_elem(0, places.len()));
        for place in 0..MAX_DIGITS {
            for count in (0..places.len()).rev().filter(|&count| place < places[count]) {
                masks[count] |= 1 << digits.len();
                digits.push((count, place));
            }
        }
        digits.reverse();
        Some(Self { largest, digits, masks })
    }

    pub fn words(&self) -> u64 {
        (self.code(&self.largest) >> WORD_DIGITS) + 1
    }

    pub fn heaps(&self) -> u64 {
        self.largest.iter().map(|largest| largest + 1).product()
    }

    /// The digits of `number`, moved to where a code has those of `count`.
    pub fn spread(&self, count: usize, mut number: u64) -> u64 {
        let (mut mask, mut code) = (self.masks[count], 0);
        while number != 0 {
            code |= (number & 1) << mask.trailing_zeros();
            (mask, number) = (mask & (mask - 1), number >> 1);
        }
        code
    }

    /// `counts` are within the box.
    pub fn code(&self, counts: &[u64]) -> u64 {
        counts.iter().enumerate().map(|(count, &number)| self.spread(count, number)).sum()
    }

    /// The code of the heap that has 1 more in `count`, or `None` at the side of the box. `last` is
    /// the code of the box's largest heap.
    #[inline]
    pub fn next_along(&self, count: usize, code: u64, last: u64) -> Option<u64> {
        let mask = self.masks[count];
        ((code ^ last) & mask != 0).then(|| code & !mask | incremented(code, mask))
    }

    /// The start of the row after the one that starts at `code`, for rows along the count `along`.
    pub fn next_row(&self, along: usize, mut code: u64, last: u64) -> Option<u64> {
        (0..self.masks.len()).rev().filter(|&count| count != along).find_map(|count| {
            let next = self.next_along(count, code, last);
            code &= !self.masks[count];
            next
        })
    }

    /// Turns one heap's `counts` into another's, given the bits in which their codes differ.
    #[inline]
    pub fn flip_digits(&self, mut changed: u64, counts: &mut [u64]) {
        while changed != 0 {
            let (count, place) =
                self.digits[self.digits.len() - 1 - changed.trailing_zeros() as usize];
            counts[count] ^= 1 << place;
            changed &= changed - 1;
        }
    }

    /// The heaps within `ranges`, which lie in the box. The counts that may vary change in this
    /// `order`, the last one fastest.
    pub fn scan(&self, ranges: &[RangeInclusive<u64>], order: &[usize]) -> RowScan {
        // A row along a count that cannot change would hold one heap, so those counts come first.
        let is_fixed = |count: &usize| ranges[*count].start() == ranges[*count].end();
        let varying = order.iter().copied().filter(|count| !is_fixed(count));
        let order: Vec<_> = (0..ranges.len()).filter(is_fixed).chain(varying).collect();
        let axis = |&count: &usize| ScanAxis {
            mask: self.masks[count],
            first: self.spread(count, *ranges[count].start()),
            last: self.spread(count, *ranges[count].end()),
        };
        let mut across: Vec<_> = order.iter().map(axis).collect();
        let along = across.pop().expect("a heap has a count");
        let size = |&count: &usize| ranges[count].end() - ranges[count].start() + 1;
        let (rows, length) = order.iter().map(size).fold((1, 1), |(a, b), size| (a * b, size));
        let row_work = ROW_WORK + (length >> (along.mask % 64).count_ones());
        RowScan { across, along, rows, row_work }
    }
}

#[inline]
pub(super) fn is_set(code: u64, bits: &[u64]) -> bool {
    bits[(code >> WORD_DIGITS) as usize] >> (code % 64) & 1 == 1
}

/// The values that one count takes in a scan, spread as in a code.
struct ScanAxis {
    mask: u64,
    first: u64,
    last: u64,
}

/// Adds 1 to the number whose digits are the bits of `code` under `mask`.
#[inline]
fn incremented(code: u64, mask: u64) -> u64 {
    (code & mask).wrapping_sub(mask) & mask
}

/// A walk through part of a box, a row at a time. A *row* is the heaps that differ in one count only.
pub(super) struct RowScan {
    across: Vec<ScanAxis>,
    along: ScanAxis,
    rows: u64,
    row_work: u64,
}

impl RowScan {
    /// Gives `visit` the code of each heap whose bit is set when the scan comes to it.
    pub fn each<Words: AsRef<[u64]>>(
        &self,
        bits: &mut Words,
        budget: &Budget,
        mut visit: impl FnMut(u64, &mut Words) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let ScanAxis { mask, first, last } = self.along;
        let in_word = (0..64).filter(|bit| bit & !mask == 0).fold(0u64, |all, bit| all | 1 << bit);
        let (word_mask, last_word) = (mask >> WORD_DIGITS, last >> WORD_DIGITS);
        let mut row = self.across.iter().map(|axis| axis.first).sum::<u64>();
        let mut tally = WorkTally::new(budget);
        for _ in 0..self.rows {
            let (row_word, row_bits) = (row >> WORD_DIGITS, in_word << (row % 64));
            let mut word = first >> WORD_DIGITS;
            let mut wanted = row_bits & u64::MAX << ((row | first) % 64);
            loop {
                let index = row_word | word;
                let found = wanted & bits.as_ref()[index as usize];
                if found != 0 {
                    let code = index << WORD_DIGITS | u64::from(found.trailing_zeros());
                    if code & mask > last {
                        break;
                    }
                    if visit(code, bits)?.is_break() {
                        return Ok(());
                    }
                    wanted &= !1 << (code % 64);
                } else if word == last_word {
                    break;
                } else {
                    (word, wanted) = (incremented(word, word_mask), row_bits);
                }
            }
            tally.spend(self.row_work)?;
            row = self.next_row(row);
        }
        Ok(())
    }

    fn next_row(&self, mut row: u64) -> u64 {
        for &ScanAxis { mask, first, last } in self.across.iter().rev() {
            if row & mask != last {
                return row & !mask | incremented(row, mask);
            }
            row = row & !mask | first;
        }
        row
    }
}
