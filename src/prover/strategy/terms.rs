//! Small expressions in a heap's counts, in order of size.
//!
//! Each is known by its values on some sample heaps. One that has the values of a smaller one is
//! dropped, so `n + 1 - 1` is never built on.

use std::ops::Range;

use hashbrown::HashSet;

use crate::budget::Budget;
use crate::error::Result;
use crate::language::Heap;

/// The largest size of a term, and the most terms of one size.
pub(super) const MAX_TERM_SIZE: usize = 5;
const MAX_TERMS: usize = 1_000;

/// No sample has a count past this, so no term overflows.
pub(super) const MAX_SAMPLE_COUNT: i64 = 1 << 22;

/// Constants up to the first are computed with, and those up to the second only compared with.
const MAX_OPERAND: i32 = 3;
const MAX_CONSTANT: i32 = 12;
const MAX_MODULUS: i32 = 9;

/// The work of one term's value on one sample.
const VALUE_WORK: u64 = 5;

/// What terms may be made of. A formula is sought in each of the first three in turn, since a person
/// would sooner read `b == 0 or b > 3` than the shorter `xor(b, 3) > 2`.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Vocabulary {
    /// Sums, differences, doubles, remainders, and the least and the largest of some counts.
    Plain,
    /// Also quotients, and operators on the bits of two numbers that are not constants.
    Bits,
    /// Only the counts, numbers that count their digits, and the remainders of those.
    DigitCounts,
    /// All of `Bits`, with constants anywhere. A value is one term, so it has no plainer form.
    Values,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum TermKind {
    /// It has one value on all the samples.
    Constant,
    /// One of the heap's counts.
    Count,
    Double,
    /// With its modulus.
    Remainder(usize),
    DigitCount,
    Other,
}

/// A way to count the binary digits of a number, which is written around that number's code.
pub(super) struct DigitMeasure {
    pub code: fn(&str) -> String,
    pub apply: fn(i32) -> i32,
}

pub(super) const LENGTH: DigitMeasure = DigitMeasure {
    code: |n| format!("{n}.bit_length()"),
    apply: |n| (i32::BITS - n.unsigned_abs().leading_zeros()) as i32,
};

/// The place of the lowest one, counted from 1.
pub(super) const LOWEST_ONE: DigitMeasure = DigitMeasure {
    code: |n| format!("({n} & -{n}).bit_length()"),
    apply: |n| (LENGTH.apply)(n & -n),
};

pub(super) const ONES: DigitMeasure = DigitMeasure {
    code: |n| format!("{n}.bit_count()"),
    apply: |n| n.unsigned_abs().count_ones() as i32,
};

/// How tightly the outermost operator of a term holds its operands, loosest first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Precedence {
    Bitwise,
    Sum,
    Product,
    Primary,
}

/// Two operands and what is made of them. A `Primary` one is a function.
struct Operation {
    symbol: &'static str,
    precedence: Precedence,
    apply: fn(i32, i32) -> i32,
}

const MINUS: Operation =
    Operation { symbol: "-", precedence: Precedence::Sum, apply: |a, b| a - b };

/// The plainest first, since the first way to write something is the one that is kept.
const COMMUTING: [Operation; 6] = [
    Operation { symbol: "+", precedence: Precedence::Sum, apply: |a, b| a + b },
    Operation { symbol: "min", precedence: Precedence::Primary, apply: i32::min },
    Operation { symbol: "max", precedence: Precedence::Primary, apply: i32::max },
    Operation { symbol: "xor", precedence: Precedence::Primary, apply: |a, b| a ^ b },
    Operation { symbol: "&", precedence: Precedence::Bitwise, apply: |a, b| a & b },
    Operation { symbol: "|", precedence: Precedence::Bitwise, apply: |a, b| a | b },
];

/// These take a constant, which adds nothing to their size, from 2 to the number beside them.
const SCALING: [(Operation, i32); 3] = [
    (
        Operation { symbol: "%", precedence: Precedence::Product, apply: i32::rem_euclid },
        MAX_MODULUS,
    ),
    (Operation { symbol: "//", precedence: Precedence::Product, apply: i32::div_euclid }, 3),
    (Operation { symbol: "*", precedence: Precedence::Product, apply: |a, b| a * b }, 2),
];

pub(super) struct Term {
    pub code: String,
    precedence: Precedence,
    /// On each sample.
    pub values: Vec<i32>,
    pub kind: TermKind,
}

impl Term {
    pub fn is_constant(&self) -> bool {
        self.kind == TermKind::Constant
    }

    /// As the start of a sum.
    pub fn as_summand(&self) -> String {
        self.within(Precedence::Sum, false)
    }

    /// In brackets, unless it is a name or a call.
    pub fn as_primary(&self) -> String {
        self.within(Precedence::Bitwise, false)
    }

