//! The functions that make their items one at a time.

use super::arena::{Arena, Indexable};
use super::loops::Visitor;
use super::state::{CONTINUE, Flow, Machine};
use crate::language::arithmetic::Operator;
use crate::language::fault::{Fallible, Fault};
use crate::language::syntax::{Expr, Function};
use crate::language::value::RuleValue;

/// The work of starting an iterator, which allocates.
const START_WORK: u64 = 60;

impl<'a> Machine<'a> {
    pub(super) fn iterate(
        &mut self,
        function: Function,
        arguments: &[Expr],
        visit: &mut Visitor<'_, 'a>,
    ) -> Flow {
        self.meter.spend(START_WORK)?;
        match function {
            _ if arguments.iter().any(Expr::is_spread) => {
                let arguments = self.spread(function, arguments)?;
                self.iterate(function, &arguments, visit)
            }
            Function::Enumerate => self.enumerate(arguments, visit),
            Function::Combinations => self.combinations(arguments, visit),
            Function::Partitions => self.partitions(arguments, visit),
            Function::Zip => self.zip(arguments, visit),
            Function::Product => self.product(arguments, visit),
            _ => unreachable!("no other function is lazy"),
        }
    }

    fn enumerate(&mut self, arguments: &[Expr], visit: &mut Visitor<'_, 'a>) -> Flow {
        let start = arguments.get(1).map_or(Ok(0), |start| self.number(start))?;
        let mut count = 0;
        self.each(&arguments[0], &mut |machine, item| {
            let index = machine.binary(
                Operator::Add,
                RuleValue::Number(start),
                RuleValue::Number(count),
            )?;
            count += 1;
            let pair = machine.arena.build(2, |_, at| [index, item][at])?;
            visit(machine, RuleValue::Tuple(pair))
        })
    }

    /// Visits a tuple for `indices`, and for each value that `advance` then gives them.
    fn tuples(
        &mut self,
        mut indices: Vec<i64>,
        item: impl Fn(&Arena<'_>, usize, i64) -> RuleValue,
        advance: impl Fn(&mut Vec<i64>) -> Option<()>,
        visit: &mut Visitor<'_, 'a>,
    ) -> Flow {
        loop {
            let flow = self.turn(|machine| {
                let len = indices.len() as u64;
                machine.meter.spend(4 + 2 * len)?;
                let tuple = machine.arena.build(len, |arena, at| item(arena, at, indices[at]))?;
                visit(machine, RuleValue::Tuple(tuple))
            })?;
            if flow.is_break() || advance(&mut indices).is_none() {
                return Ok(flow);
            }
        }
    }

    /// The sources of `zip` or `product`, or `None` if one is empty.
    fn pools(&mut self, arguments: &[Expr]) -> Fallible<Option<Vec<Indexable>>> {
        let pools: Vec<_> = arguments.iter().map(|a| self.sequence(a)).collect::<Fallible<_>>()?;
        Ok(pools.iter().all(|pool| pool.len() > 0).then_some(pools))
    }

    fn zip(&mut self, arguments: &[Expr], visit: &mut Visitor<'_, 'a>) -> Flow {
        let Some(pools) = self.pools(arguments)? else { return CONTINUE };
        let Some(len) = pools.iter().map(|pool| pool.len()).min() else { return CONTINUE };
        let advance = |indices: &mut Vec<i64>| {
            let next = indices[0] + 1;
            (next < len).then(|| indices.fill(next))
        };
        self.tuples(vec![0; pools.len()], |arena, at, i| arena.get(pools[at], i), advance, visit)
    }

    fn product(&mut self, arguments: &[Expr], visit: &mut Visitor<'_, 'a>) -> Flow {
        let Some(pools) = self.pools(arguments)? else { return CONTINUE };
        let advance = |indices: &mut Vec<i64>| {
            let at = (0..indices.len()).rfind(|&at| indices[at] + 1 < pools[at].len())?;
            indices[at] += 1;
            indices[at + 1..].fill(0);
            Some(())
        };
        self.tuples(vec![0; pools.len()], |arena, at, i| arena.get(pools[at], i), advance, visit)
    }

    fn combinations(&mut self, arguments: &[Expr], visit: &mut Visitor<'_, 'a>) -> Flow {
        let (pool, size) = (self.sequence(&arguments[0])?, self.number(&arguments[1])?);
        if size < 0 {
            return Err(Fault::mistake(format!("A combination cannot have {size} items.")));
        }
        if size > pool.len() {
            return CONTINUE;
        }
        self.arena.check_room(size as u64)?;
        let advance = |indices: &mut Vec<i64>| {
            let at = (0..indices.len()).rfind(|&at| indices[at] < pool.len() - size + at as i64)?;
            let first = indices[at] + 1;
            indices[at..].iter_mut().zip(0..).for_each(|(index, after)| *index = first + after);
            Some(())
        };
        self.tuples((0..size).collect(), |arena, _, index| arena.get(pool, index), advance, visit)
    }

    /// In lexicographic order.
    fn partitions(&mut self, arguments: &[Expr], visit: &mut Visitor<'_, 'a>) -> Flow {
        let total = self.number(&arguments[0])?;
        let count = arguments.get(1).map(|count| self.number(count)).transpose()?;
        let len = count.unwrap_or(total);
        if len < 0 || len > total || (len == 0 && total > 0) {
            return CONTINUE;
        }
        self.arena.check_room(len as u64)?;
        let mut first = vec![1; len as usize];
        if let Some(last) = first.last_mut() {
            *last += total - len;
        }
        let advance = |parts: &mut Vec<i64>| match count {
            Some(_) => next_of_same_length(parts),
            None => next_of_any_length(parts),
        };
        self.tuples(first, |_, _, part| RuleValue::Number(part), advance, visit)
    }
}

/// Raises the last part that can be raised, and makes those after it as small as they can be.
fn next_of_same_length(parts: &mut [i64]) -> Option<()> {
    let (last, rest) = parts.split_last_mut()?;
    let at = rest.iter().rposition(|&part| part < *last - 1)?;
    let raised = rest[at] + 1;
    for part in &mut rest[at..] {
        *last += *part - raised;
        *part = raised;
    }
    Some(())
}

fn next_of_any_length(parts: &mut Vec<i64>) -> Option<()> {
    let (last, before) = (parts.pop()?, parts.pop()?);
    let (raised, mut left) = (before + 1, before + last);
    while left >= 2 * raised {
        parts.push(raised);
        left -= raised;
    }
    parts.push(left);
    Some(())
}
