//! Who wins every intact circle, for a strategy.
//!
//! The prover cannot tell, since a move leaves a row, and the values of rows have no known pattern.
//! But a circle has the value 0 once none of the rows that it can leave is lost. In normal play no
//! row is. In misère play none is past the size from which a theorem makes it as in normal play.

use super::CircularNim;
use super::circle::Circle;
use super::misere_rule::{CASES, Family};
use crate::engine::{self, CutGame, Session};
use crate::error::{Error, Result};
use crate::prose::listed;
use crate::prover::PeriodicValues;
use crate::theory::Play;
use crate::theory::quotient::{Goal, HeapGame, System};

pub(crate) struct IntactCircles {
    pub values: PeriodicValues,
    /// Only beside the values of misère play.
    pub normal_values: Option<PeriodicValues>,
    /// Sentences on what is known of rows, and of several parts.
    pub beside_rows: String,
}

impl CircularNim {
    /// The length of the row that a move leaves of a circle of `n`, in the rule language.
    pub fn written_cuts(&self) -> String {
        format!("n - k for k in range(1, {} + 1)", self.max_take)
    }

    pub fn intact_circles(&self, play: Play, session: &Session) -> Result<IntactCircles> {
        let (budget, max_take) = (&session.budget, self.max_take);
        let first = Vec::from_iter((0..max_take + 3).map(|tokens| self.ring_value(tokens)));
        let normal = PeriodicValues::new(&first, 2, budget)?;
        let (misere, beside_rows) = match (play, max_take) {
            (Play::Normal, 1) => (None, by_tokens("even")),
            (Play::Misere, 1) => (Some(PeriodicValues::new(&[1, 0], 2, budget)?), by_tokens("odd")),
            (Play::Normal, _) => (None, self.normal_rows()),
            (Play::Misere, _) => {
                let lost = self.lost_rows(session)?;
                // The last of these circles leaves no lost row, and nor does any larger one.
                let circles = 0..=lost.last().unwrap_or(&0) + max_take + 1;
                let first = circles.map(|tokens| self.misere_value(tokens, session));
                let values = PeriodicValues::new(&first.collect::<Result<Vec<_>>>()?, 1, budget)?;
                (Some(values), self.misere_sentences(&lost))
            }
        };
        Ok(match misere {
            Some(values) => IntactCircles { values, normal_values: Some(normal), beside_rows },
            None => IntactCircles { values: normal, normal_values: None, beside_rows },
        })
    }

    /// Every single row that is lost in misère play, shortest first.
    fn lost_rows(&self, session: &Session) -> Result<Vec<u64>> {
        let system = System::of(HeapGame::of(&self.normal_rules()));
        let view = session.quotient(system.into(), Goal::Outcomes, u64::MAX)?.reach(u64::MAX).ok();
        let closed = view.and_then(|view| Some((view.closing(0).normal_past?, view)));
        let (past, view) = closed.ok_or_else(past_limits)?;
        Ok((0..=past)
            .filter(|&row| view.rule.algebra.value(view.heap_element(0, row)) == 0)
            .collect())
    }

    fn misere_value(&self, tokens: u64, session: &Session) -> Result<u32> {
        let circle = Self::new(vec![Circle::Intact(tokens)], Vec::new(), self.max_take);
        let value = engine::solve(&circle, Play::Misere, session)?.evaluation().grundy;
        session.end_item();
        value.map(|value| value.0 as u32).ok_or_else(past_limits)
    }

    fn normal_rows(&self) -> String {
        let unknown = if self.max_take == 3 { ", and which have no known period" } else { "" };
        format!(
            "A single row is won unless it is empty: take its middle, and then mirror every move. \
             With several circles and rows, the player to move loses exactly when the xor of their \
             values is 0. A circle's is in `value`. Rows have the values of the octal game 0.{}, \
             which `sequence` lists{unknown}.",
            "7".repeat(self.max_take as usize)
        )
    }

    fn misere_sentences(&self, lost: &[u64]) -> String {
        let alone =
            format!("A single row is lost exactly when its length is {}.", listed(lost, "or"));
        let families = [Family::OnlySetAside, Family::RowOfFive, Family::RowsOfFiveAndTen];
        match self.max_take {
            3 => format!(
                "{alone} With several circles and rows, take the nim-sum of their values in normal \
                 play, which `normal_value` gives for circles and `sequence` for rows. {CASES} In \
                 these cases, xor the nim-sum with {} respectively. The player to move loses exactly \
                 when the result is 0.",
                listed(families.map(Family::correction), "and")
            ),
            _ => format!(
                "{alone} Misère values do not add up by xor, so ask `solve` about several circles \
                 and rows."
            ),
        }
    }
}

/// The rule where every move takes one token.
fn by_tokens(parity: &str) -> String {
    format!(
        "Every move takes one token, so with any circles and rows the player to move loses exactly \
         when the number of tokens is {parity}."
    )
}

fn past_limits() -> Error {
    Error::unsupported("The misère values of intact circles could not be found within the limits.")
}