    /// As an operand. Few readers know where `&` and `|` rank, so they never rely on that.
    fn within(&self, outer: Precedence, is_right: bool) -> String {
        let is_bare = match outer {
            Precedence::Bitwise => self.precedence == Precedence::Primary,
            _ => self.precedence > outer || self.precedence == outer && !is_right,
        };
        if is_bare { self.code.clone() } else { format!("({})", self.code) }
    }
}

pub(super) struct Terms<'a> {
    pub all: Vec<Term>,
    pub vocabulary: Vocabulary,
    /// Where the terms of each size end in `all`, from size 0.
    ends: Vec<usize>,
    /// The hash of each term's values.
    seen: HashSet<u64>,
    names: &'a [String],
    tuple_name: Option<&'a str>,
    samples: &'a [Heap],
    budget: &'a Budget,
}

impl<'a> Terms<'a> {
    /// There is at least one sample.
    pub fn new(
        vocabulary: Vocabulary,
        names: &'a [String],
        tuple_name: Option<&'a str>,
        samples: &'a [Heap],
        budget: &'a Budget,
    ) -> Self {
        let (all, seen) = Default::default();
        Self { all, vocabulary, ends: vec![0], seen, names, tuple_name, samples, budget }
    }

    /// Where the terms of this size are in `all`. They are made on first use.
    pub fn of_size(&mut self, size: usize) -> Result<Range<usize>> {
        while self.ends.len() <= size {
            match self.ends.len() {
                1 => self.add_leaves()?,
                size => self.add_compounds(size)?,
            }
            self.ends.push(self.all.len());
        }
        Ok(self.ends[size - 1]..self.ends[size])
    }

    fn is_full(&self) -> bool {
        self.all.len() - self.ends[self.ends.len() - 1] >= MAX_TERMS
    }

    /// Whether `term` may be given to a function or an operator of two terms. Some that are short
    /// would be riddles, such as `n | (n // 2)` and `xor(b, 3)`.
    fn may_combine(&self, operation: &Operation, term: &Term) -> bool {
        let is_on_bits = matches!(operation.symbol, "xor" | "&" | "|");
        let takes_constant = match self.vocabulary {
            Vocabulary::DigitCounts => return false,
            Vocabulary::Plain if is_on_bits => return false,
            Vocabulary::Plain => operation.precedence == Precedence::Sum,
            Vocabulary::Bits => !is_on_bits,
            Vocabulary::Values => true,
        };
        match term.is_constant() {
            true => takes_constant && term.values[0] <= MAX_OPERAND,
            false => {
                (operation.precedence, term.precedence)
                    != (Precedence::Bitwise, Precedence::Product)
            }
        }
    }

    /// Whether `term` may be divided, doubled or reduced. `b * 2 % 9` would be a riddle too.
    fn may_scale(&self, operation: &Operation, term: &Term) -> bool {
        let is_scaled = term.precedence == Precedence::Product;
        match (self.vocabulary, operation.symbol) {
            (Vocabulary::DigitCounts, symbol) => symbol == "%" && term.kind == TermKind::DigitCount,
            (Vocabulary::Plain, symbol) => symbol != "//" && !is_scaled,
            (_, "*") => !is_scaled,
            (Vocabulary::Bits, "%") => {
                !matches!(term.kind, TermKind::Double | TermKind::Remainder(_))
            }
            _ => true,
        }
    }

    fn add(
        &mut self,
        values: Vec<i32>,
        (precedence, kind): (Precedence, TermKind),
        code: impl FnOnce(&[Term]) -> String,
    ) -> Result<()> {
        self.budget.spend(100 + VALUE_WORK * values.len() as u64)?;
        let mix = |hash: u64, &value| {
            (hash.rotate_left(5) ^ value as u64).wrapping_mul(0x517c_c1b7_2722_0a95)
        };
        let is_constant = values.iter().all(|&value| value == values[0]);
        if (!is_constant || self.ends.len() == 1) && self.seen.insert(values.iter().fold(1, mix)) {
            let kind = if is_constant { TermKind::Constant } else { kind };
            self.all.push(Term { code: code(&self.all), precedence, values, kind });
        }
        Ok(())
    }

    fn add_leaf(
        &mut self,
        code: String,
        precedence: Precedence,
        of: impl Fn(&[i64]) -> i64,
    ) -> Result<()> {
        let values = self.samples.iter().map(|heap| of(heap.counts()) as i32).collect();
        let kind = if self.ends.len() == 1 { TermKind::Count } else { TermKind::Other };
        self.add(values, (precedence, kind), |_| code)
    }

    fn add_leaves(&mut self) -> Result<()> {
        for (index, name) in self.names.iter().enumerate() {
            self.add_leaf(name.clone(), Precedence::Primary, |counts| counts[index])?;
        }
        (0..=MAX_CONSTANT)
            .try_for_each(|n| self.add_leaf(n.to_string(), Precedence::Primary, |_| n.into()))
    }

