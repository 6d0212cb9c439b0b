//! Running rules: the counted evaluator.
//!
//! A [`Program`] compiles each tree to closures, which a [`Machine`] runs on one heap after another.
//! Work is moved as far out as it can go:
//!
//! - What no variable changes is worked out while compiling, and loops that no heap changes become
//!   a table of their turns (`folding`).
//! - What a loop does not change is worked out in the first turn that needs it (`compiler`).
//! - A rule's innermost loop runs a block of turns at a time, as far as it is arithmetic (`block`).
//!   If its moves lie on a line, only the ends are worked out (`linear`).

mod arena;
mod arguments;
mod block;
mod calls;
mod clauses;
mod compiler;
mod expressions;
mod folding;
mod frame;
mod functions;
mod iterators;
mod kernels;
mod linear;
mod loops;
mod operators;
mod passes;
mod plan;
mod program;
mod recombine;
mod results;
mod run;
mod sets;
mod sink;

pub(crate) use frame::{BREAK, CONTINUE, Flow};
pub(crate) use program::{GRUNDY, Program};
pub(crate) use run::Machine;
pub(crate) use sink::{BLOCK, Lanes, MoveBlock, MoveLine, Sink};
