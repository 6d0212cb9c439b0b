//! The arguments of a call, with those that stand for several: `*items`, and `repeat=` of `product`.

use smallvec::SmallVec;

use super::arena::{Arena, Indexable};
use super::clauses::is_lazy;
use super::compiler::{Compiler, NODE_WORK};
use super::frame::{Operand, RuleFrame, as_number};
use super::loops::{ItemSource, SourceKind};
use crate::language::fault::{Fallible, Fault, Location};
use crate::language::syntax::{Expr, ExprKind, Function};
use crate::language::value::RuleValue;

/// The work of making and then reading an argument that is spread.
const ARGUMENT_WORK: u64 = 10;

/// Such an argument takes the memory of this many items.
const ARGUMENT_ITEMS: u64 = 4;

/// An argument's value, and where a mistake about it is shown.
#[derive(Clone, Copy)]
pub(super) struct Argument {
    pub value: RuleValue,
    pub location: Location,
}

impl Argument {
    #[inline]
    pub fn number(&self) -> Fallible<i64> {
        as_number(self.value).map_err(|fault| fault.at(self.location))
    }

    pub fn sequence(&self, arena: &Arena<'_>) -> Fallible<Indexable> {
        arena.sequence(self.value).map_err(|fault| fault.at(self.location))
    }

    pub fn source(&self) -> ItemSource {
        ItemSource {
            kind: SourceKind::Value(Operand::Constant(self.value)),
            location: self.location,
        }
    }
}

enum Spreading {
    None,
    Starred,
    Repeat,
}

pub(super) struct ArgumentList {
    function: Function,
    each: Box<[(Spreading, Operand, Location)]>,
}

impl Compiler {
    /// An iterator among them is read into a list.
    pub(super) fn arguments(&mut self, function: Function, arguments: &[Expr]) -> ArgumentList {
        let compile = |argument: &Expr| {
            let (spreading, expr) = match &argument.kind {
                ExprKind::Starred(items) => (Spreading::Starred, &**items),
                ExprKind::Repeat(times) => (Spreading::Repeat, &**times),
                _ => (Spreading::None, argument),
            };
            let operand = match is_lazy(expr) {
                true => self.reduction(Function::List, expr, None, expr.location),
                false => self.operand(expr),
            };
            (spreading, operand, expr.location)
        };
        let each = arguments.iter().map(compile).collect();
        self.work += NODE_WORK * (1 + arguments.len() as u64);
        ArgumentList { function, each: self.slice(each) }
    }
}

impl ArgumentList {
    /// Gives the values as if each had been written out.
    #[inline]
    pub fn evaluate(&self, frame: &mut RuleFrame<'_>) -> Fallible<SmallVec<[Argument; 4]>> {
        let (mut all, mut is_spread) = (SmallVec::new(), false);
        for &(ref spreading, ref operand, location) in &self.each {
            let argument = Argument { value: operand.get(frame)?, location };
            if let Spreading::None = spreading {
                all.push(argument);
            } else {
                is_spread = true;
                spread(spreading, argument, &mut all, &mut frame.arena)?;
            }
        }
        if is_spread {
            let count = all.len() - usize::from(self.function.is_method());
            self.function.signature().check_count(count)?;
        }
        Ok(all)
    }
}

fn spread(
    spreading: &Spreading,
    argument: Argument,
    all: &mut SmallVec<[Argument; 4]>,
    arena: &mut Arena<'_>,
) -> Fallible<()> {
    let pay = |arena: &mut Arena<'_>, count: u64| {
        arena.occupy(count.saturating_mul(ARGUMENT_ITEMS))?;
        Fallible::Ok(arena.meter.spend(ARGUMENT_WORK * (3 + count))?)
    };
    if let Spreading::Starred = spreading {
        let items = argument.sequence(arena)?;
        pay(arena, items.len() as u64)?;
        all.extend((0..items.len()).map(|at| Argument { value: arena.get(items, at), ..argument }));
        return Ok(());
    }
    let times = argument.number()?;
    let Ok(times) = u64::try_from(times) else {
        return Err(Fault::mistake(format!("`product` cannot repeat {times} times.")));
    };
    let count = times.saturating_mul(all.len() as u64);
    pay(arena, count)?;
    *all = all.iter().cycle().take(count as usize).copied().collect();
    Ok(())
}
