//! The moves of one heap, counted and picked by index from the automata.

use super::automaton::{Automaton, MemberDiagram, Numeration, PROOF_WORK, Sign, Track};
use super::tracks::{HeapShape, MAX_LEFT, VALUE};
use super::translate::{Linear, Translation};
use crate::budget::Budget;
use crate::error::{Error, ErrorCode, Result};
use crate::language::{Heap, RuleSet};

/// Some moves of all heaps. For each number of heaps left, one automaton has the heap's counts,
/// every count of those heaps, and perhaps the [`VALUE`] that they have.
#[derive(Debug)]
pub(super) struct MoveAutomata {
    shape: HeapShape,
    numeration: Numeration,
    by_heaps_left: Vec<(usize, Automaton)>,
}

impl MoveAutomata {
    /// `sets` has some of the moves of each branch.
    pub fn new(translation: &Translation, sets: Vec<Automaton>, budget: &Budget) -> Result<Self> {
        let Translation { shape, numeration, .. } = *translation;
        let (mut grouped, mut size) = (vec![Vec::new(); 1 + MAX_LEFT], 0);
        for (branch, mut moves) in translation.branches.iter().zip(sets) {
            for &unchanged in branch.left.iter().flatten().filter(|track| track.is_count()) {
                let change = Linear::from(Track::left(0, unchanged.group.into())) - unchanged;
                // Equal numbers have the same digits, and binary compares those most cheaply.
                moves = moves.and(&change.has(Sign::Zero, Numeration::Binary, budget)?, budget)?;
            }
            size += moves.size();
            Automaton::check_total(size)?;
            grouped[branch.left.len()].push(moves);
        }
        let mut by_heaps_left = Vec::new();
        for (heaps_left, sets) in grouped.into_iter().enumerate() {
            by_heaps_left.extend(Automaton::union(sets, budget)?.map(|all| (heaps_left, all)));
        }
        Ok(Self { shape, numeration, by_heaps_left })
    }

    /// `value` is as it is written on its track, if there is one.
    pub fn of(&self, heap: &Heap, value: u128, budget: &Budget) -> Result<IndexedMoves> {
        self.leaving(heap, &[], value, budget)
    }

    /// The moves whose first heap has the counts that `left` gives. A move is then only its others.
    fn leaving(
        &self,
        heap: &Heap,
        left: &[Option<i64>],
        value: u128,
        budget: &Budget,
    ) -> Result<IndexedMoves> {
        let Self { shape, numeration, .. } = *self;
        let given = |track: &Track| match *track {
            VALUE => Some(value),
            _ if track.is_count() => {
                Some(numeration.digits(heap.counts()[usize::from(track.group)] as u128))
            }
            _ if *track == Track::left(0, track.group.into()) => {
                (*left.get(usize::from(track.group))?).map(|it| numeration.digits(it as u128))
            }
            _ => None,
        };
        let places = numeration.places(value.max(u64::MAX.into()));
        let (mut groups, mut len) = (Vec::new(), 0u128);
        for (heaps_left, automaton) in &self.by_heaps_left {
            let given: Vec<_> = automaton.tracks().iter().map(given).collect();
            let diagram = MemberDiagram::new(automaton, &given, places, budget)?;
            len = len.saturating_add(diagram.len());
            groups.push((*heaps_left, diagram));
        }
        if len == u128::MAX {
            return Err(Error::unsupported("A heap has 2^128 moves or more, too many to count."));
        }
        Ok(IndexedMoves { shape, numeration, groups, len })
    }

    /// Whether one of the moves leaves several heaps.
    pub fn has_split(&self) -> bool {
        self.by_heaps_left.iter().any(|&(heaps_left, _)| heaps_left > 1)
    }

    pub fn bytes(&self) -> usize {
        self.by_heaps_left.iter().map(|(_, automaton)| automaton.bytes()).sum()
    }
}

/// Distinct moves of one heap, each as the heaps that it leaves, in ascending order.
///
/// Moves that leave fewer heaps come first. The rest of the order is that of the counts left, by
/// their highest digits first: ascending if there is one count, and else in Z-order.
#[derive(Debug)]
pub(crate) struct IndexedMoves {
    shape: HeapShape,
    numeration: Numeration,
    groups: Vec<(usize, MemberDiagram)>,
    len: u128,
}

impl IndexedMoves {
    pub fn len(&self) -> u128 {
        self.len
    }

    /// Whether its order is that of [`MoveRelation::moves`], which reads binary digits.
    pub fn is_in_usual_order(&self) -> bool {
        self.numeration == Numeration::Binary || self.shape.counts() == 1
    }

    /// About the work of [`IndexedMoves::nth`] or [`IndexedMoves::index_of`].
    pub fn move_work(&self) -> u64 {
        let heaps_left = self.groups.last().map_or(0, |&(heaps_left, _)| heaps_left);
        100 + 300 * (heaps_left * self.shape.counts()) as u64
    }

    pub fn bytes(&self) -> usize {
        self.groups.iter().map(|(_, diagram)| diagram.bytes()).sum()
    }

