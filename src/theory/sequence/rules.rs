//! The rule sets that have a Grundy sequence.

use std::sync::Arc;

use super::OctalCode;
use crate::theory::Play;

/// How one heap may be played. Misère values do not add, so `Play::Misere` is only for rules
/// that never split a heap.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum HeapRules {
    /// Take one of `takes`: distinct positive amounts, ascending.
    Subtraction {
        takes: Arc<[u32]>,
        play: Play,
    },
    Octal {
        code: OctalCode,
        play: Play,
    },
    /// Split a heap into two unequal heaps.
    Grundy,
}
