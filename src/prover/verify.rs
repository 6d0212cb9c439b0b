//! The proofs: checking that a guess obeys a definition on every heap at once.
//!
//! In a game that ends, each definition here has one solution, by induction on the way to the end.
//! So a guess that obeys it is the truth. Each check gives, for every branch, the moves that it
//! found on the way, from which winning moves are later counted.

use super::automaton::{Automaton, Numeration, Sign, Track};
use super::tracks::{FIRST_OPERAND, SECOND_OPERAND, VALUE};
use super::translate::{Branch, Linear, Translation};
use super::values::ValueCode;
use crate::budget::Budget;
use crate::error::Result;
use crate::theory::Play;

/// Values that have been proved, and each branch's moves with the value that they leave.
pub(super) struct ProvedValues {
    pub values: Automaton,
    pub code: ValueCode,
    pub moves: Vec<Automaton>,
}

#[derive(Clone, Copy)]
pub(super) struct Verifier<'a> {
    pub translation: &'a Translation,
    pub budget: &'a Budget,
}

impl Verifier<'_> {
    /// The heaps that have no move.
    pub fn finished(&self) -> Result<Automaton> {
        let mut finished = self.translation.heaps.clone();
        for branch in &self.translation.branches {
            let movable = branch.moves.project(Track::is_count, self.budget)?;
            finished = finished.minus(&movable, self.budget)?;
        }
        Ok(finished)
    }

    /// Whether a move can leave several heaps.
    pub fn splits(&self) -> bool {
        self.translation.branches.iter().any(|branch| branch.left.len() > 1)
    }

    /// The moves of a branch that leave only heaps in `set`.
    pub fn moves_into(&self, branch: &Branch, set: &Automaton) -> Result<Automaton> {
        let Some(last) = branch.left.len().checked_sub(1) else { return Ok(branch.moves.clone()) };
        let mut moves = branch.moves.and(&branch.on_left(last, set), self.budget)?;
        for heap in 0..last {
            moves = moves.and(&branch.on_left(heap, set), self.budget)?;
        }
        Ok(moves)
    }

    /// A heap is lost exactly if it has no winning move, except that in misère play one with no move
    /// at all is won. No move may leave more than one heap. Gives each branch's winning moves.
    pub fn lost(&self, lost: &Automaton, play: Play) -> Result<Option<Vec<Automaton>>> {
        let budget = self.budget;
        // This half needs no subset construction, and stops most wrong guesses.
        let mut winning = Vec::new();
        for branch in &self.translation.branches {
            let moves = match (play, branch.left.len()) {
                (Play::Misere, 0) => branch.moves.minus(&branch.moves, budget)?,
                _ => self.moves_into(branch, lost)?,
            };
            if moves.meets(lost, budget)? {
                return Ok(None);
            }
            winning.push(moves);
            Automaton::check_total(winning.iter().map(Automaton::size).sum())?;
        }
        let mut unexplained = self.translation.heaps.minus(lost, budget)?;
        if play == Play::Misere {
            let finished = self.finished()?;
            if finished.meets(lost, budget)? {
                return Ok(None);
            }
            unexplained = unexplained.minus(&finished, budget)?;
        }
        for moves in &winning {
            unexplained = unexplained.minus(&moves.project(Track::is_count, budget)?, budget)?;
        }
        Ok(unexplained.is_empty().then_some(winning))
    }

    /// Checks `values`, a set of heaps with a number each, as those of normal play.
    pub fn values(&self, values: Automaton, code: ValueCode) -> Result<Option<ProvedValues>> {
        assert!(code == ValueCode::Plain || !self.splits(), "powers of two have no nim-sum");
        let values = code.well_written(values, self.budget)?;
        let valued = values.project(Track::is_count, self.budget)?;
        if !self.translation.heaps.is_within(&valued, self.budget)? {
            return Ok(None);
        }
        let mut moves = Vec::new();
        for branch in &self.translation.branches {
            moves.push(self.valued_moves(branch, &values, code)?);
            Automaton::check_total(moves.iter().map(Automaton::size).sum())?;
        }
        self.if_least_excluded(ProvedValues { values, code, moves }, Play::Normal)
    }

    /// Checks that the game is tame, with these `swaps`, and gives the values of misère play.
    ///
    /// A swap has the values 0 and 1, one under each convention, and any other heap of a tame game
    /// has one value under both. Several tame heaps together are a swap if all of them are, and
    /// otherwise have their nim-sum under both (Conway). The induction takes the heaps that a move
    /// leaves to be tame already, so it may use that rule for them.
    pub fn tame(&self, normal: &ProvedValues, swaps: &Automaton) -> Result<Option<ProvedValues>> {
        let code = normal.code;
        let is_small =
            self.value_is(Linear::from(VALUE) - code.written(1) as i64, Sign::NotPositive)?;
        if !normal.values.and(swaps, self.budget)?.is_within(&is_small, self.budget)? {
            return Ok(None);
        }
        let mut moves = Vec::new();
        for (branch, valued) in self.translation.branches.iter().zip(&normal.moves) {
            moves.push(self.swapped(valued, &self.moves_into(branch, swaps)?, code)?);
            Automaton::check_total(moves.iter().map(Automaton::size).sum())?;
        }
        let values = self.swapped(&normal.values, swaps, code)?;
        self.if_least_excluded(ProvedValues { values, code, moves }, Play::Misere)
    }

    fn value_is(&self, number: Linear, sign: Sign) -> Result<Automaton> {
        number.has(sign, Numeration::Binary, self.budget)
    }

    /// `valued`, with the values 0 and 1 exchanged within `swaps`, where there are no others.
    fn swapped(&self, valued: &Automaton, swaps: &Automaton, code: ValueCode) -> Result<Automaton> {
        let (budget, total) = (self.budget, (code.written(0) + code.written(1)) as i64);
        let is_other = self.value_is(Linear::from(VALUE) + FIRST_OPERAND - total, Sign::Zero)?;
        let both =
            with_value_on(FIRST_OPERAND, &valued.and(swaps, budget)?).and(&is_other, budget)?;
        let exchanged = both.project(|track| track != FIRST_OPERAND, budget)?;
        valued.minus(swaps, budget)?.or(&exchanged, budget)
    }

    /// The moves of a branch, each with the nim-sum of the values that it leaves.
    fn valued_moves(
        &self,
        branch: &Branch,
        values: &Automaton,
        code: ValueCode,
    ) -> Result<Automaton> {
        let budget = self.budget;
        if branch.left.is_empty() {
            return code.having(0, &branch.moves, budget);
        }
        let mut moves = branch.moves.and(&branch.on_left(0, values), budget)?;
        for heap in 1..branch.left.len() {
            let operands = [FIRST_OPERAND, SECOND_OPERAND, VALUE];
            let nim_sum = Automaton::digitwise(operands, |[a, b, sum]| a ^ b == sum, budget)?;
            let next = with_value_on(SECOND_OPERAND, &branch.on_left(heap, values));
            let adding = next.and(&nim_sum, budget)?.project(|t| t != SECOND_OPERAND, budget)?;
            let added = with_value_on(FIRST_OPERAND, &moves).and(&adding, budget)?;
            moves = added.project(|track| track != FIRST_OPERAND, budget)?;
        }
        Ok(moves)
    }

    /// No move leaves a heap's own value, and every smaller number is left by some move.
    fn if_least_excluded(&self, claim: ProvedValues, play: Play) -> Result<Option<ProvedValues>> {
        let (budget, values) = (self.budget, &claim.values);
        for moves in &claim.moves {
            if moves.meets(values, budget)? {
                return Ok(None);
            }
        }
        let is_less = self.value_is(Linear::from(VALUE) - FIRST_OPERAND + 1, Sign::NotPositive)?;
        let smaller = with_value_on(FIRST_OPERAND, values).and(&is_less, budget)?;
        let smaller = smaller.project(|track| track != FIRST_OPERAND, budget)?;
        let mut unexplained = claim.code.well_written(smaller, budget)?;
        if play == Play::Misere {
            // A finished game has the value 1, as if it had a move to 0.
            let zero = claim.code.having(0, &self.finished()?, budget)?;
            if zero.meets(values, budget)? {
                return Ok(None);
            }
            unexplained = unexplained.minus(&zero, budget)?;
        }
        for moves in &claim.moves {
            let options = moves.project(|track| track.is_count() || track == VALUE, budget)?;
            unexplained = unexplained.minus(&options, budget)?;
        }
        Ok(unexplained.is_empty().then_some(claim))
    }
}

fn with_value_on(operand: Track, valued: &Automaton) -> Automaton {
    valued.renamed(|track| if track == VALUE { operand } else { track })
}
