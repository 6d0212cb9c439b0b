//! Bounds on the threads and memory that all requests share.

mod body_memory;
mod process_memory;
mod queue;
mod reply_memory;
mod scheduler;

pub(super) use body_memory::{BodyMemory, BodyShare};
pub(super) use reply_memory::ReplyMemory;
pub(super) use scheduler::{Scheduler, release_free_memory};
