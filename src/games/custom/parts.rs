//! The heaps of a position as parts, with the values or the outcomes that the typed solver has found.

use std::cell::OnceCell;
use std::sync::Arc;

use super::rules::{Custom, DistinctHeaps};
use crate::budget::Budget;
use crate::engine::{CountedMoves, Explanation, Method, MoveId, MoveSet, Numbering, Parts};
use crate::error::{Error, Result};
use crate::prover::{IndexedMoves, PatternProof};
use crate::theory::{Algebra, PartValue, Period, Play, Wanted};
use crate::typed::{HeapMoves, PositionMoves, TypedGame, Valuation};

/// Work to look up what one listed move leaves, among searched values.
const LOOKUP_WORK: u64 = 10;

pub(super) struct CustomParts<'a> {
    position: &'a Custom,
    game: TypedGame<'a>,
    distinct: DistinctHeaps<'a>,
    play: Play,
    valuation: Valuation,
    /// The value of each distinct heap. Searched values are quick to look up, and are not copied here.
    values: Vec<PartValue>,
    /// A sequence asks for no moves, so they are not worked out beforehand.
    moves: OnceCell<Result<PositionMoves<'a>>>,
}

impl<'a> CustomParts<'a> {
    /// If the valuation has only outcomes, only one heap has moves.
    pub fn boxed(
        position: &'a Custom,
        game: TypedGame<'a>,
        distinct: DistinctHeaps<'a>,
        play: Play,
        valuation: Valuation,
    ) -> Result<Box<dyn Parts + 'a>> {
        let (values, moves) = Default::default();
        let mut parts = Self { position, game, distinct, play, valuation, values, moves };
        let value = |(index, heap)| {
            if parts.valuation.has_only_outcomes() && parts.moves()?.count(index) == 0 {
                return Ok(parts.sum_rule().zero());
            }
            parts.valuation.value(heap, play, parts.game.budget())
        };
        if !matches!(parts.valuation, Valuation::Searched(_)) {
            let heaps = parts.distinct.heaps.iter().copied().enumerate();
            parts.values = heaps.map(value).collect::<Result<_>>()?;
        }
        Ok(Box::new(parts))
    }

    fn sum_rule(&self) -> Algebra {
        if self.play == Play::Normal { Algebra::Normal } else { Algebra::Tame }
    }

    fn moves(&self) -> Result<&PositionMoves<'a>> {
        let moves = self.moves.get_or_init(|| self.game.moves(&self.distinct.heaps));
        moves.as_ref().map_err(Error::clone)
    }

    /// Where only outcomes are known: the one site that has moves.
    fn live_site(&self) -> Option<usize> {
        (0..self.len()).find(|&site| matches!(self.value(site), PartValue::Alone(_)))
    }

    fn moves_at(&self, site: usize) -> Result<Arc<HeapMoves>> {
        self.moves()?.of(self.distinct.at(site))
    }

    /// The value of what one of a heap's `moves` leaves.
    fn left_by(&self, moves: &HeapMoves, index: u128) -> Result<PartValue> {
        if let (Valuation::Searched(known), HeapMoves::Listed(listing)) = (&self.valuation, moves) {
            let value = known.values.after(listing, index as usize);
            return value.map(PartValue::from).ok_or_else(|| Error::missing("the value of a heap"));
        }
        let (algebra, budget) = (self.sum_rule(), self.game.budget());
        budget.spend(moves.move_work())?;
        moves.get(index).iter().try_fold(algebra.zero(), |sum, heap| {
            Ok(algebra.plus(sum, self.valuation.value(heap, self.play, budget)?))
        })
    }
}

