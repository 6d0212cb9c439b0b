//! An automaton as plain data, with the states of all its layers in one list.

use hashbrown::HashMap;

use crate::budget::Budget;
use crate::error::Result;
use crate::prover::automaton::{Automaton, DEAD};

/// The work of numbering a state, and of writing it out as JSON and as Python.
const STATE_WORK: u64 = 400;

/// State 0 is the start. The others are numbered as they are reached.
pub(crate) struct TransitionTable {
    /// For each state, the state after a 0 and the state after a 1.
    pub transitions: Vec<[u32; 2]>,
    /// In ascending order.
    pub accepting: Vec<u32>,
}

impl TransitionTable {
    pub(super) fn of(automaton: &Automaton, budget: &Budget) -> Result<Self> {
        let mut table = Self { transitions: Vec::new(), accepting: Vec::new() };
        let mut reached = vec![(0, automaton.start())];
        let mut numbers = HashMap::<_, u32>::from([(reached[0], 0)]);
        while let Some(&(layer, state)) = reached.get(table.transitions.len()) {
            budget.spend(STATE_WORK)?;
            if layer == 0 && automaton.accepts(state) {
                table.accepting.push(table.transitions.len() as u32);
            }
            table.transitions.push(automaton.successors(layer, state).map(|next| {
                // One dead state stands for that of every layer.
                let layer = if next == DEAD { 0 } else { (layer + 1) % automaton.tracks().len() };
                *numbers.entry((layer, next)).or_insert_with(|| {
                    reached.push((layer, next));
                    reached.len() as u32 - 1
                })
            }));
        }
        Ok(table)
    }
}
