//! Compiling a rule's innermost loop into steps that each work on a whole block of turns.

use super::clauses::Link;
use super::compiler::Compiler;
use super::expressions::bit_test;
use super::frame::Operand;
use super::kernels::Kernel;
use super::loops::{ForLoop, LoopNames};
use super::results::joined_tuples;
use crate::language::arithmetic::Operator;
use crate::language::syntax::{Expr, ExprKind, Function, Target, Update};
use crate::language::value::RuleValue;

/// Each step has a column of its own, and they should all stay in the processor's cache.
const MAX_STEPS: usize = 48;
pub(super) const MAX_LINEAR_STEPS: usize = 11;

#[derive(Clone, Copy)]
pub(super) enum StepInput {
    /// The loop's variables have the first columns, and then each step writes the next.
    Column(usize),
    /// An index into [`BlockPlan::invariants`].
    Invariant(usize),
}

#[derive(Clone, Copy)]
pub(super) enum Step {
    /// A kernel of one number is given it twice.
    Map(Kernel, StepInput, StepInput),
    /// The item of an invariant sequence at an index.
    Index(usize, StepInput),
    /// The condition, the value if it holds, and the value if not.
    Select(StepInput, StepInput, StepInput),
    /// Drops the turns that fail a condition. Later steps start again from the variables.
    Filter(StepInput),
}

/// A piece of a move's flat form.
#[derive(Clone, Copy)]
pub(super) enum ResultPiece {
    Count(StepInput),
    /// The counts of an invariant tuple.
    Counts(usize),
    /// So many pieces from here on make one tuple.
    Tuple(usize),
}

pub(super) struct BlockPlan {
    /// The slots of the loop's variables.
    pub slots: Box<[usize]>,
    /// The parts that the loop does not change, which are evaluated once for a block.
    pub invariants: Box<[Operand]>,
    /// The work of evaluating them all.
    pub work: u64,
    pub steps: Box<[Step]>,
    /// How many of the loop's guards the steps stand for.
    pub guards: usize,
    /// Without it, the turns that pass those guards are finished one by one.
    pub result: Option<Box<[ResultPiece]>>,
    /// Whether the moves of a range of turns lie on a line.
    pub is_linear: bool,
}

struct BlockPlanner<'c> {
    compiler: &'c mut Compiler,
    slots: Vec<usize>,
    invariants: Vec<Operand>,
    steps: Vec<Step>,
    /// Whether the part being planned is evaluated even if no turn would reach it.
    is_speculative: bool,
}

