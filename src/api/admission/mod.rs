//! Bounds on the threads and memory that all requests share.

mod pool;
mod reply_memory;
mod semaphore;

pub(super) use pool::Pool;
pub(super) use reply_memory::{ReplyMemory, Reservation};
pub(super) use semaphore::{BoundedSemaphore, Permit};
