//! The sieve's results, kept in the store. As with a proof, the allowance of work is part of the key,
//! and a failure is kept too.

use std::sync::Arc;

use super::request::RulesRequest;
use crate::budget::{Budget, Held};
use crate::error::Result;
use crate::language::{Heap, RuleSet};
use crate::prover::{HeapShape, MoveRelation, OutcomeTable};
use crate::store::WholeTable;
use crate::theory::Play;

/// The second field is the bytes of the key.
struct StoredSieve(Result<Arc<OutcomeTable>>, usize);

impl WholeTable for StoredSieve {
    type Key = (RuleSet, Heap, Play, u64);

    fn build((rules, corner, play, allowance): &Self::Key, budget: &Budget) -> Result<Self> {
        let sieve = || {
            let relation = MoveRelation::new(rules, HeapShape::of(corner), budget)?;
            OutcomeTable::sieved(&relation, corner, *play, budget).map(Arc::new)
        };
        Ok(Self(budget.within(*allowance, sieve)?, rules.bytes() + size_of_val(corner.counts())))
    }

    fn bytes(&self) -> usize {
        self.1 + self.0.as_ref().map_or(0, |table| table.bytes())
    }
}

/// A sieve that a request is using.
#[derive(Clone)]
pub(crate) struct KnownSieve {
    pub table: Arc<OutcomeTable>,
    shape: HeapShape,
    play: Play,
    _held: Arc<Held>,
}

impl KnownSieve {
    pub(super) fn covers(&self, heap: &Heap, play: Play) -> bool {
        (self.shape, self.play) == (HeapShape::of(heap), play) && self.table.covers(heap)
    }
}

/// The outcomes of the heaps that have no count above that of `corner`. `None` if the rules have no
/// automaton, if they split heaps, or if the sieve needs more than its `allowance` or `position_bytes`.
pub(super) fn sieve(
    request: &RulesRequest<'_>,
    corner: &Heap,
    play: Play,
    allowance: u64,
) -> Result<Option<KnownSieve>> {
    let key = (request.rules.clone(), corner.clone(), play, allowance);
    let stored = request.whole_table::<StoredSieve>(&key)?;
    let table = stored.0.clone().inspect_err(|reason| log::debug!("no sieve: {reason}"));
    let Ok(table) = table else { return Ok(None) };
    let held = request.budget.hold(table.bytes())?.into();
    Ok(Some(KnownSieve { table, shape: HeapShape::of(corner), play, _held: held }))
}
