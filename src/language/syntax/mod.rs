//! From the text of rules to trees whose names are resolved.

mod advice;
mod calls;
mod cursor;
mod displays;
mod function;
mod lexer;
mod misread_conditions;
mod misread_moves;
mod misread_results;
mod names;
mod parser;
mod primary;
mod tree;
mod updates;

pub(crate) use function::Function;
pub(crate) use lexer::is_name;
pub(super) use misread_moves::MoveCheck;
pub(super) use misread_results::{branches, check_choices};
pub(super) use names::Names;
pub(super) use parser::{parse_condition, parse_rules, parse_state};
pub(super) use tree::buffer_bytes;
pub(crate) use tree::{Clause, Comparison, Comprehension, Expr, ExprKind, Target, Update};
