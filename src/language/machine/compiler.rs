//! The compiler's state, and hoisting. Its other methods are in the files beside this one.
//!
//! Each variable has a *level*: 1 for the names of `state`, and one more for each loop around it.
//! An expression's level is the highest among its variables. In
//! `h[:i] + (m,) + h[i+1:] for i in range(len(h)) for m in range(h[i])`, the slices have level 2
//! and stand in a loop of level 3. So each is worked out once and kept until that loop starts
//! again. That happens when it is first needed, since a turn that fails its conditions must not meet
//! the mistakes or the cost of what follows them.

use std::cell::Cell;

use super::frame::{Code, Operand, RuleFrame};
use crate::language::fault::Fallible;
use crate::language::syntax::{Expr, ExprKind, Function};
use crate::language::value::RuleValue;

/// The work of one operator.
pub(super) const NODE_WORK: u64 = 3;

/// What a program may spend on folding, and how many items and numbers that may leave in it.
pub(super) const FOLDING_WORK: u64 = 500_000;
const FOLDED_ITEMS: usize = 16_000;

pub(super) struct Compiler {
    /// The items of the constants, and then of what has been folded.
    pub constant_items: Vec<RuleValue>,
    /// The level of each slot. It is 0 outside the variable's loop.
    pub levels: Vec<usize>,
    /// For each loop around this place, outermost first: the hoisted values that its start forgets.
    pub open_loops: Vec<Vec<usize>>,
    /// The level of the innermost loop around the code being compiled, or 1 outside all loops.
    pub loop_depth: usize,
    /// How many values are hoisted.
    pub hoisted: usize,
    /// The work of the code compiled since this was last taken.
    pub work: u64,
    /// The memory of all the code.
    pub bytes: usize,
    /// What is left for folding.
    pub spare_work: u64,
    pub spare_items: usize,
    /// The work of finding levels, which grows with the depth of a tree as well as with its size.
    pub level_work: Cell<u64>,
}

impl Compiler {
    pub fn new(constant_items: Vec<RuleValue>, slots: usize, state_slots: &[usize]) -> Self {
        let mut levels = vec![0; slots];
        state_slots.iter().for_each(|&slot| levels[slot] = 1);
        Self {
            constant_items,
            levels,
            open_loops: Vec::new(),
            loop_depth: 1,
            hoisted: 0,
            work: 0,
            bytes: 0,
            spare_work: FOLDING_WORK,
            spare_items: FOLDED_ITEMS,
            level_work: Cell::new(0),
        }
    }

    /// Boxes something, and counts its memory.
    pub fn boxed<T>(&mut self, value: T) -> Box<T> {
        self.bytes += size_of::<T>();
        Box::new(value)
    }

    pub fn slice<T>(&mut self, items: Vec<T>) -> Box<[T]> {
        self.bytes += size_of_val(&*items);
        items.into()
    }

    pub fn code<T>(
        &mut self,
        code: impl Fn(&mut RuleFrame<'_>) -> Fallible<T> + Send + Sync + 'static,
    ) -> Code<T> {
        self.work += NODE_WORK;
        self.boxed(code)
    }

    pub fn computed(
        &mut self,
        code: impl Fn(&mut RuleFrame<'_>) -> Fallible<RuleValue> + Send + Sync + 'static,
    ) -> Operand {
        self.work += NODE_WORK;
        let code = move |frame: &mut RuleFrame<'_>| code(frame).map_err(|it| frame.fail(it)).ok();
        Operand::Computed(self.boxed(code))
    }

    /// What `compile` gives, and its work, which is left for the caller to pay.
    pub fn priced<T>(&mut self, compile: impl FnOnce(&mut Self) -> T) -> (T, u64) {
        let outer = std::mem::take(&mut self.work);
        let compiled = compile(self);
        (compiled, std::mem::replace(&mut self.work, outer))
    }

    pub fn level(&self, expr: &Expr) -> usize {
        self.level_work.update(|work| work + 8);
        match expr.kind {
            ExprKind::Variable(slot) => self.levels[slot],
            _ => expr.children().iter().map(|child| self.level(child)).max().unwrap_or(0),
        }
    }

    pub fn operand(&mut self, expr: &Expr) -> Operand {
        // Anything smaller takes no longer than looking its value up.
        let is_worth_hoisting = match expr.kind {
            ExprKind::Constant(value) => return Operand::Constant(value),
            ExprKind::Variable(slot) => return Operand::Variable(slot),
            ExprKind::Call(Function::Len, _) => expr.size > 2,
            ExprKind::Call(..) | ExprKind::Slice(..) | ExprKind::Tuple(_) | ExprKind::List(_) => {
                true
            }
            _ => expr.size > 3,
        };
        let level = self.level(expr);
        if level == 0
            && let Some(value) = self.fold(expr)
        {
            return Operand::Constant(value);
        }
        if !is_worth_hoisting || level.max(1) >= self.loop_depth {
            return self.compound(expr);
        }
        let level = level.max(1);
        let loop_depth = std::mem::replace(&mut self.loop_depth, level);
        let (operand, work) = self.priced(|compiler| compiler.compound(expr));
        let cell = self.hoisted;
        (self.loop_depth, self.hoisted) = (loop_depth, cell + 1);
        self.open_loops[level - 1].push(cell);
        self.computed(move |frame| match frame.hoisted[cell] {
            Some(value) => Ok(value),
            None => hoist(frame, cell, &operand, work),
        })
    }

    pub fn operands(&mut self, exprs: &[Expr]) -> Box<[Operand]> {
        let operands = exprs.iter().map(|expr| self.operand(expr)).collect();
        self.work += exprs.len() as u64;
        self.slice(operands)
    }
}

#[inline(never)]
fn hoist(
    frame: &mut RuleFrame<'_>,
    cell: usize,
    operand: &Operand,
    work: u64,
) -> Fallible<RuleValue> {
    frame.meter.count(NODE_WORK + work);
    let mark = frame.arena.mark();
    let value = operand.get(frame)?;
    // If it made no items, those that it refers to are of variables that outlast it.
    if matches!(value, RuleValue::Number(_)) || frame.arena.mark() == mark || frame.arena.pin() {
        frame.hoisted[cell] = Some(value);
    }
    Ok(value)
}
