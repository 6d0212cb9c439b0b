//! The functions that a rule may call.

use std::ops::RangeInclusive;

use crate::language::fault::{Fallible, Fault};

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
    Permutations,
    Pow,
    Product,
    Range,
    Set,
    Sorted,
    Sum,
    Tuple,
    Xor,
    Zip,
    // The methods.
    BitCount,
    BitLength,
    Count,
    Index,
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
static SIGNATURES: [Signature; 29] = [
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
    signature(Function::Permutations, "permutations", 1..=2, "`permutations(items, size)`"),
    signature(Function::Pow, "pow", 2..=3, "`pow(a, b)` or `pow(a, b, modulus)`"),
    signature(Function::Product, "product", 0..=MANY, "`product(items, items)`"),
    signature(Function::Range, "range", 1..=3, "`range(stop)` or `range(start, stop, step)`"),
    signature(Function::Set, "set", 0..=1, "`set(items)`"),
    signature(Function::Sorted, "sorted", 1..=1, "`sorted(items)`"),
    signature(Function::Sum, "sum", 1..=2, "`sum(items)`"),
    signature(Function::Tuple, "tuple", 0..=1, "`tuple(items)`"),
    signature(Function::Xor, "xor", 1..=MANY, "`xor(a, b)` or `xor(items)`"),
    signature(Function::Zip, "zip", 0..=MANY, "`zip(items, items)`"),
    signature(Function::BitCount, "bit_count", 0..=0, "`n.bit_count()`"),
    signature(Function::BitLength, "bit_length", 0..=0, "`n.bit_length()`"),
    signature(Function::Count, "count", 1..=1, "`items.count(x)`"),
    signature(Function::Index, "index", 1..=1, "`items.index(x)`"),
];

const FIRST_METHOD: usize = Function::BitCount as usize;

impl Signature {
    /// Refuses a call with `count` arguments, a method's receiver apart.
    pub fn check_count(&self, count: usize) -> Fallible<()> {
        if self.arguments.contains(&count) {
            return Ok(());
        }
        let amount = if count < *self.arguments.start() { "few" } else { "many" };
        let Self { name, usage, .. } = self;
        Err(Fault::mistake(format!("`{name}` has too {amount} arguments. Write {usage}.")))
    }
}

impl Function {
    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|signature| signature.name == name).map(|found| found.function)
    }

    /// Every function that is not a method.
    pub fn all() -> impl Iterator<Item = &'static Signature> {
        SIGNATURES[..FIRST_METHOD].iter()
    }

    pub fn methods() -> impl Iterator<Item = &'static Signature> {
        SIGNATURES[FIRST_METHOD..].iter()
    }

    pub fn is_method(self) -> bool {
        self as usize >= FIRST_METHOD
    }

    pub fn signature(self) -> &'static Signature {
        &SIGNATURES[self as usize]
    }

    /// Whether Python gives an iterator, which has no length or index and can be read only once.
    pub fn gives_iterator(self) -> bool {
        use Function::{Combinations, Enumerate, Permutations, Product, Zip};
        matches!(self, Combinations | Enumerate | Permutations | Product | Zip)
    }

    /// Whether it only loops over the argument at `index`, out of `count` if that is known.
    pub fn iterates(self, index: usize, count: Option<usize>) -> bool {
        match self {
            Self::Product | Self::Zip => true,
            _ if count.is_none() => false,
            Self::Max | Self::Min | Self::Xor => count == Some(1),
            Self::All | Self::Any | Self::List | Self::Set | Self::Sorted | Self::Tuple => true,
            Self::Combinations | Self::Enumerate | Self::Permutations | Self::Sum => index == 0,
            _ => false,
        }
    }
}
