//! Reading the results of all paths as the moves of a game.

use std::collections::BTreeMap;

use super::interpreter::Interpreter;
use super::linear::Linear;
use super::path::{Followed, Path, PathEnd};
use super::symbolic::{SequenceKind, Symbolic};
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::language::{Comprehension, Location, Program, RuleSet, Sharing};
use crate::prover::automaton::{Automaton, Numeration, Sign, Track};
use crate::prover::tracks::{HeapShape, MAX_COUNTS, MAX_LEFT};

/// For each heap that a move leaves, the track that holds each of its counts.
type LeftTracks = Vec<Vec<Track>>;

/// The moves that leave the same number of heaps and, if that is one, change the same counts.
///
/// A count that stays as it was needs no second track. In Nim on six linked counts, each of the
/// six branches has 7 tracks in place of 12, and dropping one track costs far less than dropping six.
#[derive(Debug)]
pub(crate) struct Branch {
    /// Several heaps are in ascending order, so that no move is there twice.
    pub left: LeftTracks,
    /// On the heap's counts and the tracks in `left`.
    pub moves: Automaton,
}

impl Branch {
    /// A set of heaps, or of heaps with values, moved to the tracks of one heap that is left.
    pub fn on_left(&self, heap: usize, set: &Automaton) -> Automaton {
        set.renamed(|track| match track.is_count() {
            true => self.left[heap][usize::from(track.group)],
            false => track,
        })
    }
}

/// What some rules mean for all heaps of one shape.
#[derive(Debug)]
pub(crate) struct Translation {
    pub numeration: Numeration,
    pub shape: HeapShape,
    /// The heaps that meet `valid`. Every move is between those.
    pub heaps: Automaton,
    pub branches: Vec<Branch>,
    /// On a heap with no larger count, the evaluator meets no number past 64 bits.
    pub safe_count: i64,
}

impl Translation {
    pub fn new(
        rules: &RuleSet,
        shape: HeapShape,
        numeration: Numeration,
        budget: &Budget,
    ) -> Result<Self> {
        if !(1..=MAX_COUNTS).contains(&shape.counts()) {
            return Err(Error::unsupported(format!("A heap must have 1 to {MAX_COUNTS} counts.")));
        }
        let program = rules.program();
        let every_heap = numeration.every(shape.tracks(), budget)?;
        let (heaps, valid_safe_count) =
            valid_heaps(program, shape, every_heap, numeration, budget)?;
        let path = Path::new(heaps.clone(), numeration, budget);
        let mut interpreter = Interpreter::new(program, path);
        let reader = ResultReader { shape, has_coins: rules.has_coins(), valid_safe_count };

        let (mut found, mut size) = (BTreeMap::<LeftTracks, Vec<Automaton>>::new(), 0);
        for rule in program.rules() {
            each_path(&mut interpreter, shape, "rules", |interpreter| {
                let left = reader.follow(rule, interpreter)?;
                let moves = interpreter.path.set().project(|track| !track.is_local(), budget)?;
                size += moves.size();
                Automaton::check_total(size)?;
                found.entry(left).or_default().push(moves);
                Ok(())
            })?;
        }
        let mut branches = Vec::new();
        for (left, paths) in found {
            let moves = Automaton::union(paths, budget)?.expect("a branch has a path");
            let mut branch = Branch { left, moves };
            for heap in (0..branch.left.len()).filter(|_| program.valid().is_some()) {
                branch.moves = branch.moves.and(&branch.on_left(heap, &heaps), budget)?;
            }
            branches.push(branch);
            Automaton::check_total(branches.iter().map(|branch| branch.moves.size()).sum())?;
        }
        branches.retain(|branch| !branch.moves.is_empty());
        let safe_count = interpreter.path.ceilings.safe_count;
        let safe_count = safe_count.min(valid_safe_count.unwrap_or(i64::MAX));
        Ok(Self { numeration, shape, heaps, branches, safe_count })
    }

    pub fn bytes(&self) -> usize {
        let branch_bytes = |branch: &Branch| 200 + branch.moves.bytes();
        self.heaps.bytes() + self.branches.iter().map(branch_bytes).sum::<usize>()
    }
}

