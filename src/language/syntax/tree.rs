//! The tree of a rule.

use std::cmp::Ordering;

use super::function::Function;
use crate::language::arithmetic::Operator;
use crate::language::fault::{Fallible, Fault, Location, RULES_DEPTH};
use crate::language::value::RuleValue;

#[derive(Debug, Clone)]
pub(crate) struct Expr {
    pub kind: ExprKind,
    pub location: Location,
    /// The nodes in the tree, which is what evaluating it is charged for.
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
    Call(Function, Vec<Expr>),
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
    },
    Unpack(Vec<Target>, Location),
}

impl Target {
    /// How many items it unpacks, or `None` for one name.
    pub fn arity(&self) -> Option<usize> {
        match self {
            Self::Name { .. } => None,
            Self::Unpack(targets, _) => Some(targets.len()),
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
    pub fn checked(element: Expr, clauses: Vec<Clause>) -> Fallible<Self> {
        let comprehension = Self { element, clauses };
        check_depth(comprehension.depth())?;
        Ok(comprehension)
    }

    fn depth(&self) -> u32 {
        self.clauses.iter().rfold(self.element.depth, |inner, clause| match clause {
            Clause::For(_, source) => 1 + inner + source.depth,
            Clause::If(condition) => 1 + inner.max(condition.depth),
        })
    }
}

impl Expr {
    pub fn new(kind: ExprKind, location: Location) -> Fallible<Self> {
        let mut expr = Self { kind, location, size: 0, depth: 0 };
        let children = expr.children();
        let size = 1 + children.iter().map(|child| child.size).sum::<u32>();
        expr.depth = 1 + match &expr.kind {
            ExprKind::Generator(comprehension) => comprehension.depth(),
            _ => children.iter().map(|child| child.depth).max().unwrap_or(0),
        };
        expr.size = size;
        check_depth(expr.depth)?;
        Ok(expr)
    }

    pub fn children(&self) -> Vec<&Self> {
        use ExprKind::*;
        match &self.kind {
            Constant(_) | Name(_) | Variable(_) => Vec::new(),
            Not(operand) => vec![operand],
            Binary(_, pair) | And(pair) | Or(pair) | Index(pair) => pair.iter().collect(),
            Compare(_, all) | Tuple(all) | List(all) | Call(_, all) => all.iter().collect(),
            Conditional(parts) => parts.iter().collect(),
            Slice(items, bounds) => bounds.iter().flatten().chain([&**items]).collect(),
            Generator(inner) => {
                inner.clauses.iter().map(Clause::expr).chain([&inner.element]).collect()
            }
        }
    }

    /// Whether `test` holds of this node or one below it.
    pub fn contains(&self, test: &impl Fn(&ExprKind) -> bool) -> bool {
        test(&self.kind) || self.children().iter().any(|child| child.contains(test))
    }
}

pub(super) fn check_depth(depth: u32) -> Fallible<()> {
    if u64::from(depth) <= RULES_DEPTH.value {
        return Ok(());
    }
    let detail = "A rule is nested too deeply. Split it into several rules.";
    Err(Fault::from(RULES_DEPTH.exceeded(detail).at("rules")))
}
