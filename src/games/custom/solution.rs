//! Custom rules solved. Finding the heaps' values also shows whether the game is tame, and misère
//! play of any other goes on up the ladder.

use std::sync::Arc;

use super::cycles::HeapGraph;
use super::decided::DecidedHeap;
use super::moves::MoveOrder;
use super::proved::ProvedHeaps;
use super::rules::Custom;
use super::searched::SearchedHeaps;
use super::source::{ValueRequest, ValueSource};
use crate::budget::Budget;
use crate::engine::{
    Component, Explanation, GraphParts, MaybeParts, Method, Moves, Need, Rules, Session, Solvable,
    TreeBound,
};
use crate::error::{Error, Result};
use crate::language::{Heap, MoveListing, StateShape, Values, descends_densely};
use crate::theory::Play;
use crate::theory::quotient::HeapGame;

/// How far the moves are listed for a quotient: the last heap, and about how many heaps they leave.
const MAX_QUOTIENT_HEAP: u64 = 1_000;
const MAX_QUOTIENT_HEAPS_LEFT: usize = 300_000;

/// More options than a search can list under the default limits.
const HOPELESS_OPTIONS: f64 = 12e6;

impl Solvable for Custom {
    fn parts<'a>(&'a self, need: Need, session: &'a Session) -> MaybeParts<'a> {
        let (heaps, play, budget) = (self.distinct_heaps(), need.play, &session.budget);
        let request = ValueRequest { rules: &self.rules, heaps: &heaps, play, session };
        // Under either convention, this finds any cycle and any mistake in the rules.
        match request.find(|| Ok(need.is_alone && self.has_one_live_heap(budget)?))? {
            ValueSource::Proved(proofs) => {
                Ok(Some(Box::new(ProvedHeaps::new(self, play, proofs, budget)?)))
            }
            ValueSource::Decided(heap) => Ok(Some(Box::new(heap))),
            ValueSource::Cyclic(graph) => {
                Ok((play == Play::Normal).then(|| Box::new(self.as_nodes(graph, budget)) as _))
            }
            ValueSource::Searched(known)
                if play == Play::Misere && !self.is_tame(&known.values) =>
            {
                Ok(None)
            }
            ValueSource::Searched(known) => {
                Ok(Some(Box::new(SearchedHeaps::new(self, play, known, session))))
            }
        }
    }

    fn cycle(&self, session: &Session) -> Result<Option<String>> {
        let (rules, heaps) = (&self.rules, &self.distinct_heaps());
        match (ValueRequest { rules, heaps, play: Play::Misere, session }).find(|| Ok(false))? {
            ValueSource::Cyclic(graph) => Ok(self.as_nodes(graph, &session.budget).cycle()),
            _ => Ok(None),
        }
    }

    fn misere_outcome<'a>(&'a self, session: &'a Session) -> MaybeParts<'a> {
        let (heaps, play, budget) = (self.distinct_heaps(), Play::Misere, &session.budget);
        if !self.has_one_live_heap(budget)? {
            return Ok(None);
        }
        let request = ValueRequest { rules: &self.rules, heaps: &heaps, play, session };
        let Ok(proofs) = request.prove_outcomes()? else {
            let decided = DecidedHeap::search(&self.rules, &heaps, play, session)?;
            return Ok(decided.map(|heap| Box::new(heap) as _));
        };
        Ok(Some(Box::new(ProvedHeaps::new(self, play, proofs, budget)?)))
    }

    /// Where the position's moves are counted, a heap on its own may have them in another order.
    fn site_components(&self, budget: &Budget) -> Result<Option<Vec<Component>>> {
        let is_listed = matches!(
            MoveOrder::of(&self.rules, &self.distinct_heaps(), budget)?,
            MoveOrder::Listed(_)
        );
        let each = self.heaps.iter().map(|heap| Component::new(self.alone(heap.clone())));
        Ok((is_listed && !self.rules.has_coins()).then(|| each.collect()))
    }

