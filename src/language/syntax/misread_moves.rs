//! Results that read as a choice of moves or as a step, where Python makes one collection of them.
//!
//! These checks need to know which names are the heap's, so they run once names are resolved. Each
//! refuses a form that would often leave a negative count, or heaps that the writer never meant, and
//! so be answered with no sign of the slip.

use super::function::Function;
use super::misread_results::{branches, has_loop, has_negated_count};
use super::tree::{Clause, Comprehension, Expr, ExprKind, Target};
use crate::language::arithmetic::Operator;
use crate::language::fault::Fallible;
use crate::language::value::{RuleValue, Span};

const COMMAS: &str = "Commas make one heap of several counts, but `state` has one count. Separate \
                      moves with `;`, as in `n - 1; n - 3`. To leave several heaps, write `[a, b]`.";

const LISTED_CHOICES: &str = "Square brackets are one move that leaves all these heaps, not a choice \
                              among them. Separate moves with `;`, and give each its own `for`. If \
                              one move is meant, write `list([…])`.";

const WHOLE_LIST: &str = "This gives a list, which is one move that leaves every item as a heap. For \
                          a move to each item, write `m for m in …`. If one move is meant, write \
                          `list(…)`.";

const JOINED_STEP: &str = "`+` joins tuples end to end, and does not add their counts. Write each \
                           count, as in `(x + dx, y + dy) for dx, dy in [(-1, 0), (0, -1)]`.";

pub(crate) struct MoveCheck<'a> {
    pub state: &'a Target,
    pub constant_items: &'a [RuleValue],
    /// With coins a result lists the coins that are turned, so any list may be meant.
    pub has_coins: bool,
}

impl MoveCheck<'_> {
    pub fn check(&self, rule: &Comprehension) -> Fallible<()> {
        for result in branches(&rule.element) {
            let cause = match &result.kind {
                ExprKind::Tuple(counts) if self.state.arity().is_none() => {
                    (counts.iter().filter(|it| self.is_lowered_heap(it)).count() > 1)
                        .then_some(COMMAS)
                }
                ExprKind::Binary(Operator::Add, sides) => {
                    let is_step = |[heap, step]: [&Expr; 2]| self.is_step(heap, step, rule);
                    (is_step([&sides[0], &sides[1]]) || is_step([&sides[1], &sides[0]]))
                        .then_some(JOINED_STEP)
                }
                _ if self.has_coins => None,
                ExprKind::List(heaps) => {
                    let are_moves =
                        heaps.len() > 1 && heaps.iter().all(|it| self.is_lowered_heap(it));
                    are_moves.then_some(LISTED_CHOICES)
                }
                _ => self.lists_choices(result, has_loop(rule)).then_some(WHOLE_LIST),
            };
            cause.map_or(Ok(()), |cause| Err(result.location.mistake(cause)))?;
        }
        Ok(())
    }

    /// The counts of `expr`, each beside the slot of its name in `state`, if it has that shape.
    fn beside_state<'e>(&self, expr: &'e Expr) -> Option<Vec<(&'e Expr, usize)>> {
        let counts = match (&expr.kind, self.state.arity()) {
            (_, None) => std::slice::from_ref(expr),
            (ExprKind::Tuple(counts), Some(arity)) if counts.len() == arity => counts,
            _ => return None,
        };
        Some(counts.iter().zip(self.state.slots()).collect())
    }

    /// Whether `expr` is the whole heap with something subtracted, as `n - 3` and `(a - k, b)` are.
    fn is_lowered_heap(&self, expr: &Expr) -> bool {
        self.beside_state(expr).is_some_and(|counts| {
            counts.iter().all(|&(count, slot)| is_variable(minuend(count), slot))
                && counts.iter().any(|&(count, slot)| !is_variable(count, slot))
        })
    }

    /// Whether `heap + step` is the whole heap and a step in each of its counts. One name for the
    /// heap lets it grow longer, so there only a step with a negative count is sure to be a slip.
    fn is_step(&self, heap: &Expr, step: &Expr, rule: &Comprehension) -> bool {
        let is_heap = |counts: Vec<_>| counts.iter().all(|&(it, slot)| is_variable(it, slot));
        let goes_down = |it: &Expr| matches!(it.kind, ExprKind::Tuple(_)) && has_negated_count(it);
        let is_source_of_step = |clause: &Clause| match clause {
            Clause::For(Target::Name { slot, .. }, source) if is_variable(step, *slot) => {
                matches!(source.kind, ExprKind::Tuple(_) | ExprKind::List(_))
                    && source.children().into_iter().any(goes_down)
            }
            _ => false,
        };
        self.beside_state(heap).is_some_and(is_heap)
            && !self.state.has_star()
            && (self.state.arity().is_some()
                || goes_down(step)
                || rule.clauses.iter().any(is_source_of_step))
    }

    /// Whether a result is a list of the kind that one loops over, such as `divisors(n)[:-1]` or
    /// `neighbours[n]`. In a rule that has a loop, a row of a table may well be a move.
    fn lists_choices(&self, result: &Expr, has_loop: bool) -> bool {
        match &result.kind {
            ExprKind::Call(Function::Divisors | Function::Digits | Function::Partitions, _) => true,
            ExprKind::Slice(items, _) => self.lists_choices(items, has_loop),
            ExprKind::Constant(_) | ExprKind::Index(_) => !has_loop && self.list_depth(result) > 0,
            _ => false,
        }
    }

    /// How many lists deep `expr` is known to be, to judge by first items.
    fn list_depth(&self, expr: &Expr) -> usize {
        match &expr.kind {
            &ExprKind::Constant(value) => {
                let span =
                    |value| if let RuleValue::List(span) = value { Some(span) } else { None };
                let first = |outer: &Span| {
                    span(*self.constant_items[outer.start()..][..outer.len()].first()?)
                };
                std::iter::successors(span(value), first).count()
            }
            ExprKind::List(items) => 1 + items.first().map_or(0, |first| self.list_depth(first)),
            ExprKind::Index(pair) => self.list_depth(&pair[0]).saturating_sub(1),
            _ => 0,
        }
    }
}

fn is_variable(expr: &Expr, slot: usize) -> bool {
    matches!(expr.kind, ExprKind::Variable(own) if own == slot)
}

/// The `a` of `a - b - c`, or the expression itself.
fn minuend(expr: &Expr) -> &Expr {
    match &expr.kind {
        ExprKind::Binary(Operator::Subtract, sides) => minuend(&sides[0]),
        _ => expr,
    }
}
