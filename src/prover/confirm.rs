//! Comparing a proof, or the moves that a sieve follows, with the evaluator on some small heaps.
//!
//! Both are about the translation of the rules. This guards against a fault in that.

use super::automaton::MemberDiagram;
use super::moves::MoveRelation;
use super::proof::{PatternProof, ProofGoal};
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::language::{Heap, MoveListing};
use crate::theory::{Nimber, Play, mex};

/// So many heaps are compared, spread over at least so many of the smallest.
const SAMPLES: u128 = 10;
const SMALLEST: u128 = 32;
const MAX_PLACES: u32 = 10;

/// So many of a heap's moves are looked up. All of them are counted.
const MOVES_LOOKED_UP: usize = 16;

pub(super) fn confirm(
    proof: &PatternProof,
    relation: &MoveRelation,
    budget: &Budget,
) -> Result<()> {
    on_small_heaps(relation, budget, |heap, listing| agrees(proof, heap, listing, budget))
}

/// For the sieve, which needs no proof: only the moves are compared.
pub(super) fn confirm_moves(relation: &MoveRelation, budget: &Budget) -> Result<()> {
    on_small_heaps(relation, budget, |_, _| Ok(true))
}

/// Compares the moves of each heap, and then asks whether it `agrees` in other ways.
fn on_small_heaps(
    relation: &MoveRelation,
    budget: &Budget,
    agrees: impl Fn(&Heap, &MoveListing) -> Result<bool>,
) -> Result<()> {
    let (heaps, shape) = (&relation.translation.heaps, relation.translation.shape);
    let free = vec![None; shape.counts()];
    let mut small = MemberDiagram::new(heaps, &free, 1, budget)?;
    for places in 2..=MAX_PLACES {
        if small.len() < SMALLEST {
            small = MemberDiagram::new(heaps, &free, places, budget)?;
        }
    }
    // An odd step meets both even and odd counts.
    for index in (0..small.len()).rev().step_by((small.len() / SAMPLES) as usize | 1) {
        let heap = shape.heap(small.nth(index).into_iter().map(|count| count as i64));
        let listing = MoveListing::new(&relation.rules, &heap, budget)?;
        if !has_moves(relation, &heap, &listing, budget)? || !agrees(&heap, &listing)? {
            return Err(Error::unsupported(format!(
                "The automata disagree with the rules on the heap {heap}, which is a fault in the \
                 solver."
            )));
        }
    }
    Ok(())
}

fn has_moves(
    relation: &MoveRelation,
    heap: &Heap,
    listing: &MoveListing,
    budget: &Budget,
) -> Result<bool> {
    let moves = relation.moves(heap, budget)?;
    budget.spend(100 * listing.len() as u64 + MOVES_LOOKED_UP as u64 * moves.move_work())?;
    let mut looked_up = (0..listing.len()).step_by(1 + listing.len() / MOVES_LOOKED_UP);
    Ok(relation.rules.is_valid(heap, budget)?
        && moves.len() == listing.len() as u128
        && looked_up.all(|index| moves.index_of(&Vec::from_iter(listing.get(index))).is_some()))
}

fn agrees(
    proof: &PatternProof,
    heap: &Heap,
    listing: &MoveListing,
    budget: &Budget,
) -> Result<bool> {
    let listed = |index| listing.get(index).collect::<Vec<_>>();
    for play in proof.patterns.iter().map(|pattern| pattern.play) {
        // Where only outcomes are known, 1 stands for any won position.
        let value = |left: &[Heap]| Ok(proof.value_of_all(left, play, budget)?.map_or(1, |n| n.0));
        let options = (0..listing.len()).map(|index| value(&listed(index)));
        let options = options.collect::<Result<Vec<_>>>()?;
        let expected = match proof.goal {
            _ if options.is_empty() => play.finished_value().0,
            ProofGoal::Outcomes(_) => options.contains(&0).into(),
            _ => mex(options.iter().map(|&value| value.min(u32::MAX.into()) as u32)).into(),
        };
        let winning = options.iter().filter(|&&value| value == 0).count() as u128;
        if value(std::slice::from_ref(heap))? != expected
            || proof.moves_to(heap, play, Nimber::ZERO, budget)?.len() != winning
        {
            return Ok(false);
        }
    }
    Ok(true)
}

impl PatternProof {
    /// The value of the heaps that a move leaves.
    fn value_of_all(&self, heaps: &[Heap], play: Play, budget: &Budget) -> Result<Option<Nimber>> {
        if let [heap] = heaps {
            return self.value(heap, play, budget);
        }
        let (mut sum, mut all_swaps) = (Nimber::ZERO, play == Play::Misere);
        for heap in heaps {
            let normal = self.value(heap, Play::Normal, budget)?;
            all_swaps = all_swaps && self.value(heap, play, budget)? != normal;
            sum = sum ^ normal.expect("rules that split heaps have values");
        }
        Ok(Some(sum ^ Nimber(all_swaps.into())))
    }
}
