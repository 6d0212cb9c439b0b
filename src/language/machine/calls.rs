//! The functions that give a value.

use std::cmp::Ordering;

use super::expressions::as_number;
use super::state::{BREAK, CONTINUE, Machine};
use crate::language::arithmetic::{Operator, overflow};
use crate::language::fault::{Fallible, Fault};
use crate::language::primes::{self, GCD_WORK_PER_BIT};
use crate::language::syntax::{Expr, Function};
use crate::language::value::{Progression, RuleValue, Span};

impl Machine<'_> {
    #[inline(never)]
    pub(super) fn call(
        &mut self,
        call: &Expr,
        function: Function,
        arguments: &[Expr],
    ) -> Fallible<RuleValue> {
        match function {
            Function::Partitions => self.collect(call).map(RuleValue::List),
            _ if arguments.iter().any(Expr::is_spread) => {
                let arguments = self.spread(function, arguments)?;
                self.call(call, function, &arguments)
            }
            Function::Min => self.extreme(arguments, Ordering::Less),
            Function::Max => self.extreme(arguments, Ordering::Greater),
            Function::Range => self.range(arguments),
            Function::Sum => {
                let zero = arguments.get(1).map_or(Ok(RuleValue::Number(0)), |a| self.value(a))?;
                self.fold(&arguments[..1], zero, |m, sum, item| m.binary(Operator::Add, sum, item))
            }
            Function::Xor => self.fold(arguments, RuleValue::Number(0), |_, sum, item| {
                Ok(RuleValue::Number(as_number(sum)? ^ as_number(item)?))
            }),
            Function::Any | Function::All => {
                let sought = function == Function::Any;
                let flow = self.each(&arguments[0], &mut |machine, item| {
                    let is_found = machine.arena.is_true(item) == sought;
                    if is_found { BREAK } else { CONTINUE }
                });
                Ok((flow?.is_break() == sought).into())
            }
            Function::Len => {
                let items = self.value(&arguments[0])?;
                Ok(RuleValue::Number(self.arena.sequence(items)?.len()))
            }
            Function::List | Function::Tuple => {
                let items = match arguments {
                    [source] => self.collect(source)?,
                    _ => self.display(&[])?,
                };
                Ok(if function == Function::List {
                    RuleValue::List(items)
                } else {
                    RuleValue::Tuple(items)
                })
            }
            Function::Sorted => self.sorted(&arguments[0]).map(RuleValue::List),
            Function::Abs => {
                let number = self.number(&arguments[0])?;
                number.checked_abs().map(RuleValue::Number).ok_or_else(|| overflow("abs(…)"))
            }
            Function::Gcd => self.gcd(arguments),
            Function::Isqrt => {
                self.meter.spend(10)?;
                Ok(RuleValue::Number(self.natural(function, &arguments[0])?.isqrt() as i64))
            }
            Function::IsPrime => {
                let number = self.number(&arguments[0])?.max(0);
                Ok(primes::is_prime(number as u64, self.meter)?.into())
            }
            Function::Divisors => {
                let divisors =
                    primes::divisors(self.natural(function, &arguments[0])?, self.meter)?;
                self.list_of(&divisors)
            }
            Function::Digits => self.digits(arguments),
            Function::BitCount | Function::BitLength => self.bits(function, &arguments[0]),
            Function::Count => self.count(&arguments[0], &arguments[1]),
            Function::Index => self.index_of(&arguments[0], &arguments[1]),
            Function::Combinations | Function::Enumerate | Function::Product | Function::Zip => {
                unreachable!("an iterator is only looped over")
            }
        }
    }

    fn natural(&mut self, function: Function, argument: &Expr) -> Fallible<u64> {
        let number = self.number(argument)?;
        number.try_into().map_err(|_| {
            let name = function.signature().name;
            Fault::mistake(format!("`{name}` cannot take {number}. Rule negative numbers out."))
        })
    }

    fn list_of(&mut self, numbers: &[u64]) -> Fallible<RuleValue> {
        let item = |_: &_, index: usize| RuleValue::Number(numbers[index] as i64);
        self.arena.build(numbers.len() as u64, item).map(RuleValue::List)
    }

    fn range(&mut self, arguments: &[Expr]) -> Fallible<RuleValue> {
        let mut numbers = [0, 0, 1];
        for (at, argument) in (usize::from(arguments.len() == 1)..).zip(arguments) {
            numbers[at] = self.number(argument)?;
        }
        let [start, stop, step] = numbers;
        if step == 0 {
            return Err(Fault::mistake("The step of a range cannot be 0."));
        }
        let range = Progression::range(start, stop, step);
        self.arena.range(range.ok_or_else(|| overflow("len(range(…))"))?)
    }

    /// Combines the arguments, or the items of the only one.
    #[inline]
    fn fold(
        &mut self,
        arguments: &[Expr],
        mut result: RuleValue,
        mut combine: impl FnMut(&mut Self, RuleValue, RuleValue) -> Fallible<RuleValue>,
    ) -> Fallible<RuleValue> {
        let [source] = arguments else {
            return arguments.iter().try_fold(result, |result, argument| {
                let item = self.value(argument)?;
                combine(self, result, item)
            });
        };
        self.keeping(source, &mut |machine, item| {
            result = combine(machine, result, item).map_err(|fault| fault.at(source.location))?;
            machine.keep(result);
            CONTINUE
        })?;
        Ok(result)
    }

    /// The first item that no other is `better` than.
    fn extreme(&mut self, arguments: &[Expr], better: Ordering) -> Fallible<RuleValue> {
        let mut is_empty = true;
        let best = self.fold(arguments, RuleValue::Number(0), |machine, best, item| {
            let is_better = match (std::mem::take(&mut is_empty), item, best) {
                (true, ..) => true,
                (_, RuleValue::Number(a), RuleValue::Number(b)) => a.cmp(&b) == better,
                _ => machine.arena.order(item, best)? == better,
            };
            Ok(if is_better { item } else { best })
        })?;
        if is_empty {
            return Err(Fault::mistake(
                "There are no items to compare. Rule that out with an `if`.",
            ));
        }
        Ok(best)
    }

    /// A merge sort, since a comparison can fail or run out of budget.
    fn sorted(&mut self, source: &Expr) -> Fallible<Span> {
        let unsorted = self.collect(source)?;
        self.meter.spend(60)?;
        let mut items = self.arena.items(unsorted).to_vec();
        let mut merged = Vec::with_capacity(items.len());
        let mut width = 1;
        while width < items.len() {
            self.meter.spend(4 * items.len() as u64)?;
            for pair in items.chunks(2 * width) {
                let (mut left, mut right) = pair.split_at(width.min(pair.len()));
                while let ([a, ..], [b, ..]) = (left, right) {
                    let side =
                        if self.arena.order(*b, *a)?.is_lt() { &mut right } else { &mut left };
                    merged.extend(side.split_off_first());
                }
                merged.extend(left.iter().chain(right));
            }
            std::mem::swap(&mut items, &mut merged);
            merged.clear();
            width *= 2;
        }
        self.arena.build(items.len() as u64, |_, index| items[index])
    }

    fn gcd(&mut self, arguments: &[Expr]) -> Fallible<RuleValue> {
        let mut divisor = 0;
        for argument in arguments {
            let number = self.number(argument)?.unsigned_abs();
            self.meter.spend(GCD_WORK_PER_BIT * (1 + primes::bits(number.min(divisor))))?;
            divisor = primes::gcd(divisor, number);
        }
        divisor.try_into().map(RuleValue::Number).map_err(|_| overflow("gcd(…)"))
    }

    /// Most significant first.
    fn digits(&mut self, arguments: &[Expr]) -> Fallible<RuleValue> {
        let mut number = self.natural(Function::Digits, &arguments[0])?;
        let base = arguments.get(1).map_or(Ok(10), |base| self.number(base))?;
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
