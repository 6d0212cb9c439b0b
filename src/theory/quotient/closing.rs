//! The two theorems that carry a rule from the heaps so far to heaps of every size.

use hashbrown::HashSet;

use super::bounds::Bounded;
use super::heap_game::HeapGame;
use super::monoid::Element;
use super::system::PerComponent;
use crate::budget::Budget;
use crate::theory::Algebra;
use crate::theory::sequence::{Period, Theorem};

/// What is proved for all the heaps of one game. It holds beside the other components of the
/// system, and beside any heaps that the other games' closings reach.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Closing {
    /// The heaps' elements repeat.
    pub period: Option<Period>,
    /// A position that holds a heap above this size is the same in misère play as in normal play.
    pub normal_past: Option<u64>,
}

/// Plambeck and Siegel's periodicity theorem. It is Guy and Smith's, with elements for values: a
/// heap whose options have the elements of an earlier heap's options is that heap's element.
pub(super) fn period(
    game: &HeapGame,
    elements: &[Element],
    normals: &[u32],
    budget: &Budget,
) -> Bounded<Option<Period>> {
    budget.spend(50 + 4 * elements.len() as u64)?;
    let max_take = game.max_take() as usize;
    let theorem = match game.splits() {
        true => Theorem::GuySmith { max_take },
        false => Theorem::Window { first: 1, width: max_take.max(1) },
    };
    // With the normal values in it too, the period serves another game's `normal_past`.
    let pair = |(&element, &normal)| u64::from(element) << 32 | u64::from(normal);
    let pairs: Vec<_> = elements.iter().zip(normals).map(pair).collect();
    Ok(theorem.prove(&pairs).filter(|_| game.is_octal()).map(|proof| proof.period))
}

/// The least N such that the conventions agree on every position that holds a heap above N.
///
/// A smallest position that did not would have an option with no such heap, so its own would be
/// no larger than the largest parent of N. It is enough, then, to check the heaps up to that.
pub(super) fn normal_past(
    game: &HeapGame,
    index: usize,
    algebra: &Algebra,
    (elements, normals): (&PerComponent<Element>, &PerComponent<u32>),
    budget: &Budget,
) -> Bounded<Option<u64>> {
    let heaps = elements.heaps[index].iter().copied().zip(normals.heaps[index].iter().copied());
    let sums = match algebra {
        // Beside a heap that is no swap, no sum is one.
        Algebra::Tame => vec![(0, 0)],
        _ => sums(algebra, elements.iter().copied().zip(normals.iter().copied()), budget)?,
    };
    let mut checked = HashSet::new();
    let differs = |(x, normal): (Element, u32)| {
        let differs_beside = |&(y, other): &(Element, u32)| {
            algebra.value(algebra.product(x, y)) != algebra.capped(normal ^ other)
        };
        checked.insert((x, normal)) && sums.iter().any(differs_beside)
    };
    let largest = heaps.len() as u64 - 1;
    // With N at least 1, the heaps that are checked show that every larger one has a move.
    let past = { heaps }.rposition(differs).unwrap_or(0).max(1) as u64;
    budget.spend(10 * (largest + 1 - past) + 3 * (checked.len() * sums.len()) as u64)?;
    Ok((past < largest && game.largest_parent(past) <= largest).then_some(past))
}

/// The element and normal value of every sum of `components`.
fn sums(
    algebra: &Algebra,
    components: impl Iterator<Item = (Element, u32)>,
    budget: &Budget,
) -> Bounded<Vec<(Element, u32)>> {
    let mut sums = vec![(0, 0)];
    let mut seen: HashSet<_> = HashSet::from([(0, 0)]);
    for (x, normal) in components {
        budget.spend(8)?;
        let mut next = if seen.contains(&(x, normal)) { sums.len() } else { 0 };
        while let Some(&(y, other)) = sums.get(next) {
            budget.spend(20)?;
            let sum = (algebra.product(x, y), normal ^ other);
            if seen.insert(sum) {
                sums.push(sum);
            }
            next += 1;
        }
    }
    Ok(sums)
}
