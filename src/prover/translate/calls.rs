//! The functions of the language, on one path.

use std::ops::ControlFlow;
use std::rc::Rc;

use super::interpreter::Interpreter;
use super::linear::Linear;
use super::path::{Followed, PathEnd};
use super::symbolic::{SequenceKind, Symbolic, SymbolicRange};
use crate::language::{Expr, ExprKind, Function, Meter, Operator, divisors, gcd, is_prime};
use crate::limits::saturating_usize;
use crate::prover::automaton::{Sign, Tally};

impl Interpreter<'_> {
    /// The values of a call's arguments, with `*items` and `repeat=` written out.
    pub fn arguments(&mut self, function: Function, arguments: &[Expr]) -> Followed<Vec<Symbolic>> {
        let mut values = Vec::new();
        for argument in arguments {
            match &argument.kind {
                ExprKind::Starred(items) => {
                    let items = self.value(items)?;
                    let items = self.path.items(&items)?;
                    self.path.make_room(items.len())?;
                    values.extend_from_slice(&items);
                }
                ExprKind::Repeat(times) => {
                    let times = self.number(times)?;
                    let times = self.path.known(&times, "repeats items by")?;
                    let times = u64::try_from(times).map_err(|_| PathEnd::mistake())?;
                    let count = values.len().saturating_mul(saturating_usize(times));
                    self.path.make_room(count)?;
                    values = values.iter().cycle().take(count).cloned().collect();
                }
                _ => values.push(self.value(argument)?),
            }
        }
        let count = values.len() - usize::from(function.is_method());
        match function.signature().arguments.contains(&count) {
            true => Ok(values),
            false => Err(PathEnd::mistake()),
        }
    }

    pub fn call(&mut self, function: Function, arguments: &[Expr]) -> Followed<Symbolic> {
        use Function::*;
        if let (Any | All, [source]) = (function, arguments)
            && !source.is_spread()
        {
            // Stopping at the first item that decides keeps the paths few.
            let sought = function == Any;
            let is_found = self.each(source, &mut |interpreter, item| {
                let is_sought = interpreter.path.is_true(&item)? == sought;
                Ok(if is_sought { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
            })?;
            return Ok((is_found == sought).into());
        }
        if let (Isqrt, [radicand]) = (function, arguments)
            && !radicand.is_spread()
            && let Some(root) = self.root_of_five_squares(radicand)?
        {
            return Ok(Symbolic::Number(root));
        }
        let arguments = self.arguments(function, arguments)?;
        match function {
            BitCount | BitLength
                if !self.path.has_few_values(&arguments[0].clone().number()?)? =>
            {
                let tally = if function == BitCount { Tally::Ones } else { Tally::Length };
                self.path.count_digits(arguments[0].clone().number()?, tally).map(Symbolic::Number)
            }
            Abs => self.path.absolute(arguments[0].clone().number()?).map(Symbolic::Number),
            Len => self.path.length(&arguments[0]).map(Symbolic::Number),
            Range => self.range(arguments),
            Min | Max => self.extreme(function, arguments),
            Sum => {
                let zero = arguments.get(1).cloned().unwrap_or(0.into());
                let items = self.path.items(&arguments[0])?;
                items.iter().try_fold(zero, |sum, x| self.binary(Operator::Add, sum, x.clone()))
            }
            Xor => {
                let mut sum = None;
                for item in &*self.operands(arguments)? {
                    let number = item.clone().number()?;
                    sum = Some(match sum {
                        Some(sum) => self.path.bitwise(sum, number, |a, b| a ^ b)?,
                        None => number,
                    });
                }
                Ok(Symbolic::Number(sum.unwrap_or_default()))
            }
            List | Tuple | Sorted => {
                let items = arguments.first().map(|items| self.path.items(items)).transpose()?;
                let items = items.unwrap_or_default();
                let items =
                    if function == Sorted { self.path.sorted(&items)? } else { items.to_vec() };
                let kind = if function == Tuple { SequenceKind::Tuple } else { SequenceKind::List };
                self.path.sequence(kind, items)
            }
            Index => {
                let items = self.path.items(&arguments[0])?;
                let index = self.path.position(&arguments[1], &items)?;
                index.map(|index| (index as i64).into()).ok_or_else(PathEnd::mistake)
            }
            Count => {
                let mut count = 0;
                for item in &*self.path.items(&arguments[0])? {
                    count += i64::from(self.path.are_equal(&arguments[1], item)?);
                }
                Ok(count.into())
            }
            Enumerate | Zip | Product | Combinations => {
                let tuples = self.tuples(function, &arguments)?.into_iter();
                let tuples =
                    tuples.map(|items| Symbolic::Sequence(SequenceKind::Tuple, items.into()));
                self.path.sequence(SequenceKind::List, tuples.collect())
            }
            BitCount | BitLength | Digits | Divisors | Gcd | IsPrime | Isqrt => {
                let use_made = format!("calls `{}` on", function.signature().name);
                let known = |number: Symbolic| self.path.known(&number.number()?, &use_made);
                let numbers: Vec<_> = arguments.into_iter().map(known).collect::<Followed<_>>()?;
                self.on_known_numbers(function, &numbers)
            }
            Pow => match <[Symbolic; 2]>::try_from(arguments) {
                Ok([base, exponent]) => self.binary(Operator::Power, base, exponent),
                Err(_) => Err(PathEnd::beyond("takes a power modulo a number")),
            },
            Permutations => Err(PathEnd::beyond("lists permutations")),
            Set => Err(PathEnd::beyond("uses a set other than to loop over it or to search it")),
            Any | All => Err(PathEnd::beyond("spreads the argument of `any` or `all`")),
            Partitions => Err(PathEnd::beyond("lists partitions within an expression")),
        }
    }

    /// The value of something that is only looped over or searched. A set is then as good as the
    /// list of its members.
    pub fn items_of(&mut self, source: &Expr) -> Followed<Symbolic> {
        let ExprKind::Call(Function::Set, arguments) = &source.kind else {
            return self.value(source);
        };
        let arguments = self.arguments(Function::Set, arguments)?;
        let items = arguments.first().map(|items| self.path.items(items)).transpose()?;
        let items = items.unwrap_or_default();
        if !items.iter().all(|item| matches!(item, Symbolic::Number(_))) {
            return Err(PathEnd::beyond("makes a set of anything but numbers"));
        }
        let mut members: Vec<Symbolic> = Vec::new();
        for item in self.path.sorted(&items)? {
            if !members.last().map_or(Ok(false), |last| self.path.are_equal(last, &item))? {
                members.push(item);
            }
        }
        self.path.sequence(SequenceKind::List, members)
    }

    /// The arguments, or the items of the only one.
    fn operands(&mut self, arguments: Vec<Symbolic>) -> Followed<Rc<[Symbolic]>> {
        match &*arguments {
            [items] => self.path.items(items),
            _ => Ok(arguments.into()),
        }
    }

    fn range(&mut self, arguments: Vec<Symbolic>) -> Followed<Symbolic> {
        let mut numbers = [0, 0, 1].map(Linear::from);
        for (at, argument) in (usize::from(arguments.len() == 1)..).zip(arguments) {
            numbers[at] = argument.number()?;
        }
        let [start, stop, step] = numbers;
        let step = self.path.known(&step, "steps by")?;
        if step == 0 || step == i64::MIN {
            return Err(PathEnd::mistake());
        }
        let distance = (stop - &start) * step.signum();
        // The evaluator needs the length to fit, and that is no more than the distance.
        if !self.path.ceilings.keep_within(&distance, i64::MAX.into()) {
            return Err(PathEnd::overflow());
        }
        Ok(Symbolic::Range(Rc::new(SymbolicRange { start, step, distance })))
    }

    /// The first item that no other beats.
    fn extreme(&mut self, function: Function, arguments: Vec<Symbolic>) -> Followed<Symbolic> {
        let items = self.operands(arguments)?;
        let unknown = |item: &Symbolic| item.clone().number().ok().filter(|n| !n.terms.is_empty());
        if let Some(numbers) = items.iter().map(unknown).collect::<Option<Vec<_>>>()
            && numbers.len() > 2
        {
            // Keeping the best so far would fork on every item. This way each winner has one path.
            let winner = self.path.choose(numbers.len())?;
            let direction = if function == Function::Max { 1 } else { -1 };
            for (at, other) in numbers.iter().enumerate() {
                let lead = (other.clone() - &numbers[winner]) * direction;
                self.path.require(lead + i64::from(at < winner), Sign::NotPositive)?;
            }
            return Ok(items[winner].clone());
        }
        let (mut best, rest) = items.split_first().ok_or_else(PathEnd::mistake)?;
        for item in rest {
            let (low, high) = if function == Function::Max { (best, item) } else { (item, best) };
            if self.path.is_less(low, high, false)? {
                best = item;
            }
        }
        Ok(best.clone())
    }

    /// The items of `enumerate`, `zip`, `product` or `combinations`.
    fn tuples(
        &mut self,
        function: Function,
        arguments: &[Symbolic],
    ) -> Followed<Vec<Vec<Symbolic>>> {
        let sources = match function {
            Function::Zip | Function::Product => arguments,
            _ => &arguments[..1],
        };
        let pools: Vec<_> = sources.iter().map(|s| self.path.items(s)).collect::<Followed<_>>()?;
        let mut tuples = Vec::new();
        match function {
            Function::Enumerate => {
                let start = arguments.get(1).cloned().unwrap_or(0.into()).number()?;
                for (index, item) in (0..).zip(&*pools[0]) {
                    self.path.make_room(2)?;
                    let index = self.path.checked(start.clone() + index)?;
                    tuples.push(vec![Symbolic::Number(index), item.clone()]);
                }
            }
            Function::Zip => {
                for index in 0..pools.iter().map(|pool| pool.len()).min().unwrap_or(0) {
                    self.path.make_room(pools.len())?;
                    tuples.push(pools.iter().map(|pool| pool[index].clone()).collect());
                }
            }
            _ => {
                let is_product = function == Function::Product;
                let size = if is_product { pools.len() } else { self.combination_size(arguments)? };
                self.path.make_room(size)?;
                // Each tuple so far, with the first index that its next item may have.
                let mut started = vec![(Vec::new(), 0)];
                for place in 0..size {
                    let pool = &pools[if is_product { place } else { 0 }];
                    for (items, first) in std::mem::take(&mut started) {
                        for (index, item) in pool.iter().enumerate().skip(first) {
                            self.path.make_room(place + 1)?;
                            let items = [&*items, std::slice::from_ref(item)].concat();
                            started.push((items, if is_product { 0 } else { index + 1 }));
                        }
                    }
                }
                tuples.extend(started.into_iter().map(|(items, _)| items));
            }
        }
        Ok(tuples)
    }

    /// The functions that an automaton does not compute, on numbers that have few values.
    fn on_known_numbers(&mut self, function: Function, numbers: &[i64]) -> Followed<Symbolic> {
        let budget = self.path.budget;
        let list: Vec<_> = match (function, numbers) {
            (Function::Gcd, _) => {
                budget.spend(300 * numbers.len() as u64)?;
                let divisor = numbers.iter().map(|number| number.unsigned_abs()).fold(0, gcd);
                return i64::try_from(divisor).map(Symbolic::from).map_err(|_| PathEnd::overflow());
            }
            (Function::BitCount, &[n]) => {
                return Ok(i64::from(n.unsigned_abs().count_ones()).into());
            }
            (Function::BitLength, &[n]) => {
                return Ok(i64::from(u64::BITS - n.unsigned_abs().leading_zeros()).into());
            }
            (Function::IsPrime, &[n]) => {
                return Ok(Meter::run(budget, |meter| is_prime(n.max(0) as u64, meter))?.into());
            }
            (Function::Isqrt, &[n @ (0..)]) => return Ok(n.isqrt().into()),
            (Function::Divisors, &[n @ (0..)]) => {
                let divisors = Meter::run(budget, |meter| divisors(n as u64, meter))?;
                divisors.into_iter().map(|divisor| divisor as i64).collect()
            }
            (Function::Digits, &[n @ (0..)] | &[n @ (0..), (2..)]) => {
                let base = numbers.get(1).copied().unwrap_or(10);
                let places = 0..=n.checked_ilog(base).unwrap_or(0);
                places.rev().map(|place| n / base.pow(place) % base).collect()
            }
            _ => return Err(PathEnd::mistake()),
        };
        self.path.sequence(SequenceKind::List, list.into_iter().map(Symbolic::from).collect())
    }
}
