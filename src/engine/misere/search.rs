//! The search, which alone gives remoteness, and so is tried unless it is sure to fail.

use super::summand::Summand;
use super::tree_bound::{self, HeapBounds};
use crate::engine::{Moves, Rules, Session};
use crate::error::{Error, Result};
use crate::limits::Limit;
use crate::theory::search::Solved;

pub(crate) const SEARCH_HEAP: Limit = Limit {
    name: "search_heap",
    value: 250,
    description: "Tokens in a heap or row that can be split, where misère play needs a search",
};

/// The limit that a search passed, or would have.
#[derive(Debug, Clone, Copy)]
pub(super) enum TooLarge {
    Heap(u64),
    States,
    Work,
}

impl TooLarge {
    /// The refusal of a position that no rule covers either. `reach` says how far one goes.
    pub fn refusal(self, reach: Option<u64>, session: &Session) -> Error {
        let limits = session.limits();
        let (name, value, what) = match self {
            Self::Heap(heap) => (SEARCH_HEAP.name, SEARCH_HEAP.value, format!("a heap of {heap}")),
            Self::States => ("search_states", limits.search_states, "it".to_owned()),
            Self::Work => ("request_work", limits.request_work, "it".to_owned()),
        };
        let remedy = match reach {
            Some(heap) => format!("Any number of heaps of up to {heap} can be solved. Use those"),
            None => "Use fewer tokens".to_owned(),
        };
        let detail = format!(
            "No proved rule covers this position in misère play, and {what} is too large to \
             search. {remedy}, or normal play."
        );
        Error::past_limit(name, value, detail)
    }
}

/// Searches `position`, which is the sum of `summands`, if it can be done within the limits.
pub(super) fn try_search(
    position: &impl Rules,
    summands: &[Summand<'_>],
    session: &Session,
) -> Result<std::result::Result<Solved, TooLarge>> {
    let (budget, max_states) = (&session.budget, session.limits().search_states);
    let heap = position.tree_size().splittable_heap;
    if heap > SEARCH_HEAP.value {
        return Ok(Err(TooLarge::Heap(heap)));
    }
    if bounds_pass(summands, max_states) || position.moves(budget)?.count() > max_states.into() {
        return Ok(Err(TooLarge::States));
    }
    let search = &mut session.deep_search();
    let (solved, work) = budget.separately(budget.remaining(), || {
        search.solve_unless_hopeless(position.components(), max_states, budget)
    });
    let too_large = match solved.as_ref().map_err(Error::limit) {
        Err(Some("search_states")) => TooLarge::States,
        Err(Some("request_work")) => TooLarge::Work,
        _ => return budget.bill_only(work).and(solved).map(Ok),
    };
    search.forget_positions();
    // The search may have had all the work that was left, and a rule needs some too.
    budget.bill_only(work.min(budget.remaining()) / 2)?;
    Ok(Err(too_large))
}

fn bounds_pass(summands: &[Summand<'_>], max_states: u64) -> bool {
    let mut bounds = Vec::new();
    for summand in summands {
        match summand {
            Summand::Listed(listed) => bounds.extend(&listed.bounds),
            Summand::Heaps(heaps) => {
                let game = HeapBounds::of(&heaps.heap_rules());
                let sites = heaps.heap_sites();
                // Taking one token from a ring leaves a row.
                let sizes = sites.iter().map(|site| site.size.saturating_sub(site.is_ring.into()));
                if game.partitions(sizes.clone().max().unwrap_or(0)) > max_states {
                    return true;
                }
                bounds.extend(sizes.map(|size| game.chain(size)));
            }
        }
    }
    tree_bound::must_fail(bounds, max_states)
}
