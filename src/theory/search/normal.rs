//! Normal play: the value of each component, found once, from the nim-sums of its options.

use std::ops::Range;

use super::components::{ComponentId, Components, Searchable};
use super::cost::{cache_miss_work, check_size};
use crate::budget::Budget;
use crate::error::Result;
use crate::theory::Nimber;
use crate::theory::nimber::mex;

/// Work to look up the value of one piece of an option.
const PIECE_WORK: u64 = 10;

/// The value of each component that has one so far, by its number.
#[derive(Debug, Default)]
pub(super) struct NormalValues(Vec<Option<u32>>);

/// A component whose options are being valued. The stack is ours, as a game can be a million moves
/// long.
struct OpenComponent {
    id: ComponentId,
    /// The options that have no value yet.
    options: Range<usize>,
    /// Where the values of the others start, within the shared list of them.
    first_value: usize,
}

impl NormalValues {
    fn get(&self, id: ComponentId) -> Option<u32> {
        *self.0.get(id as usize)?
    }

    pub fn of<C: Searchable>(
        &mut self,
        root: ComponentId,
        components: &mut Components<C>,
        max_states: u64,
        budget: &Budget,
    ) -> Result<Nimber> {
        let (mut stack, mut values) = (Vec::<OpenComponent>::new(), Vec::new());
        let mut wanted = Some(root).filter(|&root| self.get(root).is_none());
        loop {
            if let Some(id) = wanted.take() {
                let stack_bytes = size_of_val(&*stack) + size_of_val(&*values);
                check_size(stack.len(), components.bytes() + stack_bytes, max_states)?;
                let options = components.options(id, stack_bytes, max_states, budget)?;
                stack.push(OpenComponent { id, options, first_value: values.len() });
            }
            let Some(open) = stack.last_mut() else { break };
            if open.options.is_empty() {
                self.0.resize(self.0.len().max(open.id as usize + 1), None);
                self.0[open.id as usize] = Some(mex(values[open.first_value..].iter().copied()));
                values.truncate(open.first_value);
                stack.pop();
                continue;
            }
            let mut rest = open.options.clone();
            let pieces = components.take_option(&mut rest);
            budget
                .spend((PIECE_WORK + cache_miss_work(self.0.len())) * (1 + pieces.len() as u64))?;
            wanted = pieces.iter().copied().find(|&piece| self.get(piece).is_none());
            if wanted.is_none() {
                values
                    .push(pieces.iter().filter_map(|&piece| self.get(piece)).fold(0, |a, b| a ^ b));
                open.options = rest;
            }
        }
        Ok(Nimber(self.get(root).expect("the root leaves the stack last, with its value").into()))
    }
}
