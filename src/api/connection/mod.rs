//! What lies between a socket and actix, to make up for what actix does not bound or get right.

mod exchange;
mod min_rate;
mod scanner;
mod socket;

pub(super) use exchange::middleware;
pub(super) use min_rate::MinRate;
pub(super) use socket::Connection;
