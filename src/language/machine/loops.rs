//! Loops. A source pushes each item to a visitor, so nothing is built that is only looped over.

use std::ops::Range;

use super::arena::Indexable;
use super::state::{BREAK, CONTINUE, Flow, Machine, NODE_WORK, TURN_WORK};
use crate::language::fault::{Fallible, Fault};
use crate::language::syntax::{Clause, Expr, ExprKind, Function, Target};
use crate::language::value::{RuleValue, Span};

/// Takes an item. What the item holds is freed when this returns, unless it is kept.
pub(super) type Visitor<'v, 'a> = dyn FnMut(&mut Machine<'a>, RuleValue) -> Flow + 'v;

impl<'a> Machine<'a> {
    /// Whether the items of `source` are made one at a time.
    pub(super) fn is_lazy(source: &Expr) -> bool {
        match &source.kind {
            ExprKind::Generator(_) | ExprKind::Call(Function::Partitions, _) => true,
            ExprKind::Call(function, _) => function.gives_iterator(),
            ExprKind::Conditional(parts) => parts[1..].iter().any(Self::is_lazy),
            _ => false,
        }
    }

    /// Visits the items of a source that has been paid for.
    pub(super) fn each(&mut self, source: &Expr, visit: &mut Visitor<'_, 'a>) -> Flow {
        let flow = match &source.kind {
            ExprKind::Generator(inner) => self.clauses(&inner.clauses, &mut |machine| {
                let item = machine.evaluate(&inner.element)?;
                visit(machine, item)
            }),
            ExprKind::Conditional(parts) => {
                let chosen = self.choose(parts)?;
                self.each(chosen, visit)
            }
            ExprKind::Call(function, arguments) if Self::is_lazy(source) => {
                self.iterate(*function, arguments, visit)
            }
            _ => {
                let sequence = self.sequence(source)?;
                self.each_at(sequence, 0..sequence.len(), visit)
            }
        };
        flow.map_err(|fault| fault.at(source.location))
    }

    pub(super) fn each_at(
        &mut self,
        sequence: Indexable,
        indices: Range<i64>,
        visit: &mut Visitor<'_, 'a>,
    ) -> Flow {
        for index in indices {
            if self.turn(|machine| visit(machine, machine.arena.get(sequence, index)))?.is_break() {
                return BREAK;
            }
        }
        CONTINUE
    }

    /// Pays for one turn of a loop, runs it, and frees what it made.
    #[inline]
    pub(super) fn turn(&mut self, body: impl FnOnce(&mut Self) -> Flow) -> Flow {
        self.meter.spend(TURN_WORK)?;
        let mark = self.arena.mark();
        let flow = body(self)?;
        self.arena.free_to(mark);
        Ok(flow)
    }

    /// Runs `body` for every turn of the loops that passes the conditions.
    pub(super) fn clauses(
        &mut self,
        clauses: &[Clause],
        body: &mut dyn FnMut(&mut Self) -> Flow,
    ) -> Flow {
        match clauses {
            [] => body(self),
            [Clause::If(condition), rest @ ..] => {
                let truth = self.evaluate(condition)?;
                if self.arena.is_true(truth) { self.clauses(rest, body) } else { CONTINUE }
            }
            [Clause::For(target, source), rest @ ..] => {
                self.meter.spend(TURN_WORK + NODE_WORK * u64::from(source.size))?;
                self.each(source, &mut |machine, item| {
                    machine.assign(target, item)?;
                    if rest.is_empty() { body(machine) } else { machine.clauses(rest, body) }
                })
            }
        }
    }

    #[inline]
    pub(super) fn assign(&mut self, target: &Target, value: RuleValue) -> Fallible<()> {
        match target {
            Target::Name { slot, .. } => self.variables[*slot] = value,
            Target::Unpack(targets, at) => self.unpack(targets, value).map_err(|f| f.at(*at))?,
        }
        Ok(())
    }

    fn unpack(&mut self, targets: &[Target], value: RuleValue) -> Fallible<()> {
        self.meter.spend(2 * NODE_WORK * targets.len() as u64)?;
        match self.arena.sequence(value) {
            Ok(items) if items.len() == targets.len() as i64 => (0..)
                .zip(targets)
                .try_for_each(|(index, target)| self.assign(target, self.arena.get(items, index))),
            other => Err(Fault::mistake(format!(
                "Cannot unpack {}{} into {} names. Give one name to each item.",
                value.kind(),
                other.map_or(String::new(), |items| format!(" of length {}", items.len())),
                targets.len()
            ))),
        }
    }

    /// The items of any source, to be read by index.
    pub(super) fn sequence(&mut self, source: &Expr) -> Fallible<Indexable> {
        if Self::is_lazy(source) {
            return self.collect(source).map(Indexable::Items);
        }
        let value = self.value(source)?;
        self.arena.sequence(value).map_err(|fault| fault.at(source.location))
    }

    pub(super) fn collect(&mut self, source: &Expr) -> Fallible<Span> {
        let start = self.arena.pending.len();
        self.keeping(source, &mut |machine, item| {
            machine.arena.check_room(1)?;
            machine.keep(item);
            machine.arena.pending.push(item);
            CONTINUE
        })?;
        self.arena.finish(start)
    }

    /// As [`Machine::each`], for a visitor that may [`Machine::keep`] values.
    pub(super) fn keeping(&mut self, source: &Expr, visit: &mut Visitor<'_, 'a>) -> Fallible<()> {
        let floor = self.arena.floor;
        let _ = self.each(source, visit)?;
        self.arena.floor = floor;
        Ok(())
    }

    /// Saves what `value` holds from being freed at the end of this turn.
    #[inline]
    pub(super) fn keep(&mut self, value: RuleValue) {
        if !matches!(value, RuleValue::Number(_)) {
            self.arena.floor = self.arena.mark();
        }
    }
}
