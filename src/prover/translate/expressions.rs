//! The value of an expression, on one path.

use std::ops::ControlFlow;

use super::interpreter::Interpreter;
use super::linear::Linear;
use super::path::{Followed, PathEnd};
use super::symbolic::{SequenceKind, Symbolic};
use crate::language::{Comparison, Expr, ExprKind, Operator, Progression};
use crate::limits::saturating_usize;

const NODE_WORK: u64 = 50;

impl Interpreter<'_> {
    /// An iterator's value is the list of its items. Names are resolved so that none can tell.
    pub fn value(&mut self, expr: &Expr) -> Followed<Symbolic> {
        self.path.budget.spend(NODE_WORK)?;
        self.compound(expr).map_err(|end| end.at(expr.location))
    }

    pub fn number(&mut self, expr: &Expr) -> Followed<Linear> {
        self.value(expr)?.number().map_err(|end| end.at(expr.location))
    }

    pub fn holds(&mut self, condition: &Expr) -> Followed<bool> {
        let value = self.value(condition)?;
        self.path.is_true(&value)
    }

    /// The branch that a conditional takes.
    pub fn choose<'e>(&mut self, parts: &'e [Expr; 3]) -> Followed<&'e Expr> {
        Ok(if self.holds(&parts[0])? { &parts[1] } else { &parts[2] })
    }

    fn compound(&mut self, expr: &Expr) -> Followed<Symbolic> {
        match &expr.kind {
            ExprKind::Constant(value) => self.constant(*value),
            ExprKind::Variable(slot) => Ok(self.variables[*slot].clone()),
            ExprKind::Not(operand) => Ok((!self.holds(operand)?).into()),
            ExprKind::Binary(operator, operands) => {
                let (a, b) = (self.value(&operands[0])?, self.value(&operands[1])?);
                self.binary(*operator, a, b)
            }
            ExprKind::Compare(comparisons, operands) => {
                self.chain(comparisons, operands).map(Symbolic::from)
            }
            ExprKind::And(operands) | ExprKind::Or(operands) => {
                let first = self.value(&operands[0])?;
                let is_decided = self.path.is_true(&first)? == matches!(expr.kind, ExprKind::Or(_));
                if is_decided { Ok(first) } else { self.value(&operands[1]) }
            }
            ExprKind::Conditional(parts) => {
                let chosen = self.choose(parts)?;
                self.value(chosen)
            }
            ExprKind::Index(operands) => self.index(&operands[0], &operands[1]),
            ExprKind::Slice(items, bounds) => self.slice(items, bounds),
            ExprKind::Tuple(items) => self.display(SequenceKind::Tuple, items),
            ExprKind::List(items) => self.display(SequenceKind::List, items),
            ExprKind::Generator(_) => {
                let mut items = Vec::new();
                self.each(expr, &mut |interpreter, item| {
                    interpreter.path.make_room(1)?;
                    items.push(item);
                    Ok(ControlFlow::Continue(()))
                })?;
                self.path.sequence(SequenceKind::List, items)
            }
            ExprKind::Call(function, arguments) => self.call(*function, arguments),
            ExprKind::Name(_) | ExprKind::Starred(_) | ExprKind::Repeat(_) => {
                unreachable!("names are resolved, and arguments are spread by their call")
            }
        }
    }

    pub fn binary(&mut self, operator: Operator, a: Symbolic, b: Symbolic) -> Followed<Symbolic> {
        use Symbolic::{Number, Sequence};
        match (operator, a, b) {
            (_, Number(a), Number(b)) => self.path.operate(operator, a, b).map(Number),
            (Operator::Add, Sequence(kind, a), Sequence(other_kind, b)) if kind == other_kind => {
                self.path.make_room(a.len() + b.len())?;
                Ok(Sequence(kind, a.iter().chain(&*b).cloned().collect()))
            }
            (Operator::Multiply, Sequence(kind, items), Number(times))
            | (Operator::Multiply, Number(times), Sequence(kind, items)) => {
                let times = self.path.known(&times, "repeats items by")?.max(0);
                let length = items.len().saturating_mul(saturating_usize(times));
                self.path.make_room(length)?;
                Ok(Sequence(kind, items.iter().cycle().take(length).cloned().collect()))
            }
            _ => Err(PathEnd::mistake()),
        }
    }

    fn display(&mut self, kind: SequenceKind, items: &[Expr]) -> Followed<Symbolic> {
        let items = items.iter().map(|item| self.value(item)).collect::<Followed<_>>()?;
        self.path.sequence(kind, items)
    }

    fn index(&mut self, items: &Expr, index: &Expr) -> Followed<Symbolic> {
        let (items, mut index) = (self.value(items)?, self.number(index)?);
        let length = self.path.length(&items)?;
        if self.path.is_negative(&index)? {
            index = index + &length;
        }
        if self.path.is_negative(&index)? || !self.path.is_negative(&(index.clone() - length))? {
            return Err(PathEnd::mistake());
        }
        self.path.item(&items, index)
    }

    fn slice(&mut self, items: &Expr, bounds: &[Option<Expr>; 3]) -> Followed<Symbolic> {
        let items = self.value(items)?;
        let mut numbers = [None; 3];
        for (number, bound) in numbers.iter_mut().zip(bounds) {
            if let Some(bound) = bound {
                let bound = self.number(bound)?;
                *number = Some(self.path.known(&bound, "slices at")?);
            }
        }
        let [start, stop, step] = numbers;
        match (items, step.unwrap_or(1)) {
            (Symbolic::Number(_), _) | (_, 0) => Err(PathEnd::mistake()),
            (Symbolic::Range(_), _) => Err(PathEnd::beyond("slices a range")),
            (Symbolic::Sequence(kind, items), step) => {
                let picked = Progression::slice(items.len() as i64, start, stop, step);
                self.path.make_room(picked.len as usize)?;
                let item = |index| items[picked.get(index) as usize].clone();
                Ok(Symbolic::Sequence(kind, (0..picked.len).map(item).collect()))
            }
        }
    }

    fn chain(&mut self, comparisons: &[Comparison], operands: &[Expr]) -> Followed<bool> {
        let mut left = self.value(&operands[0])?;
        for (index, (comparison, operand)) in comparisons.iter().zip(&operands[1..]).enumerate() {
            // A set is searched for a number as a list is. For anything else it may be a mistake.
            let is_last = index + 1 == comparisons.len();
            let right = match left {
                Symbolic::Number(_) if is_last && comparison.is_membership() => {
                    self.items_of(operand)?
                }
                _ => self.value(operand)?,
            };
            let holds = match comparison {
                Comparison::Equal => self.path.are_equal(&left, &right)?,
                Comparison::NotEqual => !self.path.are_equal(&left, &right)?,
                Comparison::Less => self.path.is_less(&left, &right, false)?,
                Comparison::LessOrEqual => self.path.is_less(&left, &right, true)?,
                Comparison::Greater => self.path.is_less(&right, &left, false)?,
                Comparison::GreaterOrEqual => self.path.is_less(&right, &left, true)?,
                Comparison::In => self.path.is_in(&left, &right)?,
                Comparison::NotIn => !self.path.is_in(&left, &right)?,
            };
            if !holds {
                return Ok(false);
            }
            left = right;
        }
        Ok(true)
    }
}