impl Parts for CustomParts<'_> {
    fn len(&self) -> usize {
        self.distinct.sites()
    }

    fn value(&self, part: usize) -> PartValue {
        self.values.get(self.distinct.at(part)).copied().unwrap_or_else(|| {
            let value =
                self.valuation.value(&self.position.heaps[part], self.play, self.game.budget());
            value.expect("the search started from this heap")
        })
    }

    fn value_after(&self, id: MoveId) -> Result<PartValue> {
        self.left_by(&*self.moves_at(id.site)?, id.index)
    }

    fn moves_to(&self, site: usize, wanted: Wanted<'_>) -> Result<MoveSet> {
        let (heap, moves) = (&self.position.heaps[site], self.moves_at(site)?);
        let (mut set, budget) = (MoveSet::default(), self.game.budget());
        let (Valuation::Proved(proofs), HeapMoves::Counted(all)) = (&self.valuation, &*moves)
        else {
            budget.spend(LOOKUP_WORK.saturating_mul(moves.len().try_into().unwrap_or(u64::MAX)))?;
            for index in 0..moves.len() {
                if wanted.accepts(self.left_by(&moves, index)?) {
                    set.add_span(index..index + 1);
                }
            }
            return Ok(set);
        };
        let (play, value) = wanted.tame_value();
        let members = proofs.of(heap).moves_to(heap, play, value, budget)?;
        let subset = MoveSubset { members, all: Arc::clone(all) };
        if subset.members.is_in_usual_order() {
            set.add_counted(subset);
            return Ok(set);
        }
        // Lost heaps that need Zeckendorf digits lie far apart, so there are few to sort.
        let indices = (0..subset.len()).map(|rank| subset.nth(rank, budget));
        let mut indices = indices.collect::<Result<Vec<_>>>()?;
        indices.sort_unstable();
        Ok(indices.into_iter().collect())
    }

    fn site_key(&self, site: usize) -> Option<u128> {
        Some(self.distinct.at(site) as u128)
    }

    fn remoteness(&self, after: Option<MoveId>) -> Result<Option<u128>> {
        let Valuation::Explored(explored, _) = &self.valuation else { return Ok(None) };
        let left = match after {
            Some(id) => self.moves_at(id.site)?.get(id.index),
            None => Vec::from_iter(self.live_site().map(|site| self.position.heaps[site].clone())),
        };
        Ok(explored.remoteness(&left).map(u128::from))
    }

    /// Where heaps grow, a move can keep the win and still put it off for ever.
    fn best_move(&self) -> Option<MoveId> {
        let Valuation::Explored(explored, _) = &self.valuation else { return None };
        Some(MoveId { site: self.live_site()?, index: explored.fastest_win? })
    }

    fn period(&self) -> Result<Option<Period>> {
        match &self.valuation {
            Valuation::Proved(proofs) => {
                Ok(proofs.all().next().and_then(|it| it.period(self.play)))
            }
            _ => self.game.period(self.play),
        }
    }

    fn explain(&self, numbering: Numbering) -> Result<Explanation> {
        let (method, sentences) = match &self.valuation {
            Valuation::Proved(proofs) => {
                (Method::Formula, proofs.all().map(PatternProof::summary).collect())
            }
            Valuation::Decided(..) => {
                let sentence = "The Grundy values were too much work, so the search asked only who \
                                wins. From each later heap it stopped at the first move that leaves \
                                a lost one.";
                (Method::Search, vec![sentence.to_owned()])
            }
            Valuation::Sieved(_) => {
                let sentence = "The Grundy values were too much work, so the lost heaps were found \
                                by a sieve, from the end of the game up. Each heap that is not yet \
                                marked as won is lost, and marks all the heaps that can move to it.";
                (Method::Search, vec![sentence.to_owned()])
            }
            Valuation::Explored(heaps, _) => {
                let sentence = format!(
                    "The heap can grow, so the nearest {} heaps that play can reach were judged \
                     backwards from the end. The heap and each of its moves have the same outcome \
                     whoever wins further out.",
                    heaps.len()
                );
                (Method::Search, vec![sentence])
            }
            Valuation::Searched(_) | Valuation::Cyclic(_) => {
                let sentence = "The rules were followed from each heap to the end of the game.";
                (Method::Search, vec![sentence.to_owned()])
            }
        };
        let start = |method| sentences.into_iter().fold(Explanation::new(method), Explanation::say);
        let alone = self.values.iter().find_map(|value| match value {
            PartValue::Alone(evaluation) => Some(*evaluation),
            _ => None,
        });
        Ok(match alone {
            Some(evaluation) => start(method).conclude(evaluation),
            None => self.position.add_up(start(Method::NimSum), self, numbering),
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
