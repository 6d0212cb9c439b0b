//! Running loops. A source pushes each item to a visitor, so nothing is built that is only looped
//! over.

use std::ops::Range;

use super::arena::Indexable;
use super::frame::{BREAK, CONTINUE, Flow, Operand, RuleFrame};
use crate::language::arithmetic::overflow;
use crate::language::fault::{Fallible, Fault, Location};
use crate::language::syntax::Target;
use crate::language::value::{Progression, RuleValue};

/// The work of one turn of a loop, and of starting one.
pub(super) const TURN_WORK: u64 = 3;
pub(super) const LOOP_WORK: u64 = 12;

/// Takes an item. What the item holds is freed when this returns, unless it is kept.
pub(super) type Visitor<'v> = dyn FnMut(&mut RuleFrame<'_>, RuleValue) -> Flow + 'v;

pub(super) type LazyItems = Box<dyn Fn(&mut RuleFrame<'_>, &mut Visitor<'_>) -> Flow + Send + Sync>;

/// What a loop or a function takes its items from.
pub(super) struct ItemSource {
    pub kind: SourceKind,
    pub location: Location,
}

pub(super) enum SourceKind {
    Value(Operand),
    /// The start, stop and step of a call of `range`, which need not become a value.
    Range(Box<[(Operand, Location); 3]>),
    Generator(Box<(LoopNest, Operand)>),
    Iterator(LazyItems),
}

/// The clauses of a comprehension. Each `work` pays for all that is evaluated from there up to the
/// next condition or loop.
pub(super) struct LoopNest {
    pub work: u64,
    /// The conditions before any loop.
    pub guards: Box<[Guard]>,
    pub loops: Box<[ForLoop]>,
}

/// An `if`, or one side of an `and` in it.
pub(super) struct Guard {
    pub condition: Operand,
    pub work: u64,
}

/// A `for` and the conditions that follow it.
pub(super) struct ForLoop {
    pub source: ItemSource,
    pub names: LoopNames,
    pub work: u64,
    pub guards: Box<[Guard]>,
    /// The values that are hoisted out of it.
    pub hoisted: Box<[usize]>,
}

/// How a turn sets the loop's variables.
pub(super) enum LoopNames {
    Item(Target),
    /// `for i, x in enumerate(items)` makes no pairs: this slot gets the index.
    Enumerated(usize, Target),
    /// The source is the numbers of the rows.
    Row(TurnTable),
}

/// The values that some variables have in each turn.
pub(super) struct TurnTable {
    pub slots: Box<[usize]>,
    pub rows: usize,
    /// A column for each slot, end to end.
    pub numbers: Box<[i64]>,
}

#[inline]
pub(super) fn range(start: i64, stop: i64, step: i64) -> Fallible<Progression> {
    if step == 0 {
        return Err(Fault::mistake("The step of a range cannot be 0."));
    }
    Progression::range(start, stop, step).ok_or_else(|| overflow("len(range(…))"))
}

