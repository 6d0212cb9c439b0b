//! Misère rules, as tables in the store.

use std::sync::Arc;

use crate::budget::Budget;
use crate::engine::table::Table;
use crate::error::Result;
use crate::limits::Limit;
use crate::theory::HeapRules;
use crate::theory::quotient::{
    Goal, HeapGame, MAX_ORDER, Reach, RuleBuilder, RuleHalt, RuleTable, System,
};

pub(crate) const QUOTIENT_ORDER: Limit = Limit {
    name: "quotient_order",
    value: MAX_ORDER as u64,
    description: "Elements in a misère quotient. One that shows no sign of ending stops sooner",
};

/// Values are worth only this part of the work on a table, since outcomes solve the game too.
const VALUES_SHARE: u64 = 50;

pub(crate) fn heap_game(rules: &HeapRules) -> HeapGame {
    match rules {
        HeapRules::Subtraction { takes, .. } => {
            HeapGame::octal(takes.iter().map(|&take| (take, 3)))
        }
        HeapRules::Octal { code, .. } => {
            HeapGame::octal((0..=code.max_take()).map(|take| (take as u32, code.digit(take))))
        }
        HeapRules::Grundy => HeapGame::unequal_splits(),
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct QuotientKey {
    pub system: Arc<System>,
    /// Each goal takes over where the one before it halts.
    pub goals: &'static [Goal],
}

/// The table of each goal that has been begun.
#[derive(Debug, Clone, Default)]
pub(crate) struct QuotientTable {
    tables: Vec<Arc<RuleTable>>,
    has_every_goal: bool,
    key_bytes: usize,
}

impl QuotientTable {
    /// The tables that a request for `heap` needs: those that halt before it, and the next.
    fn needed(&self, heap: u64) -> &[Arc<RuleTable>] {
        let halted = self.tables.iter().take_while(|table| table.halts_before(heap)).count();
        &self.tables[..self.tables.len().min(halted + 1)]
    }

    /// The last table that `heap` needs, which either reaches it or says why none does.
    pub fn deciding(&self, heap: u64) -> &RuleTable {
        self.needed(heap).last().expect("a table that decides has been begun")
    }

    pub fn reach(&self, heap: u64) -> std::result::Result<Reach, RuleHalt> {
        self.deciding(heap).reach(heap)
    }
}

impl Table for QuotientTable {
    type Key = QuotientKey;
    type Builder = RuleBuilder;

    fn decides(&self, heap: u64) -> bool {
        let decides = |table: &Arc<RuleTable>| {
            table.decides(heap) && (self.has_every_goal || !table.halts_before(heap))
        };
        self.needed(heap).last().is_some_and(decides)
    }

    fn work_for(&self, heap: u64) -> u64 {
        self.needed(heap).iter().map(|table| table.work_for(heap)).sum()
    }

    fn grow(
        &self,
        QuotientKey { system, goals }: &QuotientKey,
        builder: &mut Option<RuleBuilder>,
        max_work: u64,
        budget: &Budget,
    ) -> Result<Self> {
        let mut tables = self.tables.clone();
        let growing = tables.pop_if(|table| !table.halts_before(u64::MAX)).unwrap_or_default();
        let goal = goals[tables.len()];
        let spent: u64 = tables.iter().map(|table| table.work_for(u64::MAX)).sum();
        let share = if goal == Goal::Values { VALUES_SHARE } else { 1 };
        let max_work = max_work.saturating_sub(spent) / share;
        tables.push(Arc::new(growing.grown((system, goal), builder, max_work, budget)?));
        Ok(Self { has_every_goal: tables.len() == goals.len(), tables, key_bytes: system.bytes() })
    }

    fn bytes(&self) -> usize {
        self.key_bytes + self.tables.iter().map(|table| table.bytes()).sum::<usize>()
    }

    fn bytes_for(&self, heap: u64) -> usize {
        self.key_bytes + self.needed(heap).iter().map(|table| table.bytes_for(heap)).sum::<usize>()
    }

    fn builder_bytes(builder: &RuleBuilder) -> usize {
        builder.bytes()
    }
}
