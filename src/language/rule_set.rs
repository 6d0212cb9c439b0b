//! Compiled rules, with the text that they came from.

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};

use super::machine::{Constant, Program};
use crate::error::Result;
use crate::prehashed::Prehashed;

/// Two are equal if they were written alike.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct RuleSet(Prehashed<Compiled>);

#[derive(Debug)]
struct Compiled {
    source: Source,
    program: Program,
}

#[derive(Debug, PartialEq, Eq, Hash)]
struct Source {
    state: String,
    rules: String,
    constants: BTreeMap<String, Constant>,
}

impl RuleSet {
    pub fn new(
        state: String,
        rules: String,
        constants: BTreeMap<String, Constant>,
    ) -> Result<Self> {
        let program = Program::new(&state, &rules, &constants)?;
        let source = Source { state, rules, constants };
        Ok(Self(Prehashed::new(Compiled { source, program })))
    }

    pub fn state(&self) -> &str {
        &self.0.source.state
    }

    pub fn rules(&self) -> &str {
        &self.0.source.rules
    }

    pub fn constants(&self) -> &BTreeMap<String, Constant> {
        &self.0.source.constants
    }

    /// How many counts `state` unpacks a heap into, or `None` if one name holds it whole.
    pub fn arity(&self) -> Option<usize> {
        self.0.program.arity()
    }

    /// About the memory that it holds.
    pub fn bytes(&self) -> usize {
        let Source { state, rules, constants } = &self.0.source;
        let names: usize = constants.keys().map(|name| 80 + name.len()).sum();
        100 * (state.len() + rules.len()) + names + 48 * self.0.program.constant_count()
    }

    pub(super) fn program(&self) -> &Program {
        &self.0.program
    }
}

impl PartialEq for Compiled {
    fn eq(&self, other: &Self) -> bool {
        self.source == other.source
    }
}

impl Eq for Compiled {}

impl Hash for Compiled {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.source.hash(hasher);
    }
}