    /// The bytes that the counts of all the moves would take in a listing.
    pub fn listed_bytes(&self) -> u128 {
        let words = self.shape.counts() + usize::from(self.shape != HeapShape::Count);
        let bytes = |(heaps_left, diagram): &(usize, MemberDiagram)| {
            diagram.len().saturating_mul((size_of::<i64>() * words * heaps_left) as u128)
        };
        self.groups.iter().map(bytes).fold(0, u128::saturating_add)
    }

    /// `index` is less than the length.
    pub fn nth(&self, mut index: u128) -> Vec<Heap> {
        for (heaps_left, diagram) in &self.groups {
            if index >= diagram.len() {
                index -= diagram.len();
                continue;
            }
            // The tracks hold the first count of every heap, then the second, and so on.
            let digits = diagram.nth(index);
            let heap = |heap| {
                let counts = digits[heap..].iter().step_by(*heaps_left);
                self.shape.heap(counts.map(|&digits| self.numeration.number(digits) as i64))
            };
            return (0..*heaps_left).map(heap).collect();
        }
        unreachable!("the index is that of a move")
    }

    /// Of the move that leaves these heaps, in any order.
    pub fn index_of(&self, left: &[Heap]) -> Option<u128> {
        if left.iter().any(|heap| HeapShape::of(heap) != self.shape) {
            return None;
        }
        let group = self.groups.iter().position(|&(heaps_left, _)| heaps_left == left.len())?;
        let mut left: Vec<_> = left.iter().map(Heap::counts).collect();
        left.sort_unstable();
        let counts = (0..self.shape.counts()).flat_map(|at| left.iter().map(move |heap| heap[at]));
        let digits: Vec<_> = counts.map(|count| self.numeration.digits(count as u128)).collect();
        let before: u128 = self.groups[..group].iter().map(|(_, diagram)| diagram.len()).sum();
        Some(before + self.groups[group].1.index_of(&digits)?)
    }
}

/// All the moves that some rules allow, from every heap of one shape.
#[derive(Debug)]
pub(crate) struct MoveRelation {
    pub(super) rules: RuleSet,
    pub(super) translation: Translation,
    automata: MoveAutomata,
}

impl MoveRelation {
    pub fn new(rules: &RuleSet, shape: HeapShape, budget: &Budget) -> Result<Self> {
        let translate = || {
            let translation = Translation::new(rules, shape, Numeration::Binary, budget)?;
            let sets = translation.branches.iter().map(|branch| branch.moves.clone()).collect();
            let automata = MoveAutomata::new(&translation, sets, budget)?;
            Ok(Self { rules: rules.clone(), translation, automata })
        };
        translate().map_err(|error: Error| match error.code() {
            ErrorCode::LimitExceeded => {
                Error::out_of_reach(PROOF_WORK.name, "The automata of these rules are too large.")
            }
            _ => error,
        })
    }

    /// `heap` has the relation's shape, and meets `valid`.
    pub fn moves(&self, heap: &Heap, budget: &Budget) -> Result<IndexedMoves> {
        let largest = heap.counts().iter().copied().max().unwrap_or(0);
        check_safe(largest as u128, self.translation.safe_count)?;
        self.automata.of(heap, 0, budget)
    }

    /// Where each move of `heap` leaves one tuple: the first two that have these `counts`. `None`
    /// stands for any count.
    pub fn first_two_matching(
        &self,
        heap: &Heap,
        counts: &[Option<i64>],
        budget: &Budget,
    ) -> Result<Vec<Heap>> {
        if counts.len() != heap.counts().len() {
            return Ok(Vec::new());
        }
        if let Some(left) = counts.iter().copied().collect::<Option<_>>().map(Heap::Tuple) {
            let index = self.moves(heap, budget)?.index_of(std::slice::from_ref(&left));
            return Ok(Vec::from_iter(index.map(|_| left)));
        }
        let moves = self.automata.leaving(heap, counts, 0, budget)?;
        let filled = |free: Heap| {
            let mut free = free.counts().iter().copied();
            Heap::Tuple(counts.iter().filter_map(|count| count.or_else(|| free.next())).collect())
        };
        Ok((0..moves.len().min(2)).flat_map(|index| moves.nth(index)).map(filled).collect())
    }

    /// The moves that leave so many heaps, if there are any.
    pub(super) fn moves_leaving(&self, heaps: usize) -> Option<&Automaton> {
        self.automata.by_heaps_left.iter().find(|(left, _)| *left == heaps).map(|(_, moves)| moves)
    }

    pub fn bytes(&self) -> usize {
        self.translation.bytes() + self.automata.bytes()
    }
}

/// Refuses a count that play may reach, if the rules could overflow on it.
pub(super) fn check_safe(count: u128, safe_count: i64) -> Result<()> {
    if count <= safe_count as u128 {
        return Ok(());
    }
    Err(Error::unsupported(format!(
        "On a count above {safe_count} the rules may meet a number that does not fit in 64 bits, \
         and play may reach such a count."
    )))
}
