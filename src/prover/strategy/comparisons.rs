//! Finding a few comparisons of small terms that tell the lost sample heaps from the won ones.
//!
//! They are joined as a decision list. A comparison that holds of all lost heaps is followed by
//! `and`, and disposes of the won heaps that fail it. One that holds of no won heap is followed by
//! `or`, and disposes of the lost heaps that meet it. Of each kind, the one that disposes of the
//! most is tried, until one tells all the rest apart.

use hashbrown::HashSet;

use super::phrase::Formula;
use super::terms::{MAX_TERM_SIZE, Term, TermKind, Terms, Vocabulary};
use crate::budget::Budget;
use crate::error::Result;
use crate::language::Comparison;

/// One bit for each sample heap.
pub(super) type SampleSet = u128;

/// A count is tested for each range within this, and a remainder for lists of up to so many numbers.
const MAX_RANGE_END: usize = 8;
const MAX_LISTED: u32 = 3;

/// Larger terms are only tested for equality, since inequalities are many and seldom the answer.
const MAX_INEQUALITY_SIZE: usize = 4;

/// The most pairs that are tried of terms of two given sizes.
const MAX_PAIRS: usize = 25_000;

/// A list of up to the first length is preferred to larger terms. None is longer than the second.
const MAX_LENGTHS: [usize; 2] = [3, 4];

/// The work of making a comparison on all the samples, and of weighing one for a list.
const COMPARISON_WORK: u64 = 200;
const CHOICE_WORK: u64 = 15;

/// A test of a term, and the samples of which it holds. It stands for its negation too.
struct TermComparison {
    left: usize,
    test: TermTest,
    size: usize,
    holds: SampleSet,
}

#[derive(Clone, Copy)]
enum TermTest {
    /// With another term.
    Compare(Comparison, usize),
    /// It is one of the numbers whose bits these are.
    Among(u32),
}

/// A condition that holds of `lost`, and of the rest of `samples` not.
pub(super) fn separating(
    terms: &mut Terms<'_>,
    samples: SampleSet,
    lost: SampleSet,
    budget: &Budget,
) -> Result<Option<Formula>> {
    let mut search = ListSearch { comparisons: Vec::new(), seen: HashSet::new(), lost, budget };
    let (mut ends, mut found) = (Vec::new(), None);
    // The sizes of the two terms of a comparison add up to at most this.
    let max_size = match terms.vocabulary {
        Vocabulary::DigitCounts => 4,
        Vocabulary::Plain => MAX_TERM_SIZE,
        Vocabulary::Bits | Vocabulary::Values => MAX_TERM_SIZE + 1,
    };
    for size in 2..=max_size {
        search.add_comparisons(terms, size)?;
        if terms.vocabulary == Vocabulary::Plain && (3..=4).contains(&size) {
            search.add_memberships(terms, size)?;
        }
        let end = search.comparisons.len();
        ends.push(end);
        // One comparison of slightly larger terms reads better than several.
        let length = if found.is_some() { 1 } else { MAX_LENGTHS[0] };
        let (list, is_last_chance) = (search.list(end, samples, length)?, found.is_some());
        found = list.or(found);
        if is_last_chance || found.as_ref().is_some_and(|list| list.len() == 1) {
            break;
        }
    }
    for end in ends {
        if found.is_none() {
            found = search.list(end, samples, MAX_LENGTHS[1])?;
        }
    }
    Ok(found.and_then(|list| search.written(list, terms)))
}

/// One comparison of a decision list, and the word that joins it to the rest.
#[derive(Clone, Copy)]
struct ListStep {
    index: usize,
    is_negated: bool,
    connective: &'static str,
}

struct ListSearch<'a> {
    /// Smallest first. No two hold of the same samples.
    comparisons: Vec<TermComparison>,
    seen: HashSet<SampleSet>,
    lost: SampleSet,
    budget: &'a Budget,
}

