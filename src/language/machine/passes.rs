//! Refusing `passes` where no rule passes.
//!
//! The field allows a rule that leaves a heap as it was, and is easily taken to add one. Whether
//! some heap has such a move cannot be decided in general. So rules are accepted if one gives the
//! heap itself, as `n if n == 900` does, or if one is seen to pass on a small heap, as `n // 2` is.
//! The position plays no part, so a game that is accepted stays so however it is played.

use super::frame::{BREAK, CONTINUE, Flow};
use super::program::Program;
use super::run::Machine;
use super::sink::Sink;
use crate::budget::{Budget, Cutoff};
use crate::error::{Error, Result};
use crate::language::arithmetic::Operator;
use crate::language::heap::{Heap, StateShape};
use crate::language::meter::Meter;
use crate::language::syntax::{Expr, ExprKind, Function, branches};

/// The work of trying small heaps, how many are tried of each length, and the longest.
const TRIAL_WORK: u64 = 4_000_000;
const HEAPS_TRIED: i64 = 128;
const MAX_LENGTH: usize = 9;

/// The work of making a heap to try, and of wording a mistake that the rules meet on it.
const START_WORK: u64 = 200;
const MISTAKE_WORK: u64 = 2_000;

impl Program {
    /// Refuses rules that have no pass, and otherwise gives the work that the check took.
    pub(crate) fn check_passes(&self) -> Result<u64> {
        let slots = self.state().slots();
        let mut results = self.rules().flat_map(|rule| branches(&rule.element));
        if results.any(|result| is_whole_heap(result, &slots)) {
            return Ok(0);
        }
        let shape = self.shared().map_or(self.shape(), |shared| {
            StateShape::Exactly(shared.sharing.counts_per_heap() + shared.values.len())
        });
        let budget = Budget::new(TRIAL_WORK, Cutoff::Never);
        let (mut has_run, mut has_passed) = (false, false);
        // Running out of work only ends the trial early.
        let _: Result<()> = Meter::run(&budget, |meter| {
            for heap in small_heaps(shape) {
                meter.spend(START_WORK + self.slots() as u64)?;
                let (words, mut machine) = (heap.words(), Machine::new(self, meter));
                let mut sink = PassFinder { heap: &words, has_passed: &mut has_passed };
                match machine.run(&words, &mut sink) {
                    Ok(()) => has_run = true,
                    Err(_) => meter.spend(MISTAKE_WORK)?,
                }
                if has_passed {
                    break;
                }
            }
            Ok(())
        });
        if has_passed || !has_run {
            return Ok(budget.billed());
        }
        let detail = "`passes` allows a rule that leaves a heap as it was, but adds none, and none \
                      of these rules was seen to. Add a rule that gives the heap itself, such as \
                      `n if n > 0` or `(a, b) if a > b`, or leave `passes` out. If they do pass, but \
                      only on large heaps, say so by adding the heap itself with `if False`.";
        Err(Error::invalid(detail).at("passes"))
    }
}

/// Whether a result names the variables of `state` and nothing else, as `n` and `(a, *rest)` do.
fn is_whole_heap(result: &Expr, slots: &[usize]) -> bool {
    fn leaves(expr: &Expr) -> Vec<Option<usize>> {
        match &expr.kind {
            ExprKind::Variable(slot) => vec![Some(*slot)],
            ExprKind::Tuple(items) | ExprKind::List(items) => {
                items.iter().flat_map(leaves).collect()
            }
            // `(a, *rest)` is read as `(a,) + tuple(rest)`.
            ExprKind::Call(Function::Tuple, items) => items.iter().flat_map(leaves).collect(),
            ExprKind::Binary(Operator::Add, sides) => sides.iter().flat_map(leaves).collect(),
            _ => vec![None],
        }
    }
    leaves(result).into_iter().eq(slots.iter().copied().map(Some))
}

/// Small heaps of each length that `state` can hold, with the lengths taking turns.
fn small_heaps(shape: StateShape) -> impl Iterator<Item = Heap> {
    let lengths = match shape {
        StateShape::Whole => 0..=MAX_LENGTH,
        StateShape::Exactly(counts) => counts..=counts,
        StateShape::AtLeast(counts) => counts.max(1)..=counts + MAX_LENGTH / 2,
    };
    // The counts of the heap `index` are its digits, in the least base that has enough heaps.
    let heap = |index: i64, length: usize| {
        let is_enough = |base: &i64| base.saturating_pow(length as u32) >= HEAPS_TRIED;
        let Some(base) = (2..=HEAPS_TRIED).find(is_enough) else { return Heap::Count(index) };
        let digit = |place| index / base.saturating_pow(place as u32) % base;
        Heap::Tuple((0..length).map(digit).collect())
    };
    (0..HEAPS_TRIED).flat_map(move |index| lengths.clone().map(move |length| heap(index, length)))
}

struct PassFinder<'a> {
    heap: &'a [i64],
    has_passed: &'a mut bool,
}

impl Sink for PassFinder<'_> {
    fn leave(&mut self, words: &[i64]) -> Flow {
        *self.has_passed |= words == self.heap;
        if *self.has_passed { BREAK } else { CONTINUE }
    }
}
