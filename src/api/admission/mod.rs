//! Bounds on the threads and memory that all requests share.

mod gate;
mod pool;
mod reply_memory;

pub(super) use gate::{Gate, Permit};
pub(super) use pool::Pool;
pub(super) use reply_memory::{Held, ReplyMemory};
