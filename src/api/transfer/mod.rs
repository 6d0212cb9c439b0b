//! Bytes in and out, at a bounded cost in memory and time however the client behaves.

mod body;
mod feed;
mod gzip;
mod patience;
mod reply;
mod unread;

pub(super) use body::read_body;
pub(super) use feed::{Feeder, feed};
pub(super) use gzip::{Deflater, accepts_gzip};
pub(super) use reply::Reply;
pub(super) use unread::close_if_unread;

/// A body or reply up to this size is handled on the HTTP worker, outside every byte budget, so
/// that it gets through whatever the large ones are doing.
pub(super) const SMALL_BYTES: usize = 32 << 10;
