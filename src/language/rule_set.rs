//! Compiled rules, with the text that they came from.

use std::collections::BTreeMap;
use std::fmt;
use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::{Arc, LazyLock};

use hashbrown::DefaultHashBuilder;

use super::machine::{Constant, Program};
use crate::error::Result;

/// Cheap to copy, hash and compare, since every heap in a search carries one.
#[derive(Clone)]
pub(crate) struct RuleSet(Arc<Compiled>);

struct Compiled {
    source: Source,
    hash: u64,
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
        static HASHER: LazyLock<DefaultHashBuilder> = LazyLock::new(DefaultHashBuilder::default);
        let program = Program::new(&state, &rules, &constants)?;
        let source = Source { state, rules, constants };
        Ok(Self(Arc::new(Compiled { hash: HASHER.hash_one(&source), source, program })))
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

impl PartialEq for RuleSet {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
            || (self.0.hash == other.0.hash && self.0.source == other.0.source)
    }
}

impl Eq for RuleSet {}

impl Hash for RuleSet {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.0.hash);
    }
}

impl fmt::Debug for RuleSet {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.source.fmt(formatter)
    }
}
