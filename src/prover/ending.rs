//! Showing that every game ends, and how far a heap's counts can grow on the way.
//!
//! The test of a guess has one solution only if play always ends. That is shown by *ranks*: numbers
//! made from a heap, such as the sum of its counts. If no move raises a rank, the moves that lower
//! it can be made only finitely often, so they are set aside, and another rank is tried on the
//! rest. With `(a - 1, b + 2); (a, b - 1)`, the rank a sets the first rule aside, and then b the
//! second. A move that leaves several heaps must bring each of them nearer to the end.
//!
//! A move that evens out two of three counts keeps their sum, and may keep the largest: (9, 5, 1)
//! becomes (9, 3, 3). Such a move lowers the second largest, so the sorted counts are ranks too.

use smallvec::SmallVec;

use super::automaton::{Automaton, Sign, Track};
use super::translate::{Linear, Translation};
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::language::Heap;

/// The heaviest weight that is tried for a count that never rises.
const MAX_WEIGHT: i64 = 64;

/// The most counts that are ranked in sorted order. Six would need 300 cases for the third largest.
const MAX_SORTED_COUNTS: usize = 5;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Rank {
    Largest,
    /// The count that has so many others before it, in descending order. It is never a ceiling.
    Sorted(usize),
    /// Each count times its weight.
    Sum(Vec<i64>),
}

impl Rank {
    pub fn of(&self, heap: &Heap) -> u128 {
        self.of_counts(&heap.counts().iter().map(|&count| count as u64).collect::<Vec<_>>())
    }

    /// No rank falls when a count grows, which the sieve relies on.
    #[inline]
    pub fn of_counts(&self, counts: &[u64]) -> u128 {
        let counts = counts.iter().map(|&count| u128::from(count));
        match self {
            Self::Largest => counts.max().unwrap_or(0),
            Self::Sorted(place) => {
                let mut counts = SmallVec::<[_; MAX_SORTED_COUNTS]>::from_iter(counts);
                *counts.select_nth_unstable_by(*place, |a, b| b.cmp(a)).1
            }
            Self::Sum(weights) => counts.zip(weights).map(|(count, &w)| count * w as u128).sum(),
        }
    }
}

/// What is known about the way to the end of a game.
#[derive(Debug)]
pub(super) struct Termination {
    /// No move raises it, and no count is ever above it.
    pub ceiling: Rank,
    /// Every move lowers one of these, and leaves those before it as they were.
    pub ranks: Vec<Rank>,
}

/// Some moves, seen as steps from a heap to one of the heaps that they leave.
#[derive(Clone)]
struct Descent<'a> {
    moves: Automaton,
    to: &'a [Track],
}

fn descents<'a>(translation: &'a Translation, budget: &Budget) -> Result<Vec<Descent<'a>>> {
    let mut all = Vec::new();
    for branch in &translation.branches {
        for to in &branch.left {
            let keeps = |track: Track| track.is_count() || to.contains(&track);
            all.push(Descent { moves: branch.moves.project(keeps, budget)?, to });
        }
    }
    Ok(all)
}

/// How each count behaves on its own.
pub(super) struct CountOrder {
    /// For each count, whether some move raises it.
    pub rises: Vec<bool>,
    /// All the counts, in an order such that the first one that a move changes always falls.
    pub lexicographic: Option<Vec<usize>>,
}

impl CountOrder {
    /// The order keeps as close to `preferred` as the rules allow. The game must be known to end.
    pub fn find(
        translation: &Translation,
        mut preferred: Vec<usize>,
        budget: &Budget,
    ) -> Result<Self> {
        let (mut left, ranker) = (descents(translation, budget)?, Ranker { translation, budget });
        let counts = preferred.len();
        let single = |count| Rank::Sum((0..counts).map(|index| (index == count).into()).collect());
        let rises = (0..counts).map(|count| ranker.ever_rises(&single(count), &left));
        let (rises, mut order) = (rises.collect::<Result<Vec<_>>>()?, Vec::new());
        while preferred.iter().any(|&count| rises[count]) {
            let untried = preferred.iter().map(|&count| single(count));
            let Some(rank) = ranker.first_that_never_rises(untried, &left)? else {
                return Ok(Self { rises, lexicographic: None });
            };
            order.extend(preferred.extract_if(.., |count| single(*count) == rank));
            let level = left.iter().map(|descent| ranker.raising(&rank, 0, descent));
            left = level.filter_map(Result::transpose).collect::<Result<_>>()?;
        }
        Ok(Self { rises, lexicographic: Some([order, preferred].concat()) })
    }
}