impl Compiler {
    /// Plans the conditions that follow `innermost` for as long as they are arithmetic, and then
    /// the result.
    pub(super) fn plan(
        &mut self,
        innermost: &ForLoop,
        guards: &[Link<'_>],
        result: &Expr,
        updates: &[Update],
    ) -> Option<Box<BlockPlan>> {
        let slots = match &innermost.names {
            LoopNames::Item(Target::Name { slot, .. }) if !innermost.source.is_lazy() => {
                vec![*slot]
            }
            LoopNames::Row(table) => table.slots.to_vec(),
            _ => return None,
        };
        let (plan, work) = self.priced(|compiler| {
            let (invariants, steps) = Default::default();
            BlockPlanner { compiler, slots, invariants, steps, is_speculative: false }
                .plan(guards, result, updates)
        });
        plan.map(|plan| self.boxed(BlockPlan { work, ..plan }))
    }
}

/// Whether `steps` only add, subtract and scale one variable, and `result` is one heap.
fn is_linear(steps: &[Step], result: &[ResultPiece]) -> bool {
    use Operator::{Add, Multiply, Subtract};
    use StepInput::Invariant;
    let is_linear = |step: &Step| {
        matches!(
            step,
            Step::Map(Kernel::Arithmetic(Add | Subtract), ..)
                | Step::Map(Kernel::Arithmetic(Multiply), Invariant(_), _)
                | Step::Map(Kernel::Arithmetic(Multiply), _, Invariant(_))
                | Step::Filter(Invariant(_))
        )
    };
    let is_one_heap = match result {
        [ResultPiece::Tuple(len), pieces @ ..] => *len == pieces.len(),
        pieces => pieces.len() == 1,
    };
    is_one_heap && steps.len() <= MAX_LINEAR_STEPS && steps.iter().all(is_linear)
}

impl BlockPlanner<'_> {
    fn plan(mut self, guards: &[Link<'_>], result: &Expr, updates: &[Update]) -> Option<BlockPlan> {
        let filter = |planner: &mut Self, guard: &Link<'_>| {
            let truth = planner.input(guard.expr())?;
            Some(planner.step(Step::Filter(truth)))
        };
        let planned = guards.iter().map_while(|guard| self.attempt(|it| filter(it, guard))).count();
        let result = (planned == guards.len())
            .then(|| self.attempt(|it| it.result(result, updates)))
            .flatten();
        let Self { compiler, slots, invariants, steps, .. } = self;
        (planned > 0 || result.is_some()).then(|| BlockPlan {
            is_linear: result
                .as_ref()
                .is_some_and(|result| is_linear(&steps, &result[..result.len() - updates.len()])),
            slots: compiler.slice(slots),
            invariants: compiler.slice(invariants),
            work: 0,
            steps: compiler.slice(steps),
            guards: planned,
            result: result.map(|pieces| compiler.slice(pieces)),
        })
    }

    /// Leaves nothing of a part that cannot be planned.
    fn attempt<T>(&mut self, plan: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let (steps, invariants) = (self.steps.len(), self.invariants.len());
        let (work, bytes) = (self.compiler.work, self.compiler.bytes);
        let planned = plan(self).filter(|_| self.steps.len() <= MAX_STEPS);
        if planned.is_none() {
            self.steps.truncate(steps);
            self.invariants.truncate(invariants);
            (self.compiler.work, self.compiler.bytes) = (work, bytes);
        }
        planned
    }

    fn result(&mut self, result: &Expr, updates: &[Update]) -> Option<Vec<ResultPiece>> {
        let heaps = match &result.kind {
            ExprKind::List(heaps) => heaps,
            _ => std::slice::from_ref(result),
        };
        let mut pieces = Vec::new();
        for heap in heaps {
            let Some(terms) = joined_tuples(heap) else {
                pieces.push(ResultPiece::Count(self.input(heap)?));
                continue;
            };
            let start = pieces.len();
            for (term, _) in terms {
                let ExprKind::Tuple(counts) = &term.kind else {
                    pieces.push(ResultPiece::Counts(self.invariant(term)?));
                    continue;
                };
                for count in counts {
                    pieces.push(ResultPiece::Count(self.input(count)?));
                }
            }
            pieces.insert(start, ResultPiece::Tuple(pieces.len() - start));
        }
        for update in updates {
            pieces.push(ResultPiece::Count(self.input(&update.value)?));
        }
        Some(pieces)
    }

    fn step(&mut self, step: Step) -> StepInput {
        self.steps.push(step);
        StepInput::Column(self.slots.len() + self.steps.len() - 1)
    }

    fn varies(&self, expr: &Expr) -> bool {
        self.compiler.level(expr) >= self.compiler.loop_depth
    }

    /// One that no turn need reach must not hold a loop, which could take for ever.
    fn invariant(&mut self, expr: &Expr) -> Option<usize> {
        use Function::{Abs, BitCount, BitLength, Gcd, IsPrime, Isqrt, Len, Max, Min};
        let may_be_costly = |kind: &ExprKind| match kind {
            ExprKind::Call(
                Abs | BitCount | BitLength | Gcd | IsPrime | Isqrt | Len | Max | Min,
                _,
            ) => false,
            ExprKind::Call(..)
            | ExprKind::Generator(_)
            | ExprKind::List(_)
            | ExprKind::Starred(_) => true,
            _ => false,
        };
        if self.varies(expr) || self.is_speculative && expr.contains(&may_be_costly) {
            return None;
        }
        self.invariants.push(self.compiler.operand(expr));
        Some(self.invariants.len() - 1)
    }

