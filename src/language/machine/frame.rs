//! What compiled code is, and what it runs on.

use std::ops::ControlFlow;

use super::arena::{Arena, Indexable};
use crate::language::fault::{Fallible, Fault, Location};
use crate::language::meter::Meter;
use crate::language::syntax::Target;
use crate::language::value::{RuleValue, Span};

/// Whether a loop is to go on.
pub(crate) type Flow = Fallible<ControlFlow<()>>;

pub(crate) const CONTINUE: Flow = Ok(ControlFlow::Continue(()));
pub(crate) const BREAK: Flow = Ok(ControlFlow::Break(()));

/// The work of giving a name its item.
const NAME_WORK: u64 = 3;

/// Whatever runs code pays for its operators. The code pays for its loops and its sequences.
pub(super) type Code<T> = Box<dyn Fn(&mut RuleFrame<'_>) -> Fallible<T> + Send + Sync>;

pub(super) type ValueCode = dyn Fn(&mut RuleFrame<'_>) -> Option<RuleValue> + Send + Sync;

/// A compiled expression. Most are leaves, which need no call.
pub(super) enum Operand {
    Constant(RuleValue),
    Variable(usize),
    /// It leaves a fault in [`RuleFrame::fault`], so that what it returns fits in two registers.
    Computed(Box<ValueCode>),
}

impl Operand {
    #[inline(always)]
    pub fn get(&self, frame: &mut RuleFrame<'_>) -> Fallible<RuleValue> {
        match self {
            Self::Computed(code) => code(frame).ok_or_else(|| frame.take_fault()),
            Self::Constant(value) => Ok(*value),
            Self::Variable(slot) => Ok(frame.variables[*slot]),
        }
    }

    #[inline(always)]
    pub fn holds(&self, frame: &mut RuleFrame<'_>) -> Fallible<bool> {
        self.get(frame).map(|value| frame.arena.is_true(value))
    }

    #[inline(always)]
    pub fn number(&self, frame: &mut RuleFrame<'_>, location: Location) -> Fallible<i64> {
        as_number(self.get(frame)?).map_err(|fault| fault.at(location))
    }
}

#[inline(always)]
pub(super) fn as_number(value: RuleValue) -> Fallible<i64> {
    match value {
        RuleValue::Number(number) => Ok(number),
        _ => Err(not_a_number(value)),
    }
}

#[cold]
fn not_a_number(value: RuleValue) -> Fault {
    let advice = match value {
        RuleValue::Tuple(_) => {
            "A result `(a, b)` is one heap of two counts: to leave two heaps, write `[a, b]`. To \
             read one count of a heap, write `h[0]`."
        }
        _ => "Pick an item, as in `h[0]`, or loop over them.",
    };
    Fault::mistake(format!("This needs a number, but got {}. {advice}", value.kind()))
}

/// All that changes while code runs.
pub(super) struct RuleFrame<'a> {
    pub meter: &'a Meter<'a>,
    pub arena: Arena<'a>,
    pub variables: Vec<RuleValue>,
    /// The value of each hoisted expression, once it has been needed in this run of its loop.
    pub hoisted: Vec<Option<RuleValue>>,
    /// The result being written, in flat form. It leaves those heaps `times` times over.
    pub words: Vec<i64>,
    pub times: usize,
    /// The bitwise or of that result's counts, which is negative if it is no move.
    pub signs: i64,
    pub fault: Option<Fault>,
}

impl<'a> RuleFrame<'a> {
    pub fn new(
        constants: &'a [RuleValue],
        slots: usize,
        hoisted: usize,
        meter: &'a Meter<'a>,
    ) -> Self {
        Self {
            meter,
            arena: Arena::new(constants, meter),
            variables: vec![RuleValue::Number(0); slots],
            hoisted: vec![None; hoisted],
            words: Vec::new(),
            times: 1,
            signs: 0,
            fault: None,
        }
    }

    #[cold]
    fn take_fault(&mut self) -> Fault {
        self.fault.take().expect("code that gives no value leaves a fault")
    }

    #[cold]
    #[inline(never)]
    pub fn fail(&mut self, fault: Fault) {
        self.fault = Some(fault);
    }

    #[inline(always)]
    pub fn assign(&mut self, target: &Target, value: RuleValue) -> Fallible<()> {
        match target {
            Target::Name { slot, .. } => self.variables[*slot] = value,
            Target::Unpack(targets, at) => self.unpack(targets, value).map_err(|f| f.at(*at))?,
        }
        Ok(())
    }

    fn unpack(&mut self, targets: &[Target], value: RuleValue) -> Fallible<()> {
        self.meter.count(NAME_WORK * (1 + targets.len() as u64));
        let (items, names) = (self.arena.sequence(value).ok(), targets.len() as i64);
        let has_star = targets.iter().any(Target::is_starred);
        let fits = |len| if has_star { len >= names - 1 } else { len == names };
        let Some(items) = items.filter(|items| fits(items.len())) else {
            return Err(Fault::mistake(format!(
                "Cannot unpack {}{} into {names} names. Give one name to each item.",
                value.kind(),
                items.map_or(String::new(), |items| format!(" of length {}", items.len())),
            )));
        };
        let mut next = 0;
        for target in targets {
            let taken = if target.is_starred() { items.len() - (names - 1) } else { 1 };
            let item = match items {
                _ if !target.is_starred() => self.arena.get(items, next),
                Indexable::Items(span) => {
                    RuleValue::List(Span::new(span.start() + next as usize, taken as usize))
                }
                Indexable::Range(_) => {
                    let item = |arena: &Arena<'_>, index| arena.get(items, next + index as i64);
                    RuleValue::List(self.arena.build(taken as u64, item)?)
                }
            };
            self.assign(target, item)?;
            next += taken;
        }
        Ok(())
    }
}
