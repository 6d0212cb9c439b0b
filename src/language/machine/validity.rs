//! Keeping only the results whose heaps all meet `valid`.

use super::state::{CONTINUE, Flow, Machine, Sink};
use crate::error::Result;
use crate::language::fault::Fallible;
use crate::language::heap::{Heap, split};

impl Machine<'_> {
    /// Whether a heap in flat form meets `valid`.
    pub fn is_valid(&mut self, heap: &[i64]) -> Result<bool> {
        let Some(condition) = self.program.valid() else { return Ok(true) };
        match self.load(heap).and_then(|()| self.evaluate(condition)) {
            Ok(truth) => Ok(self.arena.is_true(truth)),
            Err(fault) => {
                let (heap, field) = (Heap::from_words(heap), self.program.condition_field);
                Err(fault.into_error(field, format_args!(", with the heap {heap}")))
            }
        }
    }

    /// Runs the rules on the heap that is loaded, and drops the results that fail `valid`.
    pub(super) fn run_valid_only(&mut self, sink: &mut dyn Sink) -> Fallible<()> {
        let fresh = || Box::new(Self::new(self.program, self.meter));
        let mut validator = self.validator.take().unwrap_or_else(fresh);
        let outcome = self.run_rules(&mut ValidOnly { validator: &mut validator, sink });
        self.validator = Some(validator);
        outcome
    }
}

struct ValidOnly<'s, 'a> {
    validator: &'s mut Machine<'a>,
    sink: &'s mut dyn Sink,
}

impl Sink for ValidOnly<'_, '_> {
    fn leave(&mut self, words: &[i64]) -> Flow {
        // A search meets each heap many times, and `valid` can cost as much as the rule does.
        if self.sink.leave_if_known(words)? {
            return CONTINUE;
        }
        for heap in split(words) {
            if !self.validator.is_valid(heap)? {
                return CONTINUE;
            }
        }
        self.sink.leave(words)
    }

    fn may_stop_soon(&self) -> bool {
        self.sink.may_stop_soon()
    }
}
