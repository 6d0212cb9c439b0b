//! The functions that make their items one at a time.

use super::arena::{Arena, Indexable};
use super::arguments::Argument;
use super::frame::{CONTINUE, Flow, RuleFrame};
use super::loops::{ItemSource, TURN_WORK, Visitor};
use crate::language::arithmetic::Operator;
use crate::language::fault::{Fallible, Fault};
use crate::language::syntax::Function;
use crate::language::value::RuleValue;

/// The work of starting an iterator, which allocates.
const START_WORK: u64 = 60;

impl RuleFrame<'_> {
    pub(super) fn iterate(
        &mut self,
        function: Function,
        arguments: &[Argument],
        visit: &mut Visitor<'_>,
    ) -> Flow {
        self.meter.spend(START_WORK)?;
        match function {
            Function::Enumerate => {
                let start = arguments.get(1).map_or(Ok(0), Argument::number)?;
                self.enumerate(&arguments[0].source(), start, visit)
            }
            Function::Combinations => self.combinations(arguments, visit),
            Function::Permutations => self.permutations(arguments, visit),
            Function::Partitions => self.partitions(arguments, visit),
            Function::Zip => self.zip(arguments, visit),
            Function::Product => self.product(arguments, visit),
            _ => unreachable!("no other function is lazy"),
        }
    }

    pub(super) fn enumerate(
        &mut self,
        source: &ItemSource,
        start: i64,
        visit: &mut Visitor<'_>,
    ) -> Flow {
        let mut count = 0;
        source.visit(self, &mut |frame, item| {
            let (start, offset) = (RuleValue::Number(start), RuleValue::Number(count));
            let index = frame.arena.binary(Operator::Add, start, offset)?;
            count += 1;
            let pair = frame.arena.build(2, |_, at| [index, item][at])?;
            visit(frame, RuleValue::Tuple(pair))
        })
    }

    /// Visits a tuple for `indices`, and for each value that `advance` then gives them. No tuple
    /// has more than `max_len` items.
    fn tuples(
        &mut self,
        (mut indices, max_len): (Vec<i64>, usize),
        item: impl Fn(&Arena<'_>, usize, i64) -> RuleValue,
        advance: &dyn Fn(&mut Vec<i64>) -> Option<()>,
        visit: &mut Visitor<'_>,
    ) -> Flow {
        let mark = self.arena.mark();
        loop {
            self.meter.spend(3 * TURN_WORK + 2 * indices.len() as u64)?;
            let len = indices.len().min(max_len) as u64;
            let tuple = self.arena.build(len, |arena, at| item(arena, at, indices[at]))?;
            let flow = visit(self, RuleValue::Tuple(tuple))?;
            self.arena.free_to(mark);
            if flow.is_break() || advance(&mut indices).is_none() {
                return Ok(flow);
            }
        }
    }

    /// The sources of `zip` or `product`, or `None` if one is empty.
    fn pools(&self, arguments: &[Argument]) -> Fallible<Option<Vec<Indexable>>> {
        let pools = arguments.iter().map(|argument| argument.sequence(&self.arena));
        let pools: Vec<_> = pools.collect::<Fallible<_>>()?;
        Ok(pools.iter().all(|pool| pool.len() > 0).then_some(pools))
    }

    fn zip(&mut self, arguments: &[Argument], visit: &mut Visitor<'_>) -> Flow {
        let Some(pools) = self.pools(arguments)? else { return CONTINUE };
        let Some(len) = pools.iter().map(|pool| pool.len()).min() else { return CONTINUE };
        let advance = |indices: &mut Vec<i64>| {
            let next = indices[0] + 1;
            (next < len).then(|| indices.fill(next))
        };
        let first = (vec![0; pools.len()], pools.len());
        self.tuples(first, |arena, at, index| arena.get(pools[at], index), &advance, visit)
    }

    fn product(&mut self, arguments: &[Argument], visit: &mut Visitor<'_>) -> Flow {
        let Some(pools) = self.pools(arguments)? else { return CONTINUE };
        let advance = |indices: &mut Vec<i64>| {
            let at = (0..indices.len()).rfind(|&at| indices[at] + 1 < pools[at].len())?;
            indices[at] += 1;
            indices[at + 1..].fill(0);
            Some(())
        };
        let first = (vec![0; pools.len()], pools.len());
        self.tuples(first, |arena, at, index| arena.get(pools[at], index), &advance, visit)
    }

    /// What `combinations` or `permutations` picks from, and how many, unless there are too few.
    fn picking(&self, arguments: &[Argument]) -> Fallible<Option<(Indexable, i64)>> {
        let pool = arguments[0].sequence(&self.arena)?;
        match arguments.get(1).map_or(Ok(pool.len()), Argument::number)? {
            size @ ..0 => Err(Fault::mistake(format!("Cannot pick {size} items."))),
            size => Ok((size <= pool.len()).then_some((pool, size))),
        }
    }

    fn combinations(&mut self, arguments: &[Argument], visit: &mut Visitor<'_>) -> Flow {
        let Some((pool, size)) = self.picking(arguments)? else { return CONTINUE };
        self.arena.check_room(size as u64)?;
        let advance = |indices: &mut Vec<i64>| {
            let at = (0..indices.len()).rfind(|&at| indices[at] < pool.len() - size + at as i64)?;
            let first = indices[at] + 1;
            indices[at..].iter_mut().zip(0..).for_each(|(index, after)| *index = first + after);
            Some(())
        };
        let first = ((0..size).collect(), size as usize);
        self.tuples(first, |arena, _, index| arena.get(pool, index), &advance, visit)
    }

    /// The indices that are picked come first, and the others follow in ascending order. With those
    /// reversed, the next permutation of them all is the first that picks differently.
    fn permutations(&mut self, arguments: &[Argument], visit: &mut Visitor<'_>) -> Flow {
        let Some((pool, size)) = self.picking(arguments)? else { return CONTINUE };
        self.arena.occupy(pool.len() as u64)?;
        let advance = |indices: &mut Vec<i64>| {
            indices[size as usize..].reverse();
            let at = indices.windows(2).rposition(|pair| pair[0] < pair[1])?;
            let larger = indices.iter().rposition(|&index| index > indices[at])?;
            indices.swap(at, larger);
            indices[at + 1..].reverse();
            Some(())
        };
        let first = ((0..pool.len()).collect(), size as usize);
        self.tuples(first, |arena, _, index| arena.get(pool, index), &advance, visit)
    }

    /// In lexicographic order.
    fn partitions(&mut self, arguments: &[Argument], visit: &mut Visitor<'_>) -> Flow {
        let total = arguments[0].number()?;
        let count = arguments.get(1).map(Argument::number).transpose()?;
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
        self.tuples((first, len as usize), |_, _, part| RuleValue::Number(part), &advance, visit)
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
