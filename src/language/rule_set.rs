//! A game's rules, and the programs that one request has compiled from them.
//!
//! A program takes dozens of times the memory of its text, and positions wait in queues, lie in
//! caches and fill pages. So a [`RuleSet`] holds only the text. A request compiles it on first
//! use, pays for that, and lets the program go when it ends.

use std::sync::Arc;

use hashbrown::HashMap;

use super::fault::RULES_LENGTH;
use super::heap::Heap;
use super::machine::{Machine, Program};
use super::meter::Meter;
use super::source::{Constant, RuleSource};
use crate::budget::Budget;
use crate::error::Result;
use crate::limits::Limit;
use crate::prehashed::Prehashed;

pub(crate) const COMPILED_BYTES: Limit = Limit {
    name: "compiled_bytes",
    value: 64 << 20,
    description: "Bytes for the different custom rules of one position, compiled: 30 to 150 for \
                  each character",
};

/// The work of compiling: to start, for a byte of text, for a constant and for an item of one.
const COMPILE_WORK: u64 = 1_500;
const TEXT_BYTE_WORK: u64 = 150;
const CONSTANT_WORK: u64 = 200;
const ITEM_WORK: u64 = 25;

/// About what a constant takes in its map, apart from its name and its items.
const CONSTANT_BYTES: usize = 96;

/// Two are equal if they were written alike. Copying, hashing and comparing one are cheap.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct RuleSet(Prehashed<RuleSource>);

/// What one request has compiled. Equal parts of a sum share a program.
#[derive(Default)]
struct Programs {
    compiled: HashMap<RuleSet, Arc<Program>>,
    bytes: usize,
}

impl RuleSet {
    pub fn new(source: RuleSource) -> Self {
        Self(Prehashed::new(source))
    }

    pub fn source(&self) -> &RuleSource {
        &self.0
    }

    pub fn has_coins(&self) -> bool {
        self.0.coins
    }

    /// About the memory that it holds.
    pub fn bytes(&self) -> usize {
        let names: usize = self.0.constants.keys().map(|name| CONSTANT_BYTES + name.len()).sum();
        let items = size_of::<Constant>() * self.0.constant_items();
        size_of::<RuleSource>() + self.0.text_bytes() + names + items
    }

    /// The compiled rules, or the first mistake in their text.
    ///
    /// The first call in a request is billed. Make that call before asking for a shared table
    /// that runs the rules, or the bill would depend on whether the table was cached.
    pub fn program(&self, budget: &Budget) -> Result<Arc<Program>> {
        let known = budget.with_local(|all: &mut Programs| all.compiled.get(self).cloned());
        known.map_or_else(|| self.compile(budget), Ok)
    }

    /// One expression in the names of `state` and `constants`. A mistake is blamed on `field`.
    pub fn expression(&self, text: &str, field: &'static str, budget: &Budget) -> Result<Program> {
        // A longer text is refused unread.
        let bytes = self.0.state.len() + text.len().min(4 * RULES_LENGTH.value as usize);
        self.billed(bytes, budget, || Program::of_expression(self.source(), text, field))
    }

    fn billed(
        &self,
        text_bytes: usize,
        budget: &Budget,
        compile: impl FnOnce() -> Result<Program>,
    ) -> Result<Program> {
        let source = self.source();
        budget.spend(
            COMPILE_WORK
                + TEXT_BYTE_WORK * text_bytes as u64
                + CONSTANT_WORK * source.constants.len() as u64
                + ITEM_WORK * source.constant_items() as u64,
        )?;
        let program = compile()?;
        // Each name was looked for among the variables, of which there may be hundreds.
        budget.spend((program.slots() * text_bytes / 4) as u64 + program.extra_work)?;
        Ok(program)
    }

    fn compile(&self, budget: &Budget) -> Result<Arc<Program>> {
        let source = self.source();
        let program = Arc::new(self.billed(source.text_bytes(), budget, || Program::new(source))?);
        if source.passes {
            budget.spend(program.check_passes()?)?;
        }
        budget.with_local(|all: &mut Programs| {
            all.bytes += program.bytes();
            if all.bytes as u64 > COMPILED_BYTES.value {
                let detail = "The parts have too many different rules between them. Shorten the \
                              rules, or give several heaps the same ones.";
                return Err(COMPILED_BYTES.exceeded(detail).at("rules"));
            }
            all.compiled.insert(self.clone(), Arc::clone(&program));
            Ok(program)
        })
    }

    /// Whether a heap of the shape that `state` asks for meets `valid`.
    pub fn is_valid(&self, heap: &Heap, budget: &Budget) -> Result<bool> {
        if self.0.valid.is_none() {
            return Ok(true);
        }
        self.program(budget)?.holds_of(heap, budget)
    }
}

impl Program {
    /// Whether its condition holds of `heap`.
    pub fn holds_of(&self, heap: &Heap, budget: &Budget) -> Result<bool> {
        Meter::run(budget, |meter| {
            meter.spend(200 + self.slots() as u64)?;
            Machine::new(self, meter).is_valid(&heap.words())
        })
    }
}

#[cfg(test)]
mod tests;
