//! Compiling a rule's innermost loop into steps that each work on a whole block of turns.

use crate::language::arithmetic::Operator;
use crate::language::heap::tuple_header;
use crate::language::syntax::{
    Clause, Comparison, Comprehension, Expr, ExprKind, Function, Target, buffer_bytes,
};
use crate::language::value::RuleValue;

/// Each step has a column of its own, and they should all stay in the processor's cache.
const MAX_STEPS: usize = 48;

#[derive(Debug, Clone, Copy)]
pub(super) enum Operand {
    /// Column 0 is the loop variable, and step `i` writes column `i + 1`.
    Column(usize),
    /// An index into [`BlockPlan::invariants`].
    Invariant(usize),
}

#[derive(Debug, Clone, Copy)]
pub(super) enum Step {
    Arithmetic(Operator, Operand, Operand),
    Compare(Comparison, Operand, Operand),
    /// A function of one number ignores the second operand.
    Call(Function, Operand, Operand),
    Not(Operand),
    /// The condition, the value if it holds, and the value if not.
    Select(Operand, Operand, Operand),
    /// Drops the turns that fail a condition. Later steps start again from the loop variable.
    Filter(Operand),
}

/// One word of a move in flat form.
#[derive(Debug, Clone, Copy)]
pub(super) enum Word {
    Header(i64),
    Count(Operand),
}

#[derive(Debug, Default)]
pub(super) struct BlockPlan {
    /// The index of the innermost `for` among the rule's clauses.
    pub clause: usize,
    slot: usize,
    /// The parts that do not depend on the loop variable, which are evaluated once.
    pub invariants: Vec<Expr>,
    pub steps: Vec<Step>,
    pub result: Vec<Word>,
}

impl BlockPlan {
    /// `arity` is how many counts every heap must have, if `state` says.
    pub fn new(rule: &Comprehension, arity: Option<usize>) -> Option<Self> {
        let clause = rule.clauses.iter().rposition(|clause| matches!(clause, Clause::For(..)))?;
        let Clause::For(Target::Name { slot, .. }, _) = rule.clauses[clause] else { return None };
        let mut plan = Self { clause, slot, ..Self::default() };
        for condition in &rule.clauses[clause + 1..] {
            plan.filter(condition.expr())?;
        }
        match &rule.element.kind {
            ExprKind::List(heaps) => heaps.iter().try_for_each(|heap| plan.heap(heap, arity))?,
            _ => plan.heap(&rule.element, arity)?,
        }
        (plan.steps.len() <= MAX_STEPS).then_some(plan)
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>()
            + buffer_bytes(&self.invariants)
            + self.invariants.iter().map(Expr::allocated_bytes).sum::<usize>()
            + buffer_bytes(&self.steps)
            + buffer_bytes(&self.result)
    }

    fn filter(&mut self, condition: &Expr) -> Option<()> {
        if let ExprKind::And(both) = &condition.kind {
            return both.iter().try_for_each(|condition| self.filter(condition));
        }
        let truth = self.operand(condition)?;
        self.step(Step::Filter(truth));
        Some(())
    }

    fn heap(&mut self, heap: &Expr, arity: Option<usize>) -> Option<()> {
        let counts = match &heap.kind {
            ExprKind::Tuple(counts) if arity.is_none_or(|arity| arity == counts.len()) => {
                self.result.push(Word::Header(tuple_header(counts.len())));
                counts
            }
            _ if arity.is_none() => std::slice::from_ref(heap),
            _ => return None,
        };
        for count in counts {
            let count = self.operand(count)?;
            self.result.push(Word::Count(count));
        }
        Some(())
    }

    fn step(&mut self, step: Step) -> Operand {
        self.steps.push(step);
        Operand::Column(self.steps.len())
    }

    /// An invariant is evaluated even if no turn would reach it, so it must not hold a loop.
    fn invariant(&mut self, expr: &Expr) -> Option<Operand> {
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
        (!expr.contains(&may_be_costly)).then(|| {
            self.invariants.push(expr.clone());
            Operand::Invariant(self.invariants.len() - 1)
        })
    }

    fn operands(&mut self, exprs: &[Expr]) -> Option<Vec<Operand>> {
        exprs.iter().map(|expr| self.operand(expr)).collect()
    }

    fn operand(&mut self, expr: &Expr) -> Option<Operand> {
        use Function::{Abs, Gcd, IsPrime, Isqrt, Max, Min, Xor};
        if !expr.contains(&|kind| matches!(kind, ExprKind::Variable(slot) if *slot == self.slot)) {
            return self.invariant(expr);
        }
        let step = match &expr.kind {
            ExprKind::Variable(_) => return Some(Operand::Column(0)),
            ExprKind::Binary(Operator::Power, pair)
                if matches!(pair[1].kind, ExprKind::Constant(RuleValue::Number(2))) =>
            {
                let base = self.operand(&pair[0])?;
                Step::Arithmetic(Operator::Multiply, base, base)
            }
            ExprKind::Binary(operator, pair) => {
                Step::Arithmetic(*operator, self.operand(&pair[0])?, self.operand(&pair[1])?)
            }
            ExprKind::Not(operand) => Step::Not(self.operand(operand)?),
            ExprKind::And(pair) | ExprKind::Or(pair) => {
                let (a, b) = (self.operand(&pair[0])?, self.operand(&pair[1])?);
                let is_and = matches!(expr.kind, ExprKind::And(_));
                if is_and { Step::Select(a, b, a) } else { Step::Select(a, a, b) }
            }
            ExprKind::Conditional(parts) => {
                let parts = self.operands(&**parts)?;
                Step::Select(parts[0], parts[1], parts[2])
            }
            ExprKind::Compare(chain, operands) if !chain.iter().any(|c| c.is_membership()) => {
                let operands = self.operands(operands)?;
                let links = chain.iter().zip(operands.windows(2));
                let truths: Vec<_> =
                    links.map(|(&c, pair)| self.step(Step::Compare(c, pair[0], pair[1]))).collect();
                return truths.into_iter().reduce(|a, b| self.step(Step::Select(a, b, a)));
            }
            ExprKind::Call(function @ (Abs | Isqrt | IsPrime), arguments)
                if arguments.len() == 1 =>
            {
                let number = self.operand(&arguments[0])?;
                Step::Call(*function, number, number)
            }
            ExprKind::Call(function @ (Gcd | Max | Min | Xor), all) if all.len() > 1 => {
                let numbers = self.operands(all)?.into_iter();
                return numbers.reduce(|a, b| self.step(Step::Call(*function, a, b)));
            }
            _ => return None,
        };
        Some(self.step(step))
    }
}
