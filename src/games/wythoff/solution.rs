//! Wythoff's losing pairs at any size, in whole numbers, and a table of values for small heaps.

use super::Wythoff;
use crate::budget::Budget;
use crate::engine::{
    Assessment, Explanation, MaybeParts, Method, MoveSet, Moves, Need, Session, Solvable, TreeBound,
};
use crate::error::Result;
use crate::games::value_table::TabledGame;
use crate::store::WholeTable;
use crate::theory::{Nimber, Play, Zeckendorf};

impl Solvable for Wythoff {
    /// It is tame (Gurvich), and its swaps are (0, 0), (0, 1), (1, 2) and (2, 2).
    fn assess<'a>(&'a self, need: Need, session: &'a Session) -> Result<Assessment<'a>> {
        let parts = |need: Need| -> MaybeParts<'a> { self.one_part(need, session) };
        let bounds = || {
            // Every pair up to the heaps can be reached, and has an option for each token of its larger.
            let (a, b) =
                (self.heaps[0].min(self.heaps[1]) as f64, self.heaps[0].max(self.heaps[1]) as f64);
            let pairs = (a + 1.0) * (b + 1.0 - a / 2.0);
            vec![TreeBound::new(pairs, pairs * b / 2.0)]
        };
        Assessment::by_rule(need, parts, bounds)
    }
}

/// The one heap that makes a losing pair with `heap`.
fn partner(heap: u64, play: Play) -> u64 {
    let terms = Zeckendorf::of(heap);
    match (play, heap) {
        (Play::Misere, 0..=2) => [1, 0, 2][heap as usize],
        _ if terms.ends_at_even_index() => terms.shifted_up(),
        _ => terms.shifted_down(),
    }
}

/// The smaller heap of the one losing pair with this `difference`: the floor of the difference
/// times the golden ratio, which a float would get wrong for large heaps.
fn smaller_of_pair(difference: u64, play: Play) -> u64 {
    match (play, difference) {
        (Play::Misere, 0) => 2,
        (Play::Misere, 1) | (Play::Normal, 0) => 0,
        _ => Zeckendorf::of(difference - 1).shifted_up() + 1,
    }
}

pub(crate) struct WythoffValues {
    size: usize,
    values: Vec<u16>,
}

impl WholeTable for WythoffValues {
    /// The table's side, and the convention.
    type Key = (usize, Play);

    /// Keeps, for each column and diagonal and for the current row, the values seen as bits.
    fn build(&(size, play): &Self::Key, budget: &Budget) -> Result<Self> {
        let no_values = vec![0u64; 3 * size / 64 + 1];
        let mut columns = vec![no_values.clone(); size];
        let mut diagonals = vec![no_values.clone(); 2 * size];
        let mut values = Vec::with_capacity(size * size);
        for a in 0..size {
            budget.spend(30 * size as u64)?;
            let mut row = no_values.clone();
            for (b, column) in columns.iter_mut().enumerate() {
                let diagonal = &mut diagonals[size + a - b];
                let seen = (0..row.len()).map(|word| row[word] | column[word] | diagonal[word]);
                let gap = seen.enumerate().find(|&(_, seen)| seen != u64::MAX);
                let value = match gap.filter(|_| a + b > 0) {
                    Some((word, seen)) => 64 * word + seen.trailing_ones() as usize,
                    None => play.finished_value().0 as usize,
                };
                for line in [&mut row, column, diagonal] {
                    line[value / 64] |= 1 << (value % 64);
                }
                values.push(value as u16);
            }
        }
        Ok(Self { size, values })
    }

    fn bytes(&self) -> usize {
        size_of_val(&*self.values)
    }
}

impl TabledGame for Wythoff {
    type Values = WythoffValues;

    fn largest_heap(self) -> u64 {
        self.heaps[0].max(self.heaps[1])
    }

    fn value_in(self, table: &WythoffValues) -> Nimber {
        Nimber(table.values[self.heaps[0] as usize * table.size + self.heaps[1] as usize].into())
    }

    fn is_lost(self, play: Play) -> bool {
        partner(self.heaps[0], play) == self.heaps[1]
    }

    fn winning_moves(self, site: usize, play: Play) -> MoveSet {
        let [a, b] = self.heaps;
        let left = match site {
            0 => partner(b, play),
            1 => partner(a, play),
            _ => smaller_of_pair(a.abs_diff(b), play),
        };
        self.count_at(site).checked_sub(u128::from(left) + 1).into_iter().collect()
    }

    fn explain(self, play: Play) -> Explanation {
        let [a, b] = self.heaps;
        let first_pairs = match play {
            Play::Normal => "(0, 0), (1, 2)",
            Play::Misere => "(0, 1), (2, 2)",
        };
        let verdict = match partner(a, play) {
            partner if partner == b => {
                format!("{a} and {b} are such a pair, so the player to move loses.")
            }
            partner => format!(
                "A heap of {a} pairs with {partner}, not {b}, so the player to move wins by \
                 leaving such a pair."
            ),
        };
        let explanation = Explanation::new(Method::Formula).say(format!(
            "The losing pairs are {first_pairs}, (3, 5), (4, 7), (6, 10) and so on. Every number \
             and every difference is in just one pair, so no move leads from one pair to another."
        ));
        explanation.say(verdict)
    }
}
