//! Loops. One within an expression visits all its items, so it must have a known length. One of
//! the rule itself picks a single item, and each choice is a path or a value of a track.

use std::ops::ControlFlow;

use super::interpreter::Interpreter;
use super::linear::Linear;
use super::path::{Followed, PathEnd};
use super::symbolic::{SequenceKind, Symbolic};
use crate::language::{Clause, Expr, ExprKind, Function};
use crate::limits::saturating_usize;
use crate::prover::automaton::Sign;

/// A range of up to so many numbers gets a path for each, and a longer one gets a track.
const MAX_FORKED_RANGE: i128 = 16;

type Visited = Followed<ControlFlow<()>>;

impl Interpreter<'_> {
    /// Visits the items of `source` until `visit` breaks. Gives whether it did.
    pub fn each(
        &mut self,
        source: &Expr,
        visit: &mut dyn FnMut(&mut Self, Symbolic) -> Visited,
    ) -> Followed<bool> {
        if let ExprKind::Generator(inner) = &source.kind {
            return self.each_turn(&inner.clauses, &mut |interpreter| {
                let item = interpreter.value(&inner.element)?;
                visit(interpreter, item)
            });
        }
        let items = self.items_of(source)?;
        for item in &*self.path.items(&items).map_err(|end| end.at(source.location))? {
            if visit(self, item.clone())?.is_break() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn each_turn(
        &mut self,
        clauses: &[Clause],
        body: &mut dyn FnMut(&mut Self) -> Visited,
    ) -> Followed<bool> {
        match clauses {
            [] => Ok(body(self)?.is_break()),
            [Clause::If(condition), rest @ ..] => {
                Ok(self.holds(condition)? && self.each_turn(rest, body)?)
            }
            [Clause::For(target, source), rest @ ..] => self.each(source, &mut |this, item| {
                this.assign(target, item)?;
                let has_broken = this.each_turn(rest, body)?;
                Ok(if has_broken { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
            }),
        }
    }

    /// Sets the variables to one turn of the loops that passes the conditions.
    pub fn pick_turn(&mut self, clauses: &[Clause]) -> Followed<()> {
        for clause in clauses {
            match clause {
                Clause::If(condition) if self.holds(condition)? => {}
                Clause::If(_) => return Err(PathEnd::Abandoned),
                Clause::For(target, source) => {
                    let picked = self.pick(source).and_then(|item| self.assign(target, item));
                    picked.map_err(|end| end.at(source.location))?;
                }
            }
        }
        Ok(())
    }

    /// Each item of `source`, on a path of its own or as a value of a track.
    pub fn pick(&mut self, source: &Expr) -> Followed<Symbolic> {
        let items = match &source.kind {
            ExprKind::Generator(inner) => {
                self.pick_turn(&inner.clauses)?;
                return self.value(&inner.element);
            }
            ExprKind::Conditional(parts) => {
                let chosen = self.choose(parts)?;
                return self.pick(chosen);
            }
            ExprKind::Call(Function::Product, arguments) => {
                let pools = self.arguments(Function::Product, arguments)?;
                if pools.iter().any(|pool| matches!(pool, Symbolic::Number(_))) {
                    return Err(PathEnd::mistake());
                }
                pools.iter().map(|pool| self.pick_from(pool)).collect::<Followed<_>>()?
            }
            ExprKind::Call(Function::Combinations, arguments) => {
                self.pick_combination(arguments)?
            }
            ExprKind::Call(Function::Partitions, arguments) => self.pick_partition(arguments)?,
            _ => {
                let items = self.items_of(source)?;
                return self.pick_from(&items);
            }
        };
        self.path.sequence(SequenceKind::Tuple, items)
    }

    fn pick_from(&mut self, items: &Symbolic) -> Followed<Symbolic> {
        let index = self.pick_index(items)?;
        self.path.item(items, index)
    }

    fn pick_index(&mut self, items: &Symbolic) -> Followed<Linear> {
        let length = match items {
            Symbolic::Number(_) => return Err(PathEnd::mistake()),
            Symbolic::Sequence(_, items) => items.len(),
            Symbolic::Range(range) => match range.distance.as_constant() {
                Some(distance) if distance <= MAX_FORKED_RANGE * i128::from(range.step.abs()) => {
                    self.path.length(items)?.constant as usize
                }
                _ => return self.path.index_within(&range.distance, range.step.abs()),
            },
        };
        Ok((self.path.choose(length)? as i64).into())
    }

    fn pick_combination(&mut self, arguments: &[Expr]) -> Followed<Vec<Symbolic>> {
        let arguments = self.arguments(Function::Combinations, arguments)?;
        let size = self.combination_size(&arguments)?;
        let (mut items, mut before) = (Vec::new(), Linear::from(-1));
        for _ in 0..size {
            let index = self.pick_index(&arguments[0])?;
            self.path.require(before + 1 - &index, Sign::NotPositive)?;
            items.push(self.path.item(&arguments[0], index.clone())?);
            before = index;
        }
        Ok(items)
    }

    pub fn combination_size(&mut self, arguments: &[Symbolic]) -> Followed<usize> {
        let [Symbolic::Sequence(..) | Symbolic::Range(_), Symbolic::Number(size)] = arguments
        else {
            return Err(PathEnd::mistake());
        };
        let size = self.path.known(size, "makes combinations whose size is")?;
        u64::try_from(size).map(saturating_usize).map_err(|_| PathEnd::mistake())
    }

    /// Positive parts in ascending order, with a known number of them.
    fn pick_partition(&mut self, arguments: &[Expr]) -> Followed<Vec<Symbolic>> {
        let [total, count] = &*self.arguments(Function::Partitions, arguments)? else {
            return Err(PathEnd::beyond("parts a number in any number of parts"));
        };
        let (total, count) = (total.clone().number()?, count.clone().number()?);
        let count = self.path.known(&count, "makes partitions whose length is")?;
        if count < 0 {
            return Err(PathEnd::Abandoned);
        }
        let (mut parts, mut left, mut before) = (Vec::new(), total.clone(), Linear::from(1));
        for _ in 0..count {
            let part = self.path.index_within(&total, 1)? + 1;
            self.path.require(before - &part, Sign::NotPositive)?;
            (left, before) = (left - &part, part.clone());
            parts.push(Symbolic::Number(part));
        }
        self.path.require(left, Sign::Zero)?;
        Ok(parts)
    }
}
