//! The evaluator's state. Its methods are in the files beside this one.

use std::ops::ControlFlow;

use super::arena::Arena;
use super::program::Program;
use crate::language::fault::Fallible;
use crate::language::meter::Meter;
use crate::language::syntax::Expr;
use crate::language::value::RuleValue;

/// The work of evaluating one node of a tree, and of one turn of a loop.
pub(super) const NODE_WORK: u64 = 4;
pub(super) const TURN_WORK: u64 = 10;

/// How many turns of an innermost loop are evaluated together.
pub(super) const BLOCK: usize = 256;

/// Whether a loop is to go on.
pub(crate) type Flow = Fallible<ControlFlow<()>>;

pub(crate) const CONTINUE: Flow = Ok(ControlFlow::Continue(()));
pub(crate) const BREAK: Flow = Ok(ControlFlow::Break(()));

/// Takes the moves of a heap, in the rules' order and with any repeats.
pub(crate) trait Sink {
    /// One move, which leaves these heaps in flat form.
    fn leave(&mut self, words: &[i64]) -> Flow;

    /// A move to each of these counts, other than those that are negative.
    fn leave_each(&mut self, counts: &[i64]) -> Flow {
        self.leave_one_by_one(counts)
    }

    fn leave_one_by_one(&mut self, counts: &[i64]) -> Flow {
        for &count in counts.iter().filter(|&&count| count >= 0) {
            if self.leave(&[count])?.is_break() {
                return BREAK;
            }
        }
        CONTINUE
    }

    /// Takes a move if it knows every heap of it to meet `valid`, and says whether it did.
    fn leave_if_known(&mut self, _words: &[i64]) -> Fallible<bool> {
        Ok(false)
    }

    /// Whether it will probably stop at the next move, so that a whole block would be wasted.
    fn may_stop_soon(&self) -> bool {
        false
    }
}

/// Runs one program, on one heap after another.
pub(crate) struct Machine<'a> {
    pub(super) program: &'a Program,
    pub(super) meter: &'a Meter<'a>,
    pub(super) arena: Arena<'a>,
    pub(super) variables: Vec<RuleValue>,
    /// The move being handed to the sink.
    pub(super) words: Vec<i64>,
    /// The loop variable of a block, then the result of each step of its plan.
    pub(super) columns: Vec<[i64; BLOCK]>,
    /// The values of a plan's invariants.
    pub(super) invariants: Vec<i64>,
    /// Evaluates `valid` on each result, while this machine is in the middle of a rule.
    pub(super) validator: Option<Box<Self>>,
}

impl<'a> Machine<'a> {
    pub fn new(program: &'a Program, meter: &'a Meter<'a>) -> Self {
        Self {
            program,
            meter,
            arena: Arena::new(program, meter),
            variables: vec![RuleValue::Number(0); program.slots],
            words: Vec::new(),
            columns: Vec::new(),
            invariants: Vec::new(),
            validator: None,
        }
    }

    /// Pays for a whole tree and evaluates it.
    #[inline]
    pub(super) fn evaluate(&mut self, expr: &Expr) -> Fallible<RuleValue> {
        self.meter.spend(NODE_WORK * u64::from(expr.size))?;
        self.value(expr)
    }
}
