//! Telling a connection how far the reply to its current request has come.

use std::cell::Cell;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll};

use actix_web::body::{BodySize, BoxBody, MessageBody};
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::http::{ConnectionType, Version};
use actix_web::middleware::Next;
use actix_web::web::Bytes;

/// The state of one request and its reply, shared by the connection and the middleware.
#[derive(Default)]
pub(crate) struct Exchange {
    /// Whether the request has arrived to its last byte.
    pub(super) is_received: Cell<bool>,
    pub(super) reply: Cell<ReplyStage>,
}

#[derive(Default, Clone, Copy, PartialEq)]
pub(super) enum ReplyStage {
    #[default]
    Awaited,
    Started,
    /// actix has all of it, and will have written it when it next flushes.
    Ended,
}

pub(crate) async fn middleware(
    request: ServiceRequest,
    next: Next<BoxBody>,
) -> actix_web::Result<ServiceResponse<TrackedBody>> {
    let exchange = request.conn_data::<Rc<Exchange>>().expect("a connection has one").clone();
    let has_chunking = request.version() >= Version::HTTP_11;
    Ok(next.call(request).await?.map_body(|head, body| {
        let ends_by_closing = !has_chunking && body.size() == BodySize::Stream;
        head.no_chunking(ends_by_closing);
        if ends_by_closing || !exchange.is_received.get() {
            head.set_connection_type(ConnectionType::Close);
        }
        exchange.reply.set(ReplyStage::Started);
        TrackedBody { body, exchange }
    }))
}

/// A body that reports when actix is done with it.
pub(crate) struct TrackedBody {
    body: BoxBody,
    exchange: Rc<Exchange>,
}

impl MessageBody for TrackedBody {
    type Error = Box<dyn std::error::Error>;

    fn size(&self) -> BodySize {
        self.body.size()
    }

    fn poll_next(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
    ) -> Poll<Option<Result<Bytes, Self::Error>>> {
        Pin::new(&mut self.body).poll_next(context)
    }
}

impl Drop for TrackedBody {
    fn drop(&mut self) {
        self.exchange.reply.set(ReplyStage::Ended);
    }
}
