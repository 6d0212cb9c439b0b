//! Running rules: the counted evaluator.

mod arena;
mod block;
mod calls;
mod expressions;
mod iterators;
mod kernels;
mod loops;
mod plan;
mod program;
mod results;
mod state;

pub(crate) use program::Constant;
pub(super) use program::Program;
pub(super) use state::{BREAK, CONTINUE, Flow, Machine, Sink};
