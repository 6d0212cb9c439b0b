//! The parts of a position whose values, or outcomes, come from a proof.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use super::moves::{HeapMoves, LazyMoves};
use super::proofs::ByShape;
use super::rules::Custom;
use crate::budget::Budget;
use crate::distinct::distinct;
use crate::engine::{CountedMoves, Explanation, Method, MoveId, MoveSet, Numbering, Parts};
use crate::error::Result;
use crate::language::Heap;
use crate::prover::{IndexedMoves, PatternProof, ProofGoal};
use crate::theory::{Algebra, Evaluation, Nimber, Outcome, PartValue, Period, Play, Wanted};

pub(super) struct ProvedHeaps<'a> {
    game: &'a Custom,
    play: Play,
    proofs: ByShape<PatternProof>,
    /// The value of each distinct heap, and which of them is at each site.
    values: Vec<PartValue>,
    heap_of_site: Vec<u32>,
    moves: LazyMoves<'a>,
    /// Questions come a site at a time, so only the last site's moves are kept.
    last_moves: RefCell<Option<(usize, Rc<HeapMoves>)>>,
    budget: &'a Budget,
}

impl<'a> ProvedHeaps<'a> {
    /// If the proofs are of outcomes, only one heap has moves.
    pub fn new(
        game: &'a Custom,
        play: Play,
        proofs: ByShape<PatternProof>,
        budget: &'a Budget,
    ) -> Result<Self> {
        let (heaps, heap_of_site) = distinct(&game.heaps);
        let (moves, last_moves) =
            (LazyMoves::new(&game.rules, &game.heaps, budget), RefCell::default());
        let mut parts = Self {
            game,
            play,
            proofs,
            values: Vec::new(),
            heap_of_site,
            moves,
            last_moves,
            budget,
        };
        for heap in heaps {
            let value = match parts.value_of(heap)? {
                PartValue::Alone(_) if parts.moves.of(heap)?.len() == 0 => {
                    parts.value_of_all(&[])?
                }
                value => value,
            };
            parts.values.push(value);
        }
        Ok(parts)
    }

    fn value_of(&self, heap: &Heap) -> Result<PartValue> {
        let proof = self.proofs.of(heap);
        let value = proof.value(heap, self.play, self.budget)?;
        Ok(match (proof.goal(), value) {
            (ProofGoal::Values, Some(normal)) => PartValue::Normal(normal),
            (ProofGoal::TameValues, Some(misere @ Nimber(2..))) => PartValue::Normal(misere),
            (ProofGoal::TameValues, Some(misere)) => {
                let normal = proof.value(heap, Play::Normal, self.budget)?.expect("it has values");
                PartValue::of_tame(|play| if play == Play::Normal { normal } else { misere })
            }
            (_, grundy) => {
                let outcome = if grundy.is_some() { Outcome::P } else { Outcome::N };
                let normal = grundy.filter(|_| self.play == Play::Normal);
                PartValue::Alone(Evaluation::from_outcome(outcome, normal))
            }
        })
    }

    fn value_of_all(&self, heaps: &[Heap]) -> Result<PartValue> {
        let algebra = if self.play == Play::Normal { Algebra::Normal } else { Algebra::Tame };
        heaps
            .iter()
            .try_fold(algebra.zero(), |sum, heap| Ok(algebra.plus(sum, self.value_of(heap)?)))
    }

    fn moves_at(&self, site: usize) -> Result<Rc<HeapMoves>> {
        let mut last = self.last_moves.borrow_mut();
        let moves = match last.take().filter(|(last, _)| *last == site) {
            Some((_, moves)) => moves,
            None => Rc::new(self.moves.of(&self.game.heaps[site])?),
        };
        Ok(Rc::clone(&last.insert((site, moves)).1))
    }
}

impl Parts for ProvedHeaps<'_> {
    fn len(&self) -> usize {
        self.heap_of_site.len()
    }

    fn value(&self, part: usize) -> PartValue {
        self.values[self.heap_of_site[part] as usize]
    }

    fn value_after(&self, id: MoveId) -> Result<PartValue> {
        let moves = self.moves_at(id.site)?;
        self.budget.spend(moves.move_work())?;
        self.value_of_all(&moves.get(id.index))
    }

    fn moves_to(&self, site: usize, wanted: Wanted<'_>) -> Result<MoveSet> {
        let (heap, moves) = (&self.game.heaps[site], self.moves_at(site)?);
        let mut set = MoveSet::default();
        let HeapMoves::Counted(all) = &*moves else {
            for index in 0..moves.len() {
                if wanted.accepts(self.value_after(MoveId { site, index })?) {
                    set.add_span(index..index + 1);
                }
            }
            return Ok(set);
        };
        let (play, value) = wanted.tame_value();
        let members = self.proofs.of(heap).moves_to(heap, play, value, self.budget)?;
        let subset = MoveSubset { members, all: Arc::clone(all) };
        if subset.members.is_in_usual_order() {
            set.add_counted(subset);
            return Ok(set);
        }
        // Lost heaps that need Zeckendorf digits lie far apart, so there are few to sort.
        let indices = (0..subset.len()).map(|rank| subset.nth(rank, self.budget));
        let mut indices = indices.collect::<Result<Vec<_>>>()?;
        indices.sort_unstable();
        Ok(indices.into_iter().collect())
    }

    fn site_key(&self, site: usize) -> Option<u128> {
        Some(self.heap_of_site[site].into())
    }

    /// A proof is used only after a search has taken too long for a remoteness.
    fn has_large_tree(&self) -> bool {
        true
    }

    fn period(&self) -> Result<Option<Period>> {
        Ok(self.proofs.all().next().and_then(|proof| proof.period(self.play)))
    }

    fn explain(&self, numbering: Numbering) -> Result<Explanation> {
        let proved = |method| {
            self.proofs
                .all()
                .map(PatternProof::summary)
                .fold(Explanation::new(method), Explanation::say)
        };
        let alone = self.values.iter().find_map(|value| match value {
            PartValue::Alone(evaluation) => Some(*evaluation),
            _ => None,
        });
        Ok(match alone {
            Some(evaluation) => proved(Method::Formula).conclude(evaluation),
            None => self.game.add_up(proved(Method::NimSum), self, numbering),
        })
    }
}

/// Some of a heap's moves, as indices among all of them.
struct MoveSubset {
    members: IndexedMoves,
    all: Arc<IndexedMoves>,
}

impl CountedMoves for MoveSubset {
    fn len(&self) -> u128 {
        self.members.len()
    }

    fn nth(&self, rank: u128, budget: &Budget) -> Result<u128> {
        budget.spend(2 * self.all.move_work())?;
        Ok(self.all.index_of(&self.members.nth(rank)).expect("a winning move is a move"))
    }
}
