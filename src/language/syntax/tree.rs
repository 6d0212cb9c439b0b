//! The tree of a rule.

use std::cmp::Ordering;

use smallvec::{SmallVec, smallvec};

use super::function::Function;
use crate::language::arithmetic::Operator;
use crate::language::fault::{Fallible, Fault, Location, RULES_DEPTH};
use crate::language::value::RuleValue;

#[derive(Debug, Clone)]
pub(crate) struct Expr {
    pub kind: ExprKind,
    pub location: Location,
    /// Whether it stands in round brackets of its own, which show that its grouping is meant.
    pub(super) is_bracketed: bool,
    /// The nodes in the tree.
    pub size: u32,
    /// How deep evaluation recurses.
    depth: u32,
}

#[derive(Debug, Clone)]
pub(crate) enum ExprKind {
    Constant(RuleValue),
    /// Becomes a constant or a variable when names are resolved.
    Name(String),
    /// The variable in this slot.
    Variable(usize),
    Not(Box<Expr>),
    Binary(Operator, Box<[Expr; 2]>),
    /// One more operand than comparisons, as in `a < b <= c`.
    Compare(Vec<Comparison>, Vec<Expr>),
    And(Box<[Expr; 2]>),
    Or(Box<[Expr; 2]>),
    /// The condition, the value if it holds, and the value if not.
    Conditional(Box<[Expr; 3]>),
    Index(Box<[Expr; 2]>),
    /// The sequence, then its start, stop and step.
    Slice(Box<Expr>, Box<[Option<Expr>; 3]>),
    Tuple(Vec<Expr>),
    List(Vec<Expr>),
    /// A list comprehension is `list` of one of these.
    Generator(Box<Comprehension>),
    /// A method, such as `items.index(x)`, has its receiver as the first argument.
    Call(Function, Vec<Expr>),
    /// `*items`, as an argument of a call. Among items in brackets it is read as a join.
    Starred(Box<Expr>),
    /// `repeat=times`, as the last argument of `product`.
    Repeat(Box<Expr>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Comparison {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    In,
    NotIn,
}

impl Comparison {
    /// Whether it holds of operands in this order. `None` for `in` and `not in`.
    #[inline]
    pub fn holds(self, order: Ordering) -> Option<bool> {
        match self {
            Self::Equal => Some(order.is_eq()),
            Self::NotEqual => Some(order.is_ne()),
            Self::Less => Some(order.is_lt()),
            Self::LessOrEqual => Some(order.is_le()),
            Self::Greater => Some(order.is_gt()),
            Self::GreaterOrEqual => Some(order.is_ge()),
            Self::In | Self::NotIn => None,
        }
    }

    pub fn is_membership(self) -> bool {
        matches!(self, Self::In | Self::NotIn)
    }
}

/// `element for … if …`. A bare rule is one with no `for`.
#[derive(Debug, Clone)]
pub(crate) struct Comprehension {
    pub element: Expr,
    pub clauses: Vec<Clause>,
    /// What a rule makes of the shared numbers. Once names are resolved it has them all, in order.
    pub updates: Vec<Update>,
}

/// `name=value`, in `leave`.
#[derive(Debug, Clone)]
pub(crate) struct Update {
    pub name: String,
    pub location: Location,
    pub value: Expr,
}

#[derive(Debug, Clone)]
pub(crate) enum Clause {
    For(Target, Expr),
    If(Expr),
}

/// What a `for` or the `state` assigns to.
#[derive(Debug, Clone)]
pub(crate) enum Target {
    /// `slot` is set when names are resolved.
    Name {
        name: String,
        location: Location,
        slot: usize,
        /// Whether it takes a list of all the items that the other names leave, as in `a, *rest`.
        is_starred: bool,
    },
    Unpack(Vec<Target>, Location),
}

impl Target {
    /// How many names it unpacks into, or `None` for one name.
    pub fn arity(&self) -> Option<usize> {
        match self {
            Self::Name { .. } => None,
            Self::Unpack(targets, _) => Some(targets.len()),
        }
    }

    pub fn is_starred(&self) -> bool {
        matches!(self, Self::Name { is_starred: true, .. })
    }

    /// Whether one of the names that it unpacks into is starred.
    pub fn has_star(&self) -> bool {
        matches!(self, Self::Unpack(targets, _) if targets.iter().any(Self::is_starred))
    }

    /// The slots of its names, in order.
    pub fn slots(&self) -> Vec<usize> {
        match self {
            Self::Name { slot, .. } => vec![*slot],
            Self::Unpack(targets, _) => targets.iter().flat_map(Self::slots).collect(),
        }
    }

    pub fn allocated_bytes(&self) -> usize {
        match self {
            Self::Name { name, .. } => name.capacity(),
            Self::Unpack(targets, _) => {
                buffer_bytes(targets) + targets.iter().map(Self::allocated_bytes).sum::<usize>()
            }
        }
    }
}

impl Clause {
    pub fn expr(&self) -> &Expr {
        let (Self::For(_, expr) | Self::If(expr)) = self;
        expr
    }
}

impl Comprehension {
    /// Each clause runs inside the ones before it, so their depths add up.
    pub fn checked(
        element: Expr,
        mut clauses: Vec<Clause>,
        updates: Vec<Update>,
    ) -> Fallible<Self> {
        clauses.shrink_to_fit();
        let comprehension = Self { element, clauses, updates };
        check_depth(comprehension.depth())?;
        Ok(comprehension)
    }

    pub fn allocated_bytes(&self) -> usize {
        let clause_bytes = |clause: &Clause| match clause {
            Clause::For(target, source) => target.allocated_bytes() + source.allocated_bytes(),
            Clause::If(condition) => condition.allocated_bytes(),
        };
        let clauses: usize = self.clauses.iter().map(clause_bytes).sum();
        let update_bytes = |it: &Update| it.name.capacity() + it.value.allocated_bytes();
        let updates =
            buffer_bytes(&self.updates) + self.updates.iter().map(update_bytes).sum::<usize>();
        self.element.allocated_bytes() + buffer_bytes(&self.clauses) + clauses + updates
    }

    fn depth(&self) -> u32 {
        let result =
            self.updates.iter().fold(self.element.depth, |most, it| most.max(it.value.depth));
        self.clauses.iter().rfold(result, |inner, clause| match clause {
            Clause::For(_, source) => 1 + inner + source.depth,
            Clause::If(condition) => 1 + inner.max(condition.depth),
        })
    }
}

impl Expr {
    pub fn new(kind: ExprKind, location: Location) -> Fallible<Self> {
        let mut expr = Self { kind, location, is_bracketed: false, size: 0, depth: 0 };
        let children = expr.children();
        let size = 1 + children.iter().map(|child| child.size).sum::<u32>();
        let depth = 1 + match &expr.kind {
            ExprKind::Generator(comprehension) => comprehension.depth(),
            _ => children.iter().map(|child| child.depth).max().unwrap_or(0),
        };
        drop(children);
        (expr.size, expr.depth) = (size, depth);
        check_depth(expr.depth)?;
        Ok(expr)
    }

    pub(super) fn bracketed(self) -> Self {
        Self { is_bracketed: true, ..self }
    }

    pub fn children(&self) -> SmallVec<[&Self; 3]> {
        use ExprKind::*;
        match &self.kind {
            Constant(_) | Name(_) | Variable(_) => SmallVec::new(),
            Not(operand) | Starred(operand) | Repeat(operand) => smallvec![&**operand],
            Binary(_, pair) | And(pair) | Or(pair) | Index(pair) => pair.iter().collect(),
            Compare(_, all) | Tuple(all) | List(all) | Call(_, all) => all.iter().collect(),
            Conditional(parts) => parts.iter().collect(),
            Slice(items, bounds) => bounds.iter().flatten().chain([&**items]).collect(),
            Generator(inner) => {
                inner.clauses.iter().map(Clause::expr).chain([&inner.element]).collect()
            }
        }
    }

    /// Whether, as an argument, it changes how many arguments its call has.
    pub fn is_spread(&self) -> bool {
        matches!(self.kind, ExprKind::Starred(_) | ExprKind::Repeat(_))
    }

    /// The memory that it holds, apart from `self`.
    pub fn allocated_bytes(&self) -> usize {
        use ExprKind::*;
        let children = self.children();
        let own = match &self.kind {
            Generator(inner) => return size_of::<Comprehension>() + inner.allocated_bytes(),
            Name(name) => name.capacity(),
            Compare(comparisons, operands) => buffer_bytes(comparisons) + buffer_bytes(operands),
            Tuple(items) | List(items) | Call(_, items) => buffer_bytes(items),
            Slice(_, bounds) => size_of::<Self>() + size_of_val(&**bounds),
            _ => size_of::<Self>() * children.len(),
        };
        own + children.iter().map(|child| child.allocated_bytes()).sum::<usize>()
    }

    /// Whether `test` holds of this node or one below it.
    pub fn contains(&self, test: &impl Fn(&ExprKind) -> bool) -> bool {
        test(&self.kind) || self.children().iter().any(|child| child.contains(test))
    }
}

/// The memory of a vector, with its spare room.
pub(crate) fn buffer_bytes<T>(items: &Vec<T>) -> usize {
    size_of::<T>() * items.capacity()
}

pub(super) fn check_depth(depth: u32) -> Fallible<()> {
    if u64::from(depth) <= RULES_DEPTH.value {
        return Ok(());
    }
    let detail = "A rule is nested too deeply. Split it into several rules.";
    Err(Fault::from(RULES_DEPTH.exceeded(detail).at("rules")))
}
