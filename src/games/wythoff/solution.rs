//! Wythoff's losing pairs at any size, in whole numbers, and a table of values for small heaps.

use std::sync::Arc;

use super::Wythoff;
use crate::error::Result;
use crate::games::kit::{
    Explanation, Game, Method, MoveId, Session, Solution, TableKey, Values, past_value_table,
    value_table_size,
};
use crate::theory::{MoveSet, Nimber, Play, Zeckendorf};

/// The one heap that makes a losing pair with `heap`.
fn partner(heap: u64, play: Play) -> u64 {
    let terms = Zeckendorf::of(heap);
    match (play, heap) {
        (Play::Misere, 0..=2) => [1, 0, 2][heap as usize],
        _ if terms.ends_at_even_place() => terms.shifted_up(),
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

struct ValueTable {
    size: usize,
    values: Vec<u16>,
}

impl ValueTable {
    /// Keeps, for each column and diagonal and for the current row, the values seen as bits.
    fn build(size: usize, play: Play) -> Self {
        let no_values = vec![0u64; 3 * size / 64 + 1];
        let mut columns = vec![no_values.clone(); size];
        let mut diagonals = vec![no_values.clone(); 2 * size];
        let mut values = Vec::with_capacity(size * size);
        for a in 0..size {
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
        Self { size, values }
    }

    fn holding(game: Wythoff, play: Play, session: &Session) -> Result<Option<Arc<Self>>> {
        let Some(size) = value_table_size(game.heaps[0].max(game.heaps[1])) else {
            return Ok(None);
        };
        let key = TableKey { game: Wythoff::INFO.name, play, size: [size; 2] };
        let build = || (Self::build(size, play), 2 * size * size);
        session.table(key, 30 * (size * size) as u64, build).map(Some)
    }

    fn value(&self, Wythoff { heaps: [a, b] }: Wythoff) -> Nimber {
        Nimber(self.values[a as usize * self.size + b as usize].into())
    }
}

fn values(game: Wythoff, play: Play, session: &Session) -> Result<Values> {
    session.budget.spend(2 * Zeckendorf::WORK)?;
    Values::try_of(play, |play| {
        Ok(match ValueTable::holding(game, play, session)? {
            Some(table) => Some(table.value(game)),
            None => (partner(game.heaps[0], play) == game.heaps[1]).then_some(Nimber::ZERO),
        })
    })
}

pub(super) struct GoldenPairs<'a> {
    game: Wythoff,
    play: Play,
    session: &'a Session,
    values: Values,
}

impl<'a> GoldenPairs<'a> {
    pub fn new(game: Wythoff, play: Play, session: &'a Session) -> Result<Self> {
        Ok(Self { game, play, session, values: values(game, play, session)? })
    }

    fn after(&self, id: MoveId) -> Wythoff {
        self.game.apply(&self.game.nth_move(id))
    }
}

impl Solution for GoldenPairs<'_> {
    fn values(&self) -> Values {
        self.values
    }

    fn values_after(&self, id: MoveId) -> Result<Values> {
        values(self.after(id), self.play, self.session)
    }

    fn moves_to(&self, site: usize, target: Nimber) -> Result<MoveSet> {
        let moves = self.game.moves_at(site);
        if target == Nimber::ZERO {
            self.session.budget.spend(Zeckendorf::WORK)?;
            let [a, b] = self.game.heaps;
            let left = match site {
                0 => partner(b, self.play),
                1 => partner(a, self.play),
                _ => smaller_of_pair(a.abs_diff(b), self.play),
            };
            return Ok(moves.checked_sub(u128::from(left) + 1).into_iter().collect());
        }
        let table = ValueTable::holding(self.game, self.play, self.session)?;
        let table = table.ok_or_else(past_value_table)?;
        self.session.budget.spend(10 * moves as u64)?;
        Ok((0..moves)
            .filter(|&index| table.value(self.after(MoveId { site, index })) == target)
            .collect())
    }

    fn explain(&self) -> Result<Explanation> {
        let [a, b] = self.game.heaps;
        let first_pairs = match self.play {
            Play::Normal => "(0, 0), (1, 2)",
            Play::Misere => "(0, 1), (2, 2)",
        };
        let verdict = match partner(a, self.play) {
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
        Ok(explanation.say(verdict))
    }
}
