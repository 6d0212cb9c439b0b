//! Guessing whether play from a count reaches most of the counts below it.

use super::positions::MAX_DENSE;
use crate::budget::Budget;
use crate::error::Result;
use crate::language::{BREAK, CONTINUE, Flow, Machine, Meter, RuleSet, Sink, split};

/// So many moves in a row, each down by no more than this.
const MOVES: usize = 8;
const MAX_STEP: i64 = 4;

/// How many results of one heap are looked through for such a move.
const MAX_RESULTS: u32 = 200_000;

/// Whether valuing every count up to `count` would waste little. It changes no value, only how
/// the values are found.
pub(crate) fn descends_densely(rules: &RuleSet, count: i64, budget: &Budget) -> Result<bool> {
    if count >= MAX_DENSE as i64 {
        return Ok(false);
    }
    let program = rules.program();
    Meter::run(budget, |meter| {
        let mut machine = Machine::new(program, meter);
        let mut from = count;
        for _ in 0..MOVES {
            let mut step = SmallStep { from, to: None, results: 0, meter };
            machine.run(&[from], &mut step)?;
            let Some(to) = step.to else { return Ok(false) };
            from = to;
        }
        Ok(true)
    })
}

struct SmallStep<'a> {
    from: i64,
    to: Option<i64>,
    results: u32,
    meter: &'a Meter<'a>,
}

impl Sink for SmallStep<'_> {
    fn leave(&mut self, words: &[i64]) -> Flow {
        self.meter.spend(3 + words.len() as u64)?;
        self.results += 1;
        let near = (self.from - MAX_STEP).max(0)..self.from;
        self.to = split(words).map(|heap| heap[0]).find(|count| near.contains(count));
        if self.to.is_some() || self.results == MAX_RESULTS { BREAK } else { CONTINUE }
    }
}
