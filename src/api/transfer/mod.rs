//! Bodies in and out, at a bounded cost in memory.

mod body;
mod content;
mod gzip;

pub(super) use body::read_body;
pub(super) use content::{Content, REVALIDATE};
pub(super) use gzip::{Deflater, accepts_gzip};