/// The heaps that meet `valid` and, if there is such a condition, its safe count.
fn valid_heaps(
    program: &Program,
    shape: HeapShape,
    every_heap: Automaton,
    numeration: Numeration,
    budget: &Budget,
) -> Result<(Automaton, Option<i64>)> {
    let Some(condition) = program.valid() else { return Ok((every_heap, None)) };
    let mut valid = every_heap.minus(&every_heap, budget)?;
    let mut interpreter = Interpreter::new(program, Path::new(every_heap, numeration, budget));
    each_path(&mut interpreter, shape, "valid", |interpreter| {
        if interpreter.holds(condition)? {
            valid = valid.or(&interpreter.path.set().project(Track::is_count, budget)?, budget)?;
        }
        Ok(())
    })?;
    Ok((valid, Some(interpreter.path.ceilings.safe_count)))
}

/// Calls `follow` once for each path through the text of `field`, with `state` set to any heap.
pub(super) fn each_path(
    interpreter: &mut Interpreter<'_>,
    shape: HeapShape,
    field: &str,
    mut follow: impl FnMut(&mut Interpreter<'_>) -> Followed<()>,
) -> Result<()> {
    let counts = Vec::from_iter(shape.tracks().into_iter().map(|it| Symbolic::Number(it.into())));
    let program = interpreter.program;
    let load = |interpreter: &mut Interpreter<'_>| {
        let Some(shared) = program.shared() else {
            return interpreter
                .assign(program.state(), heap_of(&counts, shape != HeapShape::Count));
        };
        let (heaps, values) = shared.sharing.separate(&counts);
        let heaps = heaps.map(|heap| heap_of(heap, shared.sharing.linked_counts.is_some()));
        let heaps = Symbolic::Sequence(SequenceKind::Tuple, heaps.collect());
        interpreter.variables[shared.heaps] = heaps;
        for (&slot, value) in shared.values.iter().zip(values) {
            interpreter.variables[slot] = value.clone();
        }
        Ok(())
    };
    loop {
        match load(interpreter).and_then(|()| follow(interpreter)) {
            Ok(()) | Err(PathEnd::Abandoned) => {}
            Err(PathEnd::Refused(error)) => return Err(error),
            Err(PathEnd::Untranslatable(what, location)) => {
                let place = match location {
                    Some(Location { line: 1, column }) => format!("At column {column}, "),
                    Some(Location { line, column }) => format!("At line {line}, column {column}, "),
                    None => "Somewhere, ".to_owned(),
                };
                return Err(Error::unsupported(format!("{place}`{field}` {what}.")));
            }
        }
        if !interpreter.path.next() {
            return Ok(());
        }
    }
}

fn heap_of(counts: &[Symbolic], is_tuple: bool) -> Symbolic {
    match is_tuple {
        true => Symbolic::Sequence(SequenceKind::Tuple, counts.iter().cloned().collect()),
        false => counts[0].clone(),
    }
}

/// Follows one path to what a rule gives.
fn result_of(rule: &Comprehension, interpreter: &mut Interpreter<'_>) -> Followed<Symbolic> {
    interpreter.pick_turn(&rule.clauses)?;
    interpreter.value(&rule.element)
}

/// The same with shared numbers: the path picks one of the heaps, and gives the combined heap.
fn combined_result_of(
    rule: &Comprehension,
    shape: HeapShape,
    sharing: &Sharing,
    interpreter: &mut Interpreter<'_>,
) -> Followed<Symbolic> {
    let mut counts =
        Vec::from_iter(shape.tracks().into_iter().map(|it| Symbolic::Number(it.into())));
    let moved = interpreter.path.choose(sharing.separate(&counts).0.len())?;
    let (length, program) = (sharing.counts_per_heap(), interpreter.program);
    let heap = &mut counts[moved * length..][..length];
    interpreter.assign(program.state(), heap_of(heap, sharing.linked_counts.is_some()))?;
    let left = match result_of(rule, interpreter)? {
        Symbolic::Sequence(SequenceKind::List, heaps) if heaps.len() == 1 => heaps[0].clone(),
        Symbolic::Sequence(SequenceKind::List, _) => {
            let end = PathEnd::beyond("changes how many heaps there are, beside `shared`");
            return Err(end.at(rule.element.location));
        }
        heap => heap,
    };
    let (left_shape, left) = counts_of(&left)?;
    if left_shape != sharing.linked_counts.map_or(HeapShape::Count, HeapShape::Tuple) {
        return Err(PathEnd::mistake().at(rule.element.location));
    }
    heap.iter_mut().zip(left).for_each(|(count, left)| *count = Symbolic::Number(left));
    counts.truncate(counts.len() - rule.updates.len());
    for update in &rule.updates {
        counts.push(Symbolic::Number(interpreter.number(&update.value)?));
    }
    Ok(heap_of(&counts, true))
}

