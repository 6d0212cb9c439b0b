//! Custom rules solved. Finding the heaps' values also shows whether the game is tame, and misère
//! play of any other goes on up the ladder.

use std::sync::Arc;

use super::parts::CustomParts;
use super::rules::Custom;
use crate::engine::{
    Assessment, Component, Context, Explanation, GraphParts, Method, Moves, Need, Rules, Session,
    Solvable, TreeBound, TreeFacts,
};
use crate::error::{Error, Result};
use crate::language::{Heap, MoveListing, RuleText, StateShape};
use crate::theory::Play;
use crate::theory::quotient::HeapGame;
use crate::typed::{KnownGraph, TypedGame, Valuation};

/// How far the moves are listed for a quotient: the last heap, and about how many heaps they leave.
const MAX_QUOTIENT_HEAP: u64 = 1_000;
const MAX_QUOTIENT_HEAPS_LEFT: usize = 300_000;

/// More options than a search can list under the default limits.
const HOPELESS_OPTIONS: f64 = 12e6;

impl Solvable for Custom {
    fn assess<'a>(&'a self, need: Need, session: &'a Session) -> Result<Assessment<'a>> {
        let (game, distinct, play) =
            (session.typed(&self.rules)?, self.distinct_heaps(), need.play);
        let outcomes_will_do = move || Ok(need.is_alone && self.has_one_live_heap(session)?);
        // Under either convention, this finds any cycle and any mistake in the rules.
        let valuation = game.value(&distinct.heaps, play, &outcomes_will_do)?;
        if let Valuation::Cyclic(known) = valuation {
            return Ok(self.as_nodes(known, session)?.assessment(play));
        }
        if play == Play::Misere && valuation.is_wild(game.rules(), &distinct.heaps) {
            let by_outcome = move || {
                let outcomes = outcomes_will_do()?.then(|| game.outcomes(&distinct.heaps, play));
                let parts = |found| CustomParts::boxed(self, game, distinct, play, found);
                outcomes.transpose()?.flatten().map(parts).transpose()
            };
            return Ok(Assessment::Unvalued {
                bounds: Vec::new(),
                fallback: Some(Box::new(by_outcome)),
            });
        }
        if play == Play::Normal || need.is_alone {
            let has_cycles = matches!(valuation, Valuation::Explored(..));
            let facts = TreeFacts { is_large: valuation.has_large_tree(game.rules()), has_cycles };
            let parts = CustomParts::boxed(self, game, distinct, play, valuation)?;
            return Ok(Assessment::Valued(parts, facts));
        }
        // This is an estimate, not a bound. But the game is tame, so skipping the search can cost no
        // more than the remoteness.
        let options = game.estimated_options(&distinct.heaps, &valuation)?;
        let bounds =
            Vec::from_iter((options > HOPELESS_OPTIONS).then(|| TreeBound::new(2.0, options)));
        let tame = move || CustomParts::boxed(self, game, distinct, play, valuation).map(Some);
        Ok(Assessment::Unvalued { bounds, fallback: Some(Box::new(tame)) })
    }

    /// Where the position's moves are counted, a heap on its own may have them in another order. So
    /// may a combined heap, whose component has its heaps sorted.
    fn site_components(&self, context: &Context) -> Result<Option<Vec<Component>>> {
        let moves = context.typed(&self.rules)?.moves(&self.distinct_heaps().heaps)?;
        let each = self.heaps.iter().map(|heap| Component::new(self.alone(heap.clone())));
        let is_in_order = !moves.are_counted() && self.sharing().is_none();
        Ok((is_in_order && !self.rules.coins).then(|| each.collect()))
    }

    fn with_heaps(&self, counts: Vec<u64>, context: &Context) -> Result<Box<dyn Solvable>> {
        let game = context.typed(&self.rules)?;
        if game.rules().program().shape() != StateShape::Whole {
            let detail = "A sequence needs heaps that are one count each, but `state` unpacks a \
                          list. Solve positions instead.";
            return Err(Error::unsupported(detail).at("state"));
        }
        if self.sharing().is_some_and(|sharing| sharing.linked_counts.is_some()) {
            return Err(
                Error::unsupported("A sequence needs heaps that are one count each.").at("heaps")
            );
        }
        let alone = |count| self.with_shared(&Heap::Count(count as i64)).into_owned();
        let heaps = Vec::from_iter(counts.into_iter().map(alone));
        let remedy = "Choose `from` and `count` to leave it out, or solve positions instead.";
        heaps.iter().try_for_each(|heap| refuse_if_invalid(&game, heap, remedy))?;
        Ok(Box::new(Self { rules: self.rules.clone(), heaps }))
    }

    /// A count of 0 may have moves, so each count is the heap one larger.
    fn heap_game(&self, last_heap: u64, context: &Context) -> Result<HeapGame> {
        let (game, budget) = (context.typed(&self.rules)?, &context.budget);
        let refusal = || {
            let detail = "A quotient needs heaps that are one count each, and moves that leave \
                          only smaller counts. Solve positions instead.";
            Error::unsupported(detail).at("rules")
        };
        if game.rules().program().shape() != StateShape::Whole {
            return Err(refusal());
        }
        if self.rules.coins {
            let detail = "A quotient is of independent heaps, and in misère play coins that \
                          cancel are not that. Solve positions instead.";
            return Err(Error::unsupported(detail).at("coins"));
        }
        if self.sharing().is_some() {
            let detail = "A quotient is of independent heaps, and heaps that share numbers are not \
                          that. Solve positions instead.";
            return Err(Error::unsupported(detail).at("shared"));
        }
        let (mut heaps, mut heaps_left) = (Vec::new(), 0);
        for count in 0..=last_heap.min(MAX_QUOTIENT_HEAP) as i64 {
            let remedy = "A quotient needs every heap from 0 up. Put the condition in the rules.";
            refuse_if_invalid(&game, &Heap::Count(count), remedy)?;
            let listing = MoveListing::new(game.rules(), &Heap::Count(count), budget)?;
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
    /// The rules and the heap, if there is just one. A coin's place is not read as a plain count.
    pub(crate) fn only_heap(&self) -> Option<(&RuleText, &Heap)> {
        let [heap] = &*self.heaps else { return None };
        (!self.rules.coins).then_some((&self.rules, heap))
    }

    fn as_nodes<'a>(&'a self, known: KnownGraph, context: &'a Context) -> Result<GraphParts<'a>> {
        let nodes: Option<_> = self.heaps.iter().map(|heap| known.graph.node_of(heap)).collect();
        Ok(GraphParts {
            values: Arc::clone(&known.graph.values),
            nodes: nodes.ok_or_else(|| Error::missing("a heap"))?,
            name: Box::new(move |node| known.name(node, &self.rules)),
            explain: Box::new(|parts, numbering| {
                self.add_up(Explanation::new(Method::NimSum), parts, numbering)
            }),
            budget: &context.budget,
        })
    }

    fn has_one_live_heap(&self, context: &Context) -> Result<bool> {
        if self.heaps.len() == 1 {
            return Ok(true);
        }
        let moves = self.moves(context)?;
        Ok((0..moves.sites()).filter(|&site| moves.count_at(site) > 0).count() == 1)
    }
}

fn refuse_if_invalid(game: &TypedGame<'_>, heap: &Heap, remedy: &str) -> Result<()> {
    if game.rules().is_valid(heap, game.budget())? {
        return Ok(());
    }
    let heap = game.rules().source().shown(heap);
    let detail = format!("The heap {heap} fails `valid`, so it has no value. {remedy}");
    Err(Error::unsupported(detail).at("valid"))
}
