//! Operators that are used as in English or in numpy, where Python gives them another meaning.

use super::function::Function;
use super::misread_results::{alternatives, is_display, takes_away};
use super::tree::{Comparison, Expr, ExprKind};
use crate::language::arithmetic::Operator;
use crate::language::fault::Fallible;
use crate::language::value::RuleValue;

const SEVERAL: &str = "To compare with several values, write `k in (1, 2)` or `k not in (1, 2)`.";
const EACH: &str = "To try each, loop over them, as in `n - k for k in (1, 2)`.";

/// Checks the outermost operator of an expression whose constants are known.
pub(super) fn check_operator(expr: &Expr) -> Fallible<()> {
    match &expr.kind {
        ExprKind::Or(sides) | ExprKind::And(sides) => check_connective(expr, sides),
        ExprKind::Compare(comparisons, operands) => check_comparison(comparisons, operands),
        ExprKind::Binary(_, sides) if takes_away(expr) => refuse_list_of_numbers(&sides[1], EACH),
        ExprKind::Binary(Operator::ShiftLeft, sides) => check_shift(expr, &sides[0]),
        ExprKind::Binary(Operator::BitAnd, _) => check_mask(expr),
        ExprKind::Not(condition) => check_condition(condition),
        ExprKind::Conditional(parts) => check_condition(&parts[0]),
        ExprKind::Call(Function::All | Function::Any, arguments) => match &**arguments {
            [Expr { kind: ExprKind::Generator(each), .. }] => check_condition(&each.element),
            _ => Ok(()),
        },
        _ => Ok(()),
    }
}

/// Checks an expression that is taken as true or false. There `d | n` reads as "d divides n".
pub(super) fn check_condition(condition: &Expr) -> Fallible<()> {
    let is_plain =
        |side: &Expr| is_amount(side) || is_number(side) || matches!(side.kind, ExprKind::Index(_));
    match &condition.kind {
        ExprKind::And(sides) | ExprKind::Or(sides) => sides.iter().try_for_each(check_condition),
        ExprKind::Binary(Operator::BitOr, sides) if sides.iter().all(is_plain) => {
            Err(condition.location.mistake(
                "`|` works on bits, and does not mean “divides”. To say that `d` divides `n`, write \
                 `n % d == 0`. To test that either is not 0, write `a or b`.",
            ))
        }
        _ => Ok(()),
    }
}

/// Whether it is `a + b` or `a - b`, with no brackets of its own.
fn is_open_sum(expr: &Expr) -> bool {
    let ExprKind::Binary(Operator::Add | Operator::Subtract, sides) = &expr.kind else {
        return false;
    };
    // A sign is read as a sum too, whose first term has the sign's own place.
    !expr.is_bracketed && sides[0].location != expr.location
}

/// `+` and `-` bind tighter than a shift, so `n - 3<<i` is `(n - 3) << i`, and `1<<u + 1<<v` is
/// `(1 << (u + 1)) << v`.
fn check_shift(shift: &Expr, shifted: &Expr) -> Fallible<()> {
    let before = match &shifted.kind {
        ExprKind::Binary(Operator::ShiftLeft, sides) if !shifted.is_bracketed => &sides[1],
        _ => shifted,
    };
    if !is_open_sum(before) {
        return Ok(());
    }
    Err(shift.location.mistake(
        "`+` and `-` are worked out before `<<`. Show what is meant with brackets, as in \
         `n - (1 << i)` or `(n - 1) << i`.",
    ))
}

/// Refuses `n & a & n & b`, which tests one mask where two tests are meant.
fn check_mask(mask: &Expr) -> Fallible<()> {
    fn operands(expr: &Expr) -> Vec<&Expr> {
        match &expr.kind {
            ExprKind::Binary(Operator::BitAnd, sides) => sides.iter().flat_map(operands).collect(),
            _ => vec![expr],
        }
    }
    let operands = operands(mask);
    let slot = |it: &&Expr| if let ExprKind::Variable(slot) = it.kind { Some(slot) } else { None };
    let slots = Vec::from_iter(operands.iter().filter_map(slot));
    if operands.len() < 4 || (1..slots.len()).all(|at| !slots[..at].contains(&slots[at])) {
        return Ok(());
    }
    Err(mask.location.mistake(
        "`&` keeps only the bits that all of these have. To join two tests, write \
         `n & a and n & b`.",
    ))
}

fn is_number(expr: &Expr) -> bool {
    matches!(expr.kind, ExprKind::Constant(RuleValue::Number(_)))
}

