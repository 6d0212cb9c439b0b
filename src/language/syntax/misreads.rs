//! Rules that Python would run, but not as their writer means them.

use super::function::Function;
use super::tree::{Clause, Comparison, Comprehension, Expr, ExprKind};
use crate::language::arithmetic::Operator;
use crate::language::fault::{Fallible, Fault};
use crate::language::value::RuleValue;

/// Checks what a rule gives.
pub(super) fn check_result(rule: &Comprehension) -> Fallible<()> {
    let has_loop = rule.clauses.iter().any(|clause| matches!(clause, Clause::For(..)));
    if !has_loop && let Some(list) = bracketed_comprehension(&rule.element) {
        return Err(list.location.mistake(
            "Square brackets round a whole rule could mean two things. For a move from each turn \
             of the loop, leave them out: `n - k for k in (1, 2)`. For one move that leaves all \
             these heaps, write `list(n - k for k in (1, 2))`.",
        ));
    }
    check_heaps(&rule.element)
}

/// A `[… for …]` that is the result, one branch of it, or one of the lists that it joins.
fn bracketed_comprehension(result: &Expr) -> Option<&Expr> {
    match &result.kind {
        // Both spellings are a call of `list`, but only here does the loop start where it does.
        ExprKind::Call(Function::List, arguments) => {
            arguments.first().filter(|inner| inner.location == result.location)
        }
        ExprKind::Conditional(parts) => parts[1..].iter().find_map(bracketed_comprehension),
        ExprKind::Binary(Operator::Add, lists) => lists.iter().find_map(bracketed_comprehension),
        _ => None,
    }
}

/// Checks an expression that stands for a heap, or for a list of heaps.
fn check_heaps(heaps: &Expr) -> Fallible<()> {
    match &heaps.kind {
        ExprKind::Conditional(parts) => parts[1..].iter().try_for_each(check_heaps),
        ExprKind::List(each) => each.iter().try_for_each(check_heaps),
        ExprKind::Tuple(counts) => counts.iter().try_for_each(check_count),
        // This is also what `(a, *rest)` is read as.
        ExprKind::Binary(Operator::Add, sides) => {
            let is_joined = |side: &&Expr| {
                is_display(side) || matches!(side.kind, ExprKind::Binary(Operator::Add, _))
            };
            sides.iter().filter(is_joined).try_for_each(check_heaps)
        }
        ExprKind::Or(_) | ExprKind::And(_) => Err(two_moves(heaps)),
        ExprKind::Compare(..) | ExprKind::Not(_) => Err(heaps.location.mistake(
            "This gives `True` or `False`, not a heap. Write what is left and then the \
             condition, as in `n - 1 if n > 2`.",
        )),
        _ => check_count(heaps),
    }
}

/// Whether it is a tuple, a list or a set whose items are written out.
fn is_display(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Call(Function::Set, arguments) => arguments.iter().any(is_display),
        kind => matches!(kind, ExprKind::Tuple(_) | ExprKind::List(_)),
    }
}

/// A count may be a flag, as in `(n - k, used or k == 3)`, or a set of bits. So it is refused only
/// where both sides take something away, as in `n - 1 | n // 2`.
fn check_count(count: &Expr) -> Fallible<()> {
    let takes = |side: &Expr| match &side.kind {
        // `~x` is read as a subtraction from -1.
        ExprKind::Binary(Operator::Subtract | Operator::Divide, operands) => {
            !matches!(operands[0].kind, ExprKind::Constant(RuleValue::Number(-1)))
        }
        _ => false,
    };
    match &count.kind {
        ExprKind::Or(sides) | ExprKind::And(sides) | ExprKind::Binary(Operator::BitOr, sides)
            if sides.iter().all(takes) =>
        {
            Err(two_moves(count))
        }
        _ => Ok(()),
    }
}

fn two_moves(joined: &Expr) -> Fault {
    let (word, other_meaning) = match joined.kind {
        ExprKind::Or(_) => ("or", "To pick one by a condition, write `a if condition else b`."),
        ExprKind::And(_) => {
            ("and", "To leave two heaps, write `[a, b]`, and for a condition, `n - 1 if n > 2`.")
        }
        _ => ("|", "For a bitwise or, write `m for m in [a | b]`."),
    };
    joined.location.mistake(format!(
        "`{word}` gives one value, not a choice of moves. Separate moves with `;`, as in \
         `n - 1; n - 2`. {other_meaning}"
    ))
}

/// Refuses an `or` or `and` that is used as in English: `n - (1 or 2)`, `k == 1 or 2`.
pub(super) fn check_connective(joined: &Expr) -> Fallible<()> {
    let (ExprKind::Or(sides) | ExprKind::And(sides)) = &joined.kind else { return Ok(()) };
    let is_or = matches!(joined.kind, ExprKind::Or(_));
    let [left, right] = &**sides;
    // In `a or b or c`, what stands before the second `or` is `b`.
    let mut before = left;
    while let (ExprKind::Or(pair), true) | (ExprKind::And(pair), false) = (&before.kind, is_or) {
        before = &pair[1];
    }
    let is_number = |expr: &Expr| matches!(expr.kind, ExprKind::Constant(_));
    let is_literal = |expr: &Expr| is_number(expr) || is_display(expr);
    let is_truth = |expr: &Expr| matches!(expr.kind, ExprKind::Constant(RuleValue::Number(0 | 1)));
    let advice = match &before.kind {
        ExprKind::Compare(comparisons, operands) if is_number(right) => {
            match (&**comparisons, is_or) {
                ([Comparison::Equal], true) | ([Comparison::NotEqual], _)
                    if is_number(&operands[1]) =>
                {
                    "To compare with several numbers, write `k in (1, 2)` or `k not in (1, 2)`."
                }
                _ => return Ok(()),
            }
        }
        _ if is_literal(before) && is_literal(right) && !(is_truth(before) && is_truth(right)) => {
            "To try each, loop over them, as in `n - k for k in (1, 2)`."
        }
        _ => return Ok(()),
    };
    let word = if is_or { "or" } else { "and" };
    Err(joined.location.mistake(format!("`{word}` joins conditions, not values. {advice}")))
}

/// Refuses `~` where numpy would negate a condition. In Python both `~True` and `~False` are true.
pub(super) fn check_complement(operand: &Expr) -> Fallible<()> {
    match operand.kind {
        ExprKind::Compare(..)
        | ExprKind::Not(_)
        | ExprKind::Call(Function::All | Function::Any | Function::IsPrime, _) => {
            Err(operand.location.mistake("`~` of a condition is always true. Write `not`."))
        }
        _ => Ok(()),
    }
}