impl Termination {
    pub fn find(translation: &Translation, budget: &Budget) -> Result<Self> {
        let all = descents(translation, budget)?;
        let ranker = Ranker { translation, budget };
        let counts = translation.shape.counts();
        let sum_of =
            |has: &dyn Fn(usize) -> bool| Rank::Sum((0..counts).map(|i| has(i).into()).collect());
        let total = sum_of(&|_| true);
        let singles: Vec<_> = (0..counts).map(|index| sum_of(&|i| i == index)).collect();
        let prefixes = (2..counts).map(|length| sum_of(&|i| i < length));
        let mut ranks = vec![total.clone()];
        ranks.extend(singles.iter().cloned().chain(prefixes).chain([Rank::Largest]));
        ranks.extend((1..counts).filter(|_| counts <= MAX_SORTED_COUNTS).map(Rank::Sorted));

        let (mut left, mut used) = (all.clone(), Vec::new());
        while !left.is_empty() {
            // A rank that has been used is level on all the moves that are left.
            let unused = ranks.iter().filter(|rank| !used.contains(*rank)).cloned();
            let Some(rank) = ranker.first_that_never_rises(unused, &left)? else {
                return Err(Error::unsupported(
                    "The game may not end: no count, sum of counts or place among the sorted \
                     counts was found that every move lowers.",
                ));
            };
            let level = left.iter().map(|descent| ranker.raising(&rank, 0, descent));
            left = level.filter_map(Result::transpose).collect::<Result<_>>()?;
            used.push(rank);
        }

        let mut ceiling = ranker.first_that_never_rises([Rank::Largest, total], &all)?;
        if ceiling.is_none() {
            // A count that only falls may pay for the growth of another, as in `(n - k, 2 * k)`.
            let rises = singles.iter().map(|single| ranker.ever_rises(single, &all));
            let rises = rises.collect::<Result<Vec<_>>>()?;
            let weighted = (1..=MAX_WEIGHT.ilog2()).map(|power| {
                Rank::Sum(rises.iter().map(|&rises| if rises { 1 } else { 1 << power }).collect())
            });
            ceiling = ranker.first_that_never_rises(weighted, &all)?;
        }
        let unbounded = || Error::unsupported("A heap's counts may grow past 64 bits during play.");
        Ok(Self { ceiling: ceiling.ok_or_else(unbounded)?, ranks: used })
    }
}

struct Ranker<'a> {
    translation: &'a Translation,
    budget: &'a Budget,
}

impl Ranker<'_> {
    fn first_that_never_rises(
        &self,
        ranks: impl IntoIterator<Item = Rank>,
        descents: &[Descent<'_>],
    ) -> Result<Option<Rank>> {
        for rank in ranks {
            if !self.ever_rises(&rank, descents)? {
                return Ok(Some(rank));
            }
        }
        Ok(None)
    }

    fn ever_rises(&self, rank: &Rank, descents: &[Descent<'_>]) -> Result<bool> {
        for descent in descents {
            if self.raising(rank, 1, descent)?.is_some() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The moves that raise `rank` by at least `amount`, if there are any.
    fn raising<'d>(
        &self,
        rank: &Rank,
        amount: i64,
        all: &Descent<'d>,
    ) -> Result<Option<Descent<'d>>> {
        let counts = || (0..all.to.len()).map(Track::count);
        // Each way to raise it is a list of numbers that must all reach the amount.
        let ways: Vec<Vec<Linear>> = match rank {
            Rank::Sum(weights) => {
                let changes = counts().zip(all.to).map(|(from, &to)| Linear::from(to) - from);
                let weighted = changes.zip(weights).map(|(change, &weight)| change * weight);
                vec![vec![weighted.fold(Linear::default(), |sum, change| sum + change)]]
            }
            Rank::Largest => {
                // A count is compared with its own old value first, which usually settles it.
                let way = |(index, &to): (usize, &Track)| {
                    let before = counts().skip(index).chain(counts().take(index));
                    before.map(|from| Linear::from(to) - from).collect()
                };
                all.to.iter().enumerate().map(way).collect()
            }
            // Of five counts, the second largest rises if two new ones are above four old ones.
            &Rank::Sorted(place) => {
                let old = Vec::from_iter(counts());
                let lows = subsets(&old, old.len() - place);
                let way = |highs: &[Track], lows: &[Track]| {
                    let above = |&to| lows.iter().map(move |&from| Linear::from(to) - from);
                    highs.iter().flat_map(above).collect()
                };
                let highs = subsets(all.to, place + 1);
                highs.iter().flat_map(|highs| lows.iter().map(|lows| way(highs, lows))).collect()
            }
        };
        let mut found = Vec::new();
        for rises in ways {
            found.extend(self.reaching(amount, rises, &all.moves)?);
        }
        let moves = Automaton::union(found, self.budget)?;
        Ok(moves.map(|moves| Descent { moves, to: all.to }))
    }

    fn reaching(
        &self,
        amount: i64,
        rises: Vec<Linear>,
        moves: &Automaton,
    ) -> Result<Option<Automaton>> {
        let mut moves = moves.clone();
        for shortfall in rises.into_iter().map(|rise| Linear::from(amount) - rise) {
            match shortfall.evident(Sign::NotPositive) {
                Some(true) => continue,
                Some(false) => return Ok(None),
                None => {}
            }
            let reached =
                shortfall.has(Sign::NotPositive, self.translation.numeration, self.budget)?;
            moves = moves.and(&reached, self.budget)?;
            if moves.is_empty() {
                return Ok(None);
            }
        }
        Ok(Some(moves))
    }
}

/// Every choice of `size` of the tracks.
fn subsets(tracks: &[Track], size: usize) -> Vec<Vec<Track>> {
    let chosen = |mask: u32| (0..tracks.len()).filter(move |at| mask >> at & 1 == 1);
    let masks = (0..1u32 << tracks.len()).filter(|mask| mask.count_ones() as usize == size);
    masks.map(|mask| chosen(mask).map(|at| tracks[at]).collect()).collect()
}
