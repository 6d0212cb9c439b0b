//! Bytes in and out, at a bounded cost in memory and time however the client behaves.

mod bodiless;
mod body;
mod feed;
mod gzip;
mod patience;
mod reply;
mod unread;

use actix_web::body::BoxBody;
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::middleware::Next;
pub(super) use body::read_body;
pub(super) use feed::{Feeder, feed};
pub(super) use gzip::{Deflater, accepts_gzip};
pub(super) use reply::Reply;

/// A body or reply up to this size is handled on the HTTP worker, outside every byte budget, so
/// that it gets through whatever the large ones are doing.
pub(super) const SMALL_BYTES: usize = 32 << 10;

/// Closes the two ways in which actix lets a connection take memory or time without end.
pub(super) async fn middleware(
    mut request: ServiceRequest,
    next: Next<BoxBody>,
) -> actix_web::Result<ServiceResponse> {
    let chunked = unread::ChunkedBody::of(&mut request);
    let response = bodiless::with_a_body(next.call(request).await?);
    Ok(match chunked {
        Some(body) => body.kept_alive_by(response),
        None => response,
    })
}
