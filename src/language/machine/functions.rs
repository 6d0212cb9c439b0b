//! The functions and methods that give a value.

use super::arena::{Arena, Indexable};
use super::arguments::Argument;
use super::frame::{BREAK, CONTINUE, RuleFrame, as_number};
use super::loops::{ItemSource, SourceKind, range};
use crate::language::arithmetic::{Operator, overflow};
use crate::language::fault::{Fallible, Fault};
use crate::language::primes::{self, GCD_WORK_PER_BIT, PRODUCT_WORK};
use crate::language::syntax::Function;
use crate::language::value::RuleValue::{self, Number};
use crate::language::value::Span;

/// Which of two `min` or `max` picks. Of two that are equal it is the first.
#[inline(always)]
pub(super) fn better(
    function: Function,
    first: RuleValue,
    second: RuleValue,
    arena: &Arena<'_>,
) -> Fallible<RuleValue> {
    let is_max = function == Function::Max;
    if let (Number(a), Number(b)) = (first, second) {
        return Ok(Number(if is_max { a.max(b) } else { a.min(b) }));
    }
    let order = arena.order(second, first)?;
    Ok(if order.is_ne() && order.is_gt() == is_max { second } else { first })
}

fn natural(function: Function, argument: &Argument) -> Fallible<u64> {
    let number = argument.number()?;
    number.try_into().map_err(|_| {
        let name = function.signature().name;
        Fault::mistake(format!("`{name}` cannot take {number}. Rule negative numbers out."))
    })
}