    /// Those of each count, and of one more than it.
    fn add_digit_counts(&mut self) -> Result<()> {
        for more in [0, 1] {
            for (index, name) in self.names.iter().enumerate() {
                let number = if more == 0 { name.clone() } else { format!("({name} + {more})") };
                for DigitMeasure { code, apply } in [LENGTH, ONES, LOWEST_ONE] {
                    let counts = self.samples.iter().map(|heap| heap.counts()[index] as i32);
                    let values = counts.map(|count| apply(count + more)).collect();
                    self.add(values, (Precedence::Primary, TermKind::DigitCount), |_| {
                        code(&number)
                    })?;
                }
            }
        }
        Ok(())
    }

    /// What is made of all the counts at once. With one count, each is dropped as a repeat.
    fn add_aggregates(&mut self) -> Result<()> {
        use Precedence::{Primary, Sum};
        let all = self.tuple_name.map_or_else(|| self.names.join(", "), str::to_owned);
        let largest = |counts: &[i64]| counts.iter().copied().fold(0, i64::max);
        let smallest = |counts: &[i64]| counts.iter().copied().fold(i64::MAX, i64::min);
        let (sum, precedence, tuple) = match self.tuple_name {
            Some(name) => (format!("sum({name})"), Primary, all.clone()),
            None => (self.names.join(" + "), Sum, format!("({all})")),
        };
        self.add_leaf(sum, precedence, |counts| counts.iter().sum())?;
        let is_plain = self.vocabulary == Vocabulary::Plain;
        if !is_plain {
            let nim_sum = |counts: &[i64]| counts.iter().fold(0, |a, b| a ^ b);
            self.add_leaf(format!("xor({all})"), Primary, nim_sum)?;
        }
        self.add_leaf(format!("max({all})"), Primary, largest)?;
        self.add_leaf(format!("min({all})"), Primary, smallest)?;
        if self.names.len() > 2 && !is_plain {
            self.add_leaf(format!("(max({all}) <= 1)"), Primary, |counts| {
                (largest(counts) <= 1).into()
            })?;
        }
        if self.names.len() > 2 {
            self.add_leaf(format!("{tuple}.count(max({all}))"), Primary, |counts| {
                counts.iter().filter(|&&count| count == largest(counts)).count() as i64
            })?;
        }
        Ok(())
    }

    fn add_compounds(&mut self, size: usize) -> Result<()> {
        match (size, self.vocabulary) {
            (2, Vocabulary::DigitCounts) => self.add_digit_counts()?,
            (2, _) => self.add_aggregates()?,
            _ => {}
        }
        // Differences come later, so that `a == b + 1` is found before `a - b == 1`.
        for operations in [&COMMUTING[..], &[MINUS]] {
            for small in 1..=(size - 1) / 2 {
                let (smalls, larges) = (self.of_size(small)?, self.of_size(size - 1 - small)?);
                for large in larges {
                    for other in smalls.clone().take_while(|&other| other < large) {
                        self.add_combinations(operations, other, large)?;
                    }
                }
            }
        }
        for operand in self.of_size(size - 1)? {
            for (operation, largest) in &SCALING {
                for constant in 2..=*largest {
                    let Operation { symbol, precedence, apply } = *operation;
                    if self.is_full() || !self.may_scale(operation, &self.all[operand]) {
                        break;
                    }
                    let values = self.all[operand].values.iter().map(|&n| apply(n, constant));
                    let kind = match symbol {
                        "%" => TermKind::Remainder(constant as usize),
                        "*" => TermKind::Double,
                        _ => TermKind::Other,
                    };
                    self.add(values.collect(), (precedence, kind), |all| {
                        let operand = all[operand].within(precedence, false);
                        match kind {
                            TermKind::Double => format!("{constant} * {operand}"),
                            _ => format!("{operand} {symbol} {constant}"),
                        }
                    })?;
                }
            }
        }
        Ok(())
    }

    fn add_combinations(
        &mut self,
        operations: &[Operation],
        first: usize,
        second: usize,
    ) -> Result<()> {
        if self.is_full() {
            return Ok(());
        }
        // A constant is written last.
        let (a, b) = if self.all[first].is_constant() { (second, first) } else { (first, second) };
        let swapped = operations.iter().filter(|it| it.symbol == MINUS.symbol).map(|it| (it, b, a));
        for (operation, a, b) in operations.iter().map(|it| (it, a, b)).chain(swapped) {
            let Operation { symbol, precedence, apply } = *operation;
            if ![a, b].iter().all(|&term| self.may_combine(operation, &self.all[term])) {
                continue;
            }
            let operands = self.all[a].values.iter().zip(&self.all[b].values);
            let values = operands.map(|(&a, &b)| apply(a, b)).collect();
            self.add(values, (precedence, TermKind::Other), |all| {
                let (a, b) = (&all[a], &all[b]);
                match precedence {
                    Precedence::Primary => format!("{symbol}({}, {})", a.code, b.code),
                    _ => format!(
                        "{} {symbol} {}",
                        a.within(precedence, false),
                        b.within(precedence, true)
                    ),
                }
            })?;
        }
        Ok(())
    }
}