/// Pays `work` for each turn, runs it, and frees what it made.
#[inline(always)]
pub(super) fn turns(
    frame: &mut RuleFrame<'_>,
    indices: Range<i64>,
    work: u64,
    mut turn: impl FnMut(&mut RuleFrame<'_>, i64) -> Flow,
) -> Flow {
    let mark = frame.arena.mark();
    for index in indices {
        frame.meter.spend(work)?;
        let flow = turn(frame, index)?;
        frame.arena.free_to(mark);
        if flow.is_break() {
            return BREAK;
        }
    }
    CONTINUE
}

impl ItemSource {
    /// Whether the items are made one at a time.
    pub fn is_lazy(&self) -> bool {
        matches!(self.kind, SourceKind::Generator(_) | SourceKind::Iterator(_))
    }

    /// The items, unless it is lazy.
    #[inline(always)]
    pub fn indexable(&self, frame: &mut RuleFrame<'_>) -> Fallible<Option<Indexable>> {
        let items = match &self.kind {
            SourceKind::Value(operand) => {
                let value = operand.get(frame)?;
                frame.arena.sequence(value)
            }
            SourceKind::Range(bounds) => {
                let [(start, start_at), (stop, stop_at), (step, step_at)] = &**bounds;
                let (start, stop) =
                    (start.number(frame, *start_at)?, stop.number(frame, *stop_at)?);
                range(start, stop, step.number(frame, *step_at)?).map(Indexable::Range)
            }
            SourceKind::Generator(_) | SourceKind::Iterator(_) => return Ok(None),
        };
        items.map(Some).map_err(|fault| fault.at(self.location))
    }

    /// Visits each item. The usual loops are compiled anew for each visitor, so it is for busy ones.
    #[inline(always)]
    pub fn each(
        &self,
        frame: &mut RuleFrame<'_>,
        mut visit: impl FnMut(&mut RuleFrame<'_>, RuleValue) -> Flow,
    ) -> Flow {
        let flow = match &self.kind {
            SourceKind::Generator(generator)
                if let ([only], element) = (&*generator.0.loops, &generator.1)
                    && !only.source.is_lazy() =>
            {
                frame.meter.count(generator.0.work);
                let items = only.start(frame)?.expect("it is not lazy");
                turns(
                    frame,
                    0..items.len(),
                    only.work,
                    #[inline(always)]
                    |frame, index| {
                        only.enter(items, index, frame)?;
                        if !passes(&only.guards, frame)? {
                            return CONTINUE;
                        }
                        let item = element.get(frame)?;
                        visit(frame, item)
                    },
                )
            }
            _ => match self.indexable(frame)? {
                Some(items) => turns(frame, 0..items.len(), TURN_WORK - 1, |frame, index| {
                    visit(frame, frame.arena.get(items, index))
                }),
                None => self.visit(frame, &mut visit),
            },
        };
        flow.map_err(|fault| fault.at(self.location))
    }

    /// Does the same with one loop for all visitors.
    #[inline(never)]
    pub fn visit(&self, frame: &mut RuleFrame<'_>, visit: &mut Visitor<'_>) -> Flow {
        let flow = match &self.kind {
            SourceKind::Generator(generator) => generator.0.run(frame, &mut |frame| {
                frame.meter.count(TURN_WORK);
                let item = generator.1.get(frame)?;
                visit(frame, item)
            }),
            SourceKind::Iterator(iterate) => iterate(frame, visit),
            _ => {
                let items = self.indexable(frame)?.expect("it is not lazy");
                turns(frame, 0..items.len(), 2 * TURN_WORK, |frame, index| {
                    visit(frame, frame.arena.get(items, index))
                })
            }
        };
        flow.map_err(|fault| fault.at(self.location))
    }

    pub fn contains(&self, sought: RuleValue, frame: &mut RuleFrame<'_>) -> Fallible<bool> {
        if let SourceKind::Value(items) = &self.kind {
            let items = items.get(frame)?;
            return frame.arena.is_in(sought, items);
        }
        if let Some(items) = self.indexable(frame)? {
            return Ok(frame.arena.find(sought, items, 0)?.is_some());
        }
        let flow = self.visit(frame, &mut |frame, item| match frame.arena.equal(sought, item)? {
            true => BREAK,
            false => CONTINUE,
        });
        Ok(flow?.is_break())
    }
}

#[inline(always)]
pub(super) fn passes(guards: &[Guard], frame: &mut RuleFrame<'_>) -> Fallible<bool> {
    for guard in guards {
        if !guard.condition.holds(frame)? {
            return Ok(false);
        }
        frame.meter.count(guard.work);
    }
    Ok(true)
}

impl LoopNest {
    /// Runs `body` for every turn of the loops that passes the conditions.
    #[inline(always)]
    pub fn run(
        &self,
        frame: &mut RuleFrame<'_>,
        body: &mut impl FnMut(&mut RuleFrame<'_>) -> Flow,
    ) -> Flow {
        self.run_outer(self.loops.len(), frame, body)
    }

    /// The same for only the first `loops`.
    #[inline(always)]
    pub fn run_outer(
        &self,
        loops: usize,
        frame: &mut RuleFrame<'_>,
        body: &mut impl FnMut(&mut RuleFrame<'_>) -> Flow,
    ) -> Flow {
        frame.meter.count(self.work);
        match &self.loops[..loops] {
            _ if !passes(&self.guards, frame)? => CONTINUE,
            [] => body(frame),
            [first, inner @ ..] => first.run(inner, frame, body),
        }
    }
}

impl ForLoop {
    /// Forgets what was hoisted, and gives the items unless they are made one at a time.
    #[inline(always)]
    pub fn start(&self, frame: &mut RuleFrame<'_>) -> Fallible<Option<Indexable>> {
        self.hoisted.iter().for_each(|&cell| frame.hoisted[cell] = None);
        self.source.indexable(frame)
    }

    /// Sets the variables for the turn at `index`.
    #[inline(always)]
    pub fn enter(&self, items: Indexable, index: i64, frame: &mut RuleFrame<'_>) -> Fallible<()> {
        let target = match &self.names {
            LoopNames::Item(target) => target,
            LoopNames::Enumerated(slot, target) => {
                frame.variables[*slot] = RuleValue::Number(index);
                target
            }
            LoopNames::Row(table) => {
                for (column, &slot) in table.slots.iter().enumerate() {
                    let number = table.numbers[column * table.rows + index as usize];
                    frame.variables[slot] = RuleValue::Number(number);
                }
                return Ok(());
            }
        };
        frame.assign(target, frame.arena.get(items, index))
    }

    fn run<B>(&self, inner: &[Self], frame: &mut RuleFrame<'_>, body: &mut B) -> Flow
    where
        B: FnMut(&mut RuleFrame<'_>) -> Flow,
    {
        let Some(items) = self.start(frame)? else {
            let LoopNames::Item(target) = &self.names else { unreachable!("others are indexed") };
            return self.source.visit(frame, &mut |frame, item| {
                frame.meter.count(self.work);
                frame.assign(target, item)?;
                self.finish_turn(inner, frame, body)
            });
        };
        turns(frame, 0..items.len(), self.work, |frame, index| {
            self.enter(items, index, frame)?;
            self.finish_turn(inner, frame, body)
        })
    }

    #[inline(always)]
    fn finish_turn<B>(&self, inner: &[Self], frame: &mut RuleFrame<'_>, body: &mut B) -> Flow
    where
        B: FnMut(&mut RuleFrame<'_>) -> Flow,
    {
        match inner {
            _ if !passes(&self.guards, frame)? => CONTINUE,
            [] => body(frame),
            [next, inner @ ..] => next.run(inner, frame, body),
        }
    }
}