impl RuleFrame<'_> {
    pub(super) fn apply(&mut self, function: Function, all: &[Argument]) -> Fallible<RuleValue> {
        use Function::*;
        Ok(match (function, all) {
            (Abs, [n]) => Number(n.number()?.checked_abs().ok_or_else(|| overflow("abs(…)"))?),
            (BitCount, [n]) => Number(n.number()?.unsigned_abs().count_ones().into()),
            (BitLength, [n]) => Number(primes::bits(n.number()?.unsigned_abs()) as i64),
            (IsPrime, [n]) => primes::is_prime(n.number()?.max(0) as u64, self.meter)?.into(),
            (Isqrt, [n]) => {
                self.meter.count(10);
                Number(natural(function, n)?.isqrt() as i64)
            }
            (Divisors, [n]) => {
                self.list_of(&primes::divisors(natural(function, n)?, self.meter)?)?
            }
            (Digits, _) => self.digits(all)?,
            (Gcd, _) => self.gcd(all)?,
            (Pow, [base, power]) => self.arena.binary(Operator::Power, base.value, power.value)?,
            (Pow, [base, power, modulus]) => {
                self.modular_power(base.number()?, natural(function, power)?, modulus.number()?)?
            }
            (Range, _) => {
                let mut bounds = [0, 0, 1];
                for (place, bound) in (usize::from(all.len() == 1)..).zip(all) {
                    bounds[place] = bound.number()?;
                }
                self.arena.range(range(bounds[0], bounds[1], bounds[2])?)?
            }
            (Len, [items]) => Number(self.arena.sequence(items.value)?.len()),
            (Count | Index, [items, sought]) => {
                let items = self.arena.ordered(items.value).map_err(|f| f.at(items.location))?;
                Number(self.search(function, items, sought.value)?)
            }
            (List, []) => RuleValue::List(Span::new(0, 0)),
            (Set, []) => RuleValue::Set(Span::new(0, 0)),
            (Tuple, []) => RuleValue::Tuple(Span::new(0, 0)),
            (Sum, [items, start]) => self.reduce(function, &items.source(), start.value)?,
            (_, [items]) => self.reduce(function, &items.source(), Number(0))?,
            (Xor, _) => Number(all.iter().try_fold(0, |sum, it| it.number().map(|it| sum ^ it))?),
            (_, [first, rest @ ..]) => {
                let better = |best, it: &Argument| better(function, best, it.value, &self.arena);
                rest.iter().try_fold(first.value, better)?
            }
            (_, []) => unreachable!("the arguments have been counted"),
        })
    }

    /// Makes one value of all the items of `source`. A sum begins with `start`.
    #[inline]
    pub(super) fn reduce(
        &mut self,
        function: Function,
        source: &ItemSource,
        start: RuleValue,
    ) -> Fallible<RuleValue> {
        // What the result holds is kept from turn to turn, and then belongs to the caller's turn.
        let floor = self.arena.floor;
        let result = match function {
            Function::Any | Function::All => self.finds(source, function == Function::Any),
            Function::Sum => self.sum(source, start),
            Function::Min | Function::Max => self.extreme(function, source),
            Function::Xor => self.xor(source),
            _ => self.collect(function, source),
        };
        self.arena.floor = floor;
        result
    }

    /// `any` seeks an item that is true, and `all` one that is false.
    #[inline(never)]
    fn finds(&mut self, source: &ItemSource, sought: bool) -> Fallible<RuleValue> {
        let flow = source.each(self, |frame, item| match frame.arena.is_true(item) == sought {
            true => BREAK,
            false => CONTINUE,
        });
        Ok((flow?.is_break() == sought).into())
    }

    #[inline(never)]
    fn sum(&mut self, source: &ItemSource, mut sum: RuleValue) -> Fallible<RuleValue> {
        let _ = source.each(self, |frame, item| {
            if let (Number(sum), Number(item)) = (&mut sum, item)
                && let Some(total) = sum.checked_add(item)
            {
                *sum = total;
            } else {
                sum = frame.arena.binary(Operator::Add, sum, item)?;
                frame.arena.keep(sum);
            }
            CONTINUE
        })?;
        Ok(sum)
    }

    fn xor(&mut self, source: &ItemSource) -> Fallible<RuleValue> {
        let mut sum = 0;
        let _ = source.visit(self, &mut |_, item| {
            sum ^= as_number(item)?;
            CONTINUE
        })?;
        Ok(Number(sum))
    }

    #[inline(never)]
    fn extreme(&mut self, function: Function, source: &ItemSource) -> Fallible<RuleValue> {
        let mut best = None;
        let _ = source.each(self, |frame, item| {
            best = Some(best.map_or(Ok(item), |best| better(function, best, item, &frame.arena))?);
            frame.arena.keep(item);
            CONTINUE
        })?;
        best.ok_or_else(|| {
            Fault::mistake("There are no items to compare. Rule that out with an `if`.")
        })
    }

    /// `list`, `tuple`, `sorted` or `set`.
    #[inline(never)]
    fn collect(&mut self, function: Function, source: &ItemSource) -> Fallible<RuleValue> {
        let start = self.arena.pending.len();
        let items = match source.kind {
            SourceKind::Value(_) => source.indexable(self)?,
            _ => None,
        };
        match (function, items) {
            // Nothing changes an item, so a copy is the same items.
            (Function::List, Some(Indexable::Items(span))) => return Ok(RuleValue::List(span)),
            (Function::Tuple, Some(Indexable::Items(span))) => return Ok(RuleValue::Tuple(span)),
            (_, Some(items)) => {
                self.arena.check_room(items.len() as u64)?;
                self.meter.spend(items.len() as u64)?;
                for index in 0..items.len() {
                    self.arena.pending.push(self.arena.get(items, index));
                }
            }
            (_, None) => {
                let _ = source.each(self, |frame, item| {
                    frame.arena.check_room(1)?;
                    frame.arena.keep(item);
                    frame.arena.pending.push(item);
                    CONTINUE
                })?;
            }
        }
        match function {
            Function::Set => self.arena.finish_set(start).map(RuleValue::Set),
            Function::Tuple => self.arena.finish(start).map(RuleValue::Tuple),
            Function::List => self.arena.finish(start).map(RuleValue::List),
            _ => {
                self.arena.sort_pending(start)?;
                self.arena.finish(start).map(RuleValue::List)
            }
        }
    }

    /// `items.count(sought)` or `items.index(sought)`.
    fn search(&self, method: Function, items: Indexable, sought: RuleValue) -> Fallible<i64> {
        let (mut count, mut start) = (0, 0);
        while let Some(index) = self.arena.find(sought, items, start)? {
            if method == Function::Index {
                return Ok(index);
            }
            (count, start) = (count + 1, index + 1);
        }
        let absent = "`index` finds no such item. Rule that out with `if x in items`.";
        if method == Function::Index { Err(Fault::mistake(absent)) } else { Ok(count) }
    }

    fn list_of(&mut self, numbers: &[u64]) -> Fallible<RuleValue> {
        let item = |_: &_, index: usize| Number(numbers[index] as i64);
        self.arena.build(numbers.len() as u64, item).map(RuleValue::List)
    }

    fn gcd(&mut self, arguments: &[Argument]) -> Fallible<RuleValue> {
        let mut divisor = 0;
        for argument in arguments {
            let number = argument.number()?.unsigned_abs();
            self.meter.spend(GCD_WORK_PER_BIT * (1 + primes::bits(number.min(divisor))))?;
            divisor = primes::gcd(divisor, number);
        }
        divisor.try_into().map(Number).map_err(|_| overflow("gcd(…)"))
    }

    /// The result has the sign of the modulus, as a remainder does.
    fn modular_power(&self, base: i64, exponent: u64, modulus: i64) -> Fallible<RuleValue> {
        if modulus == 0 {
            return Err(Fault::mistake("The modulus of `pow` cannot be 0."));
        }
        self.meter.spend(2 * PRODUCT_WORK * (1 + primes::bits(exponent)))?;
        let size = modulus.unsigned_abs();
        let power = primes::power(i128::from(base).rem_euclid(size.into()) as u64, exponent, size);
        Ok(Number(power as i64 + if power > 0 { modulus.min(0) } else { 0 }))
    }

    /// Most significant first.
    fn digits(&mut self, arguments: &[Argument]) -> Fallible<RuleValue> {
        let mut number = natural(Function::Digits, &arguments[0])?;
        let base = arguments.get(1).map_or(Ok(10), Argument::number)?;
        if base < 2 {
            return Err(Fault::mistake(format!("{base} is not a base. Use 2 or more.")));
        }
        let mut digits = [0; 64];
        let mut start = digits.len();
        while number > 0 || start == digits.len() {
            start -= 1;
            (number, digits[start]) = (number / base as u64, number % base as u64);
        }
        self.meter.spend(20 + 5 * (digits.len() - start) as u64)?;
        self.list_of(&digits[start..])
    }
}
