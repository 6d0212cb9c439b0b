//! Fibonacci Nim's outcomes at any size, and a table of values for small heaps.

use std::sync::Arc;

use super::FibonacciNim;
use crate::budget::Budget;
use crate::engine::{
    Evaluation, Explanation, Method, MoveId, Numbering, Session, Solution, Solvable, Summand,
    TreeBound, WholeTable,
};
use crate::error::Result;
use crate::games::value_table::{evaluate, past_value_table, value_table_size};
use crate::prose::listed;
use crate::theory::{MoveSet, Nimber, Play, Zeckendorf};

impl Solvable for FibonacciNim {
    fn solve<'a>(&'a self, play: Play, session: &'a Session) -> Result<Box<dyn Solution + 'a>> {
        Ok(Box::new(SmallestTerm::new(*self, play, session)?))
    }

    /// A test shows that it is tame throughout the table of values.
    fn summands<'a>(&'a self, summands: &mut Vec<Summand<'a>>) {
        // Doubling takes reach a take of k within 3k tokens. The position after it has 2k moves if
        // 2k tokens are left.
        let heap = if self.max_take == 0 { 0.0 } else { self.heap as f64 };
        let bound = TreeBound::new(
            heap.max(heap * (heap - 5.0) / 10.0),
            heap * (heap * heap - 25.0) / 75.0,
        );
        let solve = |session| match value_table_size(self.heap) {
            None if self.max_take > 0 => Err(past_value_table()),
            _ => self.solve(Play::Misere, session),
        };
        summands.push(Summand::listed(self).tame(solve, [bound]));
    }
}

/// The tokens that the players race for. When the last one loses, whoever takes the last but one
/// wins, so misère play is normal play with one token fewer.
fn contested(game: FibonacciNim, play: Play) -> u64 {
    game.heap.saturating_sub((play == Play::Misere).into())
}

fn is_lost(game: FibonacciNim, play: Play) -> bool {
    match game.max_take {
        0 => play == Play::Normal,
        max_take => {
            Zeckendorf::of(contested(game, play)).terms().next().is_none_or(|term| term > max_take)
        }
    }
}

/// For each heap, its value under each `max_take`.
struct FibonacciValues(Vec<Vec<u16>>);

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
                seen[table.value(FibonacciNim { heap, max_take: take }.after(take)).0 as usize] =
                    true;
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

impl FibonacciValues {
    fn holding(game: FibonacciNim, play: Play, session: &Session) -> Result<Option<Arc<Self>>> {
        value_table_size(game.heap).map(|size| session.whole_table(&(size, play))).transpose()
    }

    fn value(&self, game: FibonacciNim) -> Nimber {
        Nimber(self.0[game.heap as usize][game.max_take as usize].into())
    }
}

fn evaluation(game: FibonacciNim, play: Play, session: &Session) -> Result<Evaluation> {
    session.budget.spend(2 * Zeckendorf::WORK)?;
    let value = |play: Play| {
        let tabled = FibonacciValues::holding(game, play, session)?.map(|table| table.value(game));
        Ok(tabled.or((game.max_take == 0).then(|| play.finished_value())))
    };
    evaluate(play, value, |play| is_lost(game, play))
}

struct SmallestTerm<'a> {
    game: FibonacciNim,
    play: Play,
    session: &'a Session,
    evaluation: Evaluation,
}

impl<'a> SmallestTerm<'a> {
    pub fn new(game: FibonacciNim, play: Play, session: &'a Session) -> Result<Self> {
        Ok(Self { game, play, session, evaluation: evaluation(game, play, session)? })
    }
}

impl Solution for SmallestTerm<'_> {
    fn evaluation(&self) -> Evaluation {
        self.evaluation
    }

    fn evaluation_after(&self, id: MoveId) -> Result<Evaluation> {
        evaluation(self.game.after(id.index as u64 + 1), self.play, self.session)
    }

    fn moves_to(&self, _: usize, target: Nimber) -> Result<MoveSet> {
        let (game, play) = (self.game, self.play);
        let index = |take: u64| u128::from(take - 1);
        if target == Nimber::ZERO {
            // What a winning move leaves has a smallest term over double what it takes, so it
            // takes some number of the smallest terms, whole.
            self.session.budget.spend(Zeckendorf::WORK)?;
            let mut terms = Zeckendorf::of(contested(game, play)).terms().peekable();
            let mut take = 0;
            let takes = std::iter::from_fn(|| {
                take += terms.next()?;
                Some((take, terms.peek().is_none_or(|&next| next > 2 * take)))
            });
            let legal = takes.take_while(|&(take, _)| take <= game.max_take);
            return Ok(legal.filter(|&(_, wins)| wins).map(|(take, _)| index(take)).collect());
        }
        if game.max_take == 0 {
            return Ok(MoveSet::default());
        }
        let table =
            FibonacciValues::holding(game, play, self.session)?.ok_or_else(past_value_table)?;
        self.session.budget.spend(10 * game.max_take)?;
        let takes = (1..=game.max_take).filter(|&take| table.value(game.after(take)) == target);
        Ok(takes.map(index).collect())
    }

    fn explain(&self, _: Numbering) -> Result<Explanation> {
        let (tokens, max_take) = (contested(self.game, self.play), self.game.max_take);
        let mut explanation = Explanation::new(Method::Formula);
        if self.play == Play::Misere {
            explanation = explanation
                .say(format!("The last token loses, so the players race for the other {tokens}."));
        }
        let terms: Vec<_> = Zeckendorf::of(tokens).terms().collect();
        let Some(&smallest) = terms.first() else {
            return Ok(explanation.conclude(self.evaluation.grundy));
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
        Ok(explanation.say(verdict))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Caches;
    use crate::games::value_table::VALUED_HEAP;

    #[test]
    fn the_game_is_tame_wherever_it_has_values() {
        let caches = Arc::new(Caches::new(crate::Limits::default()));
        let session = &Session::new(&caches, crate::budget::Cutoff::Never);
        for heap in 0..=VALUED_HEAP.value {
            for max_take in 0..=heap {
                let game = FibonacciNim { heap, max_take };
                let values = SmallestTerm::new(game, Play::Misere, session).unwrap().evaluation();
                let (Nimber(misere), Nimber(normal)) = values.grundy.zip(values.normal).unwrap();
                assert!(misere == normal || misere + normal == 1, "{game:?}");
            }
        }
    }
}
