//! Running rules: the counted evaluator.

mod arena;
mod block;
mod calls;
mod expressions;
mod iterators;
mod kernels;
mod loops;
mod methods;
mod plan;
mod program;
mod results;
mod spread;
mod state;
mod validity;

pub(crate) use program::Program;
pub(crate) use state::{BREAK, CONTINUE, Flow, Machine, Sink};
