//! Bytes in and out, at a bounded cost in memory and time however the client behaves.

mod bodiless;
mod body;
mod channel;
mod content;
mod gzip;
mod min_rate;
mod unread;

use actix_web::body::BoxBody;
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::middleware::Next;
pub(super) use body::read_body;
pub(super) use channel::{BodySender, body_channel};
pub(super) use content::{Content, REVALIDATE};
pub(super) use gzip::{Deflater, accepts_gzip};

/// Closes the two ways in which actix lets a connection take memory or time without end.
pub(super) async fn middleware(
    mut request: ServiceRequest,
    next: Next<BoxBody>,
) -> actix_web::Result<ServiceResponse> {
    let chunked = unread::ChunkedBody::of(&mut request);
    let response = bodiless::with_a_body(next.call(request).await?);
    Ok(match chunked {
        Some(body) => body.attach_to(response),
        None => response,
    })
}