impl ListSearch<'_> {
    fn add_comparisons(&mut self, terms: &mut Terms<'_>, size: usize) -> Result<()> {
        for small in 1..=size / 2 {
            let (smalls, larges) = (terms.of_size(small)?, terms.of_size(size - small)?);
            let pairs = larges.flat_map(|large| {
                (smalls.start..smalls.end.min(large)).map(move |other| (other, large))
            });
            for (a, b) in pairs.take(MAX_PAIRS) {
                // A constant is written last.
                let (left, right) = if terms.all[a].is_constant() { (b, a) } else { (a, b) };
                let (a, b) = (&terms.all[left], &terms.all[right]);
                for &comparison in sensible_comparisons(a, b, size) {
                    let sides = a.values.iter().zip(&b.values);
                    let truths = sides.map(|(a, b)| comparison.holds(a.cmp(b)) == Some(true));
                    self.add(left, TermTest::Compare(comparison, right), size, truths)?;
                }
            }
        }
        Ok(())
    }

    /// Tests such as `1 <= b <= 4` and `b % 7 in (0, 2)`. Their numbers add 2 to the term's size.
    fn add_memberships(&mut self, terms: &mut Terms<'_>, size: usize) -> Result<()> {
        for left in terms.of_size(size - 2)? {
            let term = &terms.all[left];
            let sets: Vec<u32> = match term.kind {
                TermKind::Count => (2..=MAX_RANGE_END)
                    .flat_map(|last| (1..last).map(move |first| (2 << last) - (1 << first)))
                    .collect(),
                TermKind::Remainder(modulus) => (0..1 << modulus)
                    .filter(|set: &u32| (2..=MAX_LISTED).contains(&set.count_ones()))
                    .collect(),
                _ => continue,
            };
            for set in sets {
                let truths = term.values.iter().map(|&n| set.unbounded_shr(n as u32) & 1 == 1);
                self.add(left, TermTest::Among(set), size, truths)?;
            }
        }
        Ok(())
    }

    /// `truths` says whether the test holds of each sample.
    fn add(
        &mut self,
        left: usize,
        test: TermTest,
        size: usize,
        truths: impl DoubleEndedIterator<Item = bool>,
    ) -> Result<()> {
        let holds = truths.rfold(0, |set, bit| set << 1 | SampleSet::from(bit));
        if self.seen.insert(holds) {
            self.comparisons.push(TermComparison { left, test, size, holds });
        }
        self.budget.spend(COMPARISON_WORK)
    }

    /// A list of up to `length` of the comparisons before `end`, which is right on the `open`
    /// samples. Its last step comes first.
    fn list(&self, end: usize, open: SampleSet, length: usize) -> Result<Option<Vec<ListStep>>> {
        self.budget.spend(CHOICE_WORK * end as u64)?;
        let (lost, won) = (open & self.lost, open & !self.lost);
        // The best step that is followed by `or`, and the best that is followed by `and`.
        let mut best = [None::<(SampleSet, ListStep)>; 2];
        for (index, each) in self.comparisons[..end].iter().enumerate() {
            for (holds, is_negated) in [(each.holds, false), (!each.holds, true)] {
                let step = |connective| ListStep { index, is_negated, connective };
                let (best, disposed, step) = match (lost & !holds == 0, won & holds == 0) {
                    (true, true) => return Ok(Some(vec![step("")])),
                    (false, true) => (&mut best[0], lost & holds, step("or")),
                    (true, false) => (&mut best[1], won & !holds, step("and")),
                    (false, false) => continue,
                };
                if disposed.count_ones() > best.map_or(0, |(most, _)| most.count_ones()) {
                    *best = Some((disposed, step));
                }
            }
        }
        let mut lists = Vec::new();
        for (disposed, step) in best.into_iter().flatten().filter(|_| length > 1) {
            let rest = self.list(end, open & !disposed, length - 1)?;
            lists.extend(rest.map(|rest| [rest, vec![step]].concat()));
        }
        let size = |list: &Vec<ListStep>| -> usize {
            list.iter().map(|step| self.comparisons[step.index].size).sum()
        };
        Ok(lists.into_iter().min_by_key(size))
    }

    fn written(&self, mut list: Vec<ListStep>, terms: &Terms<'_>) -> Option<Formula> {
        list[0].connective = list.get(1).map_or("", |step| step.connective);
        // Steps that are joined alike may come in any order, so let `x` come before `y`.
        for alike in list.chunk_by_mut(|a, b| a.connective == b.connective) {
            alike.sort_by_key(|step| std::cmp::Reverse(step.index));
        }
        list.into_iter().fold(None, |rest, ListStep { index, is_negated, connective }| {
            let first = self.comparisons[index].written(terms, is_negated);
            Some(match rest {
                Some(rest) => first.joined(connective, rest),
                None => first,
            })
        })
    }
}

/// The ways in which a person would compare two terms whose sizes add up to `size`.
fn sensible_comparisons(a: &Term, b: &Term, size: usize) -> &'static [Comparison] {
    use TermKind::{Constant, DigitCount, Remainder};
    match (a.kind, b.kind) {
        (DigitCount, DigitCount) | (_, Constant) => {}
        // No automaton follows `n > n.bit_length()`.
        (DigitCount, _) | (_, DigitCount) => return &[],
        (Remainder(_), _) | (_, Remainder(_)) => return &[Comparison::Equal],
        _ => {}
    }
    match size <= MAX_INEQUALITY_SIZE {
        true => &[Comparison::Equal, Comparison::Less, Comparison::Greater],
        false => &[Comparison::Equal],
    }
}

impl TermComparison {
    fn written(&self, terms: &Terms<'_>, is_negated: bool) -> Formula {
        let Term { code, kind, .. } = &terms.all[self.left];
        match (self.test, *kind) {
            (TermTest::Compare(comparison, right), _) => {
                let comparison = match (comparison, is_negated) {
                    (Comparison::Equal, true) => Comparison::NotEqual,
                    (Comparison::Less, true) => Comparison::GreaterOrEqual,
                    (Comparison::Greater, true) => Comparison::LessOrEqual,
                    (comparison, _) => comparison,
                };
                Formula::comparing(code, comparison, &terms.all[right].code)
            }
            (TermTest::Among(set), kind) => {
                let modulus = if let TermKind::Remainder(it) = kind { Some(it) } else { None };
                let end = modulus.unwrap_or(set.ilog2() as usize + 1);
                let numbers =
                    Vec::from_iter((0..end).filter(|n| (set >> n & 1 == 1) != is_negated));
                let listed = Formula::one_of(code, &numbers, modulus);
                match is_negated && modulus.is_none() {
                    true => {
                        listed.joined("or", Formula::comparing(code, Comparison::Greater, end - 1))
                    }
                    false => listed,
                }
            }
        }
    }
}