    /// Those from `first_skipped` on are the ones that Python may skip.
    fn inputs(&mut self, exprs: &[Expr], first_skipped: usize) -> Option<Vec<StepInput>> {
        let was_speculative = self.is_speculative;
        let input = |(index, expr)| {
            self.is_speculative = was_speculative || index >= first_skipped;
            self.input(expr)
        };
        let inputs = exprs.iter().enumerate().map(input).collect();
        self.is_speculative = was_speculative;
        inputs
    }

    /// Combines the values of `exprs` from the left.
    fn map(&mut self, kernel: Kernel, exprs: &[Expr]) -> Option<StepInput> {
        match *self.inputs(exprs, exprs.len())? {
            [only] => Some(self.step(Step::Map(kernel, only, only))),
            ref all => all.iter().copied().reduce(|a, b| self.step(Step::Map(kernel, a, b))),
        }
    }

    fn input(&mut self, expr: &Expr) -> Option<StepInput> {
        use Function::{Abs, BitCount, BitLength, Gcd, IsPrime, Isqrt, Max, Min, Xor};
        if !self.varies(expr) {
            return self.invariant(expr).map(StepInput::Invariant);
        }
        if let Some((operands, _)) = bit_test(expr) {
            return self.map(Kernel::Bit, operands);
        }
        let step = match &expr.kind {
            ExprKind::Variable(slot) => {
                return self.slots.iter().position(|own| own == slot).map(StepInput::Column);
            }
            ExprKind::Binary(Operator::Power, pair)
                if matches!(pair[1].kind, ExprKind::Constant(RuleValue::Number(2))) =>
            {
                return self.map(Kernel::Arithmetic(Operator::Multiply), &pair[..1]);
            }
            ExprKind::Binary(operator, pair) => {
                return self.map(Kernel::Arithmetic(*operator), &**pair);
            }
            ExprKind::Not(operand) => return self.map(Kernel::Not, std::slice::from_ref(operand)),
            ExprKind::Call(function @ (Abs | BitCount | BitLength | Isqrt | IsPrime), all)
                if all.len() == 1 && !all[0].is_spread() =>
            {
                return self.map(Kernel::Call(*function), all);
            }
            ExprKind::Call(function @ (Gcd | Max | Min | Xor), all)
                if all.len() > 1 && !all.iter().any(Expr::is_spread) =>
            {
                return self.map(Kernel::Call(*function), all);
            }
            ExprKind::Index(pair) => Step::Index(self.invariant(&pair[0])?, self.input(&pair[1])?),
            ExprKind::And(pair) | ExprKind::Or(pair) => {
                let [a, b] = self.inputs(&**pair, 1)?[..] else { return None };
                let is_and = matches!(expr.kind, ExprKind::And(_));
                if is_and { Step::Select(a, b, a) } else { Step::Select(a, a, b) }
            }
            ExprKind::Conditional(parts) => {
                let parts = self.inputs(&**parts, 1)?;
                Step::Select(parts[0], parts[1], parts[2])
            }
            ExprKind::Compare(chain, operands) if !chain.iter().any(|c| c.is_membership()) => {
                let operands = self.inputs(operands, 2)?;
                let links = chain.iter().zip(operands.windows(2));
                let truths: Vec<_> = links
                    .map(|(&link, pair)| {
                        self.step(Step::Map(Kernel::Compare(link), pair[0], pair[1]))
                    })
                    .collect();
                let both = Kernel::Arithmetic(Operator::BitAnd);
                return truths.into_iter().reduce(|a, b| self.step(Step::Map(both, a, b)));
            }
            _ => return None,
        };
        Some(self.step(step))
    }
}
