//! A game's rules, compiled.
//!
//! A program takes dozens of times the memory of its text, and positions wait in queues, lie in
//! caches and fill pages. So a position holds only its [`RuleText`]. Each request compiles that on
//! first use, and pays for it.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::fault::RULES_LENGTH;
use super::heap::Heap;
use super::machine::{Machine, Program};
use super::meter::Meter;
use super::source::{Constant, RuleSource, RuleText};
use crate::budget::Budget;
use crate::error::Result;

/// The work of compiling: to start, for a byte of text, for a constant and for an item of one.
const COMPILE_WORK: u64 = 1_500;
const TEXT_BYTE_WORK: u64 = 150;
const CONSTANT_WORK: u64 = 200;
const ITEM_WORK: u64 = 25;

/// About what a constant takes in its map, apart from its name and its items.
const CONSTANT_BYTES: usize = 96;

/// Two are equal if their texts are, so one can be the key of a table that requests share.
#[derive(Clone)]
pub(crate) struct RuleSet {
    text: RuleText,
    program: Arc<Program>,
}

impl PartialEq for RuleSet {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl Eq for RuleSet {}

impl Hash for RuleSet {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.text.hash(hasher);
    }
}

impl std::fmt::Debug for RuleSet {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.source().fmt(formatter)
    }
}

impl RuleSet {
    /// The compiled rules, or the first mistake in their text.
    pub fn compile(text: &RuleText, budget: &Budget) -> Result<Self> {
        let program = billed(text, text.text_bytes(), budget, || Program::new(text))?;
        if text.passes {
            budget.spend(program.check_passes()?)?;
        }
        Ok(Self { text: text.clone(), program: Arc::new(program) })
    }

    /// Compiles rules that have no mistake.
    #[cfg(test)]
    pub fn new(source: RuleSource) -> Self {
        let budget = Budget::new(u64::MAX, crate::budget::Cutoff::Never);
        Self::compile(&RuleText::new(source), &budget).unwrap()
    }

    pub fn source(&self) -> &RuleSource {
        &self.text
    }

    pub fn program(&self) -> &Arc<Program> {
        &self.program
    }

    pub fn has_coins(&self) -> bool {
        self.text.coins
    }

    /// About the memory that the text and the program hold.
    pub fn bytes(&self) -> usize {
        let source = self.source();
        let names: usize = source.constants.keys().map(|name| CONSTANT_BYTES + name.len()).sum();
        let items = size_of::<Constant>() * source.constant_items();
        size_of::<RuleSource>() + source.text_bytes() + names + items + self.program.bytes()
    }

    /// One expression in the names of `state` and `constants`. A mistake is blamed on `field`.
    pub fn expression(&self, text: &str, field: &'static str, budget: &Budget) -> Result<Program> {
        // A longer text is refused unread.
        let bytes = self.text.state.len() + text.len().min(4 * RULES_LENGTH.value as usize);
        billed(self.source(), bytes, budget, || Program::of_expression(self.source(), text, field))
    }

    /// Whether a heap of the shape that `state` asks for meets `valid`.
    pub fn is_valid(&self, heap: &Heap, budget: &Budget) -> Result<bool> {
        if self.text.valid.is_none() {
            return Ok(true);
        }
        self.program.holds_of(heap, budget)
    }
}

/// Runs `compile` on `text_bytes` of text that may use the constants of `source`, and bills for it.
fn billed(
    source: &RuleSource,
    text_bytes: usize,
    budget: &Budget,
    compile: impl FnOnce() -> Result<Program>,
) -> Result<Program> {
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

impl Program {
    /// Whether its condition, which does not name `grundy`, holds of `heap`.
    pub fn holds_of(&self, heap: &Heap, budget: &Budget) -> Result<bool> {
        debug_assert!(self.grundy_slot().is_none());
        self.holds_with_value(heap, 0, budget)
    }

    /// Whether its condition holds of `heap`, where `grundy` is `value`.
    pub fn holds_with_value(&self, heap: &Heap, value: i64, budget: &Budget) -> Result<bool> {
        Meter::run(budget, |meter| {
            meter.spend(200 + self.slots() as u64)?;
            let mut machine = Machine::new(self, meter);
            machine.set_grundy(value);
            machine.is_valid(&heap.words())
        })
    }
}

#[cfg(test)]
mod tests;
