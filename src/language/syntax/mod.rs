//! From the text of rules to trees whose names are resolved.

mod advice;
mod cursor;
mod function;
mod lexer;
mod names;
mod parser;
mod primary;
mod tree;

pub(super) use function::Function;
pub(super) use lexer::is_name;
pub(super) use names::Names;
pub(super) use parser::{parse_rules, parse_state};
pub(super) use tree::{Clause, Comparison, Comprehension, Expr, ExprKind, Target};
