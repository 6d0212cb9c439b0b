//! Fibonacci Nim's outcomes at any size, and a table of values for small heaps.

use super::FibonacciNim;
use crate::budget::Budget;
use crate::engine::{
    Assessment, Explanation, MaybeParts, Method, MoveSet, Need, Session, Solvable, TreeBound,
};
use crate::error::Result;
use crate::games::value_table::{TabledGame, VALUED_HEAP, past_value_table};
use crate::prose::listed;
use crate::store::WholeTable;
use crate::theory::{Evaluation, Nimber, Outcome, Play, Zeckendorf};

impl Solvable for FibonacciNim {
    /// A test shows that it is tame throughout the table of values. Nothing shows it beyond.
    fn assess<'a>(&'a self, need: Need, session: &'a Session) -> Result<Assessment<'a>> {
        let parts = |need: Need| -> MaybeParts<'a> {
            if need == Need::in_sum(Play::Misere) && self.heap > VALUED_HEAP.value {
                return Err(past_value_table());
            }
            self.one_part(need, session)
        };
        let bounds = || {
            // Doubling takes reach a take of k within 3k tokens. The position after it has 2k moves if
            // 2k tokens are left.
            let heap = if self.max_take == 0 { 0.0 } else { self.heap as f64 };
            let options = heap * (heap * heap - 25.0) / 75.0;
            vec![TreeBound::new(heap.max(heap * (heap - 5.0) / 10.0), options)]
        };
        Assessment::by_rule(need, parts, bounds)
    }
}

/// The tokens that the players race for. When the last one loses, whoever takes the last but one
/// wins, so misère play is normal play with one token fewer.
fn contested(game: FibonacciNim, play: Play) -> u64 {
    game.heap.saturating_sub((play == Play::Misere).into())
}

/// For each heap, its value under each `max_take`.
pub(crate) struct FibonacciValues(Vec<Vec<u16>>);

impl WholeTable for FibonacciValues {
    /// How many heaps, and the convention.
    type Key = (usize, Play);

    /// Raising `max_take` by one adds one option, so the mex is carried along.
    fn build(&(size, play): &Self::Key, budget: &Budget) -> Result<Self> {
        let mut table = Self(Vec::with_capacity(size));
        for heap in 0..size as u64 {
            budget.spend(10 * heap)?;
            let mut values = vec![play.finished_value().0 as u16];
            let (mut seen, mut mex) = (vec![false; size + 1], 0);
            for take in 1..=heap {
                seen[FibonacciNim { heap, max_take: take }.after(take).value_in(&table).0
                    as usize] = true;
                mex += seen[mex..].iter().take_while(|&&seen| seen).count();
                values.push(mex as u16);
            }
            table.0.push(values);
        }
        Ok(table)
    }

    fn bytes(&self) -> usize {
        self.0.iter().map(|values| size_of::<u16>() * values.capacity()).sum()
    }
}

impl TabledGame for FibonacciNim {
    type Values = FibonacciValues;

    fn largest_heap(self) -> u64 {
        self.heap
    }

    fn value_in(self, table: &FibonacciValues) -> Nimber {
        Nimber(table.0[self.heap as usize][self.max_take as usize].into())
    }

    fn is_lost(self, play: Play) -> bool {
        Zeckendorf::of(contested(self, play)).terms().next().is_none_or(|term| term > self.max_take)
    }

    /// What a winning move leaves has a smallest term over double what it takes, so it takes some
    /// number of the smallest terms, whole.
    fn winning_moves(self, _: usize, play: Play) -> MoveSet {
        let mut terms = Zeckendorf::of(contested(self, play)).terms().peekable();
        let mut take = 0;
        let takes = std::iter::from_fn(|| {
            take += terms.next()?;
            Some((take, terms.peek().is_none_or(|&next| next > 2 * take)))
        });
        let legal = takes.take_while(|&(take, _)| take <= self.max_take);
        legal.filter(|&(_, wins)| wins).map(|(take, _)| u128::from(take - 1)).collect()
    }

    fn explain(self, play: Play) -> Explanation {
        let (tokens, max_take) = (contested(self, play), self.max_take);
        let mut explanation = Explanation::new(Method::Formula);
        if play == Play::Misere {
            explanation = explanation
                .say(format!("The last token loses, so the players race for the other {tokens}."));
        }
        let terms: Vec<_> = Zeckendorf::of(tokens).terms().collect();
        let Some(&smallest) = terms.first() else {
            return explanation.conclude(Evaluation::from_outcome(Outcome::P, None));
        };
        let verdict = if smallest <= max_take {
            format!(
                "The player to move wins by taking the smallest, {smallest}: each of the others is \
                 more than double that, so the opponent cannot do the same."
            )
        } else {
            format!(
                "The smallest, {smallest}, is more than the {max_take} that may be taken, so the \
                 player to move loses: any move lets the opponent take a smallest one."
            )
        };
        let explanation = explanation.say(format!(
            "Break {tokens} into Fibonacci numbers, always using the largest that fits: {}.",
            listed(terms.iter().rev(), "and")
        ));
        explanation.say(verdict)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_game_is_tame_wherever_it_has_values() {
        let (size, budget) = (VALUED_HEAP.value + 1, Budget::new(u64::MAX, Default::default()));
        let tables = [Play::Normal, Play::Misere]
            .map(|play| FibonacciValues::build(&(size as usize, play), &budget).unwrap());
        for heap in 0..size {
            for game in (0..=heap).map(|max_take| FibonacciNim { heap, max_take }) {
                let [normal, misere] = tables.each_ref().map(|table| game.value_in(table).0);
                assert!(misere == normal || misere + normal == 1, "{game:?}");
            }
        }
    }
}