struct ResultReader {
    shape: HeapShape,
    has_coins: bool,
    /// `valid` is evaluated on every result, so no result may pass its safe count.
    valid_safe_count: Option<i64>,
}

impl ResultReader {
    /// Follows one path to a move, and puts the heaps that it leaves on tracks.
    fn follow(
        &self,
        rule: &Comprehension,
        interpreter: &mut Interpreter<'_>,
    ) -> Followed<LeftTracks> {
        let result = match interpreter.program.shared() {
            Some(shared) => combined_result_of(rule, self.shape, &shared.sharing, interpreter)?,
            None => result_of(rule, interpreter)?,
        };
        let path = &mut interpreter.path;
        let heaps = self.heaps(result, path).map_err(|end| end.at(rule.element.location))?;
        let mut left = Vec::new();
        for (heap, value) in heaps.iter().enumerate() {
            let mut tracks = Vec::new();
            for (index, count) in counts_of(value)?.1.into_iter().enumerate() {
                if heaps.len() == 1 && count.as_track() == Some(Track::count(index)) {
                    tracks.push(Track::count(index));
                } else {
                    tracks.push(Track::left(heap, index));
                    path.require(count - Track::left(heap, index), Sign::Zero)?;
                }
            }
            left.push(tracks);
        }
        Ok(left)
    }

    /// The heaps of a result that is a move, in ascending order.
    fn heaps(&self, result: Symbolic, path: &mut Path<'_>) -> Followed<Vec<Symbolic>> {
        let heaps = match result {
            Symbolic::Sequence(SequenceKind::List, heaps) => heaps.to_vec(),
            heap => vec![heap],
        };
        let mut read = Vec::new();
        for heap in &heaps {
            let (shape, counts) = counts_of(heap)?;
            path.make_room(counts.len())?;
            read.push((shape, counts));
        }
        for count in read.iter().flat_map(|(_, counts)| counts) {
            path.require(-count.clone(), Sign::NotPositive)?;
            if self.valid_safe_count.is_some_and(|safe| {
                safe < i64::MAX && !path.ceilings.keep_within(count, safe.into())
            }) {
                return Err(PathEnd::overflow());
            }
        }
        if read.iter().any(|(shape, _)| *shape != self.shape) {
            return Err(PathEnd::beyond("changes how many counts a heap has"));
        }
        if heaps.len() > MAX_LEFT {
            return Err(PathEnd::beyond(format!("leaves more than {MAX_LEFT} heaps")));
        }
        let mut left = Vec::new();
        for heap in path.sorted(&heaps)? {
            match left.last() {
                Some(last) if self.has_coins && path.are_equal(last, &heap)? => {
                    if self.valid_safe_count.is_some() {
                        return Err(PathEnd::beyond("turns a coin twice, beside `valid`"));
                    }
                    left.pop();
                }
                _ => left.push(heap),
            }
        }
        Ok(left)
    }
}

fn counts_of(heap: &Symbolic) -> Followed<(HeapShape, Vec<Linear>)> {
    match heap {
        Symbolic::Number(count) => Ok((HeapShape::Count, vec![count.clone()])),
        Symbolic::Sequence(SequenceKind::Tuple, counts) => {
            let numbers = counts.iter().map(|count| count.clone().number());
            Ok((HeapShape::Tuple(counts.len()), numbers.collect::<Followed<_>>()?))
        }
        _ => Err(PathEnd::mistake()),
    }
}
