//! Results of rules that Python would run, but not as their writer means them.

use super::function::Function;
use super::tree::{Clause, Comprehension, Expr, ExprKind};
use crate::language::arithmetic::Operator;
use crate::language::fault::{Fallible, Fault};
use crate::language::value::RuleValue;

/// Checks what a rule gives.
pub(super) fn check_result(rule: &Comprehension) -> Fallible<()> {
    if branches(&rule.element).into_iter().all(has_negated_count) {
        return Err(rule.element.location.mistake(
            "A result with a negative number is no move, so this rule gives none. A rule gives \
             what is left: to take 2, write `n - 2`.",
        ));
    }
    if !has_loop(rule)
        && let Some(list) = bracketed_comprehension(&rule.element)
    {
        return Err(list.location.mistake(
            "Square brackets round a whole rule could mean two things. For a move from each turn \
             of the loop, leave them out: `n - k for k in (1, 2)`. For one move that leaves all \
             these heaps, write `list(n - k for k in (1, 2))`.",
        ));
    }
    check_heaps(&rule.element)
}

/// Checks a game's rules together, once their constants are known.
pub(crate) fn check_choices(rules: &[Comprehension], has_coins: bool) -> Fallible<()> {
    if let Some(rule) = rules.iter().find(|it| it.clauses.is_empty() && is_fixed(&it.element)) {
        return Err(rule.element.location.mistake(
            "A rule gives what is left, not what is taken: to take 2, write `n - 2`. To leave the \
             same of every heap, say when, as in `2 if n > 2`.",
        ));
    }
    // With coins, the heaps of a result are the coins that are turned, and each head is a choice.
    let ([rule], false) = (rules, has_coins) else { return Ok(()) };
    let is_split = |result: &&Expr| matches!(&result.kind, ExprKind::List(all) if all.len() > 1);
    match branches(&rule.element).into_iter().find(is_split) {
        Some(list) if !has_loop(rule) => Err(list.location.mistake(
            "Square brackets are one move that leaves all these heaps, so no heap would have a \
             choice of moves. Separate moves with `;`, as in `n - 1; n - 3`. For one heap of \
             several counts, write `(a - 1, b)`. If one forced move is meant, write \
             `list([n - 1, n - 3])`.",
        )),
        _ => Ok(()),
    }
}

pub(super) fn has_loop(rule: &Comprehension) -> bool {
    rule.clauses.iter().any(|clause| matches!(clause, Clause::For(..)))
}

/// The results among which `if` and `else` choose, or the result itself.
pub(crate) fn branches(result: &Expr) -> Vec<&Expr> {
    match &result.kind {
        ExprKind::Conditional(parts) => parts[1..].iter().flat_map(branches).collect(),
        _ => vec![result],
    }
}

/// What follows the sign in `+x` or `-x`, which are read as `0 + x` and `0 - x`.
fn after_sign(expr: &Expr, sign: Operator) -> Option<&Expr> {
    let ExprKind::Binary(operator, sides) = &expr.kind else { return None };
    let is_zero = matches!(sides[0].kind, ExprKind::Constant(RuleValue::Number(0)));
    (*operator == sign && is_zero && sides[0].location == expr.location).then_some(&sides[1])
}

/// Whether a result is `-2` or `-k`, or has such a count in its brackets.
pub(super) fn has_negated_count(result: &Expr) -> bool {
    match &result.kind {
        ExprKind::Tuple(items) | ExprKind::List(items) => items.iter().any(has_negated_count),
        _ => after_sign(result, Operator::Subtract).is_some_and(|amount| {
            matches!(amount.kind, ExprKind::Name(_) | ExprKind::Constant(RuleValue::Number(1..)))
        }),
    }
}

/// Whether a result is a number that is written out, or a tuple of such numbers.
fn is_fixed(result: &Expr) -> bool {
    match &after_sign(result, Operator::Add).unwrap_or(result).kind {
        ExprKind::Tuple(counts) => !counts.is_empty() && counts.iter().all(is_fixed),
        kind => matches!(kind, ExprKind::Constant(RuleValue::Number(_))),
    }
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
pub(super) fn is_display(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Call(Function::Set, arguments) => arguments.iter().any(is_display),
        kind => matches!(kind, ExprKind::Tuple(_) | ExprKind::List(_)),
    }
}

/// Whether it subtracts or divides. `~x`, which is read as a subtraction from -1, does not.
pub(super) fn takes_away(count: &Expr) -> bool {
    matches!(&count.kind, ExprKind::Binary(Operator::Subtract | Operator::Divide, operands)
        if !matches!(operands[0].kind, ExprKind::Constant(RuleValue::Number(-1))))
}

/// What `|` joins in `a | b | c`, or the expression itself.
pub(super) fn alternatives(expr: &Expr) -> Vec<&Expr> {
    match &expr.kind {
        ExprKind::Binary(Operator::BitOr, sides) => sides.iter().flat_map(alternatives).collect(),
        _ => vec![expr],
    }
}

/// A count may be a flag, as in `(n - k, used or k == 3)`, or a set of bits. So it is refused only
/// where it reads as a choice of what to take, as in `n - 1 | n // 2` and `n - 1 | 2`.
fn check_count(count: &Expr) -> Fallible<()> {
    let sides = match &count.kind {
        ExprKind::Or(sides) | ExprKind::And(sides) => sides.iter().collect(),
        _ => alternatives(count),
    };
    let is_amount = |side: &&Expr| match side.kind {
        ExprKind::Constant(_) => !sides[0].is_bracketed,
        _ => takes_away(side),
    };
    let is_choice = sides.len() > 1 && takes_away(sides[0]) && sides[1..].iter().all(is_amount);
    if is_choice { Err(two_moves(count)) } else { Ok(()) }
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