    /// Rules that step down through the counts have about half the largest heap's moves at each.
    /// That is an estimate, not a bound, so it is given only for a tame game, where skipping the
    /// search can cost no more than the remoteness.
    fn tree_bounds(&self, session: &Session) -> Result<Vec<TreeBound>> {
        let (heaps, budget) = (self.distinct_heaps(), &session.budget);
        let request =
            ValueRequest { rules: &self.rules, heaps: &heaps, play: Play::Misere, session };
        let largest = match (request.find(|| Ok(false))?, heaps.iter().max()) {
            (ValueSource::Searched(known), _) => {
                known.largest_count().filter(|_| self.is_tame(&known.values))
            }
            _ if request.search_must_fail()? => {
                return Ok(vec![TreeBound::new(f64::INFINITY, 0.0)]);
            }
            (_, Some(&&Heap::Count(largest)))
                if descends_densely(&self.rules, largest, budget)? =>
            {
                Some(largest)
            }
            _ => None,
        };
        let Some(largest) = largest else { return Ok(Vec::new()) };
        let moves = self.alone(Heap::Count(largest)).moves(budget)?.count();
        let options = largest as f64 * moves as f64 / 2.0;
        Ok(Vec::from_iter((options > HOPELESS_OPTIONS).then(|| TreeBound::new(2.0, options))))
    }

    fn with_heaps(&self, counts: Vec<u64>, budget: &Budget) -> Result<Box<dyn Solvable>> {
        if self.rules.program(budget)?.shape() != StateShape::Whole {
            let detail = "A sequence needs heaps that are one count each, but `state` unpacks a \
                          list. Solve positions instead.";
            return Err(Error::unsupported(detail).at("state"));
        }
        let heaps: Vec<_> = counts.into_iter().map(|count| Heap::Count(count as i64)).collect();
        let remedy = "Choose `from` and `count` to leave it out, or solve positions instead.";
        heaps.iter().try_for_each(|heap| self.refuse_if_invalid(heap, remedy, budget))?;
        Ok(Box::new(Self { rules: self.rules.clone(), heaps }))
    }

    /// A count of 0 may have moves, so each count is the heap one larger.
    fn heap_game(&self, last_heap: u64, budget: &Budget) -> Result<HeapGame> {
        let refusal = || {
            let detail = "A quotient needs heaps that are one count each, and moves that leave \
                          only smaller counts. Solve positions instead.";
            Error::unsupported(detail).at("rules")
        };
        if self.rules.program(budget)?.shape() != StateShape::Whole {
            return Err(refusal());
        }
        if self.rules.has_coins() {
            let detail = "A quotient is of independent heaps, and in misère play coins that \
                          cancel are not that. Solve positions instead.";
            return Err(Error::unsupported(detail).at("coins"));
        }
        let (mut heaps, mut heaps_left) = (Vec::new(), 0);
        for count in 0..=last_heap.min(MAX_QUOTIENT_HEAP) as i64 {
            let remedy = "A quotient needs every heap from 0 up. Put the condition in the rules.";
            self.refuse_if_invalid(&Heap::Count(count), remedy, budget)?;
            let listing = MoveListing::new(&self.rules, &Heap::Count(count), budget)?;
            heaps_left += listing.spelled_bytes() / 8;
            if heaps_left > MAX_QUOTIENT_HEAPS_LEFT && count > 0 {
                break;
            }
            let smaller = |heap| match heap {
                Heap::Count(left) if left < count => Ok(left as u32 + 1),
                _ => Err(refusal()),
            };
            let option = |index| listing.get(index).map(smaller).collect();
            budget.spend(100 * listing.len() as u64)?;
            heaps.push((0..listing.len()).map(option).collect::<Result<_>>()?);
        }
        Ok(HeapGame::listed(heaps))
    }
}

impl Custom {
    fn as_nodes<'a>(&'a self, graph: Arc<HeapGraph>, budget: &'a Budget) -> GraphParts<'a> {
        let node = |heap| graph.node_of(heap).expect("the graph was listed from these heaps");
        GraphParts {
            values: Arc::clone(&graph.values),
            nodes: self.heaps.iter().map(node).collect(),
            name: Box::new(move |node| graph.name(node)),
            explain: Box::new(|parts, numbering| {
                self.add_up(Explanation::new(Method::NimSum), parts, numbering)
            }),
            budget,
        }
    }

    fn has_one_live_heap(&self, budget: &Budget) -> Result<bool> {
        if self.heaps.len() == 1 {
            return Ok(true);
        }
        let moves = self.moves(budget)?;
        Ok((0..moves.sites()).filter(|&site| moves.count_at(site) > 0).count() == 1)
    }

    /// Tameness was judged for independent heaps, so it says nothing of a row of coins.
    fn is_tame(&self, values: &Values) -> bool {
        !self.rules.has_coins() && self.heaps.iter().all(|heap| values.is_tame(heap))
    }

    fn refuse_if_invalid(&self, heap: &Heap, remedy: &str, budget: &Budget) -> Result<()> {
        if self.rules.is_valid(heap, budget)? {
            return Ok(());
        }
        let detail = format!("The heap {heap} fails `valid`, so it has no value. {remedy}");
        Err(Error::unsupported(detail).at("valid"))
    }
}
