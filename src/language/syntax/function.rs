//! The functions that a rule may call.

use std::ops::RangeInclusive;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Function {
    Abs,
    All,
    Any,
    Combinations,
    Digits,
    Divisors,
    Enumerate,
    Gcd,
    IsPrime,
    Isqrt,
    Len,
    List,
    Max,
    Min,
    Partitions,
    Product,
    Range,
    Sorted,
    Sum,
    Tuple,
    Xor,
    Zip,
}

pub(crate) struct Signature {
    pub function: Function,
    pub name: &'static str,
    pub arguments: RangeInclusive<usize>,
    /// Calls that show how it is used.
    pub usage: &'static str,
}

const fn signature(
    function: Function,
    name: &'static str,
    arguments: RangeInclusive<usize>,
    usage: &'static str,
) -> Signature {
    Signature { function, name, arguments, usage }
}

const MANY: usize = usize::MAX;

/// In the order of [`Function`].
pub(super) static SIGNATURES: [Signature; 22] = [
    signature(Function::Abs, "abs", 1..=1, "`abs(n)`"),
    signature(Function::All, "all", 1..=1, "`all(items)`"),
    signature(Function::Any, "any", 1..=1, "`any(items)`"),
    signature(Function::Combinations, "combinations", 2..=2, "`combinations(items, size)`"),
    signature(Function::Digits, "digits", 1..=2, "`digits(n)` or `digits(n, base)`"),
    signature(Function::Divisors, "divisors", 1..=1, "`divisors(n)`"),
    signature(Function::Enumerate, "enumerate", 1..=2, "`enumerate(items)`"),
    signature(Function::Gcd, "gcd", 0..=MANY, "`gcd(a, b)`"),
    signature(Function::IsPrime, "is_prime", 1..=1, "`is_prime(n)`"),
    signature(Function::Isqrt, "isqrt", 1..=1, "`isqrt(n)`"),
    signature(Function::Len, "len", 1..=1, "`len(items)`"),
    signature(Function::List, "list", 0..=1, "`list(items)`"),
    signature(Function::Max, "max", 1..=MANY, "`max(a, b)` or `max(items)`"),
    signature(Function::Min, "min", 1..=MANY, "`min(a, b)` or `min(items)`"),
    signature(Function::Partitions, "partitions", 1..=2, "`partitions(n)` or `partitions(n, 3)`"),
    signature(Function::Product, "product", 0..=MANY, "`product(items, items)`"),
    signature(Function::Range, "range", 1..=3, "`range(stop)` or `range(start, stop, step)`"),
    signature(Function::Sorted, "sorted", 1..=1, "`sorted(items)`"),
    signature(Function::Sum, "sum", 1..=2, "`sum(items)`"),
    signature(Function::Tuple, "tuple", 0..=1, "`tuple(items)`"),
    signature(Function::Xor, "xor", 1..=MANY, "`xor(a, b)` or `xor(items)`"),
    signature(Function::Zip, "zip", 0..=MANY, "`zip(items, items)`"),
];

impl Function {
    pub fn named(name: &str) -> Option<Self> {
        SIGNATURES.iter().find(|signature| signature.name == name).map(|found| found.function)
    }

    pub fn signature(self) -> &'static Signature {
        &SIGNATURES[self as usize]
    }

    /// Whether Python gives an iterator, which has no length or index and can be read only once.
    pub fn gives_iterator(self) -> bool {
        matches!(self, Self::Combinations | Self::Enumerate | Self::Product | Self::Zip)
    }

    /// Whether it only loops over the argument at `index`, out of `count`.
    pub fn iterates(self, index: usize, count: usize) -> bool {
        match self {
            Self::Product | Self::Zip => true,
            Self::Max | Self::Min | Self::Xor => count == 1,
            Self::All | Self::Any | Self::List | Self::Sorted | Self::Tuple => true,
            Self::Combinations | Self::Enumerate | Self::Sum => index == 0,
            _ => false,
        }
    }
}