fn is_truth(expr: &Expr) -> bool {
    matches!(expr.kind, ExprKind::Constant(RuleValue::Number(0 | 1)))
}

fn is_literal(expr: &Expr) -> bool {
    matches!(expr.kind, ExprKind::Constant(_)) || is_display(expr)
}

/// Whether it reads as an amount. `n % 2` and `mask & bit` are as often conditions.
fn is_amount(expr: &Expr) -> bool {
    use Operator::{Add, Divide, Multiply, Power, Subtract};
    matches!(
        expr.kind,
        ExprKind::Variable(_) | ExprKind::Binary(Add | Subtract | Multiply | Divide | Power, _)
    )
}

fn is_condition(expr: &Expr) -> bool {
    matches!(
        expr.kind,
        ExprKind::Compare(..)
            | ExprKind::Not(_)
            | ExprKind::Call(Function::All | Function::Any | Function::IsPrime, _)
    )
}

/// The operand that is written first (0) or last (1) in `a and b or c`.
fn operand_at_end(expr: &Expr, end: usize) -> &Expr {
    match &expr.kind {
        ExprKind::Or(sides) | ExprKind::And(sides) if !expr.is_bracketed => {
            operand_at_end(&sides[end], end)
        }
        _ => expr,
    }
}

/// Refuses an `or` or `and` that is used as in English: `n - (1 or 2)`, `k == a or b`.
fn check_connective(joined: &Expr, [left, right]: &[Expr; 2]) -> Fallible<()> {
    let is_or = matches!(joined.kind, ExprKind::Or(_));
    let (before, after) = (operand_at_end(left, 1), operand_at_end(right, 0));
    let advice = match &before.kind {
        ExprKind::Compare(comparisons, _) => {
            let is_slip = match (&**comparisons, is_or) {
                ([Comparison::Equal], true) | ([Comparison::NotEqual], _) => {
                    is_literal(after) || is_amount(after) && !before.is_bracketed
                }
                _ => is_or && is_literal(after) && !is_truth(after),
            };
            let own = "If a second condition is meant, spell it out, as in `b != 0`.";
            is_slip.then(|| format!("{SEVERAL} {own}"))
        }
        _ if is_truth(before) && is_truth(after) => None,
        _ => (is_literal(before) && is_literal(after)).then(|| EACH.to_owned()),
    };
    let word = if is_or { "or" } else { "and" };
    advice.map_or(Ok(()), |advice| {
        Err(joined.location.mistake(format!("`{word}` joins conditions, not values. {advice}")))
    })
}

/// `|` and `&` bind tighter than a comparison, so `k == 1 | k == 3` is `k == (1 | k) == 3`.
fn check_comparison(comparisons: &[Comparison], operands: &[Expr]) -> Fallible<()> {
    for (index, operand) in operands.iter().enumerate() {
        let (symbol, word, sides) = match &operand.kind {
            ExprKind::Binary(Operator::BitOr, sides) => ("|", "or", sides),
            ExprKind::Binary(Operator::BitAnd, sides) => ("&", "and", sides),
            _ => continue,
        };
        let is_between = (1..comparisons.len()).contains(&index);
        if !operand.is_bracketed && (is_between || sides.iter().any(is_condition)) {
            return Err(operand.location.mistake(format!(
                "`{symbol}` works on the bits of the values next to it, before any comparison. To \
                 join conditions, write `{word}`. For the bits, write `(a {symbol} b)` in brackets."
            )));
        }
    }
    match comparisons {
        [Comparison::Equal | Comparison::NotEqual] => refuse_list_of_numbers(&operands[1], SEVERAL),
        _ => Ok(()),
    }
}

/// Refuses `1 | 3` where it reads as "1 or 3".
fn refuse_list_of_numbers(expr: &Expr, advice: &str) -> Fallible<()> {
    let numbers = alternatives(expr);
    if numbers.len() < 2 || !numbers.into_iter().all(is_number) {
        return Ok(());
    }
    Err(expr.location.mistake(format!(
        "`|` makes one number of the bits of these. {advice} For that one number, name it first, \
         with `for bits in [1 | 2]`."
    )))
}

/// Refuses `~` where numpy would negate a condition. In Python both `~True` and `~False` are true.
pub(super) fn check_complement(operand: &Expr) -> Fallible<()> {
    match is_condition(operand) {
        true => Err(operand.location.mistake("`~` of a condition is always true. Write `not`.")),
        false => Ok(()),
    }
}
